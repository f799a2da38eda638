package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.Symmetry;

/**
 * A bound: the stretched sphere's field times the least radius. That rises slowly along the long axes, so it is used
 * only inside the box and continued outwards, which keeps an offset from growing by more than it was asked to.
 */
public record Ellipsoid() implements Primitive {
    public static Node of(Scalar rx, Scalar ry, Scalar rz) {
        return Node.of(
                new Ellipsoid(), Checks.positive("rx", rx), Checks.positive("ry", ry), Checks.positive("rz", rz));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Vec3 radii = node.vector(0);
        return Sample.extended(
                        bounds(node),
                        p,
                        q -> Sample.unit(q.div(radii).length().sub(1).mul(radii.minComponent()), Surface.BARE))
                .field();
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(node.vector(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }
}

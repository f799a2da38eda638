package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact: a smaller cylinder, grown by the rounding. */
public record RoundedCylinder() implements Primitive {
    public static Node of(Scalar radius, Scalar halfHeight, Scalar rounding) {
        Scalar room = Checks.nonNegative("radius", radius).min(Checks.nonNegative("halfHeight", halfHeight));
        return Node.of(
                new RoundedCylinder(),
                radius,
                halfHeight,
                Checks.atMost("rounding", Checks.nonNegative("rounding", rounding), "the radius and halfHeight", room));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Vec2 size = Vec2.of(node.number(0), node.number(1));
        Scalar rounding = node.number(2).min(size.minComponent());
        return Cuboid.distance(Distances.profile(p).abs().sub(size.sub(rounding)))
                .sub(rounding);
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(node.number(0), node.number(1), node.number(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }

    @Override
    public double featureSize(Node node) {
        return node.least(1) > 0 ? 2 * node.least(0) : 0;
    }
}

package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;
import java.util.List;

/** Exact. With both ends in one place it is a sphere. */
public record Capsule() implements Primitive {
    public static Node of(Vec3 a, Vec3 b, Scalar radius) {
        return Node.of(new Capsule(), a, b, Checks.nonNegative("radius", radius));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return Distances.toSegment(p.sub(node.vector(0)), node.vector(3).sub(node.vector(0)))
                .sub(node.number(6));
    }

    @Override
    public Box bounds(Node node) {
        return Box.around(List.of(node.vector(0), node.vector(3))).at(node.number(6));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        Vec3 along = node.vector(3).sub(node.vector(0));
        boolean square = Axes.isZero(along, axis) || ((Term) Axes.with(along, axis, Terms.ZERO)).is(0);
        return square && Axes.isZero(node.vector(0).add(node.vector(3)), axis) ? Symmetry.CENTRED : Symmetry.NONE;
    }

    @Override
    public double featureSize(Node node) {
        return 2 * node.least(6);
    }
}

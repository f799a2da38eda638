package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Node;

/** Exact: a rectangle, revolved. */
public record Cylinder() implements Upright {
    public static Node of(Scalar radius, Scalar halfHeight) {
        return Node.of(
                new Cylinder(), Checks.nonNegative("radius", radius), Checks.nonNegative("halfHeight", halfHeight));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return Cuboid.distance(
                Vec2.of(p.xz().length().sub(node.number(0)), p.y().abs().sub(node.number(1))));
    }

    @Override
    public int halfLength(Node node, Axis axis) {
        return axis == Axis.Y ? 1 : -1;
    }
}

package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;

/** Exact. */
public record Cuboid() implements Boxlike {
    public static Node of(Scalar hx, Scalar hy, Scalar hz) {
        return Node.of(new Cuboid(), halfExtents(hx, hy, hz));
    }

    public static Vec3 halfExtents(Scalar hx, Scalar hy, Scalar hz) {
        return Vec3.of(Checks.nonNegative("hx", hx), Checks.nonNegative("hy", hy), Checks.nonNegative("hz", hz));
    }

    /** A box with a fourth number, the size of something along its edges. */
    static Node withEdges(Operator operator, Vec3 half, String name, Scalar size) {
        return Node.of(
                operator,
                half,
                Checks.atMost(name, Checks.nonNegative(name, size), "the least half extent", half.minComponent()));
    }

    public static Scalar distance(Vec3 p, Vec3 half) {
        return distance(p.abs().sub(half));
    }

    /** For a point that is this far beyond each pair of sides. */
    public static Scalar distance(Vec3 beyond) {
        return beyond.max(0).length().add(beyond.maxComponent().min(0));
    }

    /** The same in the plane. */
    public static Scalar distance(Vec2 beyond) {
        return beyond.max(0).length().add(beyond.maxComponent().min(0));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return distance(p, node.vector(0));
    }

    @Override
    public int halfLength(Node node, Axis axis) {
        return switch (axis) {
            case X -> 0;
            case Y -> 1;
            case Z -> 2;
        };
    }

    @Override
    public Code code(Node node) {
        return Code.function("box", node.numbers());
    }
}

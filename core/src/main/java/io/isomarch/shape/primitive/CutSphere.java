package io.isomarch.shape.primitive;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Capped;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact. */
public record CutSphere() implements Primitive, Capped {
    public static Node of(Scalar radius, Scalar height) {
        Checks.atMost(
                "the size of height",
                Checks.number("height", height).abs(),
                "the radius",
                Checks.nonNegative("radius", radius));
        return Node.of(new CutSphere(), radius, height);
    }

    private static Scalar height(Node node) {
        return node.number(1).clamp(node.number(0).negate(), node.number(0));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar radius = node.number(0);
        Scalar height = height(node);
        Vec2 q = Distances.profile(p);
        Scalar rim = radius.square().sub(height.square()).sqrt();
        Scalar both = q.length().sub(radius).max(q.y().sub(height));
        Condition facesCut =
                both.greaterThan(0).and(q.y().mul(radius).greaterThan(q.length().mul(height)));
        return facesCut.select(q.x().sub(rim).max(0).hypot(q.y().sub(height)), both);
    }

    @Override
    public Box bounds(Node node) {
        Vec3 half = Vec3.all(node.number(0));
        return Box.between(half.negate(), Axes.with(half, Axis.Y, height(node)));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED.unless(axis == Axis.Y);
    }

    @Override
    public int weight() {
        return 2;
    }

    @Override
    public boolean hasCap(Axis axis) {
        return axis == Axis.Y;
    }

    @Override
    public Node lengthened(Node node, Axis axis, Scalar above, Scalar below) {
        return Node.of(this, node.number(0), height(node).add(above).min(node.number(0)));
    }
}

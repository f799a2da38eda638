package io.isomarch.shape.primitive;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;

/** Exact. The numbers are the unit normal and the offset. */
public record Plane() implements Primitive, Support.Faceted {
    public static Node of(Vec3 normal, Scalar offset) {
        return Node.of(new Plane(), Checks.direction("normal", normal).normalize(), Checks.number("offset", offset));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return p.dot(node.vector(0)).sub(node.number(3));
    }

    @Override
    public boolean isPlane() {
        return true;
    }

    @Override
    public Box bounds(Node node) {
        return Box.between(
                Axes.each(axis -> side(node, node.vector(0).negate(), axis).negate()),
                Axes.each(axis -> side(node, node.vector(0), axis)));
    }

    /** A half-space ends on one side only if its normal points exactly that way. */
    private static Scalar side(Node node, Vec3 normal, Axis axis) {
        Condition slanted = Axes.with(normal, axis, Terms.ZERO).length().greaterThan(0);
        return slanted.or(Axes.get(normal, axis).lessThan(0)).select(Scalar.of(Far.ENDLESS), node.number(3));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Axes.isZero(node.vector(0), axis) ? Symmetry.CENTRED : Symmetry.NONE;
    }

    @Override
    public double featureSize(Node node) {
        return Far.ENDLESS;
    }

    @Override
    public boolean isEndless(Node node) {
        return true;
    }

    /** A normal that was given in floats is as good as the direction that it was meant to be. */
    @Override
    public Support support(Node node) {
        return direction ->
                direction.sub(node.vector(0)).length().lessThan(1e-7).select(node.number(3), Scalar.of(Far.ENDLESS));
    }
}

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
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;

/** Exact. Mirrors leave the base and half of one side to look at. */
public record Pyramid() implements Primitive, Capped, Support.Faceted {
    public static Node of(Scalar halfBase, Scalar halfHeight) {
        return Node.of(new Pyramid(), Checks.positive("halfBase", halfBase), Checks.positive("halfHeight", halfHeight));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar base = node.number(0);
        Scalar height = node.number(1).mul(2);
        Vec2 flat = p.xz().abs();
        Vec3 fromCorner = Vec3.of(
                flat.maxComponent().sub(base),
                p.y().add(node.number(1)),
                flat.minComponent().sub(base));
        Vec2 uphill = Vec2.of(base.negate(), height).normalize();
        Scalar aboveSide = fromCorner.xy().cross(uphill);
        Scalar planes = aboveSide.max(fromCorner.y().negate());
        Vec3 ridge = Vec3.of(base.negate(), height, base.negate());
        Scalar climbed = fromCorner.xy().dot(uphill);
        Condition facesSide = climbed.greaterThan(0)
                .and(fromCorner.z().negate().greaterThan(climbed.mul(base.div(base.hypot(height)))));
        Scalar toSide = facesSide.select(aboveSide.abs(), Distances.toSegment(fromCorner, ridge));
        Scalar toBase = fromCorner.xz().max(0).length().hypot(fromCorner.y());
        return planes.lessThan(0).select(planes, toSide.min(toBase));
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(node.number(0), node.number(1), node.number(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED.unless(axis == Axis.Y);
    }

    @Override
    public int weight() {
        return 3;
    }

    @Override
    public Support support(Node node) {
        return direction -> {
            Scalar apex = direction.y().mul(node.number(1));
            return direction.xz().abs().dot(Vec2.all(node.number(0))).sub(apex).max(apex);
        };
    }

    @Override
    public boolean hasCap(Axis axis) {
        return axis == Axis.Y;
    }

    @Override
    public Node lengthened(Node node, Axis axis, Scalar above, Scalar below) {
        Scalar half = node.number(1).add(below.mul(0.5));
        return Placement.translate(
                Node.of(this, node.number(0).mul(half.div(node.number(1))), half),
                Axes.unit(axis).mul(below.mul(-0.5)));
    }
}

package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Capped;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact: a trapezium, revolved. */
public record CappedCone() implements Primitive, Capped {
    /** Keeps a quotient finite, in floats too. */
    private static final double LEAST = 1e-15;

    public static Node of(Scalar rBottom, Scalar rTop, Scalar halfHeight) {
        return Node.of(
                new CappedCone(),
                Checks.nonNegative("rBottom", rBottom),
                Checks.nonNegative("rTop", rTop),
                Checks.nonNegative("halfHeight", halfHeight));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar half = node.number(2);
        Vec2 q = Distances.profile(p);
        Vec2 fromRim = q.sub(Vec2.of(node.number(0), half.negate()));
        Vec2 side = Vec2.of(node.number(1).sub(node.number(0)), half.mul(2));
        Scalar aboveCap = q.y().abs().sub(half);
        Scalar capRadius = q.y().lessThan(0).select(node.number(0), node.number(1));
        Scalar size = q.x().sub(capRadius).max(0).hypot(aboveCap).min(Distances.toSegment(fromRim, side));
        return aboveCap.max(fromRim.cross(side)).lessThan(0).select(size.negate(), size);
    }

    @Override
    public Box bounds(Node node) {
        Scalar radius = node.number(0).max(node.number(1));
        return Box.centred(radius, node.number(2), radius);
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
    public double featureSize(Node node) {
        return node.least(2) > 0 ? node.least(0) + node.least(1) : 0;
    }

    @Override
    public Code code(Node node) {
        return ((Term) node.number(1)).is(0)
                ? Code.function("cone", node.number(0), node.number(2))
                : Primitive.super.code(node);
    }

    @Override
    public boolean hasCap(Axis axis) {
        return axis == Axis.Y;
    }

    /** The narrow end goes no further than the apex. */
    @Override
    public Node lengthened(Node node, Axis axis, Scalar above, Scalar below) {
        Scalar flare =
                node.number(1).sub(node.number(0)).div(node.number(2).mul(2).max(LEAST));
        Scalar down = below.min(node.number(0).div(flare.max(LEAST)));
        Scalar up = above.min(node.number(1).div(flare.negate().max(LEAST)));
        return Placement.translate(
                Node.of(
                        this,
                        node.number(0).sub(flare.mul(down)).max(0),
                        node.number(1).add(flare.mul(up)).max(0),
                        node.number(2).add(up.add(down).mul(0.5))),
                Axes.unit(axis).mul(up.sub(down).mul(0.5)));
    }
}

package io.isomarch.shape.curve;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;

/**
 * Exact: the distance to the curve, less the wire's radius. Each turn passes the point's own angle once, and its nearest place is
 * an angle u from there towards the point's height. That solves Kepler's equation, {@code u + a·sin u = δ}.
 *
 * <p>The nearest place of all is in the nearest turn; or past an end, in the last turn or at that end.
 */
public record Helix() implements Primitive {
    private static final double TURN = 2 * Math.PI;

    /** Three or four serve, but for points near a centre of curvature. */
    private static final int MAX_ROUNDS = 40;

    public static Node of(Scalar radius, Scalar pitch, Scalar wireRadius, Scalar halfHeight) {
        return Node.of(
                new Helix(),
                Checks.nonNegative("radius", radius),
                Checks.positive("pitch", pitch),
                Checks.nonNegative("wireRadius", wireRadius),
                Checks.nonNegative("halfHeight", halfHeight));
    }

    /** About Y, right-handed, from +X. */
    static Scalar angle(Vec3 p) {
        return p.z().negate().atan2(p.x());
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar radius = node.number(0);
        Scalar rise = node.number(1).div(TURN);
        Scalar end = node.number(3).div(rise);
        Scalar angle = angle(p);
        Scalar level = p.y().div(rise).sub(angle);
        Scalar nearest = level.div(TURN).round();
        Scalar highest = end.sub(angle).div(TURN).floor();
        Scalar lowest = end.negate().sub(angle).div(TURN).ceil();
        Vec2 turns = Vec2.of(nearest, nearest.greaterThan(highest).select(highest, nearest.max(lowest)))
                .mul(TURN);
        Vec2 lead = Vec2.all(level).sub(turns);
        Vec2 around = kepler(p.xz().length().mul(radius.div(rise.square())), lead.abs())
                .mul(lead.sign())
                .add(angle);

        Scalar least = toCurve(p, radius, end, node.number(3))
                .min(toCurve(p, radius, end.negate(), node.number(3).negate()));
        Vec2 heights = around.add(turns).mul(rise);
        least = heights.x()
                .abs()
                .lessThan(node.number(3))
                .select(least.min(toCurve(p, radius, around.x(), heights.x())), least);
        least = heights.y()
                .abs()
                .lessThan(node.number(3))
                .select(least.min(toCurve(p, radius, around.y(), heights.y())), least);
        return least.sub(node.number(2));
    }

    /** The first root. The function is concave up to π, so Newton's steps rise to it from below. */
    private static Vec2 kepler(Scalar a, Vec2 delta) {
        Loop loop = Loop.times(MAX_ROUNDS);
        Loop.Variable<Vec2> u = loop.variable(delta.div(a.add(1)).min(Math.PI));
        Vec2 shortfall = delta.sub(u.get()).sub(u.get().sin().mul(a)).max(0);
        Vec2 next = u.get()
                .add(shortfall.div(u.get().cos().mul(a).add(Terms.ONE).max(1e-9)))
                .min(Math.PI);
        loop.stopAfter(next.sub(u.get()).maxComponent().lessThan(1e-4));
        u.set(next);
        loop.end();
        return u.get();
    }

    private static Scalar toCurve(Vec3 p, Scalar radius, Scalar angle, Scalar height) {
        return p.sub(Vec3.of(
                        angle.cos().mul(radius), height, angle.sin().mul(radius).negate()))
                .length();
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(node.number(0), node.number(3), node.number(0)).at(node.number(2));
    }

    @Override
    public double featureSize(Node node) {
        return 2 * node.least(2);
    }

    @Override
    public double extent(Node node) {
        return Math.max(node.greatest(0, 1), node.greatest(2, 4));
    }

    @Override
    public int weight() {
        return 8;
    }
}

package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Exact: a stretched rounded box, which is a box swept by an ellipsoid. The numbers are the rounded box's, and then the
 * factors.
 *
 * <p>A convex solid's distance is the greatest height above a tangent plane. That plane's normal leans along each axis
 * on which the point is beyond the inner box, and along one other at most. So three candidates hold it.
 */
public record StretchedRoundedBox() implements Primitive {
    /** As for an ellipsoid, only the foci need more than a few. */
    private static final int MAX_ROUNDS = 40;

    @Override
    public Scalar field(Node node, Vec3 p) {
        Vec3 half = node.vector(0).mul(node.vector(4));
        Vec3 radii = node.vector(4).mul(node.number(3).min(node.vector(0).minComponent()));
        Vec3 beyond = p.abs().sub(half.sub(radii));
        Scalar unit = radii.maxComponent().max(half.maxComponent().mul(1e-6)).max(1e-15);
        return Stream.of(Axis.values())
                .map(axis -> normal(
                        beyond.div(unit).clamp(-1e9, 1e9), radii.div(unit).max(1e-6), axis))
                .map(normal -> normal.dot(beyond).sub(normal.mul(radii).length()))
                .reduce(Scalar::max)
                .orElseThrow();
    }

    /**
     * The ellipsoid's normal at a locally nearest point, by the Newton's method of {@code Ellipsoid}. Short of the inner
     * box along the axis, that point is on the far side. Where there is none, any unit vector does no harm.
     */
    private static Vec3 normal(Vec3 beyond, Vec3 radii, Axis axis) {
        Condition within = Axes.get(beyond, axis).lessThan(0);
        Vec3 counts = Axes.each(own ->
                own == axis ? Terms.ONE : Axes.get(beyond, own).lessThan(0).select(Terms.ZERO, Terms.ONE));
        Vec3 q = beyond.abs().max(1e-10).mul(counts);
        Vec3 weighted = q.mul(radii);
        Vec3 idle = counts.negate().add(1);
        Scalar least = radii.max(idle).minComponent();
        // As a product it is exactly 0 for the least radius, even where a driver fuses a square and a subtraction.
        Vec3 excess = radii.sub(least).mul(radii.add(least)).abs().add(idle);
        // The far side's root lies between the poles at 0 and at minus the next excess.
        Scalar next = Axes.with(excess, axis, Terms.ONE).minComponent();
        Scalar high = Axes.get(weighted, axis).negate();
        Scalar low = weighted.sub(excess).maxComponent().max(weighted.length().sub(excess.maxComponent()));
        Condition hopeless =
                within.and(next.add(high).lessThan(0).or(Axes.get(excess, axis).greaterThan(0)));

        Loop loop = Loop.times(MAX_ROUNDS);
        Loop.Variable<Scalar> s = loop.variable(within.select(high, low.max(least.square())));
        Vec3 inverse = Vec3.all(Terms.ONE).div(excess.add(s.get()));
        Vec3 foot = weighted.mul(inverse);
        Scalar error = foot.length().sub(1);
        Scalar moved = s.get().add(error.mul(foot.dot(foot)).div(foot.square().dot(inverse)));
        Condition onward = moved.lessThan(s.get()).and(moved.add(next).greaterThan(0));
        Condition lost = hopeless.or(within.and(onward.not()));
        s.set(lost.select(s.get(), within.select(moved, moved.max(low))));
        loop.stopAfter(lost.or(error.abs().lessThan(1e-4)));
        loop.end();
        Vec3 found = q.div(excess.add(s.get()).abs().max(Term.TINY));
        return hopeless.select(Axes.unit(axis), found.div(found.maxComponent()).normalize());
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(node.vector(0).mul(node.vector(4)));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }

    /** The middle side, as for a plate. */
    @Override
    public double featureSize(Node node) {
        double[] half = IntStream.range(0, 3)
                .mapToDouble(i -> node.least(i) * node.least(4 + i))
                .sorted()
                .toArray();
        return half[0] > 0 ? 2 * half[1] : 0;
    }

    @Override
    public double extent(Node node) {
        return node.greatest(0, 3) * node.greatest(4, 7);
    }

    @Override
    public int weight() {
        return 12;
    }

    @Override
    public Code code(Node node) {
        return Code.call(
                Code.function("roundedBox", node.numbers().subList(0, 4)),
                "scale",
                node.numbers().subList(4, 7));
    }
}

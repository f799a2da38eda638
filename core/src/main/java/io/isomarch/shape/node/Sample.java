package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What a shape evaluates to at a point. Geometry and step length are kept apart, since dividing a field by its slope
 * would
 * move every offset and blend that is built on it.
 *
 * @param field defines the solid, and is never divided by a slope
 * @param distance 1-Lipschitz, with the field's sign and no greater size
 * @param stride how far a line of sight may step: the distance, but for fractals, which step by their field, and clay, which knows a longer safe step
 * @param slope the field's Lipschitz constant; at least 1, and the same at every point
 * @param surface the material here
 */
public record Sample(Scalar field, Scalar distance, Scalar stride, Scalar slope, Surface surface) {
    public static Sample unit(Scalar field, Surface surface) {
        return new Sample(field, field, field, Terms.ONE, surface);
    }

    /**
     * A fractal: {@code estimate} draws it, and {@code distance} is its proven bound.
     *
     * @param hull the field of a shape that holds it, within its bounds
     */
    public static Sample fractal(Probe at, Scalar estimate, Scalar distance, Scalar hull, Vec3 traps) {
        // Only blends and offsets need the distance to be the smaller, and it costs a second loop.
        Scalar field = ((Term) at.level()).is(0)
                ? estimate
                : estimate.greaterThan(0).select(estimate.max(distance), estimate.min(distance));
        // A stride of the whole estimate ends inside the swollen surface, which spares the last few steps.
        return new Sample(
                swollen(field, at.tolerance(), hull),
                distance,
                field,
                Terms.ONE,
                Surface.BARE.with(SurfaceProperty.TRAPS, traps));
    }

    /** A fractal whose finest pieces have this half size: where they are finer than the tolerance, they swell to it. */
    public Sample coarsened(Probe at, Scalar finest, Scalar hull) {
        Scalar swell = ((Term) at.tolerance()).is(0)
                ? Terms.ZERO
                : at.tolerance().sub(finest).max(0);
        return map(value -> swollen(value, swell, hull));
    }

    private static Scalar swollen(Scalar field, Scalar swell, Scalar hull) {
        return ((Term) swell).is(0) ? field : hull.clamp(field.sub(swell), field);
    }

    /**
     * Evaluates a formula only inside a box that holds every place where it is below the probe's level, and continues
     * it
     * outwards. So its slope need only be bounded on that box, and it slows no ray that passes far away.
     */
    public static Sample extended(Box box, Vec3 p, Function<Vec3, Sample> inside) {
        return extended(p, p.clamp(box.min(), box.max()), inside);
    }

    /** The same for any convex region, given its nearest point. */
    public static Sample extended(Vec3 p, Vec3 nearest, Function<Vec3, Sample> inside) {
        Scalar gap = p.sub(nearest).length();
        return inside.apply(nearest).map(value -> gap.hypot(value.max(0)).add(value.min(0)));
    }

    /** Cut to a box that the point lies in. */
    public Sample within(Box box, Vec3 p) {
        Scalar past = box.min().sub(p).max(p.sub(box.max())).maxComponent();
        return map(value -> value.max(past));
    }

    /** A field that lies between two others. Far from both, their own distances are the longer step. */
    public static Sample between(Sample a, Sample b, Scalar field, Scalar slope, Surface surface) {
        Scalar step = field.div(slope).clamp(a.distance.min(b.distance), a.distance.max(b.distance));
        return new Sample(field, step, step, slope, surface);
    }

    /**
     * A field of the given grade that exceeds this one by between {@code low} ≤ 0 and {@code high} ≥ 0. Its own slope
     * shortens the step only within that margin of the surface.
     */
    public Sample displaced(Grade grade, Scalar moved, Scalar low, Scalar high, Lipschitz newSlope) {
        if (grade == Grade.UNIT) {
            return unit(moved, surface);
        }
        Scalar own = newSlope.step(moved);
        Scalar bound = (grade == Grade.STEEP ? own : Terms.ZERO).clamp(distance.add(low), distance.add(high));
        Scalar step =
                grade == Grade.STEEP && stride.equals(distance) ? bound : own.clamp(stride.add(low), stride.add(high));
        return new Sample(moved, bound, step, newSlope.most(), surface);
    }

    /** No less than the gap to a region that holds every place where the field is below the level. */
    public Sample heldOff(Scalar gap, Scalar level) {
        return limited(gap, level, (value, floor) -> gap.greaterThan(0).select(value.max(floor), value));
    }

    /** The union with shapes that are known only to be at least a gap from where their fields reach the level. */
    public Sample capped(Scalar gap, Scalar level) {
        return limited(gap, level, Scalar::min);
    }

    private Sample limited(Scalar gap, Scalar level, BinaryOperator<Scalar> limit) {
        Scalar newField = limit.apply(field, gap.add(level));
        return new Sample(newField, distance, stride, slope, surface)
                .mapSteps(step -> step.equals(field) ? newField : limit.apply(step, gap));
    }

    /** Applies one function to the field, the distance and the stride. */
    public Sample map(UnaryOperator<Scalar> function) {
        Scalar newField = function.apply(field);
        return new Sample(newField, distance, stride, slope, surface)
                .mapSteps(step -> step.equals(field) ? newField : function.apply(step));
    }

    /** Applies one function to the distance and the stride. */
    public Sample mapSteps(UnaryOperator<Scalar> function) {
        Scalar newDistance = function.apply(distance);
        return new Sample(
                field, newDistance, stride.equals(distance) ? newDistance : function.apply(stride), slope, surface);
    }

    /** This, read through a map of space that stretches lengths by at most the factor, which is at least 1. */
    public Sample stretched(Scalar factor) {
        return new Sample(field, distance, stride, slope.mul(factor), surface).mapSteps(step -> step.div(factor));
    }

    /** The same for a map whose stretch varies. */
    public Sample stretched(Lipschitz factor) {
        return new Sample(field, distance, stride, slope.mul(factor.most()), surface).mapSteps(factor::step);
    }

    public Sample with(Surface other) {
        return new Sample(field, distance, stride, slope, other);
    }
}

package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A shape's answer at a point. Geometry and step length are kept apart, since dividing a field by its slope would
 * move every offset and blend that is built on it.
 *
 * @param field defines the solid, and is never divided by a slope
 * @param distance 1-Lipschitz, with the field's sign and no greater size
 * @param stride how far a line of sight may step: the distance, but for fractals, which step by their field
 * @param slope bounds the field's slope everywhere; at least 1, and the same at every point
 * @param surface the material here
 */
public record Sample(Scalar field, Scalar distance, Scalar stride, Scalar slope, Surface surface) {
    public static Sample unit(Scalar field, Surface surface) {
        return new Sample(field, field, field, Terms.ONE, surface);
    }

    /** A fractal: {@code estimate} draws it, and {@code distance} is its proven bound. */
    public static Sample fractal(Probe at, Scalar estimate, Scalar distance, Vec3 traps) {
        // Only blends and offsets need the distance to be the smaller, and it costs a second loop.
        Scalar field = ((Term) at.level()).is(0)
                ? estimate
                : estimate.greaterThan(0).select(estimate.max(distance), estimate.min(distance));
        Scalar seen = field.abs().lessThan(at.tolerance()).select(Terms.ZERO, field);
        return new Sample(seen, distance, seen, Terms.ONE, Surface.BARE.withTraps(traps));
    }

    /**
     * Asks a formula only inside a box that holds every place where it is below the probe's level, and continues it
     * outwards. So its slope need only be bounded on that box, and it slows no ray that passes far away.
     */
    public static Sample extended(Box box, Vec3 p, Function<Vec3, Sample> inside) {
        Vec3 nearest = p.clamp(box.min(), box.max());
        Scalar gap = p.sub(nearest).length();
        return inside.apply(nearest).map(value -> gap.hypot(value.max(0)).add(value.min(0)));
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

    public Sample with(Surface other) {
        return new Sample(field, distance, stride, slope, other);
    }
}

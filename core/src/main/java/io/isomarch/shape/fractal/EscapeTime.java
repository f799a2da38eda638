package io.isomarch.shape.fractal;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Folds that can throw an orbit out of any float's range, or that a user's estimator draws. As for the Mandelbox, one loop
 * gives the estimate and stops once the orbit has escaped, and another gives the bound that {@link Growth} proves.
 *
 * @param estimator of the orbit's end and its derivative; null for the base's field over the derivative
 */
record EscapeTime(
        List<FoldStep> steps,
        int iterations,
        Node base,
        @Nullable BiFunction<Vec3, Scalar, Scalar> estimator) {
    /** With these, a round that begins short of {@link #OVERFLOW} ends within the range of floats. */
    static final double MAX_ROUND_SCALE = 1e5;

    static final double MAX_ROUND_STRETCH = 1e12;

    private static final double OVERFLOW = 1e12;

    /** The estimate stops at this many times the escape radius. It jumps there by about the reciprocal, as a share. */
    private static final double BAILOUT = 1e3;

    /** The same for an orbit that is squared, which leaves far sooner. */
    private static final double SQUARED_BAILOUT = 100;

    /**
     * Each may be {@link Far#ENDLESS}.
     *
     * @param half half the side of a cube that holds the solid
     * @param escape no orbit of a point of the solid goes further from the origin
     */
    record Radii(Scalar half, Scalar escape) {}

    private boolean has(FoldStep.Move move) {
        return steps.stream().anyMatch(step -> step.move() == move);
    }

    /** Where the starting point is added, folds can bring it back from any distance. So the solid is cut to the base's cube. */
    Radii radii() {
        Vec3 reach = base.box().reach();
        Scalar endless = Scalar.of(Far.ENDLESS);
        Scalar cube = reach.maxComponent().min(endless);
        Scalar last = reach.min(Far.HORIZON).length();
        Scalar first = last;
        Condition bounded = last.lessThan(Far.HORIZON);
        boolean gathers = steps.stream().anyMatch(step -> step.move().gathers());
        for (int round = 0; round < iterations && !gathers; round++) {
            for (int i = steps.size() - 1; i >= 0; i--) {
                first = steps.get(i).radiusBefore(first, cube.mul(Math.sqrt(3)));
                bounded = steps.get(i).move() == FoldStep.Move.SQUARE
                        ? bounded.and(first.lessThan(Far.HORIZON))
                        : bounded;
            }
        }
        // A round's map of radii rises, so from round to round they move one way only.
        Scalar escape =
                gathers ? endless : bounded.and(first.lessThan(1e-6 * OVERFLOW)).select(first.max(last), endless);
        Scalar half = gathers ? endless : bounded.select(first.min(endless), endless);
        return new Radii(has(FoldStep.Move.ADD_START) ? cube : half, escape);
    }

    /** The shrink is about that of the base, as a whole. */
    Sample sample(Probe at, Scalar shrink) {
        Radii radii = radii();
        Box cube = Box.centred(Vec3.all(radii.half));
        Scalar hull = cube.signedDistance(at.point());
        Sample inside = Sample.extended(
                cube,
                at.point(),
                p -> within(at.at(p).shrunk(shrink), radii.escape).within(cube, p));
        Sample fractal = Sample.fractal(at, inside.field(), inside.distance(), hull, Vec3.all(Terms.ZERO));
        // Past an inversion the plain estimate can be many times too long, and would leave holes.
        boolean proven = estimator == null && (iterations <= Folded.FEW_ITERATIONS || has(FoldStep.Move.INVERSION));
        return new Sample(
                fractal.field(),
                inside.distance(),
                proven ? inside.stride() : fractal.stride().div(estimator == null ? inside.slope() : Terms.ONE),
                inside.slope(),
                inside.surface());
    }

    /** Its field is the estimate, and its steps are proven. */
    private Sample within(Probe at, Scalar escape) {
        Condition escapes = escape.lessThan(Far.HORIZON);
        Loop drawing = Loop.times(iterations);
        Orbit drawn = orbit(drawing, at.point());
        Scalar bailout = escapes.select(escape.mul(has(FoldStep.Move.SQUARE) ? SQUARED_BAILOUT : BAILOUT), escape);
        drawing.stopAfter(drawn.length().greaterThan(bailout).or(overflows(drawn)));
        drawing.end();
        Sample seen = base.sample(at.at(drawn.end()));
        Scalar estimate = estimate(seen.field(), drawn);

        Loop proving = Loop.times(iterations);
        Orbit proven = orbit(proving, at.point());
        Growth growth = proven.growth();
        Loop.Variable<Scalar> escaped = proving.variable(Scalar.of(-Far.ENDLESS));
        Scalar margin = growth.bound(proven.length().sub(escape.min(OVERFLOW)));
        escaped.set(escapes.select(escaped.get().max(margin), escaped.get()));
        // No later round can give a bound above 1/Q.
        proving.stopAfter(escaped.get()
                .max(1 / OVERFLOW)
                .mul(growth.q().get())
                .greaterThan(1)
                .or(escapes.and(proven.length().greaterThan(OVERFLOW)))
                .or(overflows(proven)));
        proving.end();
        Sample steps = base.sample(at.exact().at(proven.end()))
                .mapSteps(step -> growth.bound(step).max(escaped.get()));
        return new Sample(
                estimate,
                steps.distance(),
                steps.stride(),
                seen.slope(),
                seen.surface().with(SurfaceProperty.TRAPS, drawn.traps()));
    }

    private Orbit orbit(Loop loop, Vec3 start) {
        Orbit orbit = new Orbit(loop, start, has(FoldStep.Move.ADD_QUATERNION));
        orbit.round(steps, iterations);
        return orbit;
    }

    private static Condition overflows(Orbit orbit) {
        return orbit.growth().d().get().greaterThan(OVERFLOW * OVERFLOW);
    }

    /** The base says which side a point is on, so that no estimator can disagree with the proven bound. */
    private Scalar estimate(Scalar field, Orbit orbit) {
        Scalar derivative = orbit.growth().d().get().max(1 / (OVERFLOW * OVERFLOW));
        Scalar plain = field.div(derivative);
        if (estimator == null) {
            // Each square of an escaped orbit halves the quotient and doubles the logarithm, so it matters little where
            // it stops.
            return has(FoldStep.Move.SQUARE)
                    ? plain.mul(orbit.length().max(Math.E).log()).mul(0.5)
                    : plain;
        }
        Scalar size = estimator.apply(orbit.end(), derivative).abs();
        return size.lessThan(Far.ENDLESS).select(size.max(plain.abs().mul(1e-6)).mul(field.sign()), plain);
    }
}

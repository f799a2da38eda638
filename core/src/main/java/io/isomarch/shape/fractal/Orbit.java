package io.isomarch.shape.fractal;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables of a loop that takes a point through folds. As a quaternion the point has a fourth component, w. */
final class Orbit {
    private final Vec3 start;
    private final Loop loop;
    private final Loop.Variable<Vec3> z;
    private final Growth growth;

    /** Null while no fold can move it from 0. */
    private final Loop.@Nullable Variable<Scalar> w;

    private Loop.@Nullable Variable<Vec3> traps;

    Orbit(Loop loop, Vec3 start, boolean hasW) {
        this.loop = loop;
        this.start = start;
        z = loop.variable(start);
        growth = Growth.in(loop);
        w = hasW ? loop.variable(Terms.ZERO) : null;
    }

    Vec3 z() {
        return z.get();
    }

    Scalar w() {
        return w == null ? Terms.ZERO : w.get();
    }

    Growth growth() {
        return growth;
    }

    Scalar length() {
        return w == null ? z().length() : z().dot(z()).add(w().square()).sqrt();
    }

    /** Where the base is read. Turning w into z keeps the point's length, and lengthens no path. */
    Vec3 end() {
        return w == null ? z() : Vec3.of(z().x(), z().y(), z().z().hypot(w()));
    }

    void moveTo(Vec3 next) {
        z.set(next);
    }

    void moveTo(Vec3 next, Scalar nextW) {
        z.set(next);
        if (w != null) {
            w.set(nextW);
        }
    }

    /** See {@link Growth#stretch} for the size, which is the factor's, and the rate. */
    void scale(Scalar factor, Scalar size, Scalar rate) {
        growth.stretch(size, rate);
        moveTo(z().mul(factor), w().mul(factor));
    }

    void addStart() {
        growth.addStart();
        moveTo(z().add(start));
    }

    /** Keeps the least of each component. */
    void trap(Vec3 values) {
        traps = traps != null ? traps : loop.variable(Vec3.all(Scalar.of(Traps.UNSET)));
        traps.set(traps.get().min(values));
    }

    /** Takes it through one round's folds. Unless one of them is a trap, the usual traps follow them. */
    void round(List<FoldStep> steps, int rounds) {
        steps.forEach(step -> step.apply(this));
        traps = traps != null && rounds > 0 ? traps : Traps.of(loop, end(), rounds);
    }

    /** After {@link #round}. */
    Vec3 traps() {
        return Objects.requireNonNull(traps).get();
    }
}

package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Carries a ray on from a zero of the field that has no solid behind it. Sphere tracing cannot pass a phantom, nor run
 * along one, so this forces its steps wherever no solid is near, and stops only where the field is truly negative.
 */
final class PhantomMarch {
    /** The longest forced step, as a share of the part's size. A wall four times as thick is sure to be hit. */
    private static final double LONGEST_STEP = 2.5e-4;

    /** A field that changes more slowly than this along the ray is level. */
    private static final double LEVEL = 1e-6;

    /** After finding solid beside the ray, it takes this many ordinary steps before it forces another. */
    private static final int PAUSE = 32;

    /** False if the last march ran out of steps. */
    boolean converged;
    /** Whether it came to its hit along a phantom or a seam, where the gradient outside says nothing. */
    boolean hasNormal;

    final Vector3d normal = new Vector3d();

    private final Solid solid;
    private final Vector3d start = new Vector3d();
    private final Vector3d heading = new Vector3d();
    private final Vector3d across = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d probe = new Vector3d();
    private double swell;
    private double spread;

    PhantomMarch(Solid solid) {
        this.solid = solid;
    }

    /** As {@link RayCast#march}, over the selected part. */
    double march(Vector3dc offset, Vector3dc direction, double from, double to, double firstSwell, double widening) {
        start.set(offset);
        heading.set(direction);
        swell = firstSwell;
        spread = widening;
        Vectors.perpendicular(heading, across);
        converged = true;
        hasNormal = false;
        double longest = LONGEST_STEP
                * (solid.size < Far.HORIZON ? solid.size : solid.part().roundingDepth() / Part.ROUNDING);
        double t = from;
        double clear = from;
        double fieldAtClear = 0;
        double before = Double.NaN;
        double step = 0;
        double forced = 0;
        int pause = 0;
        for (int i = 0; i < RayCast.MAX_STEPS; i++) {
            double depth = solid.roundingDepth(start.fma(t, heading, point));
            double field = fieldAt(t, depth);
            double stride = Math.max(0, solid.stride());
            if (field < -depth) {
                return i == 0 ? from : entry(clear, fieldAtClear, t, depth, 0);
            }
            double fall = (before - field) / step;
            // The field is 0 all along a seam, and along a face that the ray lies in.
            if (field <= depth && Math.abs(fall) < LEVEL && isBelowBeside(4 * depth, -depth, depth)) {
                return entry(clear, fieldAtClear, t, depth, 4 * depth);
            }
            if (field > depth || i == 0 || (fall < LEVEL && field >= fieldAtClear - LEVEL * (t - clear))) {
                clear = t;
                fieldAtClear = field;
            }
            if (t >= to) {
                return RayCast.MISS;
            }
            forced = Math.min(Math.max(2 * forced, depth), Math.max(longest, 16 * depth));
            if (fall > 0) {
                forced = Math.min(forced, Math.max(depth, (field + 2 * depth) / fall));
            }
            if (--pause > 0 || forced <= 4 * stride) {
                forced = pause > 0 ? depth : forced;
                step = Math.max(stride, Math.min(forced, 2 * depth));
            } else if (field > depth && isBelowBeside(3 * field + 4 * depth, -depth, depth)) {
                pause = PAUSE;
                step = Math.max(stride, depth);
            } else {
                step = forced;
            }
            step = Math.min(to - t, step + 1e-15 * t);
            t = Math.min(to, t + step);
            before = field;
        }
        converged = false;
        return clear;
    }

    private double fieldAt(double t, double depth) {
        solid.swell = swell + spread * t;
        return solid.field(start.fma(t, heading, point), Math.min(1e4 * depth + 4 * solid.swell, Far.HORIZON / 2));
    }

    /** Whether the field is below a level at any of four points round the last one. The probe is left there. */
    private boolean isBelowBeside(double width, double level, double depth) {
        for (int i = 0; i < 4; i++) {
            (i < 2 ? probe.set(across) : across.cross(heading, probe))
                    .mul(i % 2 == 0 ? width : -width)
                    .add(point);
            if (solid.field(probe, 1e4 * depth + width) < level) {
                return true;
            }
        }
        return false;
    }

    /** Bisects for the place where the field, on the ray or so far beside it, falls from the level that it had. */
    private double entry(double from, double fieldThere, double to, double depth, double width) {
        boolean inPhantom = fieldThere <= depth;
        double level = inPhantom ? Math.min(0, fieldThere) - LEVEL * Math.min(to - from, depth) - solid.grain : 0;
        double clear = from;
        double within = to;
        for (int i = 0; i < 60 && within - clear > 1e-3 * depth; i++) {
            double t = (clear + within) / 2;
            if (isBelow(t, level, depth, width)) {
                within = t;
            } else {
                clear = t;
            }
        }
        hasNormal = (inPhantom || width > 0)
                && isBelow(Math.min(to, within + depth / 2), level, depth, width)
                && solid.normal(probe, 0, normal);
        return clear;
    }

    private boolean isBelow(double t, double level, double depth, double width) {
        double field = fieldAt(t, depth);
        probe.set(point);
        return width > 0 ? isBelowBeside(width, level, depth) : field < level;
    }
}

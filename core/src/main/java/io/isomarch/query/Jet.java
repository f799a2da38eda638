package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.sampled.NearField;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A smooth part's field with its derivatives, in the part's own space. They are exact where a clay's spline gives the solid, and
 * elsewhere finite differences of the formula.
 */
final class Jet implements Curvature.Source {
    /** In shares of the scale: the steps for the gradient and for the curvature. */
    private static final double GRADIENT_STEP = 1e-6;

    private static final double CURVATURE_STEP = 0.05;

    /** In shares of the scale: a field that is level and this high hides no surface. */
    private static final double PLATEAU = 0.35;

    private static final int MEMO_BITS = 12;

    /** An entry is a point, a horizon, a stamp and a value. */
    private static final int ENTRY = 6;

    private static final Vector3dc X = new Vector3d(1, 0, 0);
    private static final Vector3dc Y = new Vector3d(0, 1, 0);
    private static final Vector3dc Z = new Vector3d(0, 0, 1);

    /** Of the last {@link #project}. */
    final Vector3d normal = new Vector3d();

    final Curvature curvature = new Curvature();
    double value;
    double slope;

    /** Whether those came from the spline. */
    boolean isSpline;

    /** The part's Lipschitz bound, and its cell or 0. */
    double steepest;

    double cell;

    /** The part's, from {@link Stamps}. */
    double stamp;

    /** Recent values of the formula, by their arguments. A box's corners and edges ask about the same few points. */
    private double[] memo = {};

    private final Sampler sampler;
    private final Stamps stamps;
    private final NearField spline = new NearField();
    private final Vector3d probe = new Vector3d();
    private @Nullable Part part;
    private boolean isTight;

    Jet(Sampler sampler) {
        this.sampler = sampler;
        stamps = new Stamps(sampler.plan());
    }

    /** Tells whether it serves a part. One whose slope is 1 is found as fast by its bound. */
    boolean select(Part next) {
        if (next.grade() != Grade.STEEP || next.isFractal()) {
            return false;
        }
        part = next;
        steepest = next.instance().slope();
        cell = !next.isList() && spline.select(next.shape()) ? spline.cell : 0;
        isTight = next.featureSize() > 0;
        if (cell == 0 && !isTight) {
            return false;
        }
        memo = memo.length > 0 ? memo : new double[ENTRY << MEMO_BITS];
        stamp = stamps.of(next);
        return true;
    }

    /** Takes a number into a hash, of which the highest bits are the best. */
    static long mix(long hash, double number) {
        return (Long.rotateLeft(hash, 29) + Double.doubleToRawLongBits(number)) * 0x9E3779B97F4A7C15L;
    }

    @Override
    public double field(Vector3dc p, double horizon) {
        double near = cell > 0 ? spline.value(p, horizon) : Double.NaN;
        return Double.isNaN(near) ? formula(p, horizon) : near;
    }

    double formula(Vector3dc p, double horizon) {
        int at = ENTRY * (int) (mix(mix(mix(0, p.x()), p.y()), p.z()) >>> (Long.SIZE - MEMO_BITS));
        if (!(p.equals(memo[at], memo[at + 1], memo[at + 2]) && memo[at + 3] == horizon && memo[at + 4] == stamp)) {
            memo[at + 5] =
                    sampler.evaluator().field(Objects.requireNonNull(part).instance(), p.x(), p.y(), p.z(), 0, horizon);
            memo[at] = p.x();
            memo[at + 1] = p.y();
            memo[at + 2] = p.z();
            memo[at + 3] = horizon;
            memo[at + 4] = stamp;
        }
        return memo[at + 5];
    }

    /**
     * Moves a point to where the field would be 0 if it went on as it does there, and returns how far above that the point was. That is
     * NaN where the field is level, or may have phantoms.
     *
     * @param known a curvature to keep, which spares samples of the formula; or null
     * @param measuresWithin without one, the formula's curvature is measured if the point was this near
     */
    double project(Vector3d p, double scale, @Nullable Curvature known, double measuresWithin) {
        double horizon = 2 * steepest * scale;
        value = cell > 0 ? spline.derive(p) : Double.NaN;
        isSpline = !Double.isNaN(value);
        normal.set(spline.gradient);
        if (!isSpline && isTight) {
            value = formula(p, horizon);
            normal.set(rise(p, X, scale, horizon), rise(p, Y, scale, horizon), rise(p, Z, scale, horizon));
        }
        double height = findHeight();
        if (isSpline) {
            curvature.set(normal, spline.hessian, slope, height);
        } else if (known != null) {
            curvature.set(known, normal);
        } else if (Math.abs(height) < measuresWithin) {
            curvature.measure(this, p, value, normal, slope, CURVATURE_STEP * scale, horizon);
        }
        p.fma(-Math.max(-2 * scale, Math.min(2 * scale, height)), normal);
        return height;
    }

    /** The same by the formula, for a point that is all but on the surface. The field is known, and the slope about so. */
    double projectNear(Vector3d p, double scale, Curvature known, double field, double knownSlope) {
        value = field;
        known.normal
                .mul(knownSlope, normal)
                .fma(rise(p, known.u, scale, scale / 2), known.u)
                .fma(rise(p, known.v, scale, scale / 2), known.v);
        double height = findHeight();
        curvature.set(known, normal);
        p.fma(-height, normal);
        return height;
    }

    /** After a projection has failed: whether the field is only a bound that has stopped rising, as clay's does far from its surface. */
    boolean isOnPlateau(double scale) {
        return value > PLATEAU * scale;
    }

    /** The greatest curvature, of either sign. */
    double sharpness() {
        return Math.max(curvature.greatest(), -curvature.least());
    }

    private double rise(Vector3dc p, Vector3dc direction, double scale, double horizon) {
        double h = GRADIENT_STEP * scale;
        return (formula(p.fma(h, direction, probe), horizon) - value) / h;
    }

    /** Takes the gradient from the normal. */
    private double findHeight() {
        slope = normal.length();
        normal.div(slope);
        return slope > 1e-3 ? value / slope : Double.NaN;
    }
}

package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What a query is looking at: one part, or, for a query from within, all the space that no part fills. */
final class Solid {
    private static final int MAX_NEWTON_STEPS = 12;

    /** Faces that differ by less, about 6°, are taken for one curved face. */
    private static final double CREASE_COSINE = 0.995;

    /** The longest side of the part's bounds, at most {@link Box#HORIZON}. */
    double size;
    /** Whether the field is only an estimate, as a fractal's is. */
    boolean estimated;
    /** The length below which rounding hides the shape. */
    double grain;

    /** The direction of the crease that the last projection landed on, or zero. */
    final Vector3d crease = new Vector3d();

    private final Sampler sampler;
    private final Vector3d slope = new Vector3d();
    private final Vector3d lastNormal = new Vector3d();
    private @Nullable Part part;
    private boolean hollow;
    private double swell;

    Solid(Sampler sampler) {
        this.sampler = sampler;
    }

    void select(Part next) {
        part = next;
        hollow = false;
        estimated = next.grade() == Grade.ESTIMATED;
        size = size(next.box(), 0, 3);
        grain = grain(sampler.origin.distance(next.pose().translation), size);
    }

    /** For the box whose corners begin at these indices. */
    static double size(double[] data, int min, int max) {
        double longest =
                Math.max(data[max] - data[min], Math.max(data[max + 1] - data[min + 1], data[max + 2] - data[min + 2]));
        return Math.min(Box.HORIZON, longest);
    }

    static double grain(double distanceFromOrigin, double size) {
        return 1e-14 * (distanceFromOrigin + (size < Box.HORIZON ? size : 1));
    }

    /** A gap that is narrower than this, beside the selected part, is a seam between solids that touch. */
    double seamWidth() {
        return 1e-6 * (size < Box.HORIZON ? size : 1) + 1e3 * grain;
    }

    /** The empty space, for a query that starts in this part. To close seams, all solids swell a little. */
    void selectSpaceAround(Part around, boolean closesSeams) {
        select(around);
        hollow = true;
        swell = closesSeams ? seamWidth() : 0;
        grain += 1e-15 * sampler.origin.length();
    }

    /** The part whose surface is at the point. */
    Part partAt(Vector3dc p) {
        if (hollow) {
            sampler.field(p.x(), p.y(), p.z(), 0, size);
        }
        return Objects.requireNonNull(hollow ? sampler.least() : part);
    }

    /** The distance bound, which may be looser above the horizon. */
    double bound(double x, double y, double z, double horizon) {
        return hollow
                ? swell - sampler.distance(x, y, z, horizon)
                : sampler.distance(Objects.requireNonNull(part), x, y, z, horizon);
    }

    double field(double x, double y, double z, double horizon) {
        return hollow
                ? swell - sampler.field(x, y, z, 0, horizon)
                : sampler.field(Objects.requireNonNull(part), x, y, z, 0, horizon);
    }

    /** Sets the field's unit gradient, by differences over a tetrahedron, and tells whether there is one. */
    boolean normal(Vector3dc p, double reach, Vector3d dest) {
        double h = Math.max(reach, 1e3 * grain + 1e-11 * p.length());
        double horizon = Math.max(1e3 * h, 1e-3 * size);
        double a = field(p.x() + h, p.y() - h, p.z() - h, horizon);
        double b = field(p.x() - h, p.y() - h, p.z() + h, horizon);
        double c = field(p.x() - h, p.y() + h, p.z() - h, horizon);
        double d = field(p.x() + h, p.y() + h, p.z() + h, horizon);
        return dest.set(a - b - c + d, c + d - a - b, b + d - a - c).normalize().isFinite();
    }

    /** The least length that a search at this scale can tell from none. */
    double resolution(Vector3dc p, double scale) {
        return 1e-8 * scale + 100 * grain + 1e-12 * p.length();
    }

    /**
     * Sets the normal of the plane on which the field would be zero if it went on as it does at the point.
     *
     * @return the point's height above that plane, or NaN where the field is level
     */
    double tangentPlane(Vector3dc p, double scale, Vector3d normal) {
        double h = resolution(p, scale);
        double horizon = 4 * scale;
        double here = field(p.x(), p.y(), p.z(), horizon);
        slope.set(
                field(p.x() + h, p.y(), p.z(), horizon) - here,
                field(p.x(), p.y() + h, p.z(), horizon) - here,
                field(p.x(), p.y(), p.z() + h, horizon) - here);
        double rise = slope.length();
        slope.div(rise, normal);
        return rise > 1e-6 * h ? here * h / rise : Double.NaN;
    }

    /**
     * Moves a point onto the surface nearby by Newton's method, and tells whether it got there.
     *
     * @param face the normal of a face whose plane the point lies in, or null
     */
    boolean project(Vector3d p, double scale, @Nullable Vector3dc face, Vector3d normal) {
        lastNormal.set(face == null ? normal : face);
        crease.zero();
        for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
            double height = tangentPlane(p, scale, normal);
            if (Double.isNaN(height)) {
                return false;
            }
            double cosine = step == 0 && face == null ? 1 : normal.dot(lastNormal);
            if (Math.abs(height) <= 4 * resolution(p, scale)) {
                p.fma(-height, normal);
                return true;
            }
            if (Math.abs(cosine) < CREASE_COSINE && height > 0) {
                // Staying in the last face's plane lands on a crease at once, where plain steps would zigzag.
                double along = -height / (1 - cosine * cosine);
                p.fma(along, normal).fma(-along * cosine, lastNormal);
                normal.cross(lastNormal, crease).normalize();
            } else {
                p.fma(-height, normal);
            }
            lastNormal.set(normal);
        }
        return false;
    }
}

package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.shape.node.Grade;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * What a query is looking at: one part, or, for a query from within, all the space that no part fills.
 *
 * <p>The solid is where the field is below 0. A <i>phantom</i> is a sheet, thread or point where the field is 0 with no
 * solid behind it, as where a cutter ends flush. Seen from within, a seam between solids that touch is one too.
 */
final class Solid implements Curvature.Source {
    private static final int MAX_NEWTON_STEPS = 12;

    /** Faces that differ by less, about 6°, are taken for one curved face. */
    private static final double CREASE_COSINE = 0.995;

    /** Faces that differ by more are the two sides of a sheet. */
    private static final double OPPOSITE_COSINE = -0.9999;

    /** The value of {@link #grain} about a hundred units from the origin. */
    private static final double COARSE_GRAIN = 1e-12;

    /** The longest side of the part's bounds, at most {@link Far#HORIZON}. */
    double size;
    /** Whether the field is only an estimate, as that of a Mandelbulb or of an implicit solid is. */
    boolean estimated;
    /** See {@link #isJagged}. */
    boolean jagged;
    /** Whether it may hold phantoms. */
    boolean mayHavePhantoms;
    /** The smallest length that floating point resolves here. */
    double grain;
    /** How far a fractal is inflated, which sets its level of detail. */
    double swell;

    /** The length of the gradient at the last tangent plane. */
    double slope;
    /** The direction of the crease that the last projection landed on, or zero. */
    final Vector3d crease = new Vector3d();
    /** Whether the last projection landed on a phantom. */
    boolean metPhantom;
    /** Below this level each sample is also tested for dust, until one has met some. */
    double dustLevel;

    /** Whether a fractal's swelling has shaped the field at such a sample. It has no faces there, and specks may lie anywhere. */
    boolean metDust;

    /** Whether it is the space around its part. */
    boolean hollow;

    /** How often the field has been read. */
    long samples;

    private final Sampler sampler;
    private final Vector3d lastNormal = new Vector3d();
    private final Vector3d behind = new Vector3d();
    private final Vector3d outwards = new Vector3d();
    private final Vector3d face = new Vector3d();
    private final Vector3d lastFace = new Vector3d();
    private final Vector3d inside = new Vector3d();
    private @Nullable Part part;

    Solid(Sampler sampler) {
        this.sampler = sampler;
    }

    /** How far a fractal is inflated for a body of this radius: too little to see, but enough to make dust solid. */
    static double swell(double radius) {
        return Math.max(0, radius) / 128;
    }

    /** Whether it is a fractal whose field is an estimate, and so has no smooth faces to rely on. */
    static boolean isJagged(Part part) {
        return part.grade() == Grade.ESTIMATED && part.isFractal();
    }

    void select(Part next, double fractalSwell) {
        part = next;
        hollow = false;
        swell = fractalSwell;
        estimated = next.grade() == Grade.ESTIMATED;
        jagged = isJagged(next);
        mayHavePhantoms = next.featureSize() == 0;
        size = size(next.box(), 0, 3);
        measureGrain();
    }

    /** The empty space, for a query that starts in this part. */
    void selectSpaceAround(Part around, double fractalSwell) {
        select(around, fractalSwell);
        hollow = true;
        mayHavePhantoms = !jagged;
        measureGrain();
    }

    /** For the sampler's origin. */
    void measureGrain() {
        grain = grain(sampler.origin.distance(part().pose().translation), size)
                + (hollow ? 1e-15 * sampler.origin.length() : 0);
    }

    /** For the box whose corners begin at these indices. */
    static double size(double[] data, int min, int max) {
        double longest =
                Math.max(data[max] - data[min], Math.max(data[max + 1] - data[min + 1], data[max + 2] - data[min + 2]));
        return Math.min(Far.HORIZON, longest);
    }

    static double grain(double distanceFromOrigin, double size) {
        return 1e-14 * (distanceFromOrigin + (size < Far.HORIZON ? size : 1));
    }

    /** The length against which tolerances are measured, for a body of this radius. */
    double scale(double radius) {
        return Math.max(Math.min(radius, size), 1e4 * grain);
    }

    Part part() {
        return Objects.requireNonNull(part);
    }

    /** The part whose surface is at the point. */
    Part partAt(Vector3dc p) {
        if (hollow) {
            sampler.field(p.x(), p.y(), p.z(), swell, size);
        }
        return Objects.requireNonNull(hollow ? sampler.least() : part);
    }

    /** The field, which above the horizon may be a mere lower bound. */
    double field(double x, double y, double z, double horizon) {
        samples++;
        double field =
                hollow ? -sampler.field(x, y, z, swell, horizon) : sampler.field(part(), x, y, z, swell, horizon);
        if (dustLevel > 0 && field < dustLevel && !metDust) {
            metDust = sampler.fieldAlone(part(), x, y, z, 0, horizon) > field + swell / 16;
            // The stride must be this sample's.
            sampler.field(part(), x, y, z, swell, horizon);
        }
        return field;
    }

    @Override
    public double field(Vector3dc p, double horizon) {
        return field(p.x(), p.y(), p.z(), horizon);
    }

    /** The radius of a ball about the point that holds no surface, negated within the solid. */
    double bound(double x, double y, double z, double horizon) {
        return bound(x, y, z, field(x, y, z, horizon), horizon);
    }

    /** The same, at no further cost, for the point where the field was just read. */
    double bound(double x, double y, double z, double field, double horizon) {
        if (hollow) {
            // The proven bound does not include a fractal's inflation.
            return estimated || part().isFractal() ? field / 2 : -sampler.distance(x, y, z, horizon);
        }
        double stride = sampler.stride(part());
        if (!estimated || jagged) {
            return stride;
        }
        // An implicit solid's stride is a fixed step. Its field is about a distance, but only near the surface.
        return Math.copySign(Math.min(Math.abs(field) / 2, Math.max(Math.abs(stride), size / 32)), field);
    }

    /** How far a ray may step from where the field was just read. */
    double stride() {
        return sampler.stride(part());
    }

    /** A field that is no deeper than this at the point may be mere rounding between faces that coincide. */
    double roundingDepth(Vector3dc p) {
        if (!mayHavePhantoms) {
            return 0;
        }
        Vector3d centre = part().pose().translation;
        Vector3d origin = sampler.origin;
        double local =
                Vector3d.length(origin.x - centre.x + p.x(), origin.y - centre.y + p.y(), origin.z - centre.z + p.z());
        double least = hollow ? Part.ROUNDING * (size < Far.HORIZON ? size : 1) : 0;
        return Math.max(Math.max(least, part().roundingDepth()), Part.ROUNDING * local) + 1e3 * grain;
    }

    /** Whether a ray that has come to a zero of the field goes straight on into the solid. */
    boolean entersSolid(Vector3dc p, Vector3dc direction) {
        return descends(p, direction.negate(outwards), 0);
    }

    /** Whether there is solid just behind a zero of the field, which is otherwise a phantom. */
    boolean isReal(Vector3dc p, Vector3dc normal) {
        return !mayHavePhantoms || descends(p, outwards.set(normal), 3);
    }

    /**
     * Whether gradient descent from a point gets into the solid. Where it stalls, as beside an edge, it changes direction
     * up to {@code turns} times: first to the face met, then to the bisector of the last two, which enters any wedge.
     */
    private boolean descends(Vector3dc p, Vector3d normal, int turns) {
        double depth = roundingDepth(p);
        double step = 1.5 * depth;
        double before = 0;
        int turned = 0;
        behind.set(p);
        for (int i = 0; i < 16; i++) {
            double field = field(behind.fma(-step, normal), 1e3 * depth);
            if (field < -depth) {
                return true;
            }
            if (field < before - 1e-5 * step && (field < 0 || step < 32 * depth)) {
                step *= Math.min(16, (field + 1.2 * depth) / (before - field));
            } else {
                lastFace.set(turned == 0 ? normal : face);
                if (turned++ == turns
                        || field > 4 * depth
                        || Double.isNaN(tangentPlane(behind, field, depth / 64, 1e3 * depth, face))
                        || face.dot(lastFace) < OPPOSITE_COSINE) {
                    return false;
                }
                face.fma(turned == 1 ? 0 : 1, lastFace, normal).normalize();
                step = 1.5 * depth;
            }
            before = field;
        }
        return false;
    }

    /** One of eight points around a point. They are skewed, so that none is in an axis plane through it. */
    static Vector3d neighbour(int index, Vector3dc p, double reach, Vector3d dest) {
        return dest.set(
                        (index & 1) == 0 ? 0.71 : -0.71,
                        (index & 2) == 0 ? 0.56 : -0.56,
                        (index & 4) == 0 ? 0.43 : -0.43)
                .mul(reach)
                .add(p);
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

    /** The same at a point of the surface. It is read just inside, since outside a phantom may stand on the point. */
    boolean surfaceNormal(Vector3dc p, double reach, Vector3d dest) {
        double depth = roundingDepth(p);
        boolean moved = mayHavePhantoms && reach < depth && deepestNeighbour(p, depth, inside);
        return moved ? normal(inside, Math.min(reach, depth / 16), dest) : normal(p, reach, dest);
    }

    /** Sets the deepest of a point's neighbours at a distance, or the point if none is well inside, and tells which. */
    boolean deepestNeighbour(Vector3dc p, double reach, Vector3d dest) {
        double deepest = -reach / 4;
        dest.set(p);
        for (int i = 0; i < 8; i++) {
            double field = field(neighbour(i, p, reach, behind), 1e3 * reach);
            if (field < deepest) {
                deepest = field;
                dest.set(behind);
            }
        }
        return deepest < -reach / 4;
    }

    /** The smallest length that a search at this scale can resolve. */
    double resolution(Vector3dc p, double scale) {
        return 1e-8 * scale + 100 * grain + 1e-12 * p.length();
    }

    /**
     * Sets the normal of the plane on which the field would be zero if it went on as it does at the point.
     *
     * @return the point's height above that plane, or NaN where the field is level
     */
    double tangentPlane(Vector3dc p, double scale, Vector3d normal) {
        return tangentPlane(p, field(p, 4 * scale), scale, normal);
    }

    /** The same where the field at the point is known. */
    double tangentPlane(Vector3dc p, double field, double scale, Vector3d normal) {
        // Far from the origin, a shorter difference step would be too noisy to show a hard face's slope of 1.
        double least = mayHavePhantoms && grain > COARSE_GRAIN ? Math.min(1e-4 * scale, 3e3 * grain) : 0;
        return tangentPlane(p, field, Math.max(resolution(p, scale), least), 4 * scale, normal);
    }

    private double tangentPlane(Vector3dc p, double field, double h, double horizon, Vector3d normal) {
        normal.set(
                field(p.x() + h, p.y(), p.z(), horizon) - field,
                field(p.x(), p.y() + h, p.z(), horizon) - field,
                field(p.x(), p.y(), p.z() + h, horizon) - field);
        slope = normal.length() / h;
        normal.div(slope * h);
        return slope > 1e-6 ? field / slope : Double.NaN;
    }

    /**
     * Moves a point onto the surface nearby by Newton's method, and tells whether it got there.
     *
     * @param plane the normal of a face whose plane the point lies in, or null
     */
    boolean project(Vector3d p, double scale, @Nullable Vector3dc plane, Vector3d normal) {
        lastNormal.set(plane == null ? normal : plane);
        crease.zero();
        metPhantom = false;
        double lowest = Double.POSITIVE_INFINITY;
        int stalls = 0;
        for (int step = 0; step < (jagged ? MAX_NEWTON_STEPS / 2 : MAX_NEWTON_STEPS); step++) {
            double field = field(p, 4 * scale);
            // Newton's method does not converge on a fractal, so accept any point just inside it.
            if (jagged && step > 0 && field < -roundingDepth(p) && field > -swell) {
                return true;
            }
            double height = tangentPlane(p, field, scale, normal);
            if (Double.isNaN(height)) {
                return false;
            }
            double cosine = step == 0 && plane == null ? 1 : normal.dot(lastNormal);
            if (Math.abs(height) <= 4 * resolution(p, scale)) {
                // On a phantom the differences straddle its fold, and the last normal is the better one.
                metPhantom = !isReal(p.fma(-height, normal), slope < 0.9 && step > 0 ? lastNormal : normal);
                return !metPhantom;
            }
            // Steps that make no progress are oscillating across a valley of the field.
            stalls += height > 0.9 * lowest ? 1 : 0;
            lowest = Math.min(lowest, Math.abs(height));
            if (mayHavePhantoms && (stalls == 3 || (stalls > 0 && cosine < OPPOSITE_COSINE))) {
                metPhantom = true;
                return false;
            }
            if (Math.abs(cosine) < CREASE_COSINE && height > 0 && !jagged) {
                // Staying in the last face's plane lands on a crease at once, where plain steps would zigzag.
                double along = -height / (1 - cosine * cosine);
                p.fma(along, normal).fma(-along * cosine, lastNormal);
                normal.cross(lastNormal, crease).normalize();
            } else {
                p.fma(jagged ? -height - swell / 4 : -height, normal);
            }
            lastNormal.set(normal);
        }
        return false;
    }
}

package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.layout.PartHeader;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.plan.row.Instance;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds the first surface along a ray from the sampler's origin. */
final class RayCast {
    static final double MISS = Double.POSITIVE_INFINITY;

    static final int MAX_STEPS = 1 << 18;

    /** As a share of the part's size, or of the way to it if that is less. */
    static final double TOLERANCE = 1e-7;

    /** A ray that takes more steps than this may be running beside a phantom. */
    private static final int PATIENCE = 256;

    private static final double GRAZE = 1e-3;

    private static final Vector3dc NO_AXIS = new Vector3d();

    /** False if the last march ran out of steps. */
    boolean converged;

    private final Sampler sampler;
    private final Traversal parts;
    private final Solid solid;
    private final PhantomMarch phantoms;
    private final Quaterniond rotation = new Quaterniond();
    private final Vector3d start = new Vector3d();
    private final Vector3d heading = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d point = new Vector3d();
    /** Whether the last march came to its hit along a phantom or a seam, and found the normal itself. */
    private boolean hasNormal;

    RayCast(Sampler sampler, Traversal parts, Solid solid) {
        this.sampler = sampler;
        this.parts = parts;
        this.solid = solid;
        phantoms = new PhantomMarch(solid);
    }

    /**
     * The direction has length 1. A fractal is hit where its field is below {@code spread * t}, a cone's radius. The cone
     * is narrowed where it would inflate the fractal by more than {@code blur} times its size.
     */
    boolean cast(Vector3dc direction, double limit, double spread, double blur, Contact contact) {
        double spreadAtHit = 0;
        double best = limit;
        Part found = null;
        boolean needsNormal = false;
        boolean sure = true;
        Vector3d origin = sampler.origin;
        parts.along(direction, NO_AXIS, 0, false);
        for (Part plane = parts.nextPlane(); plane != null; plane = parts.nextPlane()) {
            double height = plane.heightAbove(origin.x, origin.y, origin.z, normal);
            double t = height <= 0 ? 0 : height / -normal.dot(direction);
            if (t >= 0 && t <= best) {
                best = t;
                found = plane;
                contact.normal.set(normal);
            }
        }
        while (parts.advance(best)) {
            double own =
                    spread * parts.enter() > blur * parts.partSize() ? blur * parts.partSize() / parts.enter() : spread;
            double t = march(NO_AXIS, direction, parts.enter(), Math.min(parts.exit(), best), 0, own);
            if (t <= best) {
                best = t;
                found = parts.part();
                needsNormal = !hasNormal;
                contact.normal.set(phantoms.normal);
                sure = converged;
                spreadAtHit = own;
            }
        }
        if (found == null) {
            return false;
        }
        contact.reset(best);
        contact.set(found, best, direction.mul(best, contact.point), contact.normal, sure);
        if (needsNormal) {
            solid.select(found, best * spreadAtHit);
            double reach = found.isFractal() || solid.estimated ? best * spreadAtHit : 0;
            // On an edge, as where two tiles meet, only a point just short of the hit tells which face the ray met.
            double setback = 10 * TOLERANCE * Math.min(best, solid.size);
            direction.mul(best - setback, point);
            if (!solid.normal(point, Math.max(reach, 1e-3 * setback), contact.normal)) {
                direction.negate(contact.normal);
            }
        }
        if (best > 0 && found.featureSize() == 0 && !found.isFractal() && contact.normal.dot(direction) > GRAZE) {
            // Where phantoms meet at the hit, no gradient beside it need be the surface's.
            direction.negate(contact.normal);
        }
        return true;
    }

    /**
     * The first surface of the traversal's part that has solid behind it. A fractal is inflated by the given length plus
     * {@code spread * t}.
     */
    double march(Vector3dc offset, Vector3dc direction, double from, double to, double swell, double spread) {
        hasNormal = false;
        double t = trace(offset, direction, from, to, swell, spread, PATIENCE);
        if (t == MISS) {
            return MISS;
        }
        solid.select(parts.part(), swell + spread * t);
        if (!solid.mayHavePhantoms) {
            return converged ? t : trace(offset, direction, t, to, swell, spread, MAX_STEPS);
        }
        if (converged && solid.entersSolid(offset.fma(t, direction, point), direction)) {
            return t;
        }
        t = phantoms.march(offset, direction, t, to, swell, spread);
        converged = phantoms.converged;
        hasNormal = phantoms.hasNormal;
        return t;
    }

    /**
     * Sphere tracing to the field's first zero. A step exceeds the safe stride only next to a zero, and then by at most the
     * tolerance, so thin walls are not skipped.
     */
    private double trace(
            Vector3dc offset, Vector3dc direction, double from, double to, double swell, double spread, int steps) {
        int address = parts.address();
        Instance instance = parts.part().instance();
        double[] data = sampler.plan().heap().data();
        double scale = PartHeader.scale(data, address);
        PartHeader.translation(data, address, start).negate().add(sampler.origin);
        double size = parts.partSize() / scale;
        double grain = Solid.grain(start.length(), parts.partSize()) / scale;
        PartHeader.rotation(data, address, rotation);
        rotation.transformInverseUnit(start.add(offset)).div(scale);
        rotation.transformInverseUnit(direction, heading);
        double end = to / scale;
        Evaluator evaluator = sampler.evaluator();
        double t = from / scale;
        double clear = t;
        double before = 0;
        double within = MISS;
        converged = true;
        for (int step = 0; step < steps; step++) {
            double tolerance = TOLERANCE * Math.min(t, size) + grain + 1e-15 * t;
            double horizon = Math.min(1e4 * tolerance + 4 * (swell / scale + spread * t), Far.HORIZON / 2);
            double field = evaluator.sight(
                    instance,
                    start.x + t * heading.x,
                    start.y + t * heading.y,
                    start.z + t * heading.z,
                    swell / scale + spread * t,
                    horizon);
            if (field == 0 || (field < 0 && step == 0)) {
                return step == 0 ? from : t * scale;
            }
            double ahead = field * (t - clear) / (before - field);
            if (before > field && Math.abs(ahead) <= tolerance && Math.abs(field) < horizon) {
                return (t + ahead) * scale;
            }
            if (field < 0) {
                within = t;
            } else {
                clear = t;
                before = field;
            }
            if (within - clear <= tolerance) {
                return clear * scale;
            }
            if (within == MISS && t >= end) {
                return MISS;
            }
            // A minimum step: where the field flattens as it nears zero, sphere tracing alone would never converge.
            double least = ahead > 0 && ahead < horizon ? tolerance : grain + 1e-15 * t;
            t = within < MISS ? (clear + within) / 2 : Math.min(end, t + Math.max(evaluator.step(), least));
        }
        converged = false;
        return clear * scale;
    }
}

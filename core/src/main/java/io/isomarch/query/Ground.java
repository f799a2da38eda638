package io.isomarch.query;

import io.isomarch.plan.Part;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What a walker stands on, and what it can stand on. */
final class Ground {
    /** In radians. A slope that is just the limit is walkable, whatever the rounding of its normal. */
    private static final double TOLERANCE = 1e-3;

    /** A walker keeps standing on a slope this much over the limit, so that it does not flicker at the limit. */
    private static final double HYSTERESIS = 0.015;

    /** The slope limit is kept below vertical, since a vertical plane has no height to follow. */
    private static final double STEEPEST = Math.toRadians(88);

    /** The normal of the plane that the next stride follows. */
    final Vector3d normal = new Vector3d(0, 1, 0);
    /** The contact point. */
    final Vector3d point = new Vector3d();
    /** The height that steps are measured from. On a step's edge it is above the feet. */
    double footing;

    /** Null while the walker is in the air. */
    @Nullable
    Part part;

    /** The tangent of the steepest slope. */
    double maxGradient;

    private double leastUp;
    private double leastUpToStay;

    Ground() {
        maxSlope(Math.toRadians(50));
    }

    void maxSlope(double radians) {
        double limit = Math.min(radians, STEEPEST) + TOLERANCE;
        maxGradient = Math.tan(limit);
        leastUp = Math.cos(limit);
        leastUpToStay = Math.cos(limit + HYSTERESIS);
    }

    boolean isWalkable(Vector3dc unitNormal) {
        return unitNormal.y() >= leastUp;
    }

    boolean isNearlyWalkable(Vector3dc unitNormal) {
        return unitNormal.y() >= leastUpToStay;
    }

    /** Stands on what the collider has just hit. */
    void standOn(Collider collider, Vector3dc plane) {
        normal.set(plane);
        footing = point.set(collider.point).y;
        part = collider.hit.part();
    }

    /** Stands where another does. */
    void set(Ground other) {
        normal.set(other.normal);
        point.set(other.point);
        footing = other.footing;
        part = other.part;
    }

    void leave() {
        part = null;
    }
}

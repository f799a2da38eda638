package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Moves a walker that is on the ground: along it, round walls and up steps, and then down onto it again. */
final class Gait {
    private static final int MAX_HITS = 10;

    /** The tolerance on heights, as a share of the radius. */
    private static final double TOLERANCE = 1e-3;

    /** In radii: how far beyond a riser its tread is looked for. The farther ones are for rounded steps. */
    private static final double[] TREAD_DEPTHS = {0.01, 0.3, 0.7};

    /** In a concave surface, the normal at a move's end has turned about this many times the slide normal's tilt. */
    private static final double TURN_PER_TILT = 1.6;

    /** A walker that advances less than HELD_UP of a stride retries along a path that rises at HOP_GRADIENT. */
    private static final double HELD_UP = 0.75;

    private static final double HOP_GRADIENT = 0.4;

    private static final Vector3dc UP = new Vector3d(0, 1, 0);
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    double stepHeight = 0.3;

    private final Collider collider;
    private final Ground ground;
    private final Flight flight;
    private final Ground groundAtStart = new Ground();
    private final Hit tread = new Hit();
    private final Vector3d start = new Vector3d();
    private final Vector3d end = new Vector3d();
    private final Vector3d way = new Vector3d();
    private final Vector3d move = new Vector3d();
    private final Vector3d plane = new Vector3d();
    private final Vector3d wall = new Vector3d();
    private final Vector3d lastWall = new Vector3d();
    private final Vector3d scratch = new Vector3d();

    Gait(Collider collider, Ground ground, Flight flight) {
        this.collider = collider;
        this.ground = ground;
        this.flight = flight;
    }

    /** Walks a level displacement, and tells whether the walker is still on the ground. */
    boolean stride(Vector3dc level) {
        start.set(collider.feet);
        groundAtStart.set(ground);
        goAlong(level);
        if (scratch.set(collider.feet).sub(start).dot(level) < HELD_UP * level.lengthSquared()) {
            hop(level);
        }
        if (settle(level)) {
            return true;
        }
        collider.feet.set(end);
        ground.leave();
        return false;
    }

    /**
     * Among debris and in tight hollows, following the ground can fail where a gently rising path is clear, or under a low
     * ceiling a level one.
     */
    private void hop(Vector3dc level) {
        double rise = Math.min(HOP_GRADIENT, ground.maxGradient) * level.length();
        end.set(collider.feet);
        if (rise <= stepHeight / 2 && hops(level, rise)) {
            return;
        }
        // A level path counts for as far as it goes.
        boolean gains = collider.normal.y < Flight.CEILING
                && (hops(level, 0) || collider.feet.sub(end, scratch).dot(level) > 0);
        if (!gains) {
            collider.feet.set(end);
        }
    }

    private boolean hops(Vector3dc level, double rise) {
        collider.feet.set(start);
        return !collider.advance(move.set(level).add(0, rise, 0));
    }

    private void goAlong(Vector3dc level) {
        way.set(level);
        plane.set(ground.normal);
        lastWall.zero();
        boolean mayStep = true;
        for (int hits = 0; hits < MAX_HITS && way.dot(level) > 0; hits++) {
            if (!collider.advance(move.set(way.x, -way.dot(plane) / plane.y, way.z))) {
                return;
            }
            way.set(move.x, 0, move.z);
            if (isRamp()) {
                plane.set(collider.slideNormal.y > collider.normal.y / 2 ? collider.slideNormal : collider.normal);
                continue;
            }
            double top = mayStep && !ground.isWalkable(collider.normal) ? treadHeight() : Double.NaN;
            if (top > collider.feet.y) {
                mayStep = false;
                plane.set(UP);
                collider.advance(move.set(0, top + TOLERANCE * collider.radius - collider.feet.y, 0));
                continue;
            }
            // The wall's horizontal normal for moves within the ground plane.
            Vector3d normal = collider.slideNormal;
            wall.set(normal).fma(-normal.y / plane.y, plane);
            if (normal.y > 0 && normal.dot(plane) > 0.9) {
                // The hit is the same ground getting steeper, so slide along its contour line.
                wall.set(normal.x, 0, normal.z);
                plane.set(ground.isNearlyWalkable(collider.normal) ? collider.normal : plane);
            }
            if (!wall.normalize().isFinite()) {
                return;
            }
            // Walls that all but face each other are no corner while it still gets on between them.
            boolean squeezes = wall.dot(lastWall) < -0.98 && collider.hit.distance() > 0;
            if (Vectors.clip(way, wall).dot(lastWall) < 0 && wall.dot(lastWall) < 0.9 && !squeezes) {
                return;
            }
            lastWall.set(wall);
        }
    }

    /** Whether the hit is ground to walk up: not too steep, now or a little farther on, and not a kerb that is too high. */
    private boolean isRamp() {
        collider.normal.lerp(collider.slideNormal, TURN_PER_TILT, scratch).normalize();
        boolean uphill = scratch.dot(way) < 0;
        if (!ground.isNearlyWalkable(collider.normal) || (uphill && !ground.isWalkable(scratch))) {
            return false;
        }
        // The round foot would roll over a low edge.
        double height = collider.point.y;
        return height <= ground.footing + stepHeight + TOLERANCE * collider.radius
                || !findTread(TREAD_DEPTHS[0], height + collider.radius / 8)
                || tread.normal(scratch).dot(collider.normal) > 0.98;
    }

    /** The height of level ground just beyond the hit, if that is no more than a step up; otherwise NaN. */
    private double treadHeight() {
        double highest = ground.footing + stepHeight + TOLERANCE * collider.radius;
        for (int i = 0; i < TREAD_DEPTHS.length && collider.point.y <= highest; i++) {
            if (findTread(TREAD_DEPTHS[i], highest)) {
                if (tread.distance() == 0) {
                    break;
                }
                // Near its limit a slope is no step, or a walker would step up a bowl for ever.
                if (ground.isWalkable(tread.normal(scratch)) && scratch.dot(collider.normal) < 0.999) {
                    return highest - tread.distance();
                }
            }
        }
        return Double.NaN;
    }

    /** Casts a ray down from a height, so many radii beyond the hit. */
    private boolean findTread(double depth, double from) {
        double beyond = depth * collider.radius;
        scratch.set(collider.normal.x, 0, collider.normal.z).normalize(-beyond).add(collider.point);
        scratch.y = from;
        double length = from - collider.point.y + beyond * ground.maxGradient + TOLERANCE * collider.radius;
        return scratch.isFinite() && collider.field.raycast(scratch, DOWN, length, tread);
    }

    /** Snaps the feet down to the ground after a stride. Returns false if there is none. */
    private boolean settle(Vector3dc level) {
        // How far the steepest slope falls over the stride.
        double slack = level.length() * ground.maxGradient + TOLERANCE * collider.radius;
        end.set(collider.feet);
        double drop = Math.max(0, end.y - start.y) + stepHeight + slack;
        // On an edge the feet hang below the footing, so the step-down limit applies to the contact point.
        double lowest = ground.footing - stepHeight - slack - collider.radius * (1 - ground.normal.y);
        if (!collider.advance(move.set(0, -drop, 0)) || collider.point.y < lowest) {
            return false;
        }
        if (stand()) {
            return true;
        }
        // It is on a steep face: either it has come up that, or the ground is just below.
        double rise = collider.feet.y - start.y;
        if (rise > TOLERANCE * collider.radius) {
            boolean stands = goBackDown() || flight.slide(move.set(0, -slack, 0), true);
            boolean stillUp = !stands && collider.feet.y > start.y + TOLERANCE * collider.radius;
            double progress = scratch.set(collider.feet).sub(start).dot(level);
            // Keep the progress if it only brushed the face. It is airborne there, so it cannot climb further.
            boolean brushes = progress > HELD_UP * level.lengthSquared() && rise <= HOP_GRADIENT * level.length();
            if ((stillUp && !brushes) || progress <= 0) {
                collider.feet.set(start);
                ground.set(groundAtStart);
                return true;
            }
            end.set(collider.feet);
            return stands;
        }
        return flight.slide(move.set(0, -slack, 0), true);
    }

    /** Stands on what the feet have come down on, if that is possible. */
    private boolean stand() {
        Vector3d normal = collider.normal;
        boolean climbed = collider.feet.y > start.y + TOLERANCE * collider.radius;
        if (climbed ? ground.isWalkable(normal) : ground.isNearlyWalkable(normal)) {
            ground.standOn(collider, normal);
            return true;
        }
        if (normal.y > 0 && !Double.isNaN(treadHeight())) {
            ground.standOn(collider, UP);
            return true;
        }
        return flight.landsInGroove(collider.side);
    }

    /** Slides down a steep face to the starting height, keeping the sideways progress. */
    private boolean goBackDown() {
        Vector3d normal = collider.normal;
        double rise = collider.feet.y - start.y;
        double back = rise * normal.y / (normal.x * normal.x + normal.z * normal.z);
        return normal.y > 0
                && !collider.advance(move.set(normal.x * back, 0, normal.z * back))
                && collider.advance(move.set(0, -2 * rise, 0))
                && stand();
    }
}

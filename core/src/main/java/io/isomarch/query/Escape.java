package io.isomarch.query;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Depenetration: gets a walker out of solids that have been built or moved into it. */
final class Escape {
    private static final int MAX_PUSHES = 12;
    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    /** In radii: the first and the last distance at which room is looked for. */
    private static final double NEAREST = 0.25;

    private static final double FARTHEST = 1e6;

    /** In radii: the farthest horizontal offset that {@link #sidle} tries. */
    private static final double SIDLING = 16;

    /** A downward escape counts as this many times its length, since it may lead through the floor. */
    private static final double DOWNWARD_COST = 16;

    /** In radii: a point of a surface that is this near to the axis is an overlap, even on a fractal. */
    private static final double WITHIN = 0.95;

    private final Collider collider;

    /** Points that have blocked the last places tried. They block most of the next ones too, at no cost. */
    private final Vector3d[] blockers = Vectors.array(64);

    private int blockerCount;
    private final Segment axis = new Segment();
    private final Vector3d start = new Vector3d();
    private final Vector3d direction = new Vector3d();
    private final Vector3d place = new Vector3d();

    Escape(Collider collider) {
        this.collider = collider;
    }

    /** After an overlap the place is likely intricate, so a position then counts as free only after a search. */
    void leaveSolids() {
        boolean careful = collider.metOverlap;
        collider.metOverlap = false;
        start.set(collider.feet);
        if (!pushOut(Care.THOROUGH, careful, MAX_PUSHES)) {
            findRoom();
        }
    }

    /** Tells whether pushing the walker out of what it overlaps freed it. If not, it is back at the start. */
    private boolean pushOut(Care care, boolean careful, int maxPushes) {
        double lastDepth = 0;
        for (int pushes = 0; pushes < maxPushes; pushes++) {
            Contact obstacle = collider.obstacleAt(collider.feet, care, careful || pushes > 1);
            if (obstacle == null) {
                return true;
            }
            double depth = collider.radius - obstacle.distance;
            place.set(obstacle.normal);
            if (depth >= collider.radius * (1 - 1e-3)) {
                // The nearest way out of a fractal is into a pore, and a way down may lead through the floor.
                if (Objects.requireNonNull(obstacle.part).isFractal()
                        || !collider.overlapsAt(collider.feet)
                        || !collider.hit.converged()
                        || collider.normal.y < -0.1) {
                    break;
                }
                depth = collider.hit.depth();
                place.set(collider.normal);
            }
            double cosine = pushes > 0 ? direction.dot(place) : 0;
            double along = depth / Math.sqrt(1 - cosine * cosine);
            if (cosine < -0.95 && along < NEAREST * collider.radius) {
                // Faces that all but face each other are left by following the first to where they part.
                collider.feet.fma(along, Vectors.reject(place, direction).normalize());
                continue;
            }
            if (cosine < -0.95 && depth > lastDepth / 2) {
                break;
            }
            direction.set(place);
            lastDepth = depth;
            // Between two faces, pushes of just the depth would zigzag out ever more slowly.
            collider.feet.fma(depth * (1 + Math.min(pushes, 4) / 4.0), direction);
        }
        collider.feet.set(start);
        return false;
    }

    /** Tries 26 directions, at ever greater distances. If the solid has no end, the walker stays. */
    private void findRoom() {
        blockerCount = 0;
        for (double way = NEAREST * collider.radius; way < FARTHEST * collider.radius; way *= 1.3) {
            // From straight up, through the level ones, to straight down.
            for (int i = 0; i < 27; i++) {
                direction.set((i + 1) % 3 - 1, 1 - i / 9, (i / 3 + 1) % 3 - 1).normalize();
                double length = direction.y < 0 ? way / DOWNWARD_COST : way;
                if (direction.isFinite() && isFree(length)) {
                    comeBack(length);
                    return;
                }
            }
            if (way > collider.radius && way < SIDLING * collider.radius && sidle(way)) {
                return;
            }
        }
    }

    /** Pushes out from eight horizontal offsets, which finds tunnels that the 26 straight directions miss. */
    private boolean sidle(double way) {
        for (int i = 0; i < 8; i++) {
            collider.feet.add(way * Math.cos(i * Math.PI / 4), 0, way * Math.sin(i * Math.PI / 4));
            if (pushOut(Care.SURE, true, MAX_PUSHES / 2) && collider.feet.distance(start) < 2 * way) {
                return true;
            }
            collider.feet.set(start);
        }
        return false;
    }

    /** Stops as near to the start as there is room, by bisection. */
    private void comeBack(double free) {
        double blocked = 0;
        double length = free;
        for (int i = 0; i < 8; i++) {
            double middle = (blocked + length) / 2;
            if (isFree(middle)) {
                length = middle;
            } else {
                blocked = middle;
            }
        }
        start.fma(length, direction, collider.feet);
    }

    private boolean isFree(double length) {
        start.fma(length, direction, place);
        axis.set(place, UP).centre.y += collider.height / 2;
        axis.halfLength = collider.height / 2 - collider.radius;
        for (int i = 0; i < Math.min(blockerCount, blockers.length); i++) {
            if (axis.distance(blockers[i]) < WITHIN * collider.radius) {
                return false;
            }
        }
        Contact obstacle = collider.obstacleAt(place, Care.SURE, true);
        if (obstacle != null && obstacle.converged) {
            obstacle.point.add(axis.centre, blockers[blockerCount++ % blockers.length]);
        }
        return obstacle == null;
    }
}

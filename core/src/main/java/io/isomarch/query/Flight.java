package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Moves a walker that is off the ground: it slides along what it meets, until it lands. */
final class Flight {
    private static final int MAX_HITS = 8;

    /** In radii: ground within this distance below the feet counts as touched. */
    private static final double UNDERFOOT = 1e-3;

    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    /** A surface whose normal has y below this stops a jump; any other only deflects it. */
    static final double CEILING = -0.5;

    /** Whether a jump has met a ceiling, since the walker last cleared this. */
    boolean metCeiling;

    private final Collider collider;
    private final Ground ground;
    private final Vector3d lastNormal = new Vector3d();
    private final Vector3d lastSlideNormal = new Vector3d();
    private final Vector3d crease = new Vector3d();
    private final Vector3d scratch = new Vector3d();

    Flight(Collider collider, Ground ground) {
        this.collider = collider;
        this.ground = ground;
    }

    /** Returns true if the move was used up. If not, the walker has landed, and the move holds the remainder. */
    boolean fly(Vector3d move) {
        boolean rises = move.y > 0;
        // Without gravity it still finds the ground that it is on.
        if (move.y == 0) {
            double height = collider.feet.y;
            if (collider.advance(scratch.set(0, -UNDERFOOT * collider.radius, 0))
                    && ground.isWalkable(collider.normal)) {
                ground.standOn(collider, collider.normal);
                return collider.isNoMove(move);
            }
            collider.feet.y = height;
        }
        if (!slide(move, !rises)) {
            return true;
        }
        move.y = 0;
        return collider.isNoMove(move);
    }

    /** Tells whether it landed. */
    boolean slide(Vector3d move, boolean mayLand) {
        double top = collider.feet.y;
        double fall = -move.y;
        boolean heldUp = false;
        for (int hits = 0; hits < MAX_HITS && !collider.isNoMove(move); hits++) {
            if (!collider.advance(move)) {
                return false;
            }
            Vector3d normal = collider.normal;
            if (mayLand && ground.isWalkable(normal)) {
                ground.standOn(collider, normal);
                return true;
            }
            if (mayLand && (landsInGroove(collider.side) || (hits > 0 && landsInGroove(lastNormal)))) {
                return true;
            }
            heldUp |= normal.y > 0.01;
            metCeiling |= fall < 0 && normal.y < CEILING;
            deflect(move, hits > 0);
            lastNormal.set(normal);
            lastSlideNormal.set(collider.slideNormal);
        }
        // In a funnel every slope is too steep to stand on, yet the walker can fall no further.
        if (mayLand && heldUp && fall > 0 && top - collider.feet.y < 0.01 * fall) {
            ground.standOn(collider, UP);
            move.zero();
            return true;
        }
        return false;
    }

    /** Two steep faces that lean apart bear a walker as a level floor does, if the groove between them is level. */
    boolean landsInGroove(Vector3dc side) {
        Vector3d normal = collider.normal;
        if (side.dot(normal) > 0.9 || !side.cross(normal, crease).normalize().isFinite()) {
            return false;
        }
        boolean between = side.cross(UP, scratch).dot(crease) > -1e-3
                && UP.cross(normal, scratch).dot(crease) > -1e-3
                && side.y() + normal.y > 0.01;
        Vectors.reject(scratch.set(UP), crease).normalize();
        if (between && ground.isWalkable(scratch)) {
            ground.standOn(collider, scratch);
            return true;
        }
        return false;
    }

    private void deflect(Vector3d move, boolean hasLast) {
        Vector3d normal = collider.slideNormal;
        if (normal.y > 0 && !ground.isWalkable(collider.normal)) {
            // To push against a steep slope must not lift the walker up it.
            // In a groove the normal to slide along may point straight up, and says nothing of the slope.
            scratch.set(ground.isWalkable(normal) ? collider.normal : normal).y = 0;
            if (scratch.normalize().isFinite()) {
                Vectors.clip(move, scratch);
            }
        }
        Vectors.clip(move, normal);
        if (hasLast
                && move.dot(lastSlideNormal) < 0
                && lastSlideNormal.dot(normal) < 0.9
                && lastSlideNormal.cross(normal, crease).normalize().isFinite()) {
            crease.mul(move.dot(crease), move);
        }
    }
}

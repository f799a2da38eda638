package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Proves long stretches clear for a body that skims the selected part. The empty ball about the body's own centre is
 * hardly larger than the body. One about a point far out along the normal is nearly a half-space.
 */
final class Clearance {
    /**
     * Bumps on the skimmed surface may be missed if they are lower than this share of the radius, or of the half axis.
     */
    private static final double SLACK = 1.0 / 32;

    private static final double SLACK_OF_AXIS = 1e-3;

    private final Solid solid;
    private final Body body;
    private final Vector3d normal = new Vector3d();
    private final Vector3d middle = new Vector3d();
    private final Vector3d offset = new Vector3d();

    Clearance(Solid solid, Body body) {
        this.body = body;
        this.solid = solid;
    }

    /** A safe distance for a capsule to move along a direction. It stops early on reaching the wanted distance. */
    double run(Vector3dc centre, Vector3dc halfAxis, double radius, Vector3dc way, double wanted) {
        return run(centre, halfAxis, -1, 1, radius, way, wanted);
    }

    /** The same for a stretch of its axis. */
    private double run(
            Vector3dc centre, Vector3dc halfAxis, double from, double to, double radius, Vector3dc way, double wanted) {
        centre.fma((from + to) / 2, halfAxis, middle);
        double share = (to - from) / 2;
        double half = share * halfAxis.length();
        double horizon = 4 * (radius + half);
        double field = solid.field(middle, horizon);
        double bound = solid.bound(middle.x, middle.y, middle.z, field, horizon);
        if (bound < radius * (1 - SLACK)) {
            return 0;
        }
        double run = Math.max(0, bound - radius - half);
        if (run < wanted && bound >= field && !solid.estimated && solid.normal(middle, 1e-4 * bound, normal)) {
            double slack = Math.max(SLACK * radius, SLACK_OF_AXIS * body.halfAxis.length());
            double closing = -way.dot(normal);
            // The slack must not take it through the skimmed surface itself.
            double gap = bound - Math.abs(share * halfAxis.dot(normal)) - radius * (1 - SLACK);
            double toSurface = gap < 0 ? 0 : closing > 0 ? gap / closing : wanted;
            double span = Math.min(wanted, solid.size) + half;
            for (double lift = Math.min(span * span / slack, 1e7 * span); lift > bound; lift /= 16) {
                double room = solid.bound(
                        middle.x + lift * normal.x, middle.y + lift * normal.y, middle.z + lift * normal.z, 2 * lift);
                room -= radius - slack;
                double lifted =
                        Math.min(exit(halfAxis, share, lift, room, way), exit(halfAxis, -share, lift, room, way));
                run = Math.max(run, Math.min(lifted, toSurface));
                if (lifted > 0) {
                    break;
                }
            }
        }
        if (run >= Math.min(wanted, half) || half <= radius) {
            return run;
        }
        double first = run(centre, halfAxis, from, (from + to) / 2, radius, way, wanted);
        return first <= run
                ? run
                : Math.max(run, Math.min(first, run(centre, halfAxis, (from + to) / 2, to, radius, way, first)));
    }

    /** Ray-sphere exit distance for a point of the axis and the empty ball about the lifted point; 0 if it starts outside. */
    private double exit(Vector3dc halfAxis, double share, double lift, double room, Vector3dc way) {
        halfAxis.mul(share, offset);
        // A difference of squares, factored to avoid cancellation when the lift is large.
        double spare = (room - lift) * (room + lift) + 2 * lift * offset.dot(normal) - offset.lengthSquared();
        double along = offset.fma(-lift, normal).dot(way);
        double root = Math.sqrt(along * along + spare);
        return room <= 0 || spare < 0 ? 0 : along > 0 ? spare / (along + root) : root - along;
    }
}

package io.isomarch.query;

import io.isomarch.plan.Part;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The capsule that a query asks about, centred on the query's origin; a sphere has no axis, and a point no radius
 * either. Its own surface is its <i>skin</i>.
 *
 * <p>It gives each point a cost: the distance from its axis while it rests, or how far it travels to touch the point
 * while it moves. The points that cost less than a limit form a convex region round its <i>core</i>, which is the axis
 * or all that the axis passes over.
 */
final class Body {
    final Vector3d halfAxis = new Vector3d();
    final Vector3d direction = new Vector3d();
    double radius;
    boolean moving;
    /** The distance that it has already travelled without a contact. */
    double from;

    private final Vector3d scratch = new Vector3d();

    boolean hasAxis() {
        return halfAxis.lengthSquared() > 0;
    }

    /** The radius, about the core, of the region whose cost is below the limit. */
    double thickness(double limit) {
        return moving ? radius : limit;
    }

    double cost(Vector3dc p) {
        if (!moving) {
            return fromAxis(p, 0, scratch).length();
        }
        if (fromAxis(p, from, scratch).lengthSquared() <= radius * radius) {
            return from;
        }
        double first = Math.min(timeOfEnd(p, 1), timeOfEnd(p, -1));
        return hasAxis() ? Math.min(first, timeOfSide(p)) : first;
    }

    private double timeOfEnd(Vector3dc p, double side) {
        double along = scratch.set(p).fma(side, halfAxis).dot(direction);
        double room = radius * radius - scratch.fma(-along, direction).lengthSquared();
        return room < 0 || along < from ? RayCast.MISS : Math.max(from, along - Math.sqrt(room));
    }

    /** Time of impact with the capsule's side: a ray against a circle, in the plane perpendicular to the axis. */
    private double timeOfSide(Vector3dc p) {
        double squared = halfAxis.lengthSquared();
        double drift = direction.dot(halfAxis) / squared;
        double speedSquared = 1 - drift * drift * squared;
        double place = p.dot(halfAxis) / squared;
        double closest = scratch.set(p).fma(-place, halfAxis).dot(direction) / speedSquared;
        double room = radius * radius
                - scratch.fma(-closest, direction)
                        .fma(closest * drift, halfAxis)
                        .lengthSquared();
        double time = closest - Math.sqrt(room / speedSquared);
        return speedSquared > 1e-12 && time >= from && Math.abs(place - time * drift) <= 1 ? time : RayCast.MISS;
    }

    /** The vector from the axis's nearest point to p, once the body has travelled the given distance. */
    Vector3d fromAxis(Vector3dc p, double travelled, Vector3d dest) {
        dest.set(p).fma(-travelled, direction);
        return hasAxis() ? dest.fma(-clamp(dest.dot(halfAxis) / halfAxis.lengthSquared(), -1, 1), halfAxis) : dest;
    }

    /** The vector from the core's nearest point to p. The core is the axis, swept along the path if the body moves. */
    Vector3d fromCore(Vector3dc p, double limit, Vector3d dest) {
        if (!moving) {
            return fromAxis(p, 0, dest);
        }
        double along = p.dot(direction);
        if (!hasAxis()) {
            return dest.set(p).fma(-clamp(along, from, limit), direction);
        }
        // Closest approach of the axis's end, or of an inner point, to p, with the path taken as an infinite line.
        double lean = direction.dot(halfAxis);
        double across = halfAxis.lengthSquared() - lean * lean;
        double place = across > 1e-12 * lean * lean ? clamp((p.dot(halfAxis) - along * lean) / across, -1, 1) : 0;
        return fromAxis(p, clamp(along - place * lean, from, limit), dest);
    }

    private static double clamp(double value, double low, double high) {
        return Math.max(low, Math.min(high, value));
    }

    /** How far the axis, about an origin, lies above a plane. Sets the plane's normal, and the axis's lowest point. */
    double heightAbove(Part plane, Vector3dc origin, Vector3d normal, Vector3d lowest) {
        double height = plane.heightAbove(origin.x(), origin.y(), origin.z(), normal);
        double lean = halfAxis.dot(normal);
        halfAxis.mul(Math.abs(lean) < 1e-12 * halfAxis.length() ? 0 : -Math.signum(lean), lowest);
        return height + lowest.dot(normal);
    }
}

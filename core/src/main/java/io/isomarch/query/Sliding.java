package io.isomarch.query;

import io.isomarch.plan.Part;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The contacts that a body has as a sweep begins, and how they adjust the normal of its hit.
 *
 * <p>A caller slides by removing from its move the component along that normal. With true normals this sticks in two
 * places: in a hollow the tangent leads straight back into the surface, and in a narrow groove each side leads into the
 * other. So a body that is already sliding gets the normal of a plane along which it can advance.
 */
final class Sliding {
    /** A hit at a smaller angle than this, in radians, is a graze. */
    private static final double GRAZE = 0.05;

    /** The tilted plane's slope is this many times what would just clear the concave surface. */
    private static final double CLEARANCE = 1.3;

    private static final double MAX_TILT = 0.5;

    /** The least gap of a contact, or 0 if that is less. */
    double leastGap;

    private final Body body;
    private final Contacts contacts;
    private final Manifold touching = new Manifold();
    private final Vector3d scratch = new Vector3d();
    /** The length of the move that a tilted plane has to clear. */
    private double span;

    Sliding(Body body, Contacts contacts) {
        this.body = body;
        this.contacts = contacts;
    }

    /** Takes the contacts that were just found, for a sweep of this length. */
    void begin(double limit) {
        span = body.radius > 1e-4 * limit ? Math.min(limit, 2 * body.radius) : Math.min(limit, 1e7 * body.radius);
        touching.clear();
        leastGap = 0;
        for (int i = 0; i < contacts.all.size; i++) {
            Contact contact = contacts.all.get(i);
            double gap = contact.distance - body.radius;
            if (gap <= contacts.skin(Objects.requireNonNull(contact.part))) {
                touching.add(contact.point, contact.normal, contact.distance).set(contact);
                leastGap = Math.min(leastGap, gap);
            }
        }
    }

    boolean isTouching() {
        return touching.size > 0;
    }

    /** The contact tolerance for a part on the path. A fractal's wider one applies only if the body starts in contact. */
    double skin(Part part) {
        return isTouching() ? contacts.skin(part) : contacts.skin();
    }

    /** The negative gap at which a graze becomes a hit. This slop lets a body leave or slide along what it touches. */
    double floor(double skin) {
        return Math.min(-skin / 2, leastGap - skin / 4);
    }

    /** The angle, in radians, at which a body meets a sharp edge that is just high enough to stop it. */
    double graze(double skin) {
        return 2 * Math.sqrt(skin / body.radius);
    }

    /** The contact that the body heads into most steeply, if that is by more than a graze. */
    @Nullable
    Contact blocker(double graze) {
        Contact blocker = null;
        double steepest = graze;
        for (int i = 0; i < touching.size; i++) {
            Contact contact = touching.get(i);
            double closing = -contact.normal.dot(body.direction);
            if (contact.distance - body.radius <= contacts.skin() && closing > steepest) {
                blocker = contact;
                steepest = closing;
            }
        }
        return blocker;
    }

    /** Sums the normals of the contacts that the body is moving along or into. */
    Vector3d away(Vector3d dest) {
        dest.zero();
        for (int i = 0; i < touching.size; i++) {
            dest.fma(touching.get(i).normal.dot(body.direction) < GRAZE ? 1 : 0, touching.get(i).normal);
        }
        return dest;
    }

    /** The contact that the body is sliding along, if it is with the same stretch of surface as this normal. */
    @Nullable
    Contact along(Vector3dc normal) {
        Contact contact = touching.facing(normal);
        return contact != null && contact.normal.dot(normal) > 0.7 && contact.normal.dot(body.direction) < GRAZE
                ? contact
                : null;
    }

    /** Tilts a hit's normal so that a slide clears a surface that is {@code rise} above the path, {@code ahead} along it. */
    void clear(Contact hit, double rise, double ahead) {
        // The direction may already point away from the surface.
        double slant = Math.max(0, hit.normal.dot(body.direction));
        double tilt = Math.min(MAX_TILT, slant + CLEARANCE * rise / ahead * Math.max(1, span / ahead));
        Vectors.reject(scratch.set(body.direction), hit.normal).normalize();
        hit.normal.fma(-tilt, scratch).normalize();
    }

    /** Tilts the normal of a grazing hit that came at the distance {@code way}. */
    void clearGraze(Contact hit, double way) {
        double closing = -hit.normal.dot(body.direction);
        Contact start = closing > 0 && closing < GRAZE ? along(hit.normal) : null;
        if (start != null) {
            // Only what the surface has turned since the start tells of a hollow.
            double turn = Math.max(0, closing + Math.min(0, start.normal.dot(body.direction)));
            double ahead = Math.max(way, 1e-3 * span);
            clear(hit, turn * ahead / 2, ahead);
        }
    }

    /** If a slide along the hit would lead back into what the body is sliding along, turns it into the groove. */
    void followGroove(Contact hit) {
        // Only the side that faces it most. To turn it by one after another could turn it into the surface.
        Vector3d facing = null;
        double least = -1e-6;
        for (int i = 0; i < touching.size && hit.distance <= Manifold.MARGIN * body.radius; i++) {
            Vector3d side = touching.get(i).normal;
            double cosine = side.dot(hit.normal);
            if (Math.abs(side.dot(body.direction)) < GRAZE
                    && cosine < least
                    && cosine > -0.999
                    && Vectors.reject(scratch.set(hit.normal), side).dot(body.direction) < 0) {
                facing = side;
                least = cosine;
            }
        }
        if (facing != null) {
            // The slide keeps the slight rise from the side that it has.
            Vectors.reject(hit.normal, facing).normalize();
            hit.side.set(facing);
        }
    }
}

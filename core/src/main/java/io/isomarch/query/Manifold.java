package io.isomarch.query;

import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The places where a body touches, overlaps or nearly touches a surface. Points are relative to the body's centre. */
final class Manifold {
    /** A contact is listed while its gap is at most this share of the radius. */
    static final double MARGIN = 0.08;

    private static final int CAPACITY = 10;

    /** Normals that differ by less, about 1°, stop the same moves. */
    static final double SAME_COSINE = 0.9998;

    int size;
    /** Whether the surface is too rough for projections, so that contacts may be missing. */
    boolean rough;
    /** Whether it has edges, hollows or traces of cuts near the body, among which a small one may have been missed. */
    boolean intricate;

    private final Contact[] contacts =
            Stream.generate(Contact::new).limit(CAPACITY).toArray(Contact[]::new);

    /** How far from its axis a body's contacts are listed. */
    static double reach(double radius) {
        return radius * (1 + MARGIN);
    }

    void clear() {
        size = 0;
        rough = false;
        intricate = false;
    }

    void set(Manifold other) {
        size = other.size;
        rough = other.rough;
        intricate = other.intricate;
        for (int i = 0; i < size; i++) {
            contacts[i].set(other.contacts[i]);
        }
    }

    /** The contact whose normal is most like this one. */
    @Nullable
    Contact facing(Vector3dc normal) {
        Contact likest = null;
        for (int i = 0; i < size; i++) {
            likest =
                    likest == null || contacts[i].normal.dot(normal) > likest.normal.dot(normal) ? contacts[i] : likest;
        }
        return likest;
    }

    /** Its distance is from the body's axis. */
    Contact get(int index) {
        return contacts[index];
    }

    /** Of contacts that face the same way only the nearest is kept. Returns the entry, whether or not it is new. */
    Contact add(Vector3dc point, Vector3dc normal, double distance) {
        int slot = size;
        for (int i = 0; i < size; i++) {
            if (contacts[i].normal.dot(normal) > SAME_COSINE) {
                slot = i;
                break;
            }
            if (size == CAPACITY && (slot == size || contacts[i].distance > contacts[slot].distance)) {
                slot = i;
            }
        }
        Contact contact = contacts[slot];
        if (slot == size || distance < contact.distance) {
            size = Math.max(size, slot + 1);
            contact.part = null;
            contact.point.set(point);
            contact.normal.set(normal);
            contact.distance = distance;
            contact.converged = true;
        }
        return contact;
    }

    /** The distance of the nearest contact. */
    double least() {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, contacts[i].distance);
        }
        return least;
    }

    /** Whether a point of the skin lies close by a contact, and the field there is about what its plane makes it. */
    boolean accountsFor(Vector3dc point, double field, double radius) {
        for (int i = 0; i < size; i++) {
            Contact contact = contacts[i];
            double gap = contact.distance - radius;
            double height = contact.heightOf(point);
            if (contact.point.distance(point) < 0.35 * radius + gap
                    && field > Math.min(gap, gap / 2) + (height - gap) / 4) {
                return true;
            }
        }
        return false;
    }

    /** Whether a point lies behind a contact's tangent plane, and so cannot be touched before that is. */
    boolean screens(Vector3dc point) {
        for (int i = 0; i < size; i++) {
            if (contacts[i].heightOf(point) < 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether a contact lies within a distance of a point, and is nearer to the axis than a limit. */
    boolean holds(Vector3dc point, double distance, double limit) {
        for (int i = 0; i < size; i++) {
            if (contacts[i].point.distance(point) <= distance && contacts[i].distance < limit) {
                return true;
            }
        }
        return false;
    }
}

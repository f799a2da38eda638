package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A walker's capsule, and the last thing that it ran into. */
final class Collider {
    /** A move shorter than this share of the radius is ignored. */
    private static final double NO_MOVE = 1e-9;

    final Field field;
    final double radius;
    final double height;
    final Vector3d feet = new Vector3d();

    final Hit hit = new Hit();
    /** Of the hit: where it is, the surface's normal, and the normal to slide along. */
    final Vector3d point = new Vector3d();

    final Vector3d normal = new Vector3d();
    final Vector3d slideNormal = new Vector3d();
    /** As {@link Contact#side}. */
    final Vector3d side = new Vector3d();

    /** Whether a sweep began in an overlap that the contact query had missed. */
    boolean metOverlap;

    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();

    Collider(Field scene, double radius, double height) {
        // A view has its own contact cache, so other queries cannot evict the walker's entries.
        field = scene.without();
        this.radius = radius;
        this.height = height;
    }

    boolean isNoMove(Vector3dc move) {
        return move.length() <= NO_MOVE * radius;
    }

    /** Moves until it hits something, and tells whether it did. The move is left holding the remainder. */
    boolean advance(Vector3d move) {
        double length = move.length();
        if (isNoMove(move) || !field.sweepCapsule(low(feet), high(feet), move, radius, length, hit)) {
            feet.add(move);
            move.zero();
            return false;
        }
        readHit();
        side.set(field.queries().side());
        metOverlap |= hit.depth() > 0;
        double share = Math.min(1, hit.distance() / length);
        feet.fma(share, move).fma(Math.min(hit.depth(), radius / 2), normal);
        move.mul(1 - share);
        return true;
    }

    /** What it would overlap with its feet at a place, as {@link Queries#obstacle} finds it. */
    @Nullable
    Contact obstacleAt(Vector3dc place, Care care, boolean searches) {
        return field.queries().at("feet", low(place)).to("head", high(place)).obstacle(radius, care, searches);
    }

    /** Whether it overlaps anything with its feet at a place. The hit is then the way out. */
    boolean overlapsAt(Vector3dc place) {
        if (!field.overlapCapsule(low(place), high(place), radius, hit)) {
            return false;
        }
        readHit();
        return true;
    }

    private void readHit() {
        hit.position(point);
        hit.normal(slideNormal);
        normal.set(hit.surfaceNormal());
    }

    private Vector3d low(Vector3dc place) {
        return place.add(0, radius, 0, low);
    }

    private Vector3d high(Vector3dc place) {
        return place.add(0, height > 2 * radius ? height - radius : radius, 0, high);
    }
}

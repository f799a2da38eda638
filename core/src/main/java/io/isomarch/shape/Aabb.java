package io.isomarch.shape;

import io.isomarch.expr.graph.Checks;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * An axis-aligned bounding box. It holds the whole solid, and may be larger: a cut does not shrink it, and a rotation
 * or a blend grows it. A side where the solid may have no end lies at infinity.
 *
 * @param min the least corner
 * @param max the greatest corner
 */
public record Aabb(Vector3dc min, Vector3dc max) {
    /** Holds nothing: its least corner is at +∞ and its greatest at −∞. */
    public static final Aabb EMPTY =
            new Aabb(new Vector3d(Double.POSITIVE_INFINITY), new Vector3d(Double.NEGATIVE_INFINITY));

    /**
     * Creates a box from copies of its corners.
     *
     * @param min the least corner
     * @param max the greatest corner
     */
    public Aabb {
        min = new Vector3d(Checks.given("min", min));
        max = new Vector3d(Checks.given("max", max));
    }

    /** {@return whether all six sides are finite} They are not for an endless shape, nor for {@link #EMPTY}. */
    public boolean isFinite() {
        return min.isFinite() && max.isFinite();
    }

    /**
     * {@return the least box that holds both}
     *
     * @param other the other box
     */
    public Aabb union(Aabb other) {
        return new Aabb(min.min(Checks.given("other", other).min, new Vector3d()), max.max(other.max, new Vector3d()));
    }

    @Override
    public String toString() {
        return "(%s, %s, %s) to (%s, %s, %s)".formatted(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }
}

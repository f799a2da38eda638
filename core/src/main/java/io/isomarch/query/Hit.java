package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.ObjectState;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Where a query met a surface. Make one and reuse it; a query that misses leaves it as it was. */
public final class Hit {
    private final Vector3d exactPosition = new Vector3d();
    private final Vector3d exactLocalPosition = new Vector3d();
    private final Vector3d exactNormal = new Vector3d();
    private final Vector3d surfaceNormal = new Vector3d();
    private final Vector3f position = new Vector3f();
    private final Vector3f localPosition = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private double distance;
    private double depth;
    private @Nullable ObjectState object;
    private @Nullable Part part;
    private boolean converged;

    /** Makes a hit for queries to fill. */
    public Hit() {}

    void set(ObjectState owner, Vector3dc point, Contact contact) {
        object = owner;
        part = contact.part;
        surfaceNormal.set(contact.surfaceNormal);
        distance = contact.distance;
        depth = contact.depth;
        converged = contact.converged;
        localPosition.set(owner.placement().toLocal(exactLocalPosition.set(point)));
        position.set(exactPosition.set(point));
        normal.set(exactNormal.set(contact.normal));
    }

    /** For a sweep, the normal that {@link Sliding} has not tilted. */
    Vector3dc surfaceNormal() {
        return surfaceNormal;
    }

    @Nullable
    Part part() {
        return part;
    }

    /**
     * {@return how far the ray went, or the swept body moved} For {@link Field#nearest} it is the signed distance,
     * and for an overlap 0.
     */
    public double distance() {
        return distance;
    }

    /**
     * {@return how far along the normal an overlapping body must move to leave this surface} It is 0 for a body
     * that only touches, and for every ray.
     */
    public double depth() {
        return depth;
    }

    /** {@return the point, in the world} */
    public Vector3fc position() {
        return position;
    }

    /**
     * {@return dest, set to the point in double precision}
     *
     * @param dest receives the point
     */
    public Vector3d position(Vector3d dest) {
        return dest.set(exactPosition);
    }

    /** {@return the point in the object's own space, where its shape is defined} */
    public Vector3fc localPosition() {
        return localPosition;
    }

    /**
     * {@return dest, set to the point in the object's own space in double precision}
     *
     * @param dest receives the point
     */
    public Vector3d localPosition(Vector3d dest) {
        return dest.set(exactLocalPosition);
    }

    /** {@return the unit normal, in the world, pointing out of the solid} */
    public Vector3fc normal() {
        return normal;
    }

    /**
     * {@return dest, set to the normal in double precision}
     *
     * @param dest receives the normal
     */
    public Vector3d normal(Vector3d dest) {
        return dest.set(exactNormal);
    }

    /**
     * {@return the object that was hit}
     *
     * @throws IllegalStateException if no query has filled this hit
     */
    public SceneObject object() {
        if (object == null) {
            throw new IllegalStateException("no query has filled this hit");
        }
        return object;
    }

    /** {@return false if the query ran out of steps, and this is only how far the way is known to be clear} */
    public boolean converged() {
        return converged;
    }
}

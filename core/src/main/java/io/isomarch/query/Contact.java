package io.isomarch.query;

import io.isomarch.plan.Part;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The best answer that a query has so far. The point is relative to the query's origin. */
final class Contact {
    final Vector3d point = new Vector3d();
    final Vector3d normal = new Vector3d();

    /** The surface's own normal, where {@link Sliding} tilts the other. */
    final Vector3d surfaceNormal = new Vector3d();

    /** The normal of the other side, if {@link Sliding} has turned this one along a groove; otherwise zero. */
    final Vector3d side = new Vector3d();

    @Nullable
    Part part;

    /** The distance to the contact; while {@link #part} is null, the query's maximum distance. */
    double distance;

    double depth;
    boolean converged;

    /** How far a point lies above its tangent plane. */
    double heightOf(Vector3dc p) {
        return normal.dot(p) - normal.dot(point);
    }

    void reset(double limit) {
        part = null;
        distance = limit;
        depth = 0;
    }

    void set(Contact other) {
        part = other.part;
        distance = other.distance;
        point.set(other.point);
        normal.set(other.normal);
        surfaceNormal.set(other.normal);
        converged = other.converged;
    }

    void set(Part touched, double at, Vector3dc where, Vector3dc outwards, boolean sure) {
        part = touched;
        distance = at;
        point.set(where);
        normal.set(outwards);
        surfaceNormal.set(outwards);
        converged = sure;
        depth = 0;
    }
}

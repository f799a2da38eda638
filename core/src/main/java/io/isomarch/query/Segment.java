package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A line segment, which may be a single point. */
final class Segment {
    final Vector3d centre = new Vector3d();
    /** Of length 1, or zero. */
    final Vector3d direction = new Vector3d();

    double halfLength;

    Segment setPoint(Vector3dc point) {
        centre.set(point);
        direction.zero();
        halfLength = 0;
        return this;
    }

    Segment set(Vector3dc middle, Vector3dc halfAxis) {
        centre.set(middle);
        halfLength = halfAxis.length();
        halfAxis.mul(halfLength > 0 ? 1 / halfLength : 0, direction);
        return this;
    }

    /** A point's signed coordinate along the line, from the centre. */
    double place(Vector3dc p) {
        return direction.dot(p) - direction.dot(centre);
    }

    /** Clamps such a coordinate to the segment. */
    double clamp(double place) {
        return Math.max(-halfLength, Math.min(halfLength, place));
    }

    Vector3d nearest(Vector3dc p, Vector3d dest) {
        return centre.fma(clamp(place(p)), direction, dest);
    }
}

package io.isomarch.query;

import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Small helpers for vectors. */
final class Vectors {
    private static final double SINE = Math.sqrt(0.75);
    private static final double[] SINES = {0, SINE, SINE, 0, -SINE, -SINE};
    private static final double[] COSINES = {1, 0.5, -0.5, -1, -0.5, 0.5};

    private Vectors() {}

    static Vector3d[] array(int length) {
        return Stream.generate(Vector3d::new).limit(length).toArray(Vector3d[]::new);
    }

    /** A unit vector perpendicular to another. It is skewed, so that it lies in no axis-aligned face. */
    static Vector3d perpendicular(Vector3dc unit, Vector3d dest) {
        dest.set(0.71, 0.56, 0.43).cross(unit);
        return (dest.lengthSquared() < 0.01 ? dest.set(0.43, -0.71, 0.1).cross(unit) : dest).normalize();
    }

    /** Rotates a unit vector by count × 60° about a unit axis that is perpendicular to it. */
    static Vector3d sixth(int count, Vector3dc first, Vector3dc axis, Vector3d dest) {
        return axis.cross(first, dest).mul(SINES[count]).fma(COSINES[count], first);
    }

    /** Removes the component of a move that points against a unit normal, if any. */
    static Vector3d clip(Vector3d move, Vector3dc normal) {
        return move.fma(-Math.min(0, move.dot(normal)), normal);
    }

    /** Removes a vector's component along a unit normal. */
    static Vector3d reject(Vector3d vector, Vector3dc normal) {
        return vector.fma(-vector.dot(normal), normal);
    }
}

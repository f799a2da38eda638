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

    /** Sets a unit vector square to another. It lies askew, and so in no face of a shape that follows the axes. */
    static Vector3d perpendicular(Vector3dc unit, Vector3d dest) {
        dest.set(0.71, 0.56, 0.43).cross(unit);
        return (dest.lengthSquared() < 0.01 ? dest.set(0.43, -0.71, 0.1).cross(unit) : dest).normalize();
    }

    /** Turns a unit vector by so many sixths of a turn, about a unit axis that is square to it. */
    static Vector3d sixth(int count, Vector3dc first, Vector3dc axis, Vector3d dest) {
        return axis.cross(first, dest).mul(SINES[count]).fma(COSINES[count], first);
    }

    /** Takes from a move its part against a unit normal, if it has one. */
    static Vector3d clip(Vector3d move, Vector3dc normal) {
        return move.fma(-Math.min(0, move.dot(normal)), normal);
    }

    /** Takes from a vector its part along a unit normal. */
    static Vector3d reject(Vector3d vector, Vector3dc normal) {
        return vector.fma(-vector.dot(normal), normal);
    }
}

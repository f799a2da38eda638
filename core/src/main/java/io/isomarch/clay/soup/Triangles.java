package io.isomarch.clay.soup;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A growing list of triangles, each with its own corners and an integer tag. */
final class Triangles {
    /** Nine numbers a triangle. */
    float[] corners;

    int[] tags;
    int count;

    Triangles(int capacity) {
        corners = new float[9 * capacity];
        tags = new int[capacity];
    }

    void add(Vector3dc a, Vector3dc b, Vector3dc c, int tag) {
        if (count == tags.length) {
            tags = Arrays.copyOf(tags, count + count / 2 + 16);
            corners = Arrays.copyOf(corners, 9 * tags.length);
        }
        for (int axis = 0; axis < 3; axis++) {
            corners[9 * count + axis] = (float) a.get(axis);
            corners[9 * count + 3 + axis] = (float) b.get(axis);
            corners[9 * count + 6 + axis] = (float) c.get(axis);
        }
        tags[count++] = tag;
    }

    Vector3d corner(int triangle, int corner, Vector3d dest) {
        int at = 9 * triangle + 3 * corner;
        return dest.set(corners[at], corners[at + 1], corners[at + 2]);
    }

    /** The point with these shares of the second and third corners. */
    Vector3d point(int triangle, double u, double v, Vector3d dest) {
        float[] c = corners;
        int at = 9 * triangle;
        double w = 1 - u - v;
        return dest.set(
                w * c[at] + u * c[at + 3] + v * c[at + 6],
                w * c[at + 1] + u * c[at + 4] + v * c[at + 7],
                w * c[at + 2] + u * c[at + 5] + v * c[at + 8]);
    }

    Vector3d centroid(int triangle, Vector3d dest) {
        return point(triangle, 1 / 3.0, 1 / 3.0, dest);
    }

    /** Whether its corners lie in a line, but for rounding. */
    boolean isDegenerate(int triangle) {
        Vector3d point = corner(triangle, 0, new Vector3d());
        double side = point.distance(corner(triangle, 1, new Vector3d()));
        return vectorArea(triangle, point).length() <= 1e-4 * side;
    }

    /** The normal, with the area for its length. */
    Vector3d vectorArea(int triangle, Vector3d dest) {
        float[] c = corners;
        int at = 9 * triangle;
        return dest.set((double) c[at + 3] - c[at], (double) c[at + 4] - c[at + 1], (double) c[at + 5] - c[at + 2])
                .cross((double) c[at + 6] - c[at], (double) c[at + 7] - c[at + 1], (double) c[at + 8] - c[at + 2])
                .mul(0.5);
    }
}

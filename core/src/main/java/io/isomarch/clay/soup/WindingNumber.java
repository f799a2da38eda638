package io.isomarch.clay.soup;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The generalised winding number: the solid angle of the triangles, in whole spheres. It is 1 in a closed surface and 0
 * outside, and passes smoothly through a half across a hole. Distant nodes count as dipoles (Barill and others, 2018).
 */
final class WindingNumber {
    /** A node counts as a dipole from so many radii away. The rough result is good to a few hundredths. */
    private static final double ROUGH = 2;

    private static final double FINE = 7;

    /** A node's centre, its vector area, its squared radius and its area. */
    private static final int STRIDE = 8;

    private final TriangleTree tree;
    private final byte[] weights;
    private final float[] dipoles;

    /** Each triangle counts 1, −1 or 0 times. */
    WindingNumber(TriangleTree tree, byte[] weights) {
        this.tree = tree;
        this.weights = weights;
        dipoles = new float[STRIDE * tree.nodes];
        Vector3d centre = new Vector3d();
        Vector3d area = new Vector3d();
        for (int node = tree.nodes - 1; node >= 0; node--) {
            int link = tree.links[2 * node];
            if (tree.isLeaf(node)) {
                for (int i = link; i < tree.links[2 * node + 1]; i++) {
                    int t = tree.order[i];
                    tree.triangles.vectorArea(t, area).mul(weights[t]);
                    add(node, tree.triangles.centroid(t, centre), area, area.length());
                }
            } else {
                for (int at : new int[] {STRIDE * (node + 1), STRIDE * link}) {
                    centre.set(dipoles[at], dipoles[at + 1], dipoles[at + 2]);
                    add(node, centre, area.set(dipoles[at + 3], dipoles[at + 4], dipoles[at + 5]), dipoles[at + 7]);
                }
            }
            for (int axis = 0; axis < 3 && dipoles[STRIDE * node + 7] > 0; axis++) {
                float middle = dipoles[STRIDE * node + axis];
                float half = Math.max(middle - tree.boxes[6 * node + axis], tree.boxes[6 * node + 3 + axis] - middle);
                dipoles[STRIDE * node + 6] += half * half;
            }
        }
    }

    private void add(int node, Vector3dc centre, Vector3dc vectorArea, double area) {
        int at = STRIDE * node;
        dipoles[at + 7] += (float) area;
        for (int axis = 0; axis < 3 && dipoles[at + 7] > 0; axis++) {
            dipoles[at + axis] += (float) ((centre.get(axis) - dipoles[at + axis]) * area / dipoles[at + 7]);
            dipoles[at + 3 + axis] += (float) vectorArea.get(axis);
        }
    }

    /** The absolute winding number. It is precise only near a half, where it places the cap of a hole. */
    double at(Vector3dc point) {
        double rough = rough(point);
        return isSure(rough) ? rough : fine(point);
    }

    static boolean isSure(double winding) {
        return Math.abs(winding - 0.5) > 0.2;
    }

    double rough(Vector3dc point) {
        return Math.abs(sum(0, point.x(), point.y(), point.z(), ROUGH * ROUGH)) / (4 * Math.PI);
    }

    double fine(Vector3dc point) {
        return Math.abs(sum(0, point.x(), point.y(), point.z(), FINE * FINE)) / (4 * Math.PI);
    }

    boolean isInside(Vector3dc point) {
        return rough(point) > 0.5;
    }

    private double sum(int node, double x, double y, double z, double ratio) {
        float[] d = dipoles;
        int at = STRIDE * node;
        double dx = d[at] - x;
        double dy = d[at + 1] - y;
        double dz = d[at + 2] - z;
        double squared = dx * dx + dy * dy + dz * dz;
        if (squared > ratio * d[at + 6]) {
            return (dx * d[at + 3] + dy * d[at + 4] + dz * d[at + 5]) / (squared * Math.sqrt(squared));
        }
        int link = tree.links[2 * node];
        if (!tree.isLeaf(node)) {
            return sum(node + 1, x, y, z, ratio) + sum(link, x, y, z, ratio);
        }
        double sum = 0;
        for (int i = link; i < tree.links[2 * node + 1]; i++) {
            sum += weights[tree.order[i]] * solidAngle(9 * tree.order[i], x, y, z);
        }
        return sum;
    }

    /** Van Oosterom and Strackee's formula. */
    private double solidAngle(int at, double x, double y, double z) {
        float[] p = tree.triangles.corners;
        double ax = p[at] - x;
        double ay = p[at + 1] - y;
        double az = p[at + 2] - z;
        double bx = p[at + 3] - x;
        double by = p[at + 4] - y;
        double bz = p[at + 5] - z;
        double cx = p[at + 6] - x;
        double cy = p[at + 7] - y;
        double cz = p[at + 8] - z;
        double a = Math.sqrt(ax * ax + ay * ay + az * az);
        double b = Math.sqrt(bx * bx + by * by + bz * bz);
        double c = Math.sqrt(cx * cx + cy * cy + cz * cz);
        double above = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
        double below = a * b * c
                + (ax * bx + ay * by + az * bz) * c
                + (bx * cx + by * cy + bz * cz) * a
                + (cx * ax + cy * ay + cz * az) * b;
        if (Math.abs(above) < 0.25 * below) {
            // Most angles are small, and this Padé approximant is many times as quick as atan2.
            double tangent = above / below;
            return 2 * tangent * (15 + 4 * tangent * tangent) / (15 + 9 * tangent * tangent);
        }
        return 2 * Math.atan2(above, below);
    }
}

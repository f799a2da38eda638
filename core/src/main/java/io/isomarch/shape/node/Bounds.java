package io.isomarch.shape.node;

import io.isomarch.expr.graph.Far;
import io.isomarch.shape.Aabb;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;

/** A {@link Box} in numbers: the least corner, the greatest and the spread. */
public final class Bounds {
    public static final int NUMBERS = 9;

    private Bounds() {}

    public static boolean isEndless(double[] bounds) {
        boolean endless = false;
        for (int i = 0; i < 6; i++) {
            endless |= Math.abs(bounds[i]) > Far.HORIZON;
        }
        return endless;
    }

    public static double longestSide(double[] box) {
        return Math.max(box[3] - box[0], Math.max(box[4] - box[1], box[5] - box[2]));
    }

    public static void clear(double[] box) {
        Arrays.fill(box, 0, 3, Double.POSITIVE_INFINITY);
        Arrays.fill(box, 3, 6, Double.NEGATIVE_INFINITY);
    }

    public static double[] hull(double[] a, double[] b) {
        return hull(a, b, new double[6]);
    }

    /** Sets the box around two boxes, one of which it may be. */
    public static double[] hull(double[] a, double[] b, double[] dest) {
        for (int axis = 0; axis < 3; axis++) {
            dest[axis] = Math.min(a[axis], b[axis]);
            dest[3 + axis] = Math.max(a[3 + axis], b[3 + axis]);
        }
        return dest;
    }

    /** For users, a side beyond the horizon is infinite. */
    public static Aabb toAabb(double[] box) {
        double[] sides = Arrays.stream(box, 0, 6)
                .map(side -> Math.abs(side) > Far.HORIZON ? side * Double.POSITIVE_INFINITY : side + 0.0)
                .toArray();
        return new Aabb(new Vector3d(sides), new Vector3d(sides[3], sides[4], sides[5]));
    }

    public static double[] grown(double[] box, double by) {
        double[] wider = new double[6];
        Arrays.setAll(wider, i -> i < 3 ? box[i] - by : box[i] + by);
        return wider;
    }

    /** Cut across its longest side. */
    public static List<double[]> halves(double[] box) {
        int axis = new Vector3d(box[3] - box[0], box[4] - box[1], box[5] - box[2]).maxComponent();
        List<double[]> halves = List.of(box.clone(), box.clone());
        halves.get(0)[axis + 3] = (box[axis] + box[axis + 3]) / 2;
        halves.get(1)[axis] = halves.get(0)[axis + 3];
        return halves;
    }

    public static boolean meet(double[] a, double[] b) {
        return a[0] <= b[3] && b[0] <= a[3] && a[1] <= b[4] && b[1] <= a[4] && a[2] <= b[5] && b[2] <= a[5];
    }

    /** The distance from a point to a box, or 0 inside it. */
    public static double gap(double[] box, double x, double y, double z) {
        double dx = Math.max(0, Math.max(box[0] - x, x - box[3]));
        double dy = Math.max(0, Math.max(box[1] - y, y - box[4]));
        double dz = Math.max(0, Math.max(box[2] - z, z - box[5]));
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    /** From a point to a box, negative inside it. */
    public static double signedDistance(double[] box, double x, double y, double z) {
        double dx = Math.max(box[0] - x, x - box[3]);
        double dy = Math.max(box[1] - y, y - box[4]);
        double dz = Math.max(box[2] - z, z - box[5]);
        double outside = Vector3d.length(Math.max(dx, 0), Math.max(dy, 0), Math.max(dz, 0));
        return outside + Math.min(0, Math.max(dx, Math.max(dy, dz)));
    }
}

package io.isomarch.plan;

import io.isomarch.shape.node.Box;
import java.util.Arrays;

/** A {@link Box} in numbers: the least corner, the greatest and the spread. */
final class Bounds {
    static final int NUMBERS = 9;

    private Bounds() {}

    static double min(double[] bounds, int axis, double level) {
        return bounds[axis] - level * bounds[6 + axis];
    }

    static double max(double[] bounds, int axis, double level) {
        return bounds[3 + axis] + level * bounds[6 + axis];
    }

    static boolean isEndless(double[] bounds) {
        boolean endless = false;
        for (int i = 0; i < 6; i++) {
            endless |= Math.abs(bounds[i]) > Box.HORIZON;
        }
        return endless;
    }

    static double longestSide(double[] box) {
        return Math.max(box[3] - box[0], Math.max(box[4] - box[1], box[5] - box[2]));
    }

    static void clear(double[] box) {
        Arrays.fill(box, 0, 3, Double.POSITIVE_INFINITY);
        Arrays.fill(box, 3, 6, Double.NEGATIVE_INFINITY);
    }

    /** The distance from a point to the box whose corners begin at these indices. */
    static double gap(double[] data, int min, int max, double x, double y, double z) {
        return Math.sqrt(gapSquared(data, min, max, x, y, z));
    }

    static double gapSquared(double[] data, int min, int max, double x, double y, double z) {
        double dx = Math.max(0, Math.max(data[min] - x, x - data[max]));
        double dy = Math.max(0, Math.max(data[min + 1] - y, y - data[max + 1]));
        double dz = Math.max(0, Math.max(data[min + 2] - z, z - data[max + 2]));
        return dx * dx + dy * dy + dz * dz;
    }
}

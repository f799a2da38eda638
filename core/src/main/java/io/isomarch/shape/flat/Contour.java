package io.isomarch.shape.flat;

import java.util.Arrays;
import java.util.BitSet;

/** A closed run of straight edges. Edge i runs from corner i to the next. */
final class Contour {
    final double[] xy;
    /** The edges that count for the winding number, but are no part of the boundary. */
    final BitSet hidden;

    /** The least x and y, and the greatest. */
    final double[] bounds;

    Contour(double[] xy, BitSet hidden) {
        this.xy = xy;
        this.hidden = hidden;
        bounds = bounds(xy);
    }

    static double[] bounds(double[] xy) {
        double[] bounds = new double[4];
        Arrays.setAll(bounds, i -> i < 2 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        for (int i = 0; i < xy.length; i++) {
            bounds[i % 2] = Math.min(bounds[i % 2], xy[i]);
            bounds[2 + i % 2] = Math.max(bounds[2 + i % 2], xy[i]);
        }
        return bounds;
    }

    /** The longer side of some bounds. */
    static double size(double[] bounds) {
        return Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]);
    }

    int edges() {
        return xy.length / 2;
    }

    double x(int corner) {
        return xy[2 * (corner % edges())];
    }

    double y(int corner) {
        return xy[2 * (corner % edges()) + 1];
    }
}

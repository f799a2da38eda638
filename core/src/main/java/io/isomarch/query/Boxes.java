package io.isomarch.query;

import java.util.Arrays;
import org.joml.Vector3d;

/** A solid as a union of aligned boxes, which may be endless. A box is its least corner, then its greatest. */
final class Boxes {
    private static final int CAPACITY = 128;

    /** Six numbers for each box. */
    double[] data = new double[6 * CAPACITY];

    int size;
    /** Whether boxes have been lost for want of room. */
    boolean overflowed;

    private double[] former = new double[6 * CAPACITY];
    private double thinnest;

    /** Begins with nothing. Boxes that are no thicker than this are rounding, and are dropped. */
    void clear(double rounding) {
        size = 0;
        overflowed = false;
        thinnest = rounding;
    }

    static void makeEndless(double[] box) {
        Arrays.fill(box, 0, 3, Double.NEGATIVE_INFINITY);
        Arrays.fill(box, 3, 6, Double.POSITIVE_INFINITY);
    }

    void add(double[] from, int at) {
        for (int axis = 0; axis < 3; axis++) {
            if (!(from[at + 3 + axis] - from[at + axis] > thinnest)) {
                return;
            }
        }
        overflowed |= size == CAPACITY;
        if (!overflowed) {
            System.arraycopy(from, at, data, 6 * size++, 6);
        }
    }

    /** Keeps what lies inside a box, or what lies outside it. */
    void cut(double[] cutter, boolean keepsInside) {
        double[] old = data;
        data = former;
        former = old;
        int end = 6 * size;
        size = 0;
        for (int at = 0; at < end; at += 6) {
            boolean meets = true;
            for (int axis = 0; axis < 3; axis++) {
                meets &= old[at + axis] < cutter[3 + axis] && cutter[axis] < old[at + 3 + axis];
            }
            // A slice comes off at each of the cutter's sides, and what remains is inside.
            for (int side = 0; side < 6 && meets; side++) {
                int opposite = at + (side + 3) % 6;
                if (side < 3 ? old[at + side] < cutter[side] : old[at + side] > cutter[side]) {
                    double kept = old[opposite];
                    old[opposite] = cutter[side];
                    if (!keepsInside) {
                        add(old, at);
                    }
                    old[opposite] = kept;
                    old[at + side] = cutter[side];
                }
            }
            if (meets == keepsInside) {
                add(old, at);
            }
        }
    }

    /** By how much a coordinate lies beyond a box along an axis, with its sign. */
    double excess(int index, int axis, double coordinate) {
        double low = data[6 * index + axis];
        double high = data[6 * index + 3 + axis];
        return coordinate < low ? coordinate - low : coordinate > high ? coordinate - high : 0;
    }

    /** The place, from −1 to 1, where the segment between a point and its negation is nearest to a box. */
    double nearestPlace(int index, double[] end) {
        // The squared distance's slope rises, and is linear between the places where the segment crosses the sides.
        double before = -1;
        double after = 1;
        double slopeBefore = slope(index, end, before);
        double slopeAfter = slope(index, end, after);
        if (slopeBefore >= 0 || slopeAfter <= 0) {
            return slopeBefore >= 0 ? before : after;
        }
        for (int side = 0; side < 6; side++) {
            double place = data[6 * index + side] / end[side % 3];
            if (place > before && place < after) {
                double slope = slope(index, end, place);
                if (slope < 0) {
                    before = place;
                    slopeBefore = slope;
                } else {
                    after = place;
                    slopeAfter = slope;
                }
            }
        }
        return before + (after - before) * slopeBefore / (slopeBefore - slopeAfter);
    }

    /** From that segment to a box. */
    double distance(int index, double[] end) {
        double place = nearestPlace(index, end);
        return Vector3d.length(
                excess(index, 0, place * end[0]), excess(index, 1, place * end[1]), excess(index, 2, place * end[2]));
    }

    private double slope(int index, double[] end, double place) {
        double slope = 0;
        for (int axis = 0; axis < 3; axis++) {
            slope += end[axis] * excess(index, axis, place * end[axis]);
        }
        return slope;
    }
}

package io.isomarch.query;

import java.util.Arrays;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * A solid as a union of aligned boxes, which may be endless, and may each have a round bore right through. A box is its least
 * corner, then its greatest, and then its bore.
 */
final class Boxes {
    /** Where a box holds its bore's radius or 0, its axis, and its middle on the next two axes. */
    static final int BORE = 6;

    static final int NUMBERS = BORE + 4;

    private static final int MAX_STEPS = 12;
    private static final int CAPACITY = 128;

    private double[] data = new double[NUMBERS * CAPACITY];

    int size;
    /** Whether the solid is more than these can hold, or could not be measured. */
    boolean overflowed;

    private double[] former = new double[NUMBERS * CAPACITY];
    private final double[] point = new double[3];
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
        box[BORE] = 0;
    }

    void add(double[] from, int at) {
        for (int axis = 0; axis < 3; axis++) {
            if (!(from[at + 3 + axis] - from[at + axis] > thinnest)) {
                return;
            }
        }
        double farthest = from[at + BORE] > 0 ? 0 : Double.POSITIVE_INFINITY;
        for (int corner = 0; corner < 4 && from[at + BORE] > 0; corner++) {
            double u = from[at + across(from, at, 0) + 3 * (corner & 1)];
            double v = from[at + across(from, at, 1) + 3 * (corner >> 1)];
            double distance = Vector2d.distance(u, v, from[at + BORE + 2], from[at + BORE + 3]);
            // An edge that only touches the bore's wall may be a phantom.
            overflowed |= Math.abs(distance - from[at + BORE]) <= thinnest;
            farthest = Math.max(farthest, distance);
        }
        if (farthest < from[at + BORE]) {
            return;
        }
        overflowed |= size == CAPACITY;
        if (!overflowed) {
            System.arraycopy(from, at, data, NUMBERS * size++, NUMBERS);
        }
    }

    /** One of the two axes that are square to a box's bore. */
    private static int across(double[] boxes, int at, int which) {
        return ((int) boxes[at + BORE + 1] + 1 + which) % 3;
    }

    /** Keeps what lies inside a box, or what lies outside it. A cutter with a bore takes only that out. */
    void cut(double[] cutter, boolean keepsInside) {
        double[] old = data;
        data = former;
        former = old;
        int end = NUMBERS * size;
        size = 0;
        for (int at = 0; at < end; at += NUMBERS) {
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
            if (meets && cutter[BORE] > 0) {
                bore(old, at, cutter);
            } else if (meets == keepsInside) {
                add(old, at);
            }
        }
    }

    private void bore(double[] box, int at, double[] cutter) {
        double lead = cutter[BORE] - box[at + BORE];
        double apart = Vector2d.distance(box[at + BORE + 2], box[at + BORE + 3], cutter[BORE + 2], cutter[BORE + 3]);
        boolean nested = box[at + BORE + 1] == cutter[BORE + 1] && apart <= Math.abs(lead) + thinnest / 2;
        overflowed |= box[at + BORE] > 0 && !nested;
        if (lead > 0) {
            System.arraycopy(cutter, BORE, box, at + BORE, NUMBERS - BORE);
        }
        add(box, at);
    }

    boolean isBored(int index) {
        return data[NUMBERS * index + BORE] > 0;
    }

    /** Sets a box's nearest point to that at a place on a segment, and returns their distance. */
    double foot(int index, double[] end, double place, double[] foot) {
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = place * end[axis];
            foot[axis] = point[axis] - excess(index, axis, point[axis]);
        }
        if (isBored(index)) {
            leaveBore(index, foot);
        }
        return Vector3d.distance(point[0], point[1], point[2], foot[0], foot[1], foot[2]);
    }

    /** A foot within the bore goes to its wall: straight out, or else to where a side of the box meets that. */
    private void leaveBore(int index, double[] foot) {
        int at = NUMBERS * index;
        int u = across(data, at, 0);
        int v = across(data, at, 1);
        double radius = data[at + BORE];
        double middleU = data[at + BORE + 2];
        double middleV = data[at + BORE + 3];
        if (Vector2d.distance(foot[u], foot[v], middleU, middleV) >= radius) {
            return;
        }
        double length = Vector2d.distance(point[u], point[v], middleU, middleV);
        double least = Double.POSITIVE_INFINITY;
        for (int i = 8; i >= 0; i--) {
            double x = length > 0 ? radius * (point[u] - middleU) / length : radius;
            double y = length > 0 ? radius * (point[v] - middleV) / length : 0;
            if (i < 8) {
                double side = data[at + (i < 4 ? u : v) + 3 * (i & 1)] - (i < 4 ? middleU : middleV);
                double chord = Math.sqrt(radius * radius - side * side) * ((i & 2) - 1);
                x = i < 4 ? side : chord;
                y = i < 4 ? chord : side;
            }
            double distance = Vector2d.distance(middleU + x, middleV + y, point[u], point[v]);
            if (distance < least
                    && Math.abs(excess(index, u, middleU + x)) + Math.abs(excess(index, v, middleV + y)) <= thinnest) {
                least = distance;
                foot[u] = middleU + x;
                foot[v] = middleV + y;
            }
        }
    }

    /** Whether a box holds a point, but for rounding. */
    boolean holds(int index, double[] p, double[] scratch) {
        return foot(index, p, 1, scratch) <= thinnest;
    }

    /** As {@link #nearestPlace}. A bore makes several places the nearest around, and this descends to one of them. */
    double descend(int index, double[] end, double from, double[] foot) {
        if (!isBored(index)) {
            return nearestPlace(index, end);
        }
        double squared = Vector3d.lengthSquared(end[0], end[1], end[2]);
        double place = from;
        for (int i = 0; i < MAX_STEPS; i++) {
            foot(index, end, place, foot);
            double next = Math.max(-1, Math.min(1, (foot[0] * end[0] + foot[1] * end[1] + foot[2] * end[2]) / squared));
            if (!(Math.abs(next - place) * Math.sqrt(squared) > thinnest)) {
                return place;
            }
            place = next;
        }
        overflowed = true;
        return place;
    }

    /** By how much a coordinate lies beyond a box along an axis, with its sign. */
    private double excess(int index, int axis, double coordinate) {
        double low = data[NUMBERS * index + axis];
        double high = data[NUMBERS * index + 3 + axis];
        return coordinate < low ? coordinate - low : coordinate > high ? coordinate - high : 0;
    }

    /** The place, from −1 to 1, where the segment between a point and its negation is nearest to a box, its bore aside. */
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
            double place = data[NUMBERS * index + side] / end[side % 3];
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

    private double slope(int index, double[] end, double place) {
        double slope = 0;
        for (int axis = 0; axis < 3; axis++) {
            slope += end[axis] * excess(index, axis, place * end[axis]);
        }
        return slope;
    }
}

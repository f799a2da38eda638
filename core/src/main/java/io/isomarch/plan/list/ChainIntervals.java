package io.isomarch.plan.list;

import io.isomarch.expr.graph.Far;
import java.util.Arrays;

/**
 * The trace of a chain's fold over a ball: for each operand in order, intervals for its own value and for the chain
 * after it.
 */
final class ChainIntervals {
    private static final int STRIDE = 4;
    private static final double[] NO_LIMITS = {};

    final Entries positions = new Entries();
    private double[] limits = NO_LIMITS;

    int size() {
        return positions.size();
    }

    /** Limits on an operand's field and steps, times its sign. */
    double least(int index) {
        return limits[STRIDE * index];
    }

    double most(int index) {
        return limits[STRIDE * index + 1];
    }

    /** Limits on the chain of the first so many operands. */
    double lowAfter(int count) {
        return count == 0 ? Far.ENDLESS : limits[STRIDE * count - 2];
    }

    double highAfter(int count) {
        return count == 0 ? Far.ENDLESS : limits[STRIDE * count - 1];
    }

    void add(int position, double least, double most, double low, double high) {
        int at = STRIDE * size();
        reserve(size() + 1);
        positions.add(position);
        limits[at] = least;
        limits[at + 1] = most;
        limits[at + 2] = low;
        limits[at + 3] = high;
    }

    /** Makes room for these operands, whose limits are then given one by one. */
    void begin(Entries candidates) {
        reserve(candidates.size());
        positions.replace(0, size(), candidates);
    }

    void enclose(int index, double least, double most) {
        limits[STRIDE * index] = least;
        limits[STRIDE * index + 1] = most;
    }

    /** Moves an operand down over those that were left out, and notes the chain after it. */
    void keep(int index, int place, double low, double high) {
        positions.put(place, positions.get(index));
        enclose(place, least(index), most(index));
        limits[STRIDE * place + 2] = low;
        limits[STRIDE * place + 3] = high;
    }

    /** Puts all of another in place of a stretch of this one. */
    void replace(int from, int to, ChainIntervals other) {
        int end = from + other.size();
        if (end != to) {
            reserve(end + size() - to);
            System.arraycopy(limits, STRIDE * to, limits, STRIDE * end, STRIDE * (size() - to));
        }
        System.arraycopy(other.limits, 0, limits, STRIDE * from, STRIDE * other.size());
        positions.replace(from, to, other.positions);
    }

    private void reserve(int count) {
        if (STRIDE * count > limits.length) {
            limits = Arrays.copyOf(limits, STRIDE * Entries.roomFor(count, size()));
        }
    }
}

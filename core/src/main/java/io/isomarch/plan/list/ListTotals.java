package io.isomarch.plan.list;

import io.isomarch.expr.graph.Far;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Grade;
import java.util.Arrays;
import java.util.List;

/**
 * What an edit list's operands add up to: bounds, widths and slopes. It is a segment tree over runs of them, so a
 * change in one costs the logarithm of their number.
 */
final class ListTotals {
    private static final int RUN = 8;

    // The chain's six sides, the least three negated. A run takes a side s to max(min(s, CAP), SIDE).
    private static final int SIDE = 0;
    private static final int CAP = 6;

    // Each of these is the greatest over the run. The hull is that of the bounded operands, with sides as above.
    private static final int HULL = 12;
    private static final int HULL_SPREAD = 18;
    private static final int SPREAD = 21;
    private static final int WIDEST = 24;
    private static final int WIDEST_UNION = 25;
    private static final int SLOPE = 26;
    private static final int CUT_LOOSENESS = 27;
    private static final int LOOSENESS = 28;

    // These are sums.
    private static final int GROWTH = 29;
    private static final int BLENDS = 30;
    private static final int ENDLESS_STAIRS = 31;
    private static final int LIVE = 32;
    private static final int SIZED = 33;
    private static final int LOG_SIZES = 34;

    private static final int NUMBERS = 35;
    private static final int ROOT = NUMBERS;

    private final List<Operand> operands;
    /** Node 1 is the root, and node n has the children 2n and 2n + 1. Node 0 is room for one operand. */
    private double[] nodes = new double[2 * NUMBERS];

    private int runs = 1;

    ListTotals(List<Operand> operands) {
        this.operands = operands;
    }

    /** Takes the positions that have changed, come or gone, in order. */
    void update(Entries changed) {
        while (RUN * runs < operands.size()) {
            doubleRuns();
        }
        for (int i = 0; i < changed.size() && changed.get(i) < RUN * runs; i++) {
            int node = runs + changed.get(i) / RUN;
            int next = i + 1 < changed.size() && changed.get(i + 1) < RUN * runs ? runs + changed.get(i + 1) / RUN : 0;
            if (node != next) {
                sumRun(node);
            }
            // A node that also lies above the next change is summed then.
            for (node /= 2, next /= 2; node != next; node /= 2, next /= 2) {
                System.arraycopy(nodes, 2 * node * NUMBERS, nodes, node * NUMBERS, NUMBERS);
                append(node * NUMBERS, (2 * node + 1) * NUMBERS);
            }
        }
    }

    /** The old tree becomes the left half of the new one. */
    private void doubleRuns() {
        double[] old = nodes;
        nodes = new double[2 * old.length];
        for (int width = 1; width <= runs; width *= 2) {
            System.arraycopy(old, width * NUMBERS, nodes, 2 * width * NUMBERS, width * NUMBERS);
            for (int node = 3 * width; node < 4 * width; node++) {
                clear(node * NUMBERS);
            }
        }
        System.arraycopy(old, ROOT, nodes, ROOT, NUMBERS);
        runs *= 2;
    }

    private void sumRun(int node) {
        clear(node * NUMBERS);
        int first = (node - runs) * RUN;
        for (int i = first; i < Math.min(first + RUN, operands.size()); i++) {
            describe(operands.get(i));
            append(node * NUMBERS, 0);
        }
    }

    private void clear(int at) {
        Arrays.fill(nodes, at, at + WIDEST, Double.NEGATIVE_INFINITY);
        Arrays.fill(nodes, at + CAP, at + CAP + 6, Double.POSITIVE_INFINITY);
        Arrays.fill(nodes, at + WIDEST, at + NUMBERS, 0);
    }

    private void describe(Operand operand) {
        clear(0);
        double[] bounds = operand.instance.bounds();
        double[] widest = operand.bounds();
        boolean bounded = !operand.isEverywhere();
        for (int side = 0; side < 6; side++) {
            double outwards = side < 3 ? -bounds[side] : bounds[side];
            if (!operand.subtracts() && !operand.isPatch) {
                nodes[(operand.cuts ? CAP : SIDE) + side] = outwards;
                nodes[SPREAD + side % 3] = bounds[6 + side % 3];
            }
            if (bounded) {
                nodes[HULL + side] = side < 3 ? -widest[side] : widest[side];
                nodes[HULL_SPREAD + side % 3] = widest[6 + side % 3];
            }
        }
        if (bounded) {
            nodes[LOOSENESS] = operand.instance.kind().grade() == Grade.UNIT
                    ? Math.max(bounds[6], Math.max(bounds[7], bounds[8]))
                    : Double.POSITIVE_INFINITY;
            nodes[CUT_LOOSENESS] = operand.subtracts() ? nodes[LOOSENESS] : 0;
        }
        double width = operand.width;
        nodes[WIDEST] = width;
        nodes[WIDEST_UNION] = operand.cuts ? 0 : width;
        nodes[SLOPE] = operand.instance.slope();
        nodes[GROWTH] = operand.cuts ? 0 : width * operand.seam.seam().depth();
        nodes[LIVE] = operand.instance.isLive() ? 1 : 0;
        if (bounded && nodes[LIVE] == 0 && Bounds.longestSide(bounds) > 0) {
            nodes[SIZED] = 1;
            nodes[LOG_SIZES] = Math.log(Bounds.longestSide(bounds));
        }
        nodes[BLENDS] = operand.edit.joint().isHard() ? 0 : 1;
        nodes[ENDLESS_STAIRS] = !bounded && Double.isInfinite(operand.reach()) ? width : 0;
    }

    private void append(int to, int from) {
        for (int side = 0; side < 6; side++) {
            double cap = nodes[from + CAP + side];
            nodes[to + SIDE + side] = Math.max(Math.min(nodes[to + SIDE + side], cap), nodes[from + SIDE + side]);
            nodes[to + CAP + side] = Math.min(nodes[to + CAP + side], cap);
        }
        for (int i = HULL; i < GROWTH; i++) {
            nodes[to + i] = Math.max(nodes[to + i], nodes[from + i]);
        }
        for (int i = GROWTH; i < NUMBERS; i++) {
            nodes[to + i] += nodes[from + i];
        }
    }

    /** Writes the chain's bounds to an array, from an index on. */
    void bounds(double[] out, int at) {
        double growth = Math.min(nodes[ROOT + GROWTH], nodes[ROOT + WIDEST_UNION]);
        for (int axis = 0; axis < 3; axis++) {
            double min = -nodes[ROOT + SIDE + axis];
            double spread = nodes[ROOT + SPREAD + axis];
            out[at + axis] = min - growth * spread;
            out[at + 3 + axis] = Math.max(min, nodes[ROOT + SIDE + 3 + axis]) + growth * spread;
            out[at + 6 + axis] = spread;
        }
    }

    /** Sets a box that holds the bounded operands at a level, or with none to a point that is endlessly far. */
    void hull(double level, double[] dest) {
        if (nodes[ROOT + HULL] == Double.NEGATIVE_INFINITY) {
            Arrays.fill(dest, Far.ENDLESS);
            return;
        }
        // Each endless operand with a stairs blend extends a bounded one's influence by its width.
        double reach = level + nodes[ROOT + ENDLESS_STAIRS];
        for (int side = 0; side < 6; side++) {
            double outwards = nodes[ROOT + HULL + side] + reach * nodes[ROOT + HULL_SPREAD + side % 3];
            dest[side] = side < 3 ? -outwards : outwards;
        }
    }

    double widest() {
        return nodes[ROOT + WIDEST];
    }

    double blends() {
        return nodes[ROOT + BLENDS];
    }

    /** How many operands follow a parameter or the time. */
    double live() {
        return nodes[ROOT + LIVE];
    }

    /** The geometric mean of the longest sides of the other bounded ones, or 0. */
    double usualSide() {
        return nodes[ROOT + SIZED] == 0 ? 0 : Math.exp(nodes[ROOT + LOG_SIZES] / nodes[ROOT + SIZED]);
    }

    double slope() {
        return Math.max(1, nodes[ROOT + SLOPE]);
    }

    /** How many times less than the distance to its box a bounded operand's field or step can be. */
    double looseness() {
        return Math.max(1, nodes[ROOT + LOOSENESS]);
    }

    /** The same for those that are subtracted. */
    double cutLooseness() {
        return Math.max(1, nodes[ROOT + CUT_LOOSENESS]);
    }
}

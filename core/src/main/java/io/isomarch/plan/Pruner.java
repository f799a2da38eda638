package io.isomarch.plan;

import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import java.util.List;

/**
 * Finds the operands of a list that can change its value anywhere in a ball. Leaving the others out changes nothing,
 * not even far from the surface, and never reorders a blend.
 */
final class Pruner {
    /** The kept positions lie in this array, from {@link #first} to {@link #end}. */
    int[] kept = new int[64];

    int first;
    int end;
    /** Limits on the list's field and distance over the ball. */
    double low;

    double high;

    private final Evaluator evaluator;
    private double[] lows = new double[64];
    private double[] highs = new double[64];
    private double[] chainLows = new double[64];

    Pruner(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    void prune(List<Operand> operands, Entries candidates, boolean unit, double x, double y, double z, double radius) {
        if (candidates.size() > kept.length) {
            kept = new int[2 * candidates.size()];
            lows = new double[kept.length];
            highs = new double[kept.length];
            chainLows = new double[kept.length];
        }
        end = 0;
        double chainLow = Box.ENDLESS;
        double chainHigh = Box.ENDLESS;
        for (int i = 0; i < candidates.size(); i++) {
            Operand operand = operands.get(candidates.get(i));
            enclose(operand, x, y, z, radius);
            double least = lows[end];
            if (least - operand.width() >= (operand.cuts ? -chainLow : chainHigh)) {
                continue;
            }
            double forLow = operand.cuts ? highs[end] : least;
            double forHigh = operand.cuts ? least : highs[end];
            chainLow = unit ? operand.join(chainLow, forLow, evaluator) : operand.joinLow(chainLow, forLow, evaluator);
            chainHigh = unit
                    ? operand.join(chainHigh, forHigh, evaluator)
                    : operand.joinHigh(chainHigh, forHigh, evaluator);
            chainLows[end] = chainLow;
            kept[end++] = candidates.get(i);
        }
        low = chainLow;
        high = chainHigh;
        dropOverridden(operands);
    }

    /** Limits on the operand's field and steps over the ball, times its sign. */
    private void enclose(Operand operand, double x, double y, double z, double radius) {
        Instance instance = operand.instance;
        double least;
        double most;
        if (instance.kind.grade() == Grade.UNIT) {
            double distance = evaluator.distance(instance, x, y, z);
            least = distance - radius;
            most = distance + radius;
        } else {
            double field = evaluator.bound(instance, x, y, z);
            double distance = evaluator.step();
            double swing = instance.kind.grade() == Grade.STEEP ? instance.slope * radius : Box.ENDLESS;
            // A field is never smaller in size than its distance, whose sign it shares.
            least = distance > radius ? distance - radius : Math.min(distance - radius, field - swing);
            most = distance < -radius ? distance + radius : Math.max(distance + radius, field + swing);
        }
        lows[end] = operand.sign > 0 ? least : -most;
        highs[end] = operand.sign > 0 ? most : -least;
    }

    /**
     * Walks back from the end with the range outside which the chain so far makes no difference: a later union wins
     * above the ceiling, and a later cut below the floor. Only cuts are dropped for the floor, since a cut face shows
     * the material of the unions before it.
     */
    private void dropOverridden(List<Operand> operands) {
        double ceiling = Double.POSITIVE_INFINITY;
        double floor = Double.NEGATIVE_INFINITY;
        first = end;
        for (int i = end - 1; i >= 0 && chainLows[i] < ceiling; i--) {
            Operand operand = operands.get(kept[i]);
            double limit = operand.cuts ? -floor : ceiling;
            if (lows[i] - operand.width() < limit) {
                kept[--first] = kept[i];
                double widened = Math.min(highs[i], limit) + operand.width();
                floor = operand.cuts ? -widened : floor;
                ceiling = operand.cuts ? ceiling : widened;
            }
        }
    }
}

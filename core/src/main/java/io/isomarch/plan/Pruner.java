package io.isomarch.plan;

import io.isomarch.expr.graph.Interval;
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
    private double x;
    private double y;
    private double z;
    private double radius;
    private double[] lows = new double[64];
    private double[] highs = new double[64];
    private double[] chainLows = new double[64];

    Pruner(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    void aim(double centreX, double centreY, double centreZ, double ballRadius) {
        x = centreX;
        y = centreY;
        z = centreZ;
        radius = ballRadius;
    }

    /**
     * Whether a cell's list can change when the operands from a position on are replaced, at the cost of those
     * alone.
     */
    boolean feelsTail(List<Operand> operands, Entries candidates, int tail, Cell cell) {
        boolean feels = cell.entries.size() > 0 && cell.entries.get(cell.entries.size() - 1) >= tail;
        end = 0;
        for (int i = candidates.size() - 1; !feels && i >= 0 && candidates.get(i) >= tail; i--) {
            Operand operand = operands.get(candidates.get(i));
            enclose(operand);
            feels = lows[0] - operand.width() < (operand.cuts ? -cell.low : cell.high);
        }
        return feels;
    }

    void prune(List<Operand> operands, Entries candidates) {
        if (candidates.size() > kept.length) {
            kept = new int[2 * candidates.size()];
            lows = new double[kept.length];
            highs = new double[kept.length];
            chainLows = new double[kept.length];
        }
        end = 0;
        low = Box.ENDLESS;
        high = Box.ENDLESS;
        for (int i = 0; i < candidates.size(); i++) {
            if (joins(operands.get(candidates.get(i)))) {
                chainLows[end] = low;
                kept[end++] = candidates.get(i);
            }
        }
        dropOverridden(operands);
    }

    /**
     * Brings the operands from a position on up to date in a cell whose earlier ones were pruned without them. Its
     * limits only widen, so that they still hold when these operands go again.
     */
    void replaceTail(List<Operand> operands, Entries candidates, int tail, Cell cell) {
        cell.entries.dropFrom(tail);
        end = 0;
        low = cell.low;
        high = cell.high;
        int next = candidates.size();
        while (next > 0 && candidates.get(next - 1) >= tail) {
            next--;
        }
        for (; next < candidates.size(); next++) {
            if (joins(operands.get(candidates.get(next)))) {
                cell.entries.add(candidates.get(next));
                cell.low = Math.min(cell.low, low);
                cell.high = Math.max(cell.high, high);
            }
        }
    }

    /** Whether an operand can change the chain so far, whose limits then take it in. */
    private boolean joins(Operand operand) {
        enclose(operand);
        if (lows[end] - operand.width() >= (operand.cuts ? -low : high)) {
            return false;
        }
        double forLow = operand.cuts ? highs[end] : lows[end];
        double forHigh = operand.cuts ? lows[end] : highs[end];
        // The wider of Combine's two folds each way: they hold for its steps too, and for any narrower blend.
        low = operand.joinLow(low, forLow, evaluator);
        high = operand.joinHigh(high, forHigh, evaluator);
        return true;
    }

    /** Limits on the operand's field and steps over the ball, times its sign. */
    private void enclose(Operand operand) {
        Instance instance = operand.instance;
        double least;
        double most;
        if (operand.sweep != null) {
            Interval limits = operand.sweep.over(x, y, z, radius);
            least = limits.low();
            most = limits.high();
        } else if (instance.kind.grade() == Grade.UNIT) {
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
     * above the ceiling, and a later cut below the depth. Each blend on the way widens the range, up to
     * {@link Blender#cascade} widths. Only cuts are dropped for the depth, since a cut face shows
     * the material of the unions before it.
     */
    private void dropOverridden(List<Operand> operands) {
        double ceiling = Double.POSITIVE_INFINITY;
        double depth = Double.POSITIVE_INFINITY;
        double leastUnion = Double.POSITIVE_INFINITY;
        double leastCut = Double.POSITIVE_INFINITY;
        double reach = 0;
        first = end;
        for (int i = end - 1; i >= 0 && chainLows[i] < ceiling; i--) {
            Operand operand = operands.get(kept[i]);
            if (lows[i] - operand.width() >= (operand.cuts ? depth : ceiling)) {
                continue;
            }
            kept[--first] = kept[i];
            reach = Math.max(reach, operand.width() * operand.blender.cascade);
            if (operand.cuts) {
                leastCut = Math.min(leastCut, highs[i]);
                depth = Math.min(Math.min(highs[i], depth) + operand.width(), leastCut + reach);
            } else {
                leastUnion = Math.min(leastUnion, highs[i]);
                ceiling = Math.min(Math.min(highs[i], ceiling) + operand.width(), leastUnion + reach);
            }
        }
    }
}

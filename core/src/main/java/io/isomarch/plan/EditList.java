package io.isomarch.plan;

import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chain of booleans as data: its operands in order, and cells that say which of them matter where. It gives what
 * {@link Combine} gives for the same chain.
 */
final class EditList {
    /** Its number in the store. */
    final int handle;

    final List<Operand> operands = new ArrayList<>();
    final CellTree cells;
    /** Every operand. */
    final Entries all = new Entries();
    /** The operands that still matter outside the hull. */
    final Entries endless = new Entries();
    /** Holds the bounded operands, at their level. */
    final double[] hull = new double[6];

    double level;
    double operandLevel;
    double slope = 1;

    @Nullable
    Node source;

    private final Store store;
    private final Family family;
    private final Runnable onChange;

    private double reach;

    EditList(Store store, Family family, Runnable onChange) {
        this.store = store;
        this.family = family;
        this.onChange = onChange;
        handle = store.lists.add(this);
        cells = new CellTree(store, operands);
    }

    static EditList at(Store store, int handle) {
        return store.lists.get(handle);
    }

    Grade grade() {
        return family.grade();
    }

    void assign(Node chain) {
        source = chain;
        List<Chain.Edit> edits = Chain.edits(chain);
        while (operands.size() > edits.size()) {
            operands.remove(operands.size() - 1).release();
        }
        for (int i = 0; i < edits.size(); i++) {
            if (i < operands.size()) {
                operands.get(i).assign(edits.get(i));
            } else {
                operands.add(new Operand(store, family, edits.get(i), onChange));
            }
        }
    }

    /** Writes the chain's bounds to an array, from an index on. */
    void measure(double[] out, int at) {
        Arrays.fill(out, at, at + 3, Double.POSITIVE_INFINITY);
        Arrays.fill(out, at + 3, at + Bounds.NUMBERS, Double.NEGATIVE_INFINITY);
        double growth = 0;
        double widestUnion = 0;
        double widest = 0;
        int blends = 0;
        for (int i = 0; i < operands.size(); i++) {
            Operand operand = operands.get(i);
            operand.measure();
            widest = Math.max(widest, operand.width());
            blends += operand.edit.joint().isHard() ? 0 : 1;
            if (!operand.cuts) {
                growth += operand.width() * operand.blender.seam().depth();
                widestUnion = Math.max(widestUnion, operand.width());
            }
            if (!operand.cuts || operand.sign < 0) {
                include(out, at, operand.instance.bounds, operand.cuts);
            }
        }
        reach = widest * Math.min(blends, Combine.CASCADE);
        for (int axis = 0; axis < 3; axis++) {
            double grown = Math.min(growth, widestUnion) * out[at + 6 + axis];
            out[at + axis] -= grown;
            out[at + 3 + axis] += grown;
        }
    }

    private static void include(double[] out, int at, double[] bounds, boolean overlap) {
        for (int axis = 0; axis < 3; axis++) {
            int min = at + axis;
            out[min] = overlap ? Math.max(out[min], bounds[axis]) : Math.min(out[min], bounds[axis]);
            out[min + 3] = overlap
                    ? Math.max(out[min], Math.min(out[min + 3], bounds[3 + axis]))
                    : Math.max(out[min + 3], bounds[3 + axis]);
            out[min + 6] = Math.max(out[min + 6], bounds[6 + axis]);
        }
    }

    void level(double asked) {
        level = asked;
    }

    /** Brings the operands and the cells up to date, and writes the slope and the grid among a site's numbers. */
    void settle(double[] out, int site) {
        boolean relevelled = operandLevel != level + reach;
        operandLevel = level + reach;
        slope = 1;
        for (int i = 0; i < operands.size(); i++) {
            Operand operand = operands.get(i);
            operand.changed |= relevelled;
            operand.instance.settle(operandLevel);
            slope = Math.max(slope, operand.instance.slope);
        }
        index(out, site);
    }

    /** The part of {@link #settle} that follows from the operands' bounds. */
    void index(double[] out, int site) {
        int firstChanged = operands.size();
        int changes = 0;
        Bounds.clear(hull);
        all.clear();
        endless.clear();
        for (int i = 0; i < operands.size(); i++) {
            Operand operand = operands.get(i);
            if (operand.changed) {
                firstChanged = Math.min(firstChanged, i);
                changes++;
            }
            all.add(i);
            sort(i, operand);
        }
        if (hull[0] > hull[3]) {
            Arrays.fill(hull, Box.ENDLESS);
        }
        cells.level = level;
        cells.update(hull, all, changes == operands.size() - firstChanged ? firstChanged : 0, changes);
        for (int i = 0; i < operands.size(); i++) {
            operands.get(i).changed = false;
        }
        out[site + ListSite.SLOPE] = slope;
        if (store.forShader) {

            cells.describe(out, site + ListSite.GRID, hull, all, endless);
            out[site + ListSite.GRID + 9] = level;
            out[site + ListSite.GRID + 10] = operandLevel;
        }
    }

    private void sort(int position, Operand operand) {
        double[] bounds = operand.instance.bounds;
        if (Bounds.isEndless(bounds)) {
            endless.add(position);
            return;
        }
        if (operand.sign < 0) {
            endless.clear();
        }
        for (int axis = 0; axis < 3; axis++) {
            hull[axis] = Math.min(hull[axis], Bounds.min(bounds, axis, operandLevel));
            hull[3 + axis] = Math.max(hull[3 + axis], Bounds.max(bounds, axis, operandLevel));
        }
    }

    void release() {
        operands.forEach(Operand::release);
        cells.release();
        all.free(store.heap);
        endless.free(store.heap);
        store.lists.remove(handle);
    }
}

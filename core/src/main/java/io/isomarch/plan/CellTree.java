package io.isomarch.plan;

import io.isomarch.shape.node.Box;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An octree over an edit list's own space, whose cells keep only the operands that matter in them. Each is pruned from
 * its parent, and a change goes down only as far as it alters a list. One level is also laid out as a dense grid,
 * where lookups begin.
 *
 * <p>An inner cell's texel begins with minus the address of its children's; a leaf's is {@link Entries#write}'s.
 */
final class CellTree {
    private static final int MAX_DEPTH = 24;
    private static final int MAX_GRID_DEPTH = 14;
    private static final int OUTSIDE_CELLS = 2;

    /** An inner cell with more candidates is not pruned anew when edits are appended or undone. */
    private static final int LONG_LIST = 16;

    /** The room around the hull, as a share of its longest side. */
    private static final double MARGIN = 0.06;

    /** A little over half a cube's diagonal, for points that rounding puts in the wrong cell. */
    private static final double RADIUS_PER_SIDE = 0.867;

    private final Store store;
    private final List<Operand> operands;
    private final boolean unit;
    private final double[] corner = new double[3];
    private final int[] gridSize = new int[3];
    private final Deque<@Nullable Cell[]> spare = new ArrayDeque<>();

    /** The field must be true up to here. */
    double level;

    private Cell root = new Cell();
    private Cell[] grid = {};
    private int gridAddress;
    private int gridDepth;
    private double gridSide = 1;
    private double laidOutLength;
    private int laidOutOperands;
    private int splitCells;
    private boolean starved;
    private int settled;
    private final Fineness fineness;

    CellTree(Store store, List<Operand> operands, boolean unit) {
        this.store = store;
        this.operands = operands;
        this.unit = unit;
        this.fineness = new Fineness(store.forShader);
    }

    /** The operands before {@code settledCount} are as they were and all the rest are new, unless it is 0. */
    void update(double[] hull, Entries all, int settledCount, int changes) {
        settled = settledCount;
        double length = Math.max(hull[3] - hull[0], Math.max(hull[4] - hull[1], hull[5] - hull[2]));
        if (fineness.adapt(changes, operands.size()) || !fits(hull, length)) {
            layOut(hull, length);
        }
        if (grid.length > 0) {
            update(root, all, 0, 0, 0, 0, 0);
        }
        // Cells are spent depth first, so running out would leave one side of the list unpruned.
        while (starved && fineness.coarsen()) {
            layOut(hull, length);
            update(root, all, 0, 0, 0, 0, 0);
        }
    }

    private boolean fits(double[] hull, double length) {
        boolean fits = length > laidOutLength / 4 && operands.size() <= 4 * laidOutOperands;
        for (int axis = 0; axis < 3; axis++) {
            double room = margin(hull, axis, length) / 4;
            fits &= hull[axis] - room >= corner[axis]
                    && hull[3 + axis] + room <= corner[axis] + gridSize[axis] * gridSide;
        }
        return fits;
    }

    /** Less across a long, thin hull, whose grid would otherwise be mostly empty. */
    private static double margin(double[] hull, int axis, double length) {
        double shortest = Math.min(hull[3] - hull[0], Math.min(hull[4] - hull[1], hull[5] - hull[2]));
        return Math.max(
                MARGIN * (hull[3 + axis] - hull[axis]), Math.min(MARGIN * length, shortest / 2 + length * 2e-3));
    }

    private void layOut(double[] hull, double length) {
        release();
        spare.clear();
        starved = false;
        root = new Cell();
        laidOutLength = length;
        laidOutOperands = operands.size();
        // With no bounded operand there is nothing to prune, and a hull that is a point still needs room around it.
        boolean bounded = hull[0] < Box.HORIZON;
        if (bounded) {
            layOutGrid(hull, length > 0 ? length : 1);
        }
        gridAddress = store.forShader ? OUTSIDE_CELLS + store.heap.allocate(OUTSIDE_CELLS + grid.length) : 0;
    }

    private void layOutGrid(double[] hull, double length) {
        long budget = Math.min(store.maxCells, fineness.gridCells(operands.size()));
        gridDepth = MAX_GRID_DEPTH + 1;
        do {
            gridDepth--;
            gridSide = (1 + 2 * MARGIN) * length / (1 << gridDepth);
            for (int axis = 0; axis < 3; axis++) {
                corner[axis] = hull[axis] - margin(hull, axis, length);
                gridSize[axis] = (int) Math.min(
                        1 << gridDepth,
                        Math.ceil((hull[3 + axis] + margin(hull, axis, length) - corner[axis]) / gridSide));
            }
        } while ((long) gridSize[0] * gridSize[1] * gridSize[2] > budget);
        grid = new Cell[gridSize[0] * gridSize[1] * gridSize[2]];
    }

    private void update(Cell cell, Entries candidates, int depth, int x, int y, int z, int texel) {
        double side = gridSide * (1 << gridDepth) / (1 << depth);
        double radius = RADIUS_PER_SIDE * side;
        Pruner pruner = store.pruner;
        pruner.aim(corner[0] + (x + 0.5) * side, corner[1] + (y + 0.5) * side, corner[2] + (z + 0.5) * side, radius);
        if (settled > 0 && !cell.fresh && !pruner.feelsTail(operands, candidates, settled, cell)) {
            return;
        }
        if (settled >= cell.prunedAt && !cell.fresh && cell.children != null && candidates.size() > LONG_LIST) {
            pruner.replaceTail(operands, candidates, settled, cell, unit);
            updateChildren(cell, depth, x, y, z);
            return;
        }
        pruner.prune(operands, candidates, unit);
        cell.prunedAt = operands.size();
        cell.low = pruner.low;
        cell.high = pruner.high;
        if (!cell.entries.set(pruner.kept, pruner.first, pruner.end) && !cell.fresh && !holdsChange(cell.entries)) {
            return;
        }
        cell.fresh = false;

        boolean split = depth < gridDepth
                ? fineness.splitsAboveGrid(cell, radius)
                : depth < MAX_DEPTH && isWorthSplitting(cell, radius);
        int ownTexel = depth > gridDepth
                ? texel
                : gridAddress + gridIndex(x << (gridDepth - depth), y << (gridDepth - depth), z << (gridDepth - depth));
        if (split) {
            cell.entries.free(store.heap);
            updateChildren(cell, depth, x, y, z);
        } else {
            merge(cell);
        }
        if (store.forShader && !split) {
            double clearance = cell.low + RADIUS_PER_SIDE * Math.min(side, gridSide);
            if (fineness.isRemote(cell, radius) && cell.low > level) {
                cell.entries.free(store.heap);
                store.heap.set(ownTexel, 0, clearance, 0, 0);
            } else {
                cell.entries.write(store.heap, operands, ownTexel, clearance);
            }
        } else if (store.forShader && depth >= gridDepth) {
            store.heap.set(ownTexel, -cell.block, 0, 0, 0);
        }
        if (depth == gridDepth || (depth < gridDepth && !split)) {
            cover(cell, 1 << (gridDepth - depth), x, y, z, ownTexel);
        }
    }

    private int gridIndex(int x, int y, int z) {
        return x + gridSize[0] * (y + gridSize[1] * z);
    }

    /** Points all the grid's places within a cell to it. */
    private void cover(Cell cell, int span, int x, int y, int z, int texel) {
        for (int k = z * span; k < Math.min(gridSize[2], (z + 1) * span); k++) {
            for (int j = y * span; j < Math.min(gridSize[1], (y + 1) * span); j++) {
                for (int i = x * span; i < Math.min(gridSize[0], (x + 1) * span); i++) {
                    grid[gridIndex(i, j, k)] = cell;
                    if (store.forShader) {
                        store.heap.copy(texel, gridAddress + gridIndex(i, j, k));
                    }
                }
            }
        }
    }

    private boolean holdsChange(Entries entries) {
        for (int i = 0; i < entries.size(); i++) {
            if (operands.get(entries.get(i)).changed) {
                return true;
            }
        }
        return false;
    }

    private boolean isWorthSplitting(Cell cell, double radius) {
        boolean wanted = fineness.splits(cell, radius, operands);
        boolean affordable =
                cell.children != null || 8L * splitCells < Math.min(store.maxCells, fineness.maxCells(operands.size()));
        starved |= wanted && !affordable && store.maxCells == Long.MAX_VALUE;
        return wanted && affordable;
    }

    private void updateChildren(Cell cell, int depth, int x, int y, int z) {
        @Nullable Cell[] children = cell.children;
        if (children == null) {
            children = spare.isEmpty() ? new Cell[8] : spare.pop();
            cell.children = children;
            cell.block = store.forShader && depth >= gridDepth ? store.heap.allocate(8) : 0;
            splitCells++;
        }
        int above = gridDepth - depth - 1;
        for (int i = 0; i < 8; i++) {
            int cx = 2 * x + (i & 1);
            int cy = 2 * y + (i >> 1 & 1);
            int cz = 2 * z + (i >> 2);
            if (above < 0 || (cx << above < gridSize[0] && cy << above < gridSize[1] && cz << above < gridSize[2])) {
                Cell child = children[i];
                if (child == null) {
                    child = new Cell();
                    children[i] = child;
                }
                update(child, cell.entries, depth + 1, cx, cy, cz, cell.block + i);
            }
        }
    }

    /** Makes the cell a leaf. Its children are kept for reuse, so that moving operands make no garbage. */
    private void merge(Cell cell) {
        @Nullable Cell[] children = cell.children;
        if (children == null) {
            return;
        }
        for (Cell child : children) {
            if (child != null) {
                merge(child);
                child.entries.free(store.heap);
                child.fresh = true;
            }
        }
        store.heap.free(cell.block, 8);
        spare.push(children);
        cell.children = null;
        cell.block = 0;
        splitCells--;
    }

    /** Writes the two cells for what is outside the grid, and gives the grid's nine numbers for a shader. */
    void describe(double[] out, int at, double[] hull, Entries all, Entries endless) {
        all.write(store.heap, operands, gridAddress - 2, 0);
        endless.write(store.heap, operands, gridAddress - 1, 0);
        double room = Box.ENDLESS;
        for (int axis = 0; axis < 3; axis++) {
            double length = gridSize[axis] * gridSide;
            out[at + axis] = corner[axis] + length / 2;
            out[at + 3 + axis] = gridSize[axis];
            room = Math.min(room, Math.min(hull[axis] - corner[axis], corner[axis] + length - hull[3 + axis]));
        }
        out[at + 6] = gridAddress;
        out[at + 7] = gridSide;
        out[at + 8] = hull[0] < Box.HORIZON ? room - gridSide / 512 : Box.ENDLESS;
    }

    /** The leaf that holds a point, or null outside the grid. */
    @Nullable
    Cell find(double x, double y, double z) {
        double u = (x - corner[0]) / gridSide;
        double v = (y - corner[1]) / gridSide;
        double w = (z - corner[2]) / gridSide;
        if (!(u >= 0 && v >= 0 && w >= 0 && u < gridSize[0] && v < gridSize[1] && w < gridSize[2])) {
            return null;
        }
        Cell cell = grid[gridIndex((int) u, (int) v, (int) w)];
        while (cell != null && cell.children != null) {
            u *= 2;
            v *= 2;
            w *= 2;
            cell = cell.children[((int) u & 1) + 2 * ((int) v & 1) + 4 * ((int) w & 1)];
        }
        return cell;
    }

    void release() {
        merge(root);
        root.entries.free(store.heap);
        if (gridAddress != 0) {
            store.heap.free(gridAddress - OUTSIDE_CELLS, OUTSIDE_CELLS + grid.length);
        }
        gridAddress = 0;
        grid = new Cell[0];
        Arrays.fill(gridSize, 0);
    }
}

package io.isomarch.plan;

import java.util.ArrayDeque;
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

    private static final int OUTSIDE_CELLS = 2;

    /** An inner cell with more candidates is not pruned anew when edits are appended or undone. */
    private static final int LONG_LIST = 16;

    /** A little over half a cube's diagonal, for points that rounding puts in the wrong cell. */
    private static final double RADIUS_PER_SIDE = 0.867;

    private final Store store;
    private final List<Operand> operands;

    private final Deque<@Nullable Cell[]> spare = new ArrayDeque<>();

    /** The field must be true up to here. */
    double level;

    private Cell root = new Cell();
    private Grid grid = Grid.NONE;
    private Cell[] gridCells = {};
    private int gridAddress;

    private int laidOutOperands;
    private int splitCells;
    private boolean starved;
    private int settled;
    private final Fineness fineness;

    CellTree(Store store, List<Operand> operands) {
        this.store = store;
        this.operands = operands;
        this.fineness = new Fineness(store.forShader);
    }

    /** The operands before {@code settledCount} are as they were and all the rest are new, unless it is 0. */
    void update(double[] hull, Entries all, int settledCount, int changes) {
        settled = settledCount;
        if (fineness.adapt(changes, operands.size()) || !grid.fits(hull) || operands.size() > 4 * laidOutOperands) {
            layOut(hull);
        }
        if (gridCells.length > 0) {
            update(root, all, 0, 0, 0, 0, 0);
        }
        // Cells are spent depth first, so running out would leave one side of the list unpruned.
        while (starved && fineness.coarsen()) {
            layOut(hull);
            update(root, all, 0, 0, 0, 0, 0);
        }
    }

    private void layOut(double[] hull) {
        release();
        spare.clear();
        starved = false;
        root = new Cell();
        laidOutOperands = operands.size();
        grid = Grid.over(hull, Math.min(store.maxCells, fineness.gridCells(operands.size())));
        gridCells = new Cell[(int) grid.count()];
        gridAddress = store.forShader ? OUTSIDE_CELLS + store.heap.allocate(OUTSIDE_CELLS + gridCells.length) : 0;
    }

    private void update(Cell cell, Entries candidates, int depth, int x, int y, int z, int texel) {
        double side = grid.side * (1 << grid.depth) / (1 << depth);
        double radius = RADIUS_PER_SIDE * side;
        Pruner pruner = store.pruner;
        pruner.aim(
                grid.corner[0] + (x + 0.5) * side,
                grid.corner[1] + (y + 0.5) * side,
                grid.corner[2] + (z + 0.5) * side,
                radius);
        if (settled > 0 && !cell.fresh && !pruner.feelsTail(operands, candidates, settled, cell)) {
            return;
        }
        if (settled >= cell.prunedAt && !cell.fresh && cell.children != null && candidates.size() > LONG_LIST) {
            pruner.replaceTail(operands, candidates, settled, cell);
            updateChildren(cell, depth, x, y, z);
            return;
        }
        pruner.prune(operands, candidates);
        cell.prunedAt = operands.size();
        cell.low = pruner.low;
        cell.high = pruner.high;
        if (!cell.entries.set(pruner.kept, pruner.first, pruner.end) && !cell.fresh && !holdsChange(cell.entries)) {
            return;
        }
        cell.fresh = false;

        boolean split = depth < grid.depth
                ? fineness.splitsAboveGrid(cell, radius, operands)
                : depth < MAX_DEPTH && isWorthSplitting(cell, radius);
        int ownTexel = depth > grid.depth
                ? texel
                : gridAddress
                        + grid.index(x << (grid.depth - depth), y << (grid.depth - depth), z << (grid.depth - depth));
        if (split) {
            cell.entries.free(store.heap);
            updateChildren(cell, depth, x, y, z);
        } else {
            merge(cell);
        }
        if (store.forShader && !split) {
            double clearance = cell.low + RADIUS_PER_SIDE * Math.min(side, grid.side);
            if (fineness.isRemote(cell, radius) && cell.low > level) {
                cell.entries.free(store.heap);
                store.heap.set(ownTexel, 0, clearance, 0, 0);
            } else {
                cell.entries.write(store.heap, operands, ownTexel, clearance);
            }
        } else if (store.forShader && depth >= grid.depth) {
            store.heap.set(ownTexel, -cell.block, 0, 0, 0);
        }
        if (depth == grid.depth || (depth < grid.depth && !split)) {
            cover(cell, 1 << (grid.depth - depth), x, y, z, ownTexel);
        }
    }

    /** Points all the grid's places within a cell to it. */
    private void cover(Cell cell, int span, int x, int y, int z, int texel) {
        for (int k = z * span; k < Math.min(grid.size[2], (z + 1) * span); k++) {
            for (int j = y * span; j < Math.min(grid.size[1], (y + 1) * span); j++) {
                for (int i = x * span; i < Math.min(grid.size[0], (x + 1) * span); i++) {
                    gridCells[grid.index(i, j, k)] = cell;
                    if (store.forShader) {
                        store.heap.copy(texel, gridAddress + grid.index(i, j, k));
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
            cell.block = store.forShader && depth >= grid.depth ? store.heap.allocate(8) : 0;
            splitCells++;
        }
        int above = grid.depth - depth - 1;
        for (int i = 0; i < 8; i++) {
            int cx = 2 * x + (i & 1);
            int cy = 2 * y + (i >> 1 & 1);
            int cz = 2 * z + (i >> 2);
            if (above < 0 || grid.holds(cx << above, cy << above, cz << above)) {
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
        grid.describe(out, at, hull, gridAddress);
    }

    /** The leaf that holds a point, or null outside the grid. */
    @Nullable
    Cell find(double x, double y, double z) {
        double u = (x - grid.corner[0]) / grid.side;
        double v = (y - grid.corner[1]) / grid.side;
        double w = (z - grid.corner[2]) / grid.side;
        if (!grid.holds(u, v, w)) {
            return null;
        }
        Cell cell = gridCells[grid.index((int) u, (int) v, (int) w)];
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
            store.heap.free(gridAddress - OUTSIDE_CELLS, OUTSIDE_CELLS + gridCells.length);
        }
        gridAddress = 0;
        gridCells = new Cell[0];
        grid = Grid.NONE;
    }
}

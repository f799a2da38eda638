package io.isomarch.plan;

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
 * <p>A cell's texel is (entries, count, clearance), or (children, −1).
 */
final class CellTree {
    private static final int MAX_DEPTH = 24;
    private static final int GRID_CELLS_PER_OPERAND = 32;
    private static final int MAX_GRID_CELLS = 1 << 16;
    private static final int MAX_CELLS_PER_OPERAND = 512;

    /** The room around the hull, as a share of its longest side. */
    private static final double MARGIN = 0.2;

    /** A little over half a cube's diagonal, for points that rounding puts in the wrong cell. */
    private static final double RADIUS_PER_SIDE = 0.867;

    static double FINE = Double.parseDouble(System.getProperty("fine", "0.8"));
    static int SHORT = Integer.getInteger("short", 3);
    static double NEAR = Double.parseDouble(System.getProperty("near", "1.0"));

    private final Store store;
    private final List<Operand> operands;
    private final boolean unit;
    private final double[] corner = new double[3];
    private final int[] gridSize = new int[3];
    private final Deque<@Nullable Cell[]> spare = new ArrayDeque<>();

    private Cell root = new Cell();
    private Cell[] grid = {};
    private int gridAddress;
    private int gridDepth;
    private double gridSide = 1;
    private double laidOutLength;
    private int laidOutOperands;
    private int splitCells;

    CellTree(Store store, List<Operand> operands, boolean unit) {
        this.store = store;
        this.operands = operands;
        this.unit = unit;
    }

    void update(double[] hull, Entries all) {
        double length = Math.max(hull[3] - hull[0], Math.max(hull[4] - hull[1], hull[5] - hull[2]));
        if (!fits(hull, length)) {
            layOut(hull, length);
        }
        if (grid.length > 0) {
            update(root, all, 0, 0, 0, 0, 0);
        }
    }

    private boolean fits(double[] hull, double length) {
        boolean fits = length > laidOutLength / 4 && operands.size() <= 8 * laidOutOperands;
        double room = MARGIN / 2 * length;
        for (int axis = 0; axis < 3; axis++) {
            fits &= hull[axis] - room >= corner[axis]
                    && hull[3 + axis] + room <= corner[axis] + gridSize[axis] * gridSide;
        }
        return fits;
    }

    private void layOut(double[] hull, double length) {
        release();
        root = new Cell();
        laidOutLength = length;
        laidOutOperands = operands.size();
        if (!(length > 0)) {
            return;
        }
        long budget = Math.min(MAX_GRID_CELLS, (long) GRID_CELLS_PER_OPERAND * Math.max(operands.size(), 16));
        gridDepth = 10;
        do {
            gridDepth--;
            gridSide = (1 + 2 * MARGIN) * length / (1 << gridDepth);
            for (int axis = 0; axis < 3; axis++) {
                corner[axis] = hull[axis] - MARGIN * length;
                gridSize[axis] = (int) Math.min(
                        1 << gridDepth, Math.ceil((hull[3 + axis] + MARGIN * length - corner[axis]) / gridSide));
            }
        } while ((long) gridSize[0] * gridSize[1] * gridSize[2] > budget);
        grid = new Cell[gridSize[0] * gridSize[1] * gridSize[2]];
        gridAddress = store.forShader ? store.heap.allocate(grid.length) : 0;
    }

    private void update(Cell cell, Entries candidates, int depth, int x, int y, int z, int texel) {
        double side = Math.scalb(gridSide, gridDepth - depth);
        double radius = RADIUS_PER_SIDE * side;
        Pruner pruner = store.pruner;
        pruner.prune(
                operands,
                candidates,
                unit,
                corner[0] + (x + 0.5) * side,
                corner[1] + (y + 0.5) * side,
                corner[2] + (z + 0.5) * side,
                radius);
        if (!cell.entries.set(pruner.kept, pruner.first, pruner.end) && !cell.fresh && !holdsChange(cell.entries)) {
            return;
        }
        cell.fresh = false;
        cell.clearance = pruner.low + radius;
        int ownTexel = texel;
        if (depth == gridDepth) {
            int index = x + gridSize[0] * (y + gridSize[1] * z);
            grid[index] = cell;
            ownTexel = gridAddress + index;
        }
        if (depth < gridDepth
                || (depth < MAX_DEPTH && isWorthSplitting(cell, radius, Math.max(pruner.low, -pruner.high)))) {
            updateChildren(cell, depth, x, y, z);
        } else {
            merge(cell);
        }
        if (store.forShader && depth >= gridDepth) {
            write(cell, ownTexel);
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

    /** Splitting pays for a long list near the surface, until the cell is about as small as the things in it. */
    private boolean isWorthSplitting(Cell cell, double radius, double gap) {
        Entries entries = cell.entries;
        if (entries.size() <= SHORT
                || gap > NEAR * radius
                || (cell.children == null && 8L * splitCells > (long) MAX_CELLS_PER_OPERAND * operands.size())) {
            return false;
        }
        int smaller = 0;
        for (int i = 0; i < entries.size() && smaller < 2; i++) {
            Operand operand = operands.get(entries.get(i));
            double[] bounds = operand.instance.bounds;
            double size = (bounds[3] - bounds[0] + bounds[4] - bounds[1] + bounds[5] - bounds[2]) / 6;
            smaller += radius > FINE * Math.max(size, operand.width() / 2) ? 1 : 0;
        }
        return smaller >= 2;
    }

    private void updateChildren(Cell cell, int depth, int x, int y, int z) {
        @Nullable Cell[] children = cell.children;
        if (children == null) {
            children = spare.isEmpty() ? new Cell[8] : spare.pop();
            cell.children = children;
            cell.block = store.forShader && depth >= gridDepth ? store.heap.allocate(8) : 0;
            cell.entries.free(store.heap);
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

    private void write(Cell cell, int texel) {
        if (cell.children == null) {
            cell.entries.write(store.heap, operands);
            store.heap.set(texel, cell.entries.address(), cell.entries.size(), cell.clearance, 0);
        } else {
            store.heap.set(texel, cell.block, -1, 0, 0);
        }
    }

    /** Writes the first two texels of the list's header. */
    void writeGrid(int address) {
        store.heap.set(address, corner[0], corner[1], corner[2], gridSide);
        store.heap.set(address + 1, gridSize[0], gridSize[1], gridSize[2], gridAddress);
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
        Cell cell = grid[(int) u + gridSize[0] * ((int) v + gridSize[1] * (int) w)];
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
        store.heap.free(gridAddress, grid.length);
        gridAddress = 0;
        grid = new Cell[0];
        Arrays.fill(gridSize, 0);
    }
}

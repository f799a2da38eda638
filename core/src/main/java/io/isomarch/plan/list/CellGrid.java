package io.isomarch.plan.list;

import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.ListCell;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where lookups in a {@link CellTree} begin: the cell at each cube of a {@link UniformGrid}, with a copy in the sink.
 * It only skips the tree's upper levels, so it can be laid out anew without pruning anything.
 */
final class CellGrid {
    /** The texels before the grid's own. */
    private static final int OUTSIDE_CELLS = -ListCell.WHOLE_LIST;

    private final ListStore store;
    private UniformGrid grid = new UniformGrid();
    private UniformGrid trial = new UniformGrid();
    private @Nullable TreeCell[] cells = {};
    private int block;
    private int capacity;

    CellGrid(ListStore store) {
        this.store = store;
    }

    UniformGrid grid() {
        return grid;
    }

    /** Fits the grid to a hull, and tells whether it has changed. If so, each of its cubes has to be covered anew. */
    boolean fit(double[] hull, long budget) {
        trial.fit(hull, budget);
        if (capacity > 0 && trial.matches(grid)) {
            return false;
        }
        UniformGrid next = trial;
        trial = grid;
        grid = next;
        int needed = OUTSIDE_CELLS + (int) grid.count();
        if (needed > capacity || 16 * needed < capacity) {
            store.heap().free(block, capacity);
            capacity = Heap.capacity(needed);
            block = store.sink.allocate(capacity);
            cells = new TreeCell[capacity];
        }
        Arrays.fill(cells, null);
        return true;
    }

    /** Points all the grid's cubes within a cell of that centre and side to it. */
    void cover(TreeCell cell, double x, double y, double z, double side, int texel) {
        // A cell's clearance holds at its centre, and a copy's must hold at the centre of its own smaller cube.
        double lostClearance = CellTree.RADIUS_PER_SIDE * (side - grid.side);
        int left = grid.place(0, x - side / 2);
        int right = grid.place(0, x + side / 2);
        int bottom = grid.place(1, y - side / 2);
        int top = grid.place(1, y + side / 2);
        int front = grid.place(2, z + side / 2);
        for (int k = grid.place(2, z - side / 2); k < front; k++) {
            for (int j = bottom; j < top; j++) {
                int first = grid.index(left, j, k);
                int end = grid.index(right, j, k);
                Arrays.fill(cells, first, end, cell);
                store.sink.copy(texel, address() + first, address() + end, lostClearance);
            }
        }
    }

    /** Of the first cube's texel. */
    int address() {
        return block + OUTSIDE_CELLS;
    }

    /** The leaf that holds a point, or null outside the grid. */
    @Nullable
    TreeCell find(double x, double y, double z) {
        double u = (x - grid.corner[0]) / grid.side;
        double v = (y - grid.corner[1]) / grid.side;
        double w = (z - grid.corner[2]) / grid.side;
        if (!grid.holds(u, v, w)) {
            return null;
        }
        TreeCell cell = cells[grid.index((int) u, (int) v, (int) w)];
        while (cell != null && cell.children != null) {
            u = 2 * (u - (int) u);
            v = 2 * (v - (int) v);
            w = 2 * (w - (int) w);
            cell = cell.children[(int) u + 2 * (int) v + 4 * (int) w];
        }
        return cell;
    }

    void release() {
        store.heap().free(block, capacity);
        block = 0;
        capacity = 0;
        cells = new TreeCell[0];
        grid.clear();
    }
}

package io.isomarch.mesh;

import static io.isomarch.mesh.CellBlock.SIDE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a block's cells and places their vertices, on one thread. */
final class Contourer {
    private static final int ROW = SIDE + 1;
    private static final int[] STRIDES = {1, ROW, ROW * ROW};

    private final VoxelGrid grid;
    private final Volume volume;
    private final Qef fit;
    private final double quantum;
    private final double[] values = new double[ROW * ROW * ROW];
    /** For each edge, 1 + the index of its crossing in the pool, or 0 if it has none yet. */
    private final short[] crossingAt = new short[3 * values.length];

    private final List<Crossing> pool = new ArrayList<>();
    private final List<Crossing> chosen = new ArrayList<>();
    private final BitSet candidates = new BitSet(CellBlock.CELLS);
    private final short[] cells = new short[CellBlock.CELLS];
    private final byte[] masks = new byte[CellBlock.CELLS];
    private int crossings;
    private Octant block = new Octant(0, 0, 0, SIDE);

    Contourer(VoxelGrid grid, Volume volume) {
        this.grid = grid;
        this.volume = volume;
        fit = new Qef(volume);
        quantum = grid.quantum();
    }

    /**
     * Null if no surface passes through. If exhaustive, it samples every corner and skips none by the distance bound,
     * which a user's shape may overstate.
     */
    @Nullable
    CellBlock make(Octant where, boolean exhaustive) {
        block = where;
        Arrays.fill(values, Double.NaN);
        candidates.set(0, CellBlock.CELLS, exhaustive);
        if (!exhaustive) {
            divide(block);
        }
        int count = 0;
        int vertexCount = 0;
        for (int cell = candidates.nextSetBit(0); cell >= 0; cell = candidates.nextSetBit(cell + 1)) {
            int mask = mask(cornerOf(cell));
            if (mask != 0 && mask != 0xff) {
                cells[count] = (short) cell;
                masks[count++] = (byte) mask;
                vertexCount += Cube.of(mask).vertexEdges.length;
            }
        }
        return count == 0
                ? null
                : new CellBlock(Arrays.copyOf(cells, count), Arrays.copyOf(masks, count), vertices(count, vertexCount));
    }

    /** Marks the cells that the distance bound cannot rule out, eight at a time. */
    private void divide(Octant cube) {
        if (cube.side() == 2) {
            int first = cube.i() - block.i() + SIDE * (cube.j() - block.j() + SIDE * (cube.k() - block.k()));
            for (int row = 0; row < 4; row++) {
                int cell = first + SIDE * ((row & 1) + SIDE * (row >> 1));
                candidates.set(cell, cell + 2);
            }
            return;
        }
        for (int child = 0; child < 8; child++) {
            Octant smaller = cube.child(child);
            if (volume.mayHoldSurface(smaller)) {
                divide(smaller);
            }
        }
    }

    private static int cornerOf(int cell) {
        return CellBlock.coordinate(cell, 0)
                + ROW * (CellBlock.coordinate(cell, 1) + ROW * CellBlock.coordinate(cell, 2));
    }

    private static int offset(int cubeCorner) {
        return (cubeCorner & 1) + ROW * ((cubeCorner >> 1 & 1) + ROW * (cubeCorner >> 2));
    }

    private int mask(int least) {
        int mask = 0;
        for (int bit = 0; bit < 8; bit++) {
            mask |= (value(least + offset(bit)) < 0 ? 1 : 0) << bit;
        }
        return mask;
    }

    private double value(int corner) {
        if (Double.isNaN(values[corner])) {
            values[corner] = volume.atCorner(cellAt(corner));
        }
        return values[corner];
    }

    private Crossing crossing(int corner, int axis) {
        if (crossingAt[3 * corner + axis] == 0) {
            if (crossings == pool.size()) {
                pool.add(new Crossing());
            }
            pool.get(crossings++).find(volume, cellAt(corner), axis, value(corner), value(corner + STRIDES[axis]));
            crossingAt[3 * corner + axis] = (short) crossings;
        }
        return pool.get(crossingAt[3 * corner + axis] - 1);
    }

    private Octant cellAt(int corner) {
        return new Octant(block.i() + corner % ROW, block.j() + corner / ROW % ROW, block.k() + corner / ROW / ROW, 1);
    }

    private float[][] vertices(int cellCount, int vertexCount) {
        Arrays.fill(crossingAt, (short) 0);
        crossings = 0;
        float[][] attributes = new float[3][3 * vertexCount];
        int vertex = 0;
        for (int rank = 0; rank < cellCount; rank++) {
            for (int edges : Cube.of(masks[rank] & 0xff).vertexEdges) {
                place(cornerOf(cells[rank]), edges, attributes, 3 * vertex++);
            }
        }
        return attributes;
    }

    private void place(int corner, int edges, float[][] out, int at) {
        chosen.clear();
        for (int rest = edges; rest != 0; rest &= rest - 1) {
            int edge = Integer.numberOfTrailingZeros(rest);
            chosen.add(crossing(corner + offset(Cube.start(edge)), edge / 4));
        }
        fit.fit(chosen, cellAt(corner));
        double[] color = volume.color(Objects.requireNonNull(chosen.get(0).part), fit.position, fit.normal);
        for (int axis = 0; axis < 3; axis++) {
            // Adding zero turns −0 into 0, so that equal places have equal bits.
            out[0][at + axis] = (float) (Math.rint(grid.at(axis, fit.position.get(axis)) / quantum) * quantum + 0.0);
            out[1][at + axis] = (float) fit.normal.get(axis);
            out[2][at + axis] = color[axis] > 0 ? (float) Math.min(1, color[axis]) : 0;
        }
    }
}

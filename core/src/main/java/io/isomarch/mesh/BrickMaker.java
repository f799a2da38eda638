package io.isomarch.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a brick's cells and places their vertices, on one thread. */
final class BrickMaker {
    private static final int ROW = Brick.SIDE + 1;
    private static final int[] STRIDES = {1, ROW, ROW * ROW};
    /** From the middle of a block of eight cells to a corner, by how many of its coordinates differ. */
    private static final double[] CORNER_DISTANCES = {0, 1, Math.sqrt(2), Math.sqrt(3)};

    private static final byte UNKNOWN = 0;
    private static final byte SOLID = 1;
    private static final byte EMPTY = 2;

    private final VoxelGrid grid;
    private final Volume volume;
    private final Qef fit;
    private final double quantum;
    private final double[] values = new double[ROW * ROW * ROW];
    private final byte[] sides = new byte[values.length];
    /** For each edge, 1 + the index of its crossing in the pool, or 0 if it has none yet. */
    private final short[] crossingAt = new short[3 * values.length];

    private final List<Crossing> pool = new ArrayList<>();
    private final Crossing[] chosen = new Crossing[12];
    private final BitSet candidates = new BitSet(Brick.CELLS);
    private final short[] cells = new short[Brick.CELLS];
    private final byte[] masks = new byte[Brick.CELLS];
    private int crossings;
    private int baseX;
    private int baseY;
    private int baseZ;

    BrickMaker(VoxelGrid grid, Volume volume) {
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
    Brick make(long key, boolean exhaustive) {
        baseX = Brick.corner(key, 0);
        baseY = Brick.corner(key, 1);
        baseZ = Brick.corner(key, 2);
        Arrays.fill(values, Double.NaN);
        Arrays.fill(sides, UNKNOWN);
        candidates.set(0, Brick.CELLS, exhaustive);
        if (!exhaustive) {
            divide(0, 0, 0, Brick.SIDE / 2);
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
                : new Brick(Arrays.copyOf(cells, count), Arrays.copyOf(masks, count), vertices(count, vertexCount));
    }

    /** Looks at the eight blocks of this side from a corner on. */
    private void divide(int x, int y, int z, int side) {
        for (int child = 0; child < 8; child++) {
            int i = x + side * (child & 1);
            int j = y + side * (child >> 1 & 1);
            int k = z + side * (child >> 2);
            if (side == 2) {
                markBlock(i, j, k);
            } else if (volume.mayHoldSurface(baseX + i, baseY + j, baseZ + k, side)) {
                divide(i, j, k, side / 2);
            }
        }
    }

    /**
     * Corners that are nearer to the middle of eight cells than the surface is have the middle's sign, so they need no
     * sample.
     */
    private void markBlock(int x, int y, int z) {
        double clearance = volume.clearance(baseX + x + 1, baseY + y + 1, baseZ + z + 1, 2);
        double reach = Math.abs(clearance) - 1e-6;
        if (reach > CORNER_DISTANCES[3]) {
            return;
        }
        for (int k = 0; k < 3; k++) {
            for (int j = 0; j < 3; j++) {
                for (int i = 0; i < 3; i++) {
                    if (reach > CORNER_DISTANCES[3 - (i & 1) - (j & 1) - (k & 1)]) {
                        sides[x + i + ROW * (y + j + ROW * (z + k))] = clearance < 0 ? SOLID : EMPTY;
                    }
                }
            }
        }
        for (int row = 0; row < 4; row++) {
            int cell = x + Brick.SIDE * (y + (row & 1) + Brick.SIDE * (z + (row >> 1)));
            candidates.set(cell, cell + 2);
        }
    }

    private static int cornerOf(int cell) {
        return Brick.coordinate(cell, 0) + ROW * (Brick.coordinate(cell, 1) + ROW * Brick.coordinate(cell, 2));
    }

    private static int offset(int cubeCorner) {
        return (cubeCorner & 1) + ROW * ((cubeCorner >> 1 & 1) + ROW * (cubeCorner >> 2));
    }

    private int mask(int least) {
        int mask = 0;
        for (int bit = 0; bit < 8; bit++) {
            int corner = least + offset(bit);
            if (sides[corner] == UNKNOWN) {
                sides[corner] = value(corner) < 0 ? SOLID : EMPTY;
            }
            mask |= (sides[corner] & SOLID) << bit;
        }
        return mask;
    }

    private double value(int corner) {
        if (Double.isNaN(values[corner])) {
            values[corner] =
                    volume.atCorner(baseX + corner % ROW, baseY + corner / ROW % ROW, baseZ + corner / ROW / ROW);
        }
        return values[corner];
    }

    private Crossing crossing(int corner, int axis) {
        if (crossingAt[3 * corner + axis] == 0) {
            if (crossings == pool.size()) {
                pool.add(new Crossing());
            }
            pool.get(crossings++)
                    .find(
                            volume,
                            baseX + corner % ROW,
                            baseY + corner / ROW % ROW,
                            baseZ + corner / ROW / ROW,
                            axis,
                            value(corner),
                            value(corner + STRIDES[axis]));
            crossingAt[3 * corner + axis] = (short) crossings;
        }
        return pool.get(crossingAt[3 * corner + axis] - 1);
    }

    private float[] vertices(int cellCount, int vertexCount) {
        Arrays.fill(crossingAt, (short) 0);
        crossings = 0;
        float[] vertices = new float[Brick.FLOATS_PER_VERTEX * vertexCount];
        int at = 0;
        for (int rank = 0; rank < cellCount; rank++) {
            for (int edges : Cube.of(masks[rank] & 0xff).vertexEdges) {
                place(cells[rank], edges, vertices, at);
                at += Brick.FLOATS_PER_VERTEX;
            }
        }
        return vertices;
    }

    private void place(int cell, int edges, float[] out, int at) {
        int count = 0;
        for (int rest = edges; rest != 0; rest &= rest - 1) {
            int edge = Integer.numberOfTrailingZeros(rest);
            chosen[count++] = crossing(cornerOf(cell) + offset(Cube.start(edge)), edge / 4);
        }
        fit.fit(
                chosen,
                count,
                baseX + Brick.coordinate(cell, 0),
                baseY + Brick.coordinate(cell, 1),
                baseZ + Brick.coordinate(cell, 2));
        double[] color = volume.color(Objects.requireNonNull(chosen[0].part), fit.position, fit.normal);
        for (int axis = 0; axis < 3; axis++) {
            // Adding zero turns −0 into 0, so that equal places have equal bits.
            out[at + axis] = (float) (Math.rint(grid.at(axis, fit.position.get(axis)) / quantum) * quantum + 0.0);
            out[at + 3 + axis] = (float) fit.normal.get(axis);
            out[at + 6 + axis] = color[axis] > 0 ? (float) Math.min(1, color[axis]) : 0;
        }
    }
}

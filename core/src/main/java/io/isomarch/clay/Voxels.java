package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Which points of a brick are solid, at four points to a cell. The samples alone would miss a neck or a slit that is drawn
 * between them. The points on a face are also the neighbour's. A row along X is one word.
 */
final class Voxels {
    static final int PER_CELL = 4;
    static final int LAST = PER_CELL * Brick.CELLS;
    static final int SIDE = LAST + 1;
    static final int ROWS = SIDE * SIDE;
    static final int FULL_ROW = (1 << SIDE) - 1;

    static final Voxels EMPTY = new Voxels(new int[ROWS]);
    static final Voxels FULL = full();

    private final int[] rows;
    private final int count;

    private Voxels(int[] rows) {
        this.rows = rows;
        int sum = 0;
        for (int row : rows) {
            sum += Integer.bitCount(row);
        }
        count = sum;
    }

    private static Voxels full() {
        int[] rows = new int[ROWS];
        Arrays.fill(rows, FULL_ROW);
        return new Voxels(rows);
    }

    /** Keeps the rows, which run along Y and then Z. */
    static Voxels of(int[] rows) {
        Voxels voxels = new Voxels(rows);
        return voxels.count == 0 ? EMPTY : voxels.isFull() ? FULL : voxels;
    }

    int count() {
        return count;
    }

    boolean isFull() {
        return count == SIDE * ROWS;
    }

    int row(int y, int z) {
        return rows[y + SIDE * z];
    }

    Voxels or(Voxels other) {
        int[] both = new int[ROWS];
        Arrays.setAll(both, i -> rows[i] | other.rows[i]);
        return of(both);
    }

    boolean overlaps(Voxels other) {
        for (int i = 0; i < ROWS; i++) {
            if ((rows[i] & other.rows[i]) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether it shares a point with the voxels of the brick {@link BrickKey#across} a face. */
    boolean meets(Voxels other, int face) {
        int[] lower = face % 2 == 1 ? rows : other.rows;
        int[] upper = face % 2 == 1 ? other.rows : rows;
        int axis = face / 2;
        int step = axis == 1 ? SIDE : 1;
        int offset = axis == 0 ? 0 : axis == 1 ? LAST : LAST * SIDE;
        int shift = axis == 0 ? LAST : 0;
        for (int i = 0; i < (axis == 2 ? SIDE : ROWS); i += step) {
            if ((lower[i + offset] >>> shift & upper[i]) != 0) {
                return true;
            }
        }
        return false;
    }

    /** How many of the points within a distance of a cell's middle are solid, in a cube. */
    int countAround(int x, int y, int z, int points) {
        int middle = PER_CELL / 2;
        int window = ((2 << (2 * points)) - 1) << (PER_CELL * x + middle - points);
        int sum = 0;
        for (int k = -points; k <= points; k++) {
            for (int j = -points; j <= points; j++) {
                sum += Integer.bitCount(row(PER_CELL * y + middle + j, PER_CELL * z + middle + k) & window);
            }
        }
        return sum;
    }

    /** The least and the greatest corner of its solid points, in lattice coordinates. */
    double[] bounds(BrickKey brick) {
        int[] used = {FULL_ROW, FULL_ROW, FULL_ROW};
        if (!isFull()) {
            Arrays.fill(used, 0);
            for (int i = 0; i < ROWS; i++) {
                if (rows[i] != 0) {
                    used[0] |= rows[i];
                    used[1] |= 1 << (i % SIDE);
                    used[2] |= 1 << (i / SIDE);
                }
            }
        }
        double[] box = new double[6];
        for (int axis = 0; axis < 3; axis++) {
            box[axis] = brick.corner(axis) + (double) Integer.numberOfTrailingZeros(used[axis]) / PER_CELL;
            box[3 + axis] = brick.corner(axis) + (31.0 - Integer.numberOfLeadingZeros(used[axis])) / PER_CELL;
        }
        return box;
    }

    /** Its connected components. A point joins all 26 around it, or a sharp edge would fall apart. */
    List<Voxels> components() {
        if (count == 0 || isFull()) {
            return count == 0 ? List.of() : List.of(this);
        }
        List<Voxels> components = new ArrayList<>();
        int[] rest = rows.clone();
        for (int start = 0; start < ROWS; start++) {
            while (rest[start] != 0) {
                components.add(new Voxels(flood(rest, start)));
            }
        }
        return components;
    }

    /** Takes the component of a row's first point out of the rest. */
    private static int[] flood(int[] rest, int start) {
        int[] taken = new int[ROWS];
        // A row is on the stack just while it has points that have yet to spread.
        int[] fresh = new int[ROWS];
        int[] stack = new int[ROWS];
        fresh[start] = Integer.lowestOneBit(rest[start]);
        stack[0] = start;
        for (int size = 1; size > 0; ) {
            int row = stack[--size];
            int runs = fresh[row];
            for (int old = 0; runs != old; runs |= widened(runs) & rest[row]) {
                old = runs;
            }
            fresh[row] = 0;
            rest[row] &= ~runs;
            taken[row] |= runs;
            int y = row % SIDE;
            int z = row / SIDE;
            for (int k = Math.max(0, z - 1); k <= Math.min(LAST, z + 1); k++) {
                for (int j = Math.max(0, y - 1); j <= Math.min(LAST, y + 1); j++) {
                    int next = j + SIDE * k;
                    int reached = widened(runs) & rest[next];
                    if (reached != 0 && fresh[next] == 0) {
                        stack[size++] = next;
                    }
                    fresh[next] |= reached;
                }
            }
        }
        return taken;
    }

    private static int widened(int bits) {
        return bits | bits << 1 | bits >>> 1;
    }
}

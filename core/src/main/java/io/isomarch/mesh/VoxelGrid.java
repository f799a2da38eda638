package io.isomarch.mesh;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Plan;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The cells over a scene. Its outermost corners lie outside the solid.
 *
 * @param corner where index (0, 0, 0) lies
 * @param cell the side of a cell
 * @param counts the cells along each axis
 * @param clip the box that the solid is cut to, as its least corner and its greatest
 * @param isFixed whether it is the grid of chunks, on which a vertex must depend on nothing but the surface beside it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read by axis.
record VoxelGrid(double[] corner, double cell, int[] counts, double[] clip, boolean isFixed) {
    static final int MAX_CELLS_ACROSS = 1 << 20;

    /** The index of the origin in a fixed grid. */
    static final int FIXED_ORIGIN = MAX_CELLS_ACROSS / 2;

    /**
     * A corner lies near the middle, so that a thin plate is found, but not at it: faces that meet on a plane of the
     * grid would leave a film or a crack.
     */
    private static final double[] OFF_CENTRE = {0.0137, 0.0219, 0.0173};

    private static final double[] ENDLESS = {
        -Far.ENDLESS, -Far.ENDLESS, -Far.ENDLESS, Far.ENDLESS, Far.ENDLESS, Far.ENDLESS
    };
    private static final int MIN_FLOATS_PER_CELL = 32;

    /** Covers what the scene has within the box, or all of it for null. */
    static VoxelGrid over(Plan plan, double cell, double @Nullable [] box) {
        double[] clip = box == null ? ENDLESS : box;
        double[] bounds =
                plan.planes().isEmpty() ? Objects.requireNonNullElse(plan.bvh().box(), new double[6]) : ENDLESS;
        double[] corner = new double[3];
        int[] counts = new int[3];
        for (int axis = 0; axis < 3; axis++) {
            double min = Math.max(bounds[axis], clip[axis]);
            double max = Math.min(bounds[3 + axis], clip[3 + axis]);
            if (max - min > Far.HORIZON) {
                throw new IllegalArgumentException(
                        "scene has no end along " + "XYZ".charAt(axis)
                                + ", so it needs a box to cut it to: use Mesh.of(scene, cellSize, min, max), with Scene.of(shape) for a shape");
            }
            double half = Math.ceil(Math.max(0, max - min) / 2 / cell) + 2;
            if (2 * half > MAX_CELLS_ACROSS) {
                throw new IllegalArgumentException("cellSize " + cell + " is too small for memory: the scene would be "
                        + (long) (2 * half) + " cells across, past the limit of " + MAX_CELLS_ACROSS);
            }
            counts[axis] = 2 * (int) half;
            corner[axis] = (min + Math.max(min, max)) / 2 + (OFF_CENTRE[axis] - half) * cell;
        }
        return new VoxelGrid(corner, cell, counts, clip, false);
    }

    static VoxelGrid fixed(double cell) {
        double[] corner = new double[3];
        Arrays.setAll(corner, axis -> (OFF_CENTRE[axis] - FIXED_ORIGIN) * cell);
        int[] counts = {MAX_CELLS_ACROSS, MAX_CELLS_ACROSS, MAX_CELLS_ACROSS};
        return new VoxelGrid(corner, cell, counts, ENDLESS, true);
    }

    double at(int axis, double index) {
        return corner[axis] + index * cell;
    }

    /** Whether the cube's first cell comes before the grid's end. */
    boolean hasCellAt(Octant cube) {
        return cube.i() < counts[0] && cube.j() < counts[1] && cube.k() < counts[2];
    }

    /** The octree's root, which holds the grid. Its side is a power of two. */
    Octant root() {
        int most = Math.max(counts[0], Math.max(counts[1], counts[2]));
        return new Octant(0, 0, 0, Math.max(CellBlock.SIDE, 2 * Integer.highestOneBit(most - 1)));
    }

    /** A power of two whose multiples are floats all over the grid, or near a fixed one's origin. Vertices are rounded to them. */
    double quantum() {
        double farthest = 0;
        for (int axis = 0; axis < 3 && !isFixed; axis++) {
            farthest = Math.max(farthest, Math.max(-corner[axis], at(axis, counts[axis])));
        }
        double ulp = Math.ulp((float) farthest);
        if (!(cell >= MIN_FLOATS_PER_CELL * ulp)) {
            throw new IllegalArgumentException("cellSize " + cell + " is too small for float coordinates as large as "
                    + farthest + ": use a larger cell, or mesh the scene nearer the origin");
        }
        return Math.max(ulp, Math.scalb(1.0, Math.getExponent(cell) - 16));
    }
}

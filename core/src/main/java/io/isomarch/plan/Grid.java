package io.isomarch.plan;

import io.isomarch.shape.node.Box;

/** The dense level of a {@link CellTree}: equal cubes that cover a hull, with some room around it. */
final class Grid {
    /** For a list with no bounded operand, which has nothing to prune. */
    static final Grid NONE = new Grid();

    private static final int MAX_DEPTH = 14;

    /** The room around the hull, as a share of its longest side. */
    private static final double MARGIN = 0.06;

    final double[] corner = new double[3];
    final int[] size = new int[3];
    /** How many times the tree's root is halved to give a cube. */
    int depth;

    double side = 1;
    private double length;

    private Grid() {}

    /** The finest grid of no more cubes than the budget. A hull is its least corner, then its greatest. */
    static Grid over(double[] hull, long budget) {
        if (hull[0] >= Box.HORIZON) {
            return NONE;
        }
        Grid grid = new Grid();
        grid.length = length(hull);
        grid.depth = MAX_DEPTH + 1;
        do {
            grid.depth--;
            grid.side = (1 + 2 * MARGIN) * grid.length / (1 << grid.depth);
            for (int axis = 0; axis < 3; axis++) {
                grid.corner[axis] = hull[axis] - margin(hull, axis);
                double across = hull[3 + axis] + margin(hull, axis) - grid.corner[axis];
                grid.size[axis] = (int) Math.min(1 << grid.depth, Math.ceil(across / grid.side));
            }
        } while (grid.count() > budget);
        return grid;
    }

    /** A hull that is a point still needs room around it. */
    private static double length(double[] hull) {
        double longest = Math.max(hull[3] - hull[0], Math.max(hull[4] - hull[1], hull[5] - hull[2]));
        return longest > 0 ? longest : 1;
    }

    /** Less across a long, thin hull, whose grid would otherwise be mostly empty. */
    private static double margin(double[] hull, int axis) {
        double shortest = Math.min(hull[3] - hull[0], Math.min(hull[4] - hull[1], hull[5] - hull[2]));
        return Math.max(
                MARGIN * (hull[3 + axis] - hull[axis]),
                Math.min(MARGIN * length(hull), shortest / 2 + length(hull) * 2e-3));
    }

    /** Whether it still serves a hull that has grown, shrunk or moved. */
    boolean fits(double[] hull) {
        boolean fits = length(hull) > length / 4;
        for (int axis = 0; axis < 3; axis++) {
            fits &= room(hull, axis) >= margin(hull, axis) / 4;
        }
        return fits;
    }

    private double room(double[] hull, int axis) {
        return Math.min(hull[axis] - corner[axis], corner[axis] + size[axis] * side - hull[3 + axis]);
    }

    long count() {
        return (long) size[0] * size[1] * size[2];
    }

    int index(int x, int y, int z) {
        return x + size[0] * (y + size[1] * z);
    }

    boolean holds(double x, double y, double z) {
        return x >= 0 && y >= 0 && z >= 0 && x < size[0] && y < size[1] && z < size[2];
    }

    /** Writes the centre, the size and the grid that {@code findEntries} in {@code data.glsl} takes. */
    void describe(double[] out, int at, double[] hull, int address) {
        double room = Box.ENDLESS;
        for (int axis = 0; axis < 3; axis++) {
            out[at + axis] = corner[axis] + size[axis] * side / 2;
            out[at + 3 + axis] = size[axis];
            room = Math.min(room, room(hull, axis));
        }
        out[at + 6] = address;
        out[at + 7] = side;
        // The shader counts a sliver of the outermost cubes as outside.
        out[at + 8] = count() == 0 ? Box.ENDLESS : room - side / 512;
    }
}

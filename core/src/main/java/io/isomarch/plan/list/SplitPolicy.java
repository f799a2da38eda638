package io.isomarch.plan.list;

import io.isomarch.shape.node.Bounds;
import java.util.List;

/**
 * Decides which cells of a {@link CellTree} split. Finer cells make each evaluation cheaper and each change dearer, so
 * the finest are for drawing, and only while most operands stand still.
 *
 * <p>Whether a cell splits depends only on that cell and the operands near it. A budget for the whole tree would make
 * one edit recut every cell, and would make the tree depend on the order in which it grew.
 */
final class SplitPolicy {
    private static final int MAX_GRID_CELLS = 1 << 16;
    private static final int LONG_LIST = 32;
    private static final int BUSY_UPDATES_TO_COARSEN = 3;
    private static final int CALM_UPDATES_TO_REFINE = 64;

    /**
     * Operands before this position count as up to twice their size, since a scene may hold thousands of short lists.
     */
    private static final double FEW_OPERANDS = 16;

    /** A cell that holds an operand past this position stays larger, so that cells multiply more slowly than operands. */
    private static final double MANY_OPERANDS = 4500;

    /** Operands that all overlap cannot be pruned, however small the cell, so a longer list than this gets larger ones. */
    private static final double OVERLAPPING_OPERANDS = 128;

    private static final double MAX_OVERLAP_FACTOR = 8;

    /** An operand causes splits only within this many cell radii, which bounds the cells that it can cause. */
    private static final double NEAR = 3;

    /** An operand counts as small in {@link #isIndex} if the cell's radius is this many times its size. */
    private static final double INDEX_RADIUS = 5;

    /**
     * The radius above which a cell splits, in sizes of an operand: anywhere near it, for a better clearance; and at
     * the surface, for a shorter list.
     */
    enum Mode {
        STILL(1.5, 0.4, 2, 256),
        MOVING(1.5, 4, 2, 32),
        QUERIES(Double.POSITIVE_INFINITY, 1.1, 6, 16);

        final double inTheOpen;
        final double atTheSurface;
        /** A list no longer than this is short enough. */
        final int shortList;
        /** The most cubes in the dense grid for each operand. */
        final int gridCells;

        Mode(double inTheOpen, double atTheSurface, int shortList, int gridCells) {
            this.inTheOpen = inTheOpen;
            this.atTheSurface = atTheSurface;
            this.shortList = shortList;
            this.gridCells = gridCells;
        }
    }

    private Mode mode;
    private int contraryUpdates;
    private boolean isSkeleton;

    SplitPolicy(Mode mode) {
        this.mode = mode;
    }

    /** The size that an operand counts as: half its mean extent, or a little over its blend's width. */
    static double size(double[] bounds, double width, int position) {
        double half = (bounds[3] - bounds[0] + bounds[4] - bounds[1] + bounds[5] - bounds[2]) / 6;
        // Without a least size, a point would cause splits without end.
        double least = 1e-9 + 1e-9 * (Math.abs(bounds[0]) + Math.abs(bounds[1]) + Math.abs(bounds[2]));
        double factor = Math.max(1, 2 - position / FEW_OPERANDS);
        return factor * Math.max(Math.max(half, 1.25 * width), least);
    }

    private static double crowding(Entries entries) {
        int last = entries.get(entries.size() - 1);
        return last > MANY_OPERANDS ? Math.pow(last / MANY_OPERANDS, 0.75) : 1;
    }

    /** Notes an update or a frame, and tells whether the cells should be cut anew. */
    boolean adapt(boolean busy) {
        boolean fine = mode == Mode.STILL;
        contraryUpdates = mode != Mode.QUERIES && busy == fine ? contraryUpdates + 1 : 0;
        if (contraryUpdates < (fine ? BUSY_UPDATES_TO_COARSEN : CALM_UPDATES_TO_REFINE)) {
            return false;
        }
        mode = fine ? Mode.MOVING : Mode.STILL;
        contraryUpdates = 0;
        return true;
    }

    /**
     * Notes how many operands follow parameters, and tells whether the cells should be cut anew. A short list in which most
     * do, like a skeleton, is cheaper to fold whole than to cut up at every move.
     */
    boolean count(int operands, int live) {
        boolean was = isSkeleton;
        isSkeleton = operands <= LONG_LIST && 2 * live > operands;
        return was != isSkeleton;
    }

    boolean isCoarse() {
        return mode == Mode.MOVING;
    }

    long gridCells(int operands) {
        return Math.min(MAX_GRID_CELLS, 27 + (long) operands * Math.min(operands, mode.gridCells));
    }

    /** Whether a cell is far from the surface and has a long list. The sink then gets only its clearance. */
    static boolean isRemote(TreeCell cell, int length, double radius) {
        return cell.low >= radius && length >= LONG_LIST;
    }

    /** Whether the surface comes near a cell whose forward list holds many operands that are far smaller than it. An index is no use while most of them move. */
    boolean isIndex(TreeCell cell, Entries forward, double radius, List<Operand> operands) {
        if (mode == Mode.MOVING || forward.size() < LONG_LIST || cell.high < 0 || cell.low >= radius) {
            return false;
        }
        double smallSize = radius / INDEX_RADIUS;
        int small = 0;
        for (int i = 0; i < forward.size() && small < LONG_LIST / 2; i++) {
            small += operands.get(forward.get(i)).size < smallSize ? 1 : 0;
        }
        return small == LONG_LIST / 2;
    }

    /** Whether to skip splitting and sifting a cell: all cells are rebuilt every frame, and rays cross this one by its clearance. */
    boolean isSlighted(TreeCell cell, double radius) {
        return mode == Mode.MOVING && cell.low > radius / 4;
    }

    /** Splitting pays until the cell is smaller than the things in it, or than their blends. */
    boolean splits(TreeCell cell, double x, double y, double z, double radius, List<Operand> operands) {
        Entries entries = cell.entries;
        if ((isSkeleton && mode != Mode.STILL)
                || entries.size() < mode.shortList
                || cell.high < 0
                || isRemote(cell, entries.size(), radius)
                || isSlighted(cell, radius)) {
            return false;
        }
        double overlap = Math.min(MAX_OVERLAP_FACTOR, Math.sqrt(Math.max(1, entries.size() / OVERLAPPING_OPERANDS)));
        double coarsening = overlap * crowding(entries);
        double forOne = radius / (coarsening * mode.inTheOpen);
        double forTwo = entries.size() > mode.shortList && (cell.low <= radius || mode == Mode.QUERIES)
                ? radius / (coarsening * mode.atTheSurface)
                : 0;
        int votes = 0;
        for (int i = 0; i < entries.size() && votes < 2; i++) {
            Operand operand = operands.get(entries.get(i));
            if (operand.size < Math.max(forOne, forTwo)
                    && Bounds.gap(operand.bounds(), x, y, z) < NEAR * radius + operand.width) {
                votes += operand.size < forOne ? 2 : 1;
            }
        }
        return votes >= 2;
    }
}

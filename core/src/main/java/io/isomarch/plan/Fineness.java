package io.isomarch.plan;

import java.util.List;

/**
 * How finely a list's space is cut. Finer cells make each evaluation cheaper and each change dearer, so they are for
 * a shader's lists, and only while most of their operands stand still.
 */
final class Fineness {
    private static final int MAX_GRID_CELLS = 1 << 17;
    private static final int MAX_CELLS = 1 << 21;
    private static final double MAX_COARSENING = 16;
    private static final int SHORT_LIST = 2;
    private static final int HEAP_OF_OPERANDS = 256;
    private static final int LONG_LIST = 32;
    private static final int BUSY_UPDATES_TO_COARSEN = 3;
    private static final int CALM_UPDATES_TO_REFINE = 64;

    /** Past so many operands cells grow, so that their number rises more slowly than the list's length. */
    private static final double MANY_OPERANDS = 4500;

    /**
     * The grid's cubes for each operand, and the least cell's radius as shares of an operand's size and of its
     * blend.
     */
    private enum Mode {
        STILL(256, 0.4, 0.5),
        MOVING(256, 4, 4),
        QUERIES(64, 2, 1);

        final int cubes;
        final double ofSize;
        final double ofWidth;

        Mode(int cubes, double ofSize, double ofWidth) {
            this.cubes = cubes;
            this.ofSize = ofSize;
            this.ofWidth = ofWidth;
        }
    }

    private Mode mode;
    private int contraryUpdates;
    private double coarsening = 1;
    private double crowding = 1;

    Fineness(boolean forShader) {
        mode = forShader ? Mode.STILL : Mode.QUERIES;
    }

    /** Notes an update, and tells whether the cells should be laid out anew. */
    boolean adapt(int changes, int operands) {
        crowding = Math.pow(Math.max(1, operands / MANY_OPERANDS), 0.75);
        boolean busy = 2 * changes > operands;
        boolean fine = mode == Mode.STILL;
        contraryUpdates = mode != Mode.QUERIES && busy == fine ? contraryUpdates + 1 : 0;
        if (contraryUpdates < (fine ? BUSY_UPDATES_TO_COARSEN : CALM_UPDATES_TO_REFINE)) {
            return false;
        }
        mode = fine ? Mode.MOVING : Mode.STILL;
        contraryUpdates = 0;
        return true;
    }

    /** For a tree that ran out of cells. False if it is as coarse as is any use. */
    boolean coarsen() {
        boolean can = coarsening < MAX_COARSENING;
        coarsening *= can ? 2 : 1;
        return can;
    }

    /** Short lists get few cells, since a scene may hold thousands of them. */
    long gridCells(int operands) {
        return Math.min(MAX_GRID_CELLS, 27 + (long) operands * Math.min(operands, mode.cubes));
    }

    long maxCells(int operands) {
        return Math.min(MAX_CELLS, operands * Math.min(8L * operands, 1024));
    }

    /** Down to the grid, open space is split too, for a better clearance, unless that would copy a long list. */
    boolean splitsAboveGrid(Cell cell, double radius, List<Operand> operands) {
        // Operands that all overlap cannot be pruned, however small the cell.
        if (cell.entries.size() >= HEAP_OF_OPERANDS) {
            return splits(cell, radius, operands);
        }
        return cell.entries.size() > 1 && cell.high > 0 && !isRemote(cell, radius);
    }

    /**
     * Far from the surface, where very many operands are about equally near, a shader does with the clearance
     * alone.
     */
    boolean isRemote(Cell cell, double radius) {
        return cell.low >= radius && cell.entries.size() >= LONG_LIST;
    }

    /**
     * Splitting pays for a long list near the surface, until the cell is smaller than the things in it, or than
     * their blends.
     */
    boolean splits(Cell cell, double radius, List<Operand> operands) {
        Entries entries = cell.entries;
        if (entries.size() <= SHORT_LIST || cell.low > radius || cell.high < 0) {
            return false;
        }
        double wanted = radius / (coarsening * crowding);
        int smaller = 0;
        for (int i = 0; i < entries.size() && smaller < 2; i++) {
            Operand operand = operands.get(entries.get(i));
            double[] bounds = operand.instance.bounds;
            double size = (bounds[3] - bounds[0] + bounds[4] - bounds[1] + bounds[5] - bounds[2]) / 6;
            smaller += wanted > Math.max(mode.ofSize * size, mode.ofWidth * operand.width()) ? 1 : 0;
        }
        return smaller >= 2;
    }
}

package io.isomarch.plan.layout;

/** A cell of an edit list's octree or grid. It is one texel, so that it is written at once and indexed by number. */
public final class ListCell {
    public static final Layout LAYOUT = new Layout("ListCell");

    /**
     * For an inner cell, minus the address of its eight children. For a leaf, the address of its further rows, which lie
     * four to a texel and end at a 0; or 0 if it has none.
     */
    public static final int LINK = LAYOUT.add("link", 1);

    /** A lower bound on the field at its centre. */
    private static final int CLEARANCE = LAYOUT.add("clearance", 1);

    /** How many of its operands' row addresses are stored inline. */
    public static final int ROWS_IN_CELL = 2;

    /**
     * Their addresses, or 0. The first is negated if that operand alone gives the material. Each later one, here or beyond,
     * is negated unless it is in a <i>run</i>: spheres in a row that have the same {@link OperandHeader}.
     */
    public static final int ROWS = LAYOUT.add("rows", ROWS_IN_CELL);

    /** Offsets of two extra cells before a grid: one lists the operands that matter outside the hull, the other all. */
    public static final int OUTSIDE_GRID = -1;

    public static final int WHOLE_LIST = -2;

    private ListCell() {}

    /** The struct and its reader, with the two offsets above as constants. */
    public static String glsl() {
        return LAYOUT.glsl() + "const int OUTSIDE_GRID = " + OUTSIDE_GRID + ";\nconst int WHOLE_LIST = " + WHOLE_LIST
                + ";\n\n";
    }

    public static void writeInner(Heap heap, int address, int children) {
        heap.set(address, -children, 0, 0, 0);
    }

    public static void writeLeaf(Heap heap, int address, int more, double clearance, int firstRow, int secondRow) {
        heap.set(address, more, clearance, firstRow, secondRow);
    }

    /** Copies a cell to a run of others, with less clearance. */
    public static void fill(Heap heap, int from, int first, int end, double lostClearance) {
        double link = heap.get(from, LINK);
        double clearance = heap.get(from, CLEARANCE) - lostClearance;
        double firstRow = heap.get(from, ROWS);
        double secondRow = heap.get(from, ROWS + 1);
        for (int address = first; address < end; address++) {
            heap.set(address, link, clearance, firstRow, secondRow);
        }
    }
}

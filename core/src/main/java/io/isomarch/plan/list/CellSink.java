package io.isomarch.plan.list;

import java.util.List;

/**
 * Receives a copy of each cell of a {@link CellTree}, at addresses that it gives out. The defaults keep nothing, as suits
 * the CPU, which reads the cells themselves.
 */
interface CellSink {
    /** How finely its reader wants cells cut at first. */
    default SplitPolicy.Mode splitMode() {
        return SplitPolicy.Mode.QUERIES;
    }

    /** The address of room for so many cells, or 0 if none is kept. */
    default int allocate(int cells) {
        return 0;
    }

    default void writeInner(int address, int children) {}

    /** The entries before the index {@code firstNew} are as they were last written. */
    default void writeLeaf(int address, double clearance, Entries entries, List<Operand> operands, int firstNew) {}

    /** The same for the cube that the pruner is aimed at. Only the entries that {@link Pruner#sift} leaves are written. */
    default void writeSifted(int address, double clearance, TreeCell cell, List<Operand> operands, Pruner pruner) {}

    /** Writes a leaf that names no operands. */
    default void writeClearance(int address, double clearance) {}

    /** Copies a cell to a run of addresses, with less clearance. */
    default void copy(int from, int first, int end, double lostClearance) {}
}

package io.isomarch.plan.list;

import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.ListCell;
import java.util.List;

/** Keeps each cell in the heap, as a {@link ListCell}. */
record HeapCells(Heap heap) implements CellSink {
    static final int MAX_SEARCHED = 64;

    private static final int IN_CELL = ListCell.ROWS_IN_CELL;

    @Override
    public SplitPolicy.Mode splitMode() {
        return SplitPolicy.Mode.STILL;
    }

    @Override
    public int allocate(int cells) {
        return heap.allocateCells(cells);
    }

    @Override
    public void writeInner(int address, int children) {
        ListCell.writeInner(heap, address, children);
    }

    @Override
    public void writeLeaf(int address, double clearance, Entries entries, List<Operand> operands, int firstNew) {
        write(address, clearance, entries, entries, operands, firstNew);
    }

    @Override
    public void writeSifted(int address, double clearance, TreeCell cell, List<Operand> operands, Pruner pruner) {
        // A cell with a forward list is not updated for an operand's small moves, so moving operands must not be
        // sifted.
        Entries sifted = pruner.sift(operands, cell.entries, cell.forward == null);
        write(address, clearance, cell.entries, sifted, operands, 0);
    }

    /** The owner holds the texels for the entries that do not fit in the cell. */
    private void write(
            int address, double clearance, Entries owner, Entries entries, List<Operand> operands, int firstNew) {
        int texels = entries.size() > IN_CELL ? (entries.size() - IN_CELL) / 4 + 1 : 0;
        int former = owner.address();
        int more = owner.reserve(heap, texels);
        // How an entry is written depends on the next one.
        int first = more == former ? Math.max(0, Math.min(firstNew, entries.size()) - 1 - IN_CELL) / 4 : 0;
        for (int texel = first, i = IN_CELL + 4 * first; texel < texels; texel++, i += 4) {
            heap.set(
                    more + texel,
                    entry(entries, operands, i),
                    entry(entries, operands, i + 1),
                    entry(entries, operands, i + 2),
                    entry(entries, operands, i + 3));
        }
        int firstRow = Math.abs(entry(entries, operands, 0));
        ListCell.writeLeaf(
                heap,
                address,
                more,
                clearance,
                hasOneMaterial(entries, operands) ? -firstRow : firstRow,
                entry(entries, operands, 1));
    }

    /** As {@link ListCell#ROWS} describes it. */
    private static int entry(Entries entries, List<Operand> operands, int index) {
        if (index >= entries.size()) {
            return 0;
        }
        Operand operand = operands.get(entries.get(index));
        Operand before = operands.get(entries.get(Math.max(0, index - 1)));
        // One sphere among other kinds is not worth a run of its own.
        boolean isInRun = operand.isSphere
                && (before.isSphere
                        ? operand.hasHeaderOf(before)
                        : index + 1 == entries.size() || operand.hasHeaderOf(operands.get(entries.get(index + 1))));
        return isInRun ? operand.instance.row() : -operand.instance.row();
    }

    /** A cut shows the material of what it cuts. Long lists are not searched, so that appending to one stays cheap. */
    private static boolean hasOneMaterial(Entries entries, List<Operand> operands) {
        boolean onlyCuts = entries.size() > 1 && entries.size() <= MAX_SEARCHED;
        for (int i = 1; onlyCuts && i < entries.size(); i++) {
            onlyCuts = operands.get(entries.get(i)).cuts;
        }
        return onlyCuts;
    }

    @Override
    public void writeClearance(int address, double clearance) {
        ListCell.writeLeaf(heap, address, 0, clearance, 0, 0);
    }

    @Override
    public void copy(int from, int first, int end, double lostClearance) {
        ListCell.fill(heap, from, first, end, lostClearance);
    }
}

package io.isomarch.plan.list;

import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.ListCell;
import java.util.List;

/** Keeps each cell in the heap, as a {@link ListCell}. */
record HeapCells(Heap heap) implements CellSink {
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
        entries.write(heap, operands, firstNew, address, clearance);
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

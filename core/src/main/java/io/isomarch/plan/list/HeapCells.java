package io.isomarch.plan.list;

import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.ListCell;
import java.util.List;

/** Keeps each cell in the heap, as a {@link ListCell}. */
record HeapCells(Heap heap) implements CellSink {
    static final int MAX_SEARCHED = 64;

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
        if (hasOneMaterial(entries, operands)) {
            ListCell.markOneMaterial(heap, address);
        }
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

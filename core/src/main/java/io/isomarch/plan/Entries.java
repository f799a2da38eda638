package io.isomarch.plan;

import java.util.Arrays;
import java.util.List;

/** Positions in an edit list, in order, and their copy in the heap. */
final class Entries {
    /** So many fit in the cell's own texel. */
    private static final int IN_CELL = 2;

    private int[] positions = new int[4];
    private int size;
    private int address;
    private int capacity;

    int size() {
        return size;
    }

    int get(int index) {
        return positions[index];
    }

    void clear() {
        size = 0;
    }

    void dropFrom(int position) {
        while (size > 0 && positions[size - 1] >= position) {
            size--;
        }
    }

    void add(int position) {
        if (size == positions.length) {
            positions = Arrays.copyOf(positions, 2 * size);
        }
        positions[size++] = position;
    }

    /** Takes a stretch of an array, and tells whether that is a change. */
    boolean set(int[] source, int from, int to) {
        if (Arrays.equals(positions, 0, size, source, from, to)) {
            return false;
        }
        size = to - from;
        if (size > positions.length) {
            positions = new int[size + size / 2];
        }
        System.arraycopy(source, from, positions, 0, size);
        return true;
    }

    /** Writes a leaf's texel, (further entries, clearance, first row, second row), and the further entries. */
    void write(Heap heap, List<Operand> operands, int cell, double clearance) {
        int texels = size > IN_CELL ? (size - IN_CELL) / 4 + 1 : 0;
        if (texels > capacity || 4 * texels < capacity) {
            free(heap);
            capacity = texels == 0 ? 0 : Heap.capacity(texels);
            address = texels == 0 ? 0 : heap.allocate(capacity);
        }
        heap.set(cell, address, clearance, row(operands, 0), row(operands, 1));
        for (int texel = 0, i = IN_CELL; texel < texels; texel++, i += 4) {
            heap.set(
                    address + texel,
                    row(operands, i),
                    row(operands, i + 1),
                    row(operands, i + 2),
                    row(operands, i + 3));
        }
    }

    private int row(List<Operand> operands, int index) {
        return index < size ? operands.get(positions[index]).instance.row : 0;
    }

    void free(Heap heap) {
        heap.free(address, capacity);
        address = 0;
        capacity = 0;
    }
}

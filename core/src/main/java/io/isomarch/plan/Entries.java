package io.isomarch.plan;

import java.util.Arrays;
import java.util.List;

/** Positions in an edit list, in order, and their copy in the heap. */
final class Entries {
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

    int address() {
        return address;
    }

    void clear() {
        size = 0;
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

    void write(Heap heap, List<Operand> operands) {
        if (size > capacity || 4 * size < capacity) {
            free(heap);
            capacity = size == 0 ? 0 : Heap.capacity(size);
            address = size == 0 ? 0 : heap.allocate(capacity);
        }
        for (int i = 0; i < size; i++) {
            operands.get(positions[i]).writeEntry(address + i);
        }
    }

    void free(Heap heap) {
        heap.free(address, capacity);
        address = 0;
        capacity = 0;
    }
}

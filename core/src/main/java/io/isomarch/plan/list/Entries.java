package io.isomarch.plan.list;

import io.isomarch.plan.layout.Heap;
import java.util.Arrays;

/** Positions in an edit list, in order, and their copy in the heap. */
final class Entries {
    private static final int[] NONE = {};

    private int[] positions = NONE;
    private int size;
    private int address;
    private int capacity;

    /** The length for an array that must grow. The first allocation has no spare room, since most cells never change. */
    static int roomFor(int needed, int former) {
        return former == 0 ? needed : needed + Math.min(needed / 2 + 2, needed / 8 + 32);
    }

    int size() {
        return size;
    }

    int get(int index) {
        return positions[index];
    }

    void put(int index, int position) {
        positions[index] = position;
    }

    void truncate(int length) {
        size = length;
    }

    void clear() {
        size = 0;
    }

    /** How many lie before a position. */
    int countBefore(int position) {
        if (size == 0 || positions[size - 1] < position) {
            return size;
        }
        int found = Arrays.binarySearch(positions, 0, size, position);
        return found < 0 ? ~found : found;
    }

    boolean containsAll(Entries others) {
        int next = 0;
        for (int i = 0; i < size && next < others.size; i++) {
            next += positions[i] == others.positions[next] ? 1 : 0;
        }
        return next == others.size;
    }

    /** Puts a position in, or takes it out. */
    void include(int position, boolean wanted) {
        int index = countBefore(position);
        if (wanted != (index < size && positions[index] == position)) {
            resize(index, wanted ? index : index + 1, wanted ? 1 : 0);
        }
        if (wanted) {
            positions[index] = position;
        }
    }

    /** Puts all of another in place of a stretch of these. */
    void replace(int from, int to, Entries other) {
        resize(from, to, other.size);
        System.arraycopy(other.positions, 0, positions, from, other.size);
    }

    private void resize(int from, int to, int length) {
        int newSize = size - (to - from) + length;
        if (newSize > positions.length) {
            positions = Arrays.copyOf(positions, roomFor(newSize, positions.length));
        }
        if (newSize != size) {
            System.arraycopy(positions, to, positions, from + length, size - to);
        }
        size = newSize;
    }

    /** For positions that were added in any order, some perhaps twice. */
    void sortDistinct() {
        boolean sorted = true;
        for (int i = 1; i < size; i++) {
            sorted &= positions[i - 1] < positions[i];
        }
        if (sorted) {
            return;
        }
        Arrays.sort(positions, 0, size);
        int count = 1;
        for (int i = 1; i < size; i++) {
            if (positions[i] != positions[count - 1]) {
                positions[count++] = positions[i];
            }
        }
        size = count;
    }

    void dropFrom(int position) {
        while (size > 0 && positions[size - 1] >= position) {
            size--;
        }
    }

    void add(int position) {
        if (size == positions.length) {
            positions = Arrays.copyOf(positions, roomFor(size + 1, size));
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
            positions = new int[roomFor(size, positions.length)];
        }
        System.arraycopy(source, from, positions, 0, size);
        return true;
    }

    /** The address of so many texels for the heap's copy. If it is the former one, what they held is kept. */
    int reserve(Heap heap, int texels) {
        if (texels > capacity || 4 * texels < capacity) {
            free(heap);
            capacity = texels == 0 ? 0 : Heap.capacity(texels);
            address = texels == 0 ? 0 : heap.allocateCells(capacity);
        }
        return address;
    }

    int address() {
        return address;
    }

    void free(Heap heap) {
        heap.free(address, capacity);
        address = 0;
        capacity = 0;
    }
}

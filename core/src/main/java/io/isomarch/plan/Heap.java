package io.isomarch.plan;

import java.util.Arrays;
import java.util.BitSet;

/**
 * All of a plan's data, addressed in texels of four numbers. The CPU reads it as it is; a renderer copies the pages
 * that changed into a texture.
 */
public final class Heap {
    /** Addresses are stored as floats, which are exact up to here. */
    public static final int MAX_TEXELS = 1 << 24;

    public static final int PAGE_TEXELS = 32;

    private static final int EXACT_SIZES = 16;

    private final int[] freeLists = new int[EXACT_SIZES + 4 * 24];
    private final BitSet changedPages = new BitSet();
    private double[] data = new double[4096];
    /** Address 0 means none. */
    private int used = 1;

    /** Replaced when the heap grows. */
    public double[] data() {
        return data;
    }

    public int usedTexels() {
        return used;
    }

    /** The reader clears it. */
    public BitSet changedPages() {
        return changedPages;
    }

    /** The size of the block that is handed out for a request: four sizes to a doubling. */
    static int capacity(int texels) {
        if (texels <= EXACT_SIZES) {
            return Math.max(texels, 1);
        }
        int grain = Integer.highestOneBit(texels) / 4;
        return (texels + grain - 1) / grain * grain;
    }

    private static int sizeClass(int capacity) {
        int doubling = Integer.highestOneBit(capacity);
        return capacity <= EXACT_SIZES
                ? capacity
                : EXACT_SIZES + 4 * (Integer.numberOfTrailingZeros(doubling) - 5) + capacity / (doubling / 4);
    }

    int allocate(int texels) {
        int capacity = capacity(texels);
        int address = freeLists[sizeClass(capacity)];
        if (address != 0) {
            freeLists[sizeClass(capacity)] = (int) data[4 * address];
            data[4 * address] = 0;
            changedPages.set(address / PAGE_TEXELS);
            return address;
        }
        if (capacity > MAX_TEXELS - used) {
            throw new IllegalStateException(
                    "the scene's data would pass the limit of " + MAX_TEXELS + " texels (256 MiB)");
        }
        address = used;
        used += capacity;
        if (4 * used > data.length) {
            data = Arrays.copyOf(data, Math.min(4 * MAX_TEXELS, 6 * used));
        }
        changedPages.set(address / PAGE_TEXELS, (used - 1) / PAGE_TEXELS + 1);
        return address;
    }

    void free(int address, int texels) {
        if (address != 0) {
            int sizeClass = sizeClass(capacity(texels));
            data[4 * address] = freeLists[sizeClass];
            freeLists[sizeClass] = address;
        }
    }

    void copy(int from, int to) {
        set(to, data[4 * from], data[4 * from + 1], data[4 * from + 2], data[4 * from + 3]);
    }

    void set(int address, double x, double y, double z, double w) {
        int i = 4 * address;
        if (data[i] != x || data[i + 1] != y || data[i + 2] != z || data[i + 3] != w) {
            data[i] = x;
            data[i + 1] = y;
            data[i + 2] = z;
            data[i + 3] = w;
            changedPages.set(address / PAGE_TEXELS);
        }
    }
}

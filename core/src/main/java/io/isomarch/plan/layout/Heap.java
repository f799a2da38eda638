package io.isomarch.plan.layout;

import io.isomarch.scene.state.DataSize;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * All of a plan's data, addressed in texels of four numbers. The CPU reads it as it is; a renderer copies the pages
 * that changed into a texture.
 *
 * <p>Most of a renderer's heap is the cells of lists, which only shaders read. Those pages are kept apart, as floats in
 * chunks, since copying them all to a larger array would cost a frame many times over.
 */
public final class Heap {
    public static final int MAX_TEXELS = DataSize.MAX_TEXELS;

    public static final int PAGE_TEXELS = 32;

    private static final int CHUNK_TEXELS = 1 << 12;

    /** The least that an arena grows by when it cannot extend in place, because the other arena follows it. */
    private static final int CLAIM_TEXELS = 16 * PAGE_TEXELS;

    private static final int EXACT_SIZES = 16;
    private static final int APART = -1;

    /** The allocator for one type of page: free lists by size class, and a range for bump allocation. */
    private static final class Arena {
        final int[] freeLists = new int[EXACT_SIZES + 4 * 24];
        int next;
        int end;
    }

    private final Arena rows = new Arena();
    private final Arena cells;
    private final BitSet changedPages = new BitSet();
    private double[] data = new double[4096];
    private float[][] chunks = {};
    /** Where each page begins in {@link #data}, unless it is kept {@link #APART}. */
    private int[] pageOffsets = new int[32];

    private int dataLength;
    private int claimed;

    public Heap(boolean keepsCellsApart) {
        cells = keepsCellsApart ? new Arena() : rows;
        // Address 0 means none.
        allocate(1);
    }

    /**
     * The numbers that the CPU reads, replaced when the heap grows. A texel begins at its {@link #offset}, which is four
     * times its address in every heap but a renderer's.
     */
    public double[] data() {
        return data;
    }

    public int offset(int address) {
        return pageOffsets[address / PAGE_TEXELS] + 4 * (address % PAGE_TEXELS);
    }

    private boolean isApart(int address) {
        return pageOffsets[address / PAGE_TEXELS] == APART;
    }

    /** One of a texel's four numbers. */
    public double get(int address, int component) {
        return isApart(address)
                ? chunks[address / CHUNK_TEXELS][4 * (address % CHUNK_TEXELS) + component]
                : data[offset(address) + component];
    }

    /** Puts a page into a buffer, as finite floats. */
    public void read(int page, FloatBuffer dest) {
        int address = page * PAGE_TEXELS;
        if (isApart(address)) {
            dest.put(chunks[address / CHUNK_TEXELS], 4 * (address % CHUNK_TEXELS), 4 * PAGE_TEXELS);
            return;
        }
        for (int i = 0; i < 4 * PAGE_TEXELS; i++) {
            dest.put(finite(data[pageOffsets[page] + i]));
        }
    }

    private static float finite(double value) {
        return Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, (float) value));
    }

    public int usedTexels() {
        return Math.max(rows.next, cells.next);
    }

    /** The reader clears it. */
    public BitSet changedPages() {
        return changedPages;
    }

    /** The size of the block that is handed out for a request: four sizes to a doubling. */
    public static int capacity(int texels) {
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

    public int allocate(int texels) {
        return allocate(rows, texels);
    }

    /** For texels that only a shader reads. */
    public int allocateCells(int texels) {
        return allocate(cells, texels);
    }

    private int allocate(Arena arena, int texels) {
        int capacity = capacity(texels);
        int address = arena.freeLists[sizeClass(capacity)];
        if (address != 0) {
            arena.freeLists[sizeClass(capacity)] = (int) get(address, 0);
            link(address, 0);
            changedPages.set(address / PAGE_TEXELS);
            return address;
        }
        if (capacity > arena.end - arena.next) {
            claim(arena, capacity);
        }
        address = arena.next;
        arena.next += capacity;
        changedPages.set(address / PAGE_TEXELS, (arena.next - 1) / PAGE_TEXELS + 1);
        return address;
    }

    /** Gives an arena room for a block, in whole pages at the end of the heap. */
    private void claim(Arena arena, int capacity) {
        boolean continues = arena.end == claimed;
        int start = continues ? arena.next : claimed;
        int length = continues ? capacity : Math.max(capacity, CLAIM_TEXELS);
        if (length > MAX_TEXELS - start) {
            throw new IllegalStateException(
                    "the scene's data would pass the limit of " + MAX_TEXELS + " texels (256 MiB)");
        }
        int firstPage = claimed / PAGE_TEXELS;
        int pages = (start + length - 1) / PAGE_TEXELS + 1;
        if (pages > pageOffsets.length) {
            pageOffsets = Arrays.copyOf(pageOffsets, 2 * pages);
        }
        if (arena.equals(rows)) {
            addToData(firstPage, pages);
        } else {
            addToChunks(firstPage, pages);
        }
        claimed = pages * PAGE_TEXELS;
        arena.next = start;
        arena.end = claimed;
    }

    private void addToData(int firstPage, int endPage) {
        for (int page = firstPage; page < endPage; page++) {
            pageOffsets[page] = dataLength;
            dataLength += 4 * PAGE_TEXELS;
        }
        if (dataLength > data.length) {
            data = Arrays.copyOf(data, Math.min(4 * MAX_TEXELS, dataLength + dataLength / 2));
        }
    }

    private void addToChunks(int firstPage, int endPage) {
        Arrays.fill(pageOffsets, firstPage, endPage, APART);
        int last = (endPage * PAGE_TEXELS - 1) / CHUNK_TEXELS;
        if (last >= chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * last + 1);
        }
        for (int chunk = firstPage * PAGE_TEXELS / CHUNK_TEXELS; chunk <= last; chunk++) {
            chunks[chunk] = chunks[chunk] == null ? new float[4 * CHUNK_TEXELS] : chunks[chunk];
        }
    }

    public void free(int address, int texels) {
        if (address != 0) {
            int[] freeLists = (isApart(address) ? cells : rows).freeLists;
            int sizeClass = sizeClass(capacity(texels));
            link(address, freeLists[sizeClass]);
            freeLists[sizeClass] = address;
        }
    }

    /** A free block holds the address of the next. No shader reads that, so the page is not marked dirty. */
    private void link(int address, int next) {
        if (isApart(address)) {
            chunks[address / CHUNK_TEXELS][4 * (address % CHUNK_TEXELS)] = next;
        } else {
            data[offset(address)] = next;
        }
    }

    public void set(int address, double x, double y, double z, double w) {
        if (isApart(address)) {
            setApart(address, finite(x), finite(y), finite(z), finite(w));
            return;
        }
        int i = offset(address);
        if (data[i] != x || data[i + 1] != y || data[i + 2] != z || data[i + 3] != w) {
            data[i] = x;
            data[i + 1] = y;
            data[i + 2] = z;
            data[i + 3] = w;
            changedPages.set(address / PAGE_TEXELS);
        }
    }

    /** One number of a record that the CPU can read, by its offset in numbers. */
    void set(int record, int field, double value) {
        int i = offset(record) + field;
        if (data[i] != value) {
            data[i] = value;
            changedPages.set((record + field / 4) / PAGE_TEXELS);
        }
    }

    private void setApart(int address, float x, float y, float z, float w) {
        float[] chunk = chunks[address / CHUNK_TEXELS];
        int i = 4 * (address % CHUNK_TEXELS);
        if (chunk[i] != x || chunk[i + 1] != y || chunk[i + 2] != z || chunk[i + 3] != w) {
            chunk[i] = x;
            chunk[i + 1] = y;
            chunk[i + 2] = z;
            chunk[i + 3] = w;
            changedPages.set(address / PAGE_TEXELS);
        }
    }
}

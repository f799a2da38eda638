package io.isomarch.mesh;

/** A cube of cells, with those that the surface passes through and their vertices. Cells count x fastest. */
final class CellBlock {
    static final int BITS = 4;
    static final int SIDE = 1 << BITS;
    static final int CELLS = SIDE * SIDE * SIDE;

    /** The cells that the surface passes through, in ascending order. A cell's index here is its <i>rank</i>. */
    final short[] cells;

    /** The positions, the normals and the colours. */
    final float[][] attributes;

    /** The number of its first vertex in the whole mesh. */
    int base;

    private final byte[] masks;
    private final int[] firstVertices;
    private final long[] present = new long[CELLS / Long.SIZE];
    private final short[] ranks = new short[CELLS / Long.SIZE];

    CellBlock(short[] cells, byte[] masks, float[][] attributes) {
        this.cells = cells;
        this.masks = masks;
        this.attributes = attributes;
        firstVertices = new int[cells.length];
        int next = 0;
        for (int rank = 0; rank < cells.length; rank++) {
            int word = cells[rank] / Long.SIZE;
            ranks[word] = present[word] == 0 ? (short) rank : ranks[word];
            present[word] |= 1L << cells[rank];
            firstVertices[rank] = next;
            next += Cube.of(mask(rank)).vertexEdges.length;
        }
    }

    static int coordinate(int cell, int axis) {
        return (cell >> (BITS * axis)) & (SIDE - 1);
    }

    /** The cell's rank, or −1 if the surface does not pass through it. */
    int rank(int cell) {
        long word = present[cell / Long.SIZE];
        long bit = 1L << cell;
        return (word & bit) == 0 ? -1 : ranks[cell / Long.SIZE] + Long.bitCount(word & (bit - 1));
    }

    int mask(int rank) {
        return masks[rank] & 0xff;
    }

    int firstVertex(int rank) {
        return base + firstVertices[rank];
    }

    int vertexCount() {
        return attributes[0].length / 3;
    }
}

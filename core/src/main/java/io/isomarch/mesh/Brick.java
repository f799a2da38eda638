package io.isomarch.mesh;

/** A cube of cells, with those that the surface passes through and their vertices. Cells count x fastest. */
final class Brick {
    static final int BITS = 4;
    static final int SIDE = 1 << BITS;
    static final int CELLS = SIDE * SIDE * SIDE;

    /** The position, the normal and the colour. */
    static final int FLOATS_PER_VERTEX = 9;

    /** The cells that the surface passes through, in ascending order. A cell's index here is its <i>rank</i>. */
    final short[] cells;

    final float[] vertices;
    /** The number of its first vertex in the whole mesh. */
    int base;

    private final byte[] masks;
    private final int[] firstVertices;
    private final long[] present = new long[CELLS / Long.SIZE];
    private final short[] ranks = new short[CELLS / Long.SIZE];

    Brick(short[] cells, byte[] masks, float[] vertices) {
        this.cells = cells;
        this.masks = masks;
        this.vertices = vertices;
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

    /** Packs a cube's least corner, in cells. A grid is small enough for a brick beyond it to have a key too. */
    static long key(int i, int j, int k) {
        return i | (long) j << 21 | (long) k << 42;
    }

    static int corner(long key, int axis) {
        return (int) (key >> (21 * axis)) & ((1 << 21) - 1);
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

    /** Writes its positions, normals and colours to three arrays, from its {@link #base} on. */
    void unpack(float[][] attributes) {
        for (int vertex = 0; vertex < vertexCount(); vertex++) {
            for (int i = 0; i < attributes.length; i++) {
                System.arraycopy(vertices, FLOATS_PER_VERTEX * vertex + 3 * i, attributes[i], 3 * (base + vertex), 3);
            }
        }
    }

    int vertexCount() {
        return vertices.length / FLOATS_PER_VERTEX;
    }
}

package io.isomarch.plan.layout;

/**
 * One child of a node of the top index, which is two of these. Readers take the {@link Heap#data()} of any heap but a
 * renderer's, and the child's index in that.
 */
public final class BvhChild {
    public static final Layout LAYOUT = new Layout("BvhChild");

    /** The least corner of its box, relative to the index's anchor. */
    public static final int LOW = LAYOUT.add("low", 3);

    private static final int LINK = LAYOUT.add("link", 1);

    /** The greatest corner. */
    public static final int HIGH = LAYOUT.add("high", 3);

    /** A leaf's number, or 0 for a node. Its bits are flipped, which makes it negative, if nothing here casts shadows. */
    private static final int PART = LAYOUT.add("part", 1);

    public static final int TEXELS = LAYOUT.texels();

    private BvhChild() {}

    /** The box is its least corner and then its greatest. */
    public static void write(Heap heap, int address, double[] box, int link, int part, boolean castsShadows) {
        heap.set(address + LOW / 4, box[0], box[1], box[2], link);
        heap.set(address + HIGH / 4, box[3], box[4], box[5], castsShadows ? part : ~part);
    }

    /** The index of a node's first child. */
    public static int left(int node) {
        return 4 * node;
    }

    public static int right(int node) {
        return 4 * (node + TEXELS);
    }

    /** A node's address, minus that of a {@link PartHeader}, or 0 for nothing. */
    public static int link(double[] data, int child) {
        return (int) data[child + LINK];
    }

    /** The number of the part that it links to. */
    public static int part(double[] data, int child) {
        int part = (int) data[child + PART];
        return Math.max(part, ~part);
    }
}

package io.isomarch.scene.state;

import io.isomarch.shape.node.Node;

/**
 * About how much data a scene's shapes need in every field and renderer. It is known without planning anything, so a
 * shape that cannot fit is refused when it is given, and the scene stays as it was.
 */
public final class DataSize {
    /** Addresses are stored as floats, which are exact up to here. */
    public static final int MAX_TEXELS = 1 << 24;

    /** A header and a material. */
    private static final int TEXELS_PER_SHAPE = 4;

    /** What a piece of a hard union needs beyond that: a pose, and a node of the index. */
    private static final int TEXELS_PER_PIECE = 6;

    private long texels;

    static long of(Node shape) {
        return shape.sizeNumbers() / 4
                + TEXELS_PER_SHAPE * (shape.listedLinks() + 1L)
                + (long) TEXELS_PER_PIECE * shape.pieces();
    }

    /** Throws unless there is room for so many more texels, which may be fewer than none. */
    void requireRoom(long more) {
        if (texels + more > MAX_TEXELS) {
            throw new IllegalArgumentException("with this shape the scene's data would take about "
                    + (texels + more) / (1 << 16) + " MiB, past the limit of 256 MiB; the scene is as it was");
        }
    }

    void add(long more) {
        texels += more;
    }
}

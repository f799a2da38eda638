package io.isomarch.scene.state;

import io.isomarch.expr.graph.BulkData;
import io.isomarch.shape.node.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    private final Map<BulkData, Integer> users = new HashMap<>();
    private long texels;

    private static long of(Node shape) {
        return shape.sizeNumbers() / 4
                + TEXELS_PER_SHAPE * (shape.listedLinks() + 1L)
                + (long) TEXELS_PER_PIECE * shape.pieces();
    }

    /** Throws unless there is room for some shapes, in place of others. */
    void requireRoom(List<Node> added, List<Node> removed) {
        added.forEach(this::add);
        removed.forEach(this::remove);
        long total = texels;
        removed.forEach(this::add);
        added.forEach(this::remove);
        if (total > MAX_TEXELS) {
            throw new IllegalArgumentException("with this shape the scene's data would take about " + total / (1 << 16)
                    + " MiB, past the limit of 256 MiB; the scene is as it was");
        }
    }

    void add(Node shape) {
        texels += of(shape);
        for (BulkData data : shape.bulkData()) {
            texels += users.merge(data, 1, Integer::sum) == 1 ? data.totalTexels() : 0;
        }
    }

    void remove(Node shape) {
        texels -= of(shape);
        for (BulkData data : shape.bulkData()) {
            texels -= users.computeIfPresent(data, (key, count) -> count == 1 ? null : count - 1) == null
                    ? data.totalTexels()
                    : 0;
        }
    }
}

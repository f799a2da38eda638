package io.isomarch.clay.soup;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import org.joml.Vector3d;

/** A bounding volume hierarchy, split by Morton code, since that is several times as quick to build as any other. */
final class TriangleTree {
    private static final int LEAF = 4;
    private static final int BITS = 12;
    private static final int INDEX_BITS = 63 - 3 * BITS;

    final Triangles triangles;
    /** The triangles, leaf after leaf. */
    final int[] order;
    /** Each node's least and greatest corner. */
    float[] boxes = new float[6 * 16];
    /** Two numbers a node: a leaf's range of {@link #order}, or else its second child and 0. The first child follows it. */
    int[] links = new int[2 * 16];

    int nodes;

    TriangleTree(Triangles triangles, DoubleConsumer progress) {
        this.triangles = triangles;
        order = new int[triangles.count];
        if (order.length > 0) {
            long[] keys = keys();
            progress.accept(0.1);
            Arrays.sort(keys);
            Arrays.setAll(order, i -> (int) (keys[i] & ((1 << INDEX_BITS) - 1)));
            build(keys, 0, keys.length, progress);
        }
    }

    private long[] keys() {
        Vector3d point = new Vector3d();
        Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
        for (int t = 0; t < order.length; t++) {
            min.min(triangles.centroid(t, point));
            max.max(point);
        }
        max.sub(min);
        double scale = ((1 << BITS) - 1) / Math.max(1, max.get(max.maxComponent()));
        long[] spread = new long[1 << BITS];
        for (int i = 1; i < spread.length; i++) {
            spread[i] = spread[i >> 1] << 3 | (i & 1);
        }
        long[] keys = new long[order.length];
        for (int t = 0; t < keys.length; t++) {
            triangles.centroid(t, point).sub(min).mul(scale);
            long code = spread[(int) point.x] | spread[(int) point.y] << 1 | spread[(int) point.z] << 2;
            keys[t] = code << INDEX_BITS | t;
        }
        return keys;
    }

    private int build(long[] keys, int from, int to, DoubleConsumer progress) {
        int node = nodes++;
        if (2 * node == links.length) {
            links = Arrays.copyOf(links, 2 * (node + node / 2));
            boxes = Arrays.copyOf(boxes, 3 * links.length);
            progress.accept(0.5 + 0.5 * from / keys.length);
        }
        Arrays.fill(boxes, 6 * node, 6 * node + 3, Float.POSITIVE_INFINITY);
        Arrays.fill(boxes, 6 * node + 3, 6 * node + 6, Float.NEGATIVE_INFINITY);
        if (to - from <= LEAF) {
            links[2 * node] = from;
            links[2 * node + 1] = to;
            for (int i = from; i < to; i++) {
                include(node, triangles.corners, 9 * order[i], 3);
            }
            return node;
        }
        long bit = Long.highestOneBit(keys[from] ^ keys[to - 1]);
        int found = Arrays.binarySearch(keys, from, to, keys[to - 1] & -bit);
        int middle = found < 0 ? ~found : found;
        build(keys, from, middle, progress);
        int second = build(keys, middle, to, progress);
        links[2 * node] = second;
        include(node, boxes, 6 * (node + 1), 2);
        include(node, boxes, 6 * second, 2);
        return node;
    }

    private void include(int node, float[] points, int first, int count) {
        for (int at = first; at < first + 3 * count; at += 3) {
            for (int axis = 0; axis < 3; axis++) {
                boxes[6 * node + axis] = Math.min(boxes[6 * node + axis], points[at + axis]);
                boxes[6 * node + 3 + axis] = Math.max(boxes[6 * node + 3 + axis], points[at + axis]);
            }
        }
    }

    boolean isLeaf(int node) {
        return links[2 * node + 1] > 0;
    }
}

package io.isomarch.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How the surface passes through a cell, for each mask of solid corners. Corner x + 2y + 4z is that bit of the mask.
 * Edge 4a + u + 2v runs along axis a, at u on the next axis and v on the one after.
 *
 * <p>On each face the crossed edges are joined in pairs; where four are crossed, so as to keep the solid corners
 * together. Neighbours therefore agree, and the joins close into <i>loops</i>, each of which gets a vertex.
 *
 * <p>If both joins of one face lay in one loop on either side, four triangles would meet between the two vertices. So
 * where they do in the cell below the face, each gets a vertex of its own, a <i>bridge</i>.
 */
final class Cube {
    private static final Cube[] CASES =
            IntStream.range(0, 256).mapToObj(Cube::new).toArray(Cube[]::new);

    /** For each vertex, loops first, the edges that it belongs to as bits. */
    final int[] vertexEdges;

    private final int[] loops = new int[12];
    private final int[][] bridges = new int[3][12];

    private Cube(int mask) {
        int[] groups = IntStream.range(0, 12)
                .map(edge -> isCrossed(mask, edge) ? 1 << edge : 0)
                .toArray();
        for (int face = 0; face < 6; face++) {
            for (int join : joins(mask, face / 2, face % 2)) {
                int merged =
                        groups[Integer.numberOfTrailingZeros(join)] | groups[31 - Integer.numberOfLeadingZeros(join)];
                Arrays.setAll(groups, edge -> (merged >> edge & 1) == 1 ? merged : groups[edge]);
            }
        }
        List<Integer> vertices = new ArrayList<>(Arrays.stream(groups)
                .filter(group -> group != 0)
                .distinct()
                .boxed()
                .toList());
        Arrays.setAll(loops, edge -> vertices.indexOf(groups[edge]));
        for (int axis = 0; axis < 3; axis++) {
            int[] joins = joins(mask, axis, 1);
            Arrays.fill(bridges[axis], -1);
            if (joins.length == 2 && (groups[Integer.numberOfTrailingZeros(joins[0])] & joins[1]) != 0) {
                for (int join : joins) {
                    bridges[axis][Integer.numberOfTrailingZeros(join)] = vertices.size();
                    bridges[axis][31 - Integer.numberOfLeadingZeros(join)] = vertices.size();
                    vertices.add(join);
                }
            }
        }
        vertexEdges = vertices.stream().mapToInt(Integer::intValue).toArray();
    }

    static Cube of(int mask) {
        return CASES[mask];
    }

    /** The pairs of edges, as bits, that are joined on a face. */
    private static int[] joins(int mask, int axis, int side) {
        int[] crossed = IntStream.range(0, 12)
                .filter(edge -> edge / 4 != axis && (start(edge) >> axis & 1) == side && isCrossed(mask, edge))
                .toArray();
        Map<Integer, Integer> byEmptyCorner = new TreeMap<>();
        for (int edge : crossed) {
            int empty = (mask >> start(edge) & 1) == 0 ? start(edge) : end(edge);
            byEmptyCorner.merge(crossed.length == 4 ? empty : 0, 1 << edge, (a, b) -> a | b);
        }
        return byEmptyCorner.values().stream().mapToInt(Integer::intValue).toArray();
    }

    static int start(int edge) {
        int axis = edge / 4;
        return ((edge & 1) << ((axis + 1) % 3)) | ((edge >> 1 & 1) << ((axis + 2) % 3));
    }

    static int end(int edge) {
        return start(edge) | (1 << (edge / 4));
    }

    static boolean isCrossed(int mask, int edge) {
        return ((mask >> start(edge) ^ mask >> end(edge)) & 1) == 1;
    }

    /** The corners of the lower face across an axis, as bits. */
    static int lowerFace(int axis) {
        return axis == 0 ? 0x55 : axis == 1 ? 0x33 : 0x0f;
    }

    /** The vertex of the loop through a crossed edge. */
    int loop(int edge) {
        return loops[edge];
    }

    /** The bridge from an edge over the upper face across an axis, or −1. */
    int bridge(int axis, int edge) {
        return bridges[axis][edge];
    }
}

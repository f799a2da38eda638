package io.isomarch.clay.soup;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import org.joml.Vector3d;

/**
 * A soup made tidy. Vertices are welded, collapsed and doubled faces are dropped, and the rest are joined into patches,
 * across the edges that just two of them share. If the faces were given in good order, patches also run across edges where
 * closed parts abut, so the walls of a tunnel among them need no ray to find their outside.
 */
final class Topology {
    /** Vertices are welded on a grid with so many steps to a cell. */
    private static final float WELD = 256;

    /** The faces that are left. Each one's tag is its number in the input. */
    final Triangles faces;
    /** The number of each face's patch. */
    final int[] patch;
    /** 1, or −1 for a face that must be flipped to agree with its patch. */
    final byte[] sign;
    /** 1, or 0 for a face that was given both ways round, and so does not say where its outside is. */
    final byte[] oriented;
    /** The length of each face's edges that join it to no other. */
    final float[] rim;

    /** Whether each face is on an edge where closed parts abut. */
    final boolean[] abuts;

    int patches;

    private final float[] positions;
    private final int[] corners;
    private final boolean[] dropped;
    /** A union-find forest: twice each face's parent, plus 1 if the two disagree. */
    private final int[] parent;

    private int sharedEdges;
    private int unbalancedEdges;

    Topology(float[] positions, int[] triangles, DoubleConsumer progress) {
        this.positions = positions;
        int count = triangles.length / 3;
        corners = welded(positions, triangles);
        progress.accept(0.2);
        dropped = new boolean[count];
        for (int t = 0; t < count; t++) {
            int a = corners[3 * t];
            dropped[t] = a == corners[3 * t + 1] || a == corners[3 * t + 2] || corners[3 * t + 1] == corners[3 * t + 2];
        }
        parent = new int[count];
        Arrays.setAll(parent, t -> 2 * t);
        oriented = new byte[count];
        Arrays.fill(oriented, (byte) 1);
        rim = new float[count];
        abuts = new boolean[count];
        int[] starts = new int[positions.length / 3 + 2];
        long[] edges = sortedEdges(starts);
        progress.accept(0.5);
        forEachEdge(edges, starts, this::dropDoubles);
        forEachEdge(edges, starts, this::tally);
        forEachEdge(edges, starts, this::join);
        progress.accept(0.8);
        faces = new Triangles(count);
        patch = new int[count];
        sign = new byte[count];
        collect();
    }

    private static int[] welded(float[] positions, int[] triangles) {
        int count = positions.length / 3;
        int[] table = new int[4 * Integer.highestOneBit(count)];
        int[] first = new int[count];
        for (int vertex = 0; vertex < count; vertex++) {
            long x = step(positions[3 * vertex]);
            long y = step(positions[3 * vertex + 1]);
            long z = step(positions[3 * vertex + 2]);
            long odd = 0x9E3779B97F4A7C15L;
            int slot = (int) ((((x * odd + y) * odd + z) * odd) >>> 33) & (table.length - 1);
            for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
                int at = 3 * (table[slot] - 1);
                if (step(positions[at]) == x && step(positions[at + 1]) == y && step(positions[at + 2]) == z) {
                    break;
                }
            }
            table[slot] = table[slot] == 0 ? vertex + 1 : table[slot];
            first[vertex] = table[slot] - 1;
        }
        return Arrays.stream(triangles).map(vertex -> first[vertex]).toArray();
    }

    private static long step(float coordinate) {
        return (long) (coordinate * WELD);
    }

    /** The corner after another, in the same face. A half-edge has the number of the corner that it leaves. */
    private static int next(int corner) {
        return corner % 3 == 2 ? corner - 2 : corner + 1;
    }

    /** The half-edges, grouped by their lesser vertex, and then sorted by the greater, which is in the upper word. */
    private long[] sortedEdges(int[] starts) {
        for (int h = 0; h < corners.length; h++) {
            starts[Math.min(corners[h], corners[next(h)]) + 2]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        long[] edges = new long[corners.length];
        for (int h = 0; h < corners.length; h++) {
            int a = corners[h];
            int b = corners[next(h)];
            edges[starts[Math.min(a, b) + 1]++] = (long) Math.max(a, b) << 32 | h;
        }
        for (int vertex = 0; vertex < starts.length - 2; vertex++) {
            Arrays.sort(edges, starts[vertex], starts[vertex + 1]);
        }
        return edges;
    }

    /** Takes the half-edges along one edge, of the faces that are left. */
    private interface EdgeVisitor {
        void visit(int[] halves, int count);
    }

    private void forEachEdge(long[] edges, int[] starts, EdgeVisitor visitor) {
        int[] halves = new int[8];
        int count = 0;
        for (int vertex = 0; vertex < starts.length - 2; vertex++) {
            for (int i = starts[vertex]; i < starts[vertex + 1]; i++) {
                if (!dropped[(int) edges[i] / 3]) {
                    halves = count == halves.length ? Arrays.copyOf(halves, 2 * count) : halves;
                    halves[count++] = (int) edges[i];
                }
                if (i + 1 == starts[vertex + 1] || edges[i] >> 32 != edges[i + 1] >> 32) {
                    visitor.visit(halves, count);
                    count = 0;
                }
            }
        }
    }

    private void dropDoubles(int[] halves, int count) {
        for (int i = 0; i < count; i++) {
            int own = halves[i];
            for (int j = i + 1; j < count && !dropped[own / 3]; j++) {
                int other = halves[j];
                if (corners[next(next(own))] == corners[next(next(other))]) {
                    dropped[other / 3] = true;
                    oriented[own / 3] = corners[own] == corners[other] ? oriented[own / 3] : 0;
                }
            }
        }
    }

    private void tally(int[] halves, int count) {
        sharedEdges += count > 1 ? 1 : 0;
        unbalancedEdges += count > 1 && !isBalanced(halves, count) ? 1 : 0;
    }

    /** Whether as many faces run along an edge one way as the other. */
    private boolean isBalanced(int[] halves, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += corners[halves[i]] == corners[halves[0]] ? oriented[halves[i] / 3] : -oriented[halves[i] / 3];
        }
        return sum == 0;
    }

    private void join(int[] halves, int count) {
        if (count == 2) {
            unite(halves[0] / 3, halves[1] / 3, corners[halves[0]] == corners[halves[1]]);
            return;
        }
        // Among faces that are flipped at random, an edge may be balanced by chance.
        boolean isTrusted = unbalancedEdges <= sharedEdges / 50 && isBalanced(halves, count);
        int first = -1;
        for (int i = 0; i < count; i++) {
            int face = halves[i] / 3;
            if (isTrusted && oriented[face] != 0) {
                first = first < 0 ? face : first;
                unite(first, face, false);
                abuts[face] = true;
            } else {
                Vector3d start = position(halves[i], new Vector3d());
                rim[face] += (float) start.distance(position(next(halves[i]), new Vector3d()));
            }
        }
    }

    private void unite(int face, int other, boolean disagree) {
        int a = root(face);
        int b = root(other);
        if (a / 2 != b / 2) {
            parent[Math.max(a, b) / 2] = (Math.min(a, b) & ~1) | (((a ^ b) & 1) ^ (disagree ? 1 : 0));
        }
    }

    /** Twice the root, plus 1 if the face disagrees with it. It halves the path on the way. */
    private int root(int face) {
        int at = face;
        int parity = 0;
        while (parent[at] / 2 != at) {
            parent[at] = parent[parent[at] / 2] ^ (parent[at] & 1);
            parity ^= parent[at] & 1;
            at = parent[at] / 2;
        }
        return 2 * at + parity;
    }

    private Vector3d position(int corner, Vector3d dest) {
        int at = 3 * corners[corner];
        return dest.set(positions[at], positions[at + 1], positions[at + 2]);
    }

    /** Numbers the faces that are left. A root is its patch's first face, so it is met before the others. */
    private void collect() {
        int[] patchOfRoot = new int[dropped.length];
        Vector3d a = new Vector3d();
        Vector3d b = new Vector3d();
        Vector3d c = new Vector3d();
        for (int t = 0; t < dropped.length; t++) {
            if (!dropped[t]) {
                int root = root(t);
                if (root / 2 == t) {
                    patchOfRoot[t] = patches++;
                }
                int face = faces.count;
                patch[face] = patchOfRoot[root / 2];
                sign[face] = (byte) (1 - 2 * (root & 1));
                oriented[face] = oriented[t];
                rim[face] = rim[t];
                abuts[face] = abuts[t];
                faces.add(position(3 * t, a), position(3 * t + 1, b), position(3 * t + 2, c), t);
            }
        }
    }
}

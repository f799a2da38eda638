package io.isomarch.mesh;

import io.isomarch.plan.Plan;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Dual contouring, in bricks. Which corners are solid settles how triangles connect, so the mesh is closed and manifold
 * wherever its vertices go. Bricks are numbered in a fixed order, so the threads' timing leaves no trace.
 */
final class Mesher {
    private final Plan plan;
    private final VoxelGrid grid;
    private final WorkerPool pool;
    private final Budget budget;
    private final Bricks bricks = new Bricks();

    Mesher(Plan plan, VoxelGrid grid, WorkerPool pool) {
        this.plan = plan;
        this.grid = grid;
        this.pool = pool;
        budget = new Budget(grid, new Volume(plan, grid));
    }

    Mesh mesh() {
        double quantum = grid.quantum();
        pool.report(0);
        LongStream.Builder found = LongStream.builder();
        findBricks(new Volume(plan, grid), 0, 0, 0, grid.span(), found);
        make(found.build().toArray(), false, 0.85);
        closeGaps();

        long[] keys = bricks.keys();
        int count = bricks.vertexCount();
        float[][] attributes = new float[3][3 * count];
        int base = 0;
        for (long key : keys) {
            Brick brick = Objects.requireNonNull(bricks.get(key));
            brick.base = base;
            brick.unpack(attributes);
            base += brick.vertexCount();
        }
        separate(attributes[0], (float) quantum);
        int[] indices = triangles(keys, attributes[0], attributes[1]);
        pool.report(1);
        return new Mesh(attributes[0], attributes[1], attributes[2], indices);
    }

    private void findBricks(Volume volume, int i, int j, int k, int side, LongStream.Builder found) {
        if (!volume.mayHoldSurface(i, j, k, side)) {
            return;
        }
        if (side == Brick.SIDE) {
            found.add(Brick.key(i, j, k));
            return;
        }
        pool.checkCancelled();
        int half = side / 2;
        for (int child = 0; child < 8; child++) {
            findBricks(
                    volume, i + half * (child & 1), j + half * (child >> 1 & 1), k + half * (child >> 2), half, found);
        }
    }

    private void make(long[] keys, boolean exhaustive, double fraction) {
        pool.run(keys.length, fraction, () -> {
            BrickMaker maker = new BrickMaker(grid, new Volume(plan, grid));
            return job -> budget.add(bricks.put(keys[job], maker.make(keys[job], exhaustive)));
        });
    }

    /**
     * A user's shape may overstate its distance, so that cells are wrongly skipped. Bricks beside such a hole are made
     * again from every corner.
     */
    private void closeGaps() {
        Set<Long> mended = new HashSet<>();
        while (true) {
            long[] keys = bricks.keys();
            Set<Long> gaps = ConcurrentHashMap.newKeySet();
            pool.run(keys.length, 0.9, () -> {
                Stitcher stitcher = new Stitcher(bricks);
                return job -> stitcher.gaps(keys[job]).forEach(beyond -> Collections.addAll(gaps, keys[job], beyond));
            });
            if (gaps.isEmpty()) {
                return;
            }
            gaps.removeAll(mended);
            if (!mended.addAll(gaps)) {
                throw new IllegalStateException("the scene gave two answers at one point");
            }
            make(gaps.stream().mapToLong(Long::longValue).toArray(), true, 0.9);
        }
    }

    /** Moves apart any vertices that coincide, since a reader of STL knows a vertex only by its place. */
    private static void separate(float[] positions, float quantum) {
        int[] table = new int[2 * Integer.highestOneBit(positions.length / 2 + 1)];
        for (int at = 0; at < positions.length; at += 3) {
            for (int tries = 0; !claim(table, positions, at); tries++) {
                positions[at + tries % 3] += Math.max(quantum, Math.ulp(positions[at + tries % 3]));
            }
        }
    }

    private static boolean claim(int[] table, float[] positions, int at) {
        long hash = 0;
        for (int axis = 0; axis < 3; axis++) {
            hash = (hash + Float.floatToIntBits(positions[at + axis])) * 0x9E3779B97F4A7C15L;
        }
        int slot = (int) (hash >>> 33) & (table.length - 1);
        for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            if (Arrays.equals(positions, at, at + 3, positions, table[slot] - 3, table[slot])) {
                return false;
            }
        }
        table[slot] = at + 3;
        return true;
    }

    private int[] triangles(long[] keys, float[] positions, float[] normals) {
        int[][] pieces = new int[keys.length][];
        pool.run(keys.length, 0.99, () -> {
            Stitcher stitcher = new Stitcher(bricks);
            return job -> pieces[job] = stitcher.triangles(keys[job], 0, positions, normals);
        });
        bricks.clear();
        IntBuffer all = IntBuffer.allocate(
                Arrays.stream(pieces).mapToInt(piece -> piece.length).sum());
        Arrays.stream(pieces).forEach(all::put);
        return all.array();
    }
}

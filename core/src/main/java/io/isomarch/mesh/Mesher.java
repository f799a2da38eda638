package io.isomarch.mesh;

import io.isomarch.plan.Plan;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;

/**
 * Dual contouring, in blocks. Which corners are solid settles how triangles connect, so the mesh is closed and manifold
 * wherever its vertices go. Blocks are numbered in a fixed order, so the threads' timing leaves no trace.
 */
final class Mesher {
    private final Plan plan;
    private final VoxelGrid grid;
    private final WorkerPool pool;
    private final Budget budget;
    private final SortedMap<Octant, CellBlock> blocks = new ConcurrentSkipListMap<>();

    Mesher(Plan plan, VoxelGrid grid, WorkerPool pool) {
        this.plan = plan;
        this.grid = grid;
        this.pool = pool;
        budget = new Budget(grid, new Volume(plan, grid));
    }

    Mesh mesh() {
        double quantum = grid.quantum();
        pool.report(0);
        List<Octant> found = new ArrayList<>();
        findBlocks(new Volume(plan, grid), grid.root(), found);
        make(found, false, 0.85);
        closeGaps();

        int count = blocks.values().stream().mapToInt(CellBlock::vertexCount).sum();
        float[][] attributes = new float[3][3 * count];
        int base = 0;
        for (CellBlock block : blocks.values()) {
            block.base = base;
            for (int i = 0; i < attributes.length; i++) {
                System.arraycopy(block.attributes[i], 0, attributes[i], 3 * base, 3 * block.vertexCount());
            }
            base += block.vertexCount();
        }
        separate(attributes[0], (float) quantum);
        int[] indices = triangles(attributes[0], attributes[1]);
        pool.report(1);
        return new Mesh(attributes[0], attributes[1], attributes[2], indices);
    }

    private void findBlocks(Volume volume, Octant cube, List<Octant> found) {
        if (!volume.mayHoldSurface(cube)) {
            return;
        }
        if (cube.side() == CellBlock.SIDE) {
            found.add(cube);
            return;
        }
        pool.checkCancelled();
        for (int child = 0; child < 8; child++) {
            findBlocks(volume, cube.child(child), found);
        }
    }

    private void make(List<Octant> places, boolean exhaustive, double fraction) {
        pool.run(places.size(), fraction, () -> {
            Contourer contourer = new Contourer(grid, new Volume(plan, grid));
            return job -> {
                CellBlock block = contourer.make(places.get(job), exhaustive);
                CellBlock old = block == null ? blocks.remove(places.get(job)) : blocks.put(places.get(job), block);
                budget.add((block == null ? 0 : block.vertexCount()) - (old == null ? 0 : old.vertexCount()));
            };
        });
    }

    /**
     * A user's shape may overstate its distance, so that cells are wrongly skipped. Blocks beside such a hole are made
     * again from every corner.
     */
    private void closeGaps() {
        Set<Octant> mended = new HashSet<>();
        while (true) {
            List<Octant> places = List.copyOf(blocks.keySet());
            Set<Octant> gaps = ConcurrentHashMap.newKeySet();
            pool.run(places.size(), 0.9, () -> job -> {
                for (Octant beyond : new Stitcher(blocks, places.get(job)).gaps()) {
                    Collections.addAll(gaps, places.get(job), beyond);
                }
            });
            if (gaps.isEmpty()) {
                return;
            }
            gaps.removeAll(mended);
            if (!mended.addAll(gaps)) {
                throw new IllegalStateException("the scene gave two answers at one point");
            }
            make(List.copyOf(gaps), true, 0.9);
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

    private int[] triangles(float[] positions, float[] normals) {
        List<Octant> places = List.copyOf(blocks.keySet());
        int[][] pieces = new int[places.size()][];
        IntConsumer stitch =
                job -> pieces[job] = new Stitcher(blocks, places.get(job)).triangles(0, positions, normals);
        pool.run(pieces.length, 0.99, () -> stitch);
        blocks.clear();
        IntBuffer all = IntBuffer.allocate(
                Arrays.stream(pieces).mapToInt(piece -> piece.length).sum());
        Arrays.stream(pieces).forEach(all::put);
        return all.array();
    }
}

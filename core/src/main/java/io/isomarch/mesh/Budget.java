package io.isomarch.mesh;

import io.isomarch.jvm.FreeHeap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Refuses a mesh that would not fit in memory: beforehand from a sample of its cells, and again as it grows. */
final class Budget {
    /** So that every buffer and a glTF file stay within their formats' sizes. */
    static final int MAX_VERTICES = 50_000_000;

    /** At the peak: a vertex in its block and in the mesh, its two triangles in both, and its slot in a hash table. */
    private static final int BYTES_PER_VERTEX = 140;

    /** Of the free heap. The rest is for the collector and the game. */
    private static final double HEAP_SHARE = 0.8;

    private static final int FLOATS_PER_VERTEX = 9;
    private static final int BYTES_PER_BLOCK = 48;
    private static final int SAMPLE = 1024;
    private static final int SMALL_GRID = 1 << 22;

    private final double cellSize;
    private final AtomicLong vertices = new AtomicLong();
    private long room = FreeHeap.upTo(0);

    Budget(VoxelGrid grid, Volume volume) {
        cellSize = grid.cell();
        int[] counts = grid.counts();
        // A small grid is meshed about as soon as it is estimated, and is refused as it grows.
        double bytes = (double) counts[0] * counts[1] * counts[2] < SMALL_GRID ? 0 : estimate(grid, volume);
        require(bytes);
    }

    /** Follows the octree down through a sample of each level's cubes, so it takes the same time at any size. */
    private static double estimate(VoxelGrid grid, Volume volume) {
        Random random = new Random(0);
        List<Octant> cubes = List.of(grid.root());
        double weight = 1;
        double blocks = 1;
        for (int side = grid.root().side() / 2; side >= 1; side /= 2) {
            List<Octant> children = cubes.stream()
                    .flatMap(cube -> IntStream.range(0, 8).mapToObj(cube::child))
                    .filter(child -> volume.mayHoldSurface(child) && (child.side() > 1 || isCrossed(volume, child)))
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(children, random);
            cubes = children.subList(0, Math.min(children.size(), SAMPLE));
            weight *= Math.max(1, (double) children.size() / SAMPLE);
            blocks = side == CellBlock.SIDE ? weight * cubes.size() : blocks;
        }
        return weight * cubes.size() * BYTES_PER_VERTEX + blocks * BYTES_PER_BLOCK;
    }

    private static boolean isCrossed(Volume volume, Octant cell) {
        boolean solid = volume.atCorner(cell) <= 0;
        return IntStream.range(1, 8)
                .anyMatch(c -> (volume.atCorner(cell.neighbour(c & 1, c >> 1 & 1, c >> 2)) <= 0) != solid);
    }

    /** Any thread may add. */
    void add(int count) {
        require((double) vertices.addAndGet(count) * BYTES_PER_VERTEX);
    }

    private synchronized void require(double bytes) {
        double count = bytes / BYTES_PER_VERTEX;
        double wanted = bytes / HEAP_SHARE;
        if (wanted > room && wanted < Runtime.getRuntime().maxMemory() && count <= MAX_VERTICES) {
            long held = vertices.get() * FLOATS_PER_VERTEX * Float.BYTES;
            // A mesh that is growing asks for double, so that it need not ask again at the next block.
            room = held + FreeHeap.upTo(held == 0 ? wanted : 2 * wanted);
        }
        if (count > MAX_VERTICES || wanted > room) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "cellSize %s is too small: about %.3g vertices would need %.0f MiB of memory, with %d MiB free and"
                            + " a limit of %d vertices; each doubling of cellSize leaves a quarter",
                    cellSize,
                    count,
                    bytes / (1 << 20),
                    room >> 20,
                    MAX_VERTICES));
        }
    }
}

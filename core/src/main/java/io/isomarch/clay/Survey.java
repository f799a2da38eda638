package io.isomarch.clay;

import io.isomarch.jvm.FreeHeap;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.WideBand;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The bricks that lie near a solid's surface, and the cubes of them that lie deep inside. It takes time for the surface
 * alone, and refuses a job that is too large before any of it is done.
 *
 * @param near cubes of one brick
 */
record Survey(List<Cube> near, List<Cube> inside) {
    /** Three quarters of what a scene can hold, which leaves room for a second version and for other shapes. */
    static final long MAX_BYTES = WideBand.MAX_BYTES;

    /** A brick, with its share of the tree and of the coarse levels. Not every brick near a surface is stored. */
    static final long BYTES_PER_BRICK = 900;

    /** Jobs that need less do not ask the heap. */
    private static final long SMALL = 4 << 20;

    /** A cube of 4<sup>height</sup> bricks a side, by its least brick. */
    record Cube(int x, int y, int z, int height) {
        int side() {
            return 1 << (2 * height);
        }

        SampleBox samples() {
            return SampleBox.ofBricks(x, y, z, side());
        }
    }

    /**
     * Sorts the bricks that store a box's samples.
     *
     * @param job its name, for a refusal
     * @param outer bricks further outside than this are left out
     * @param inner bricks deeper than this count as inside
     * @param held the bytes that the clay has already
     */
    static Survey of(String job, ScalarField bound, SampleBox box, double outer, double inner, long held) {
        SampleBox bricks = box.bricks();
        int height = (32 - Integer.numberOfLeadingZeros(Math.max(1, bricks.longestSide() / 4))) / 2;
        List<Cube> near = new ArrayList<>();
        List<Cube> inside = new ArrayList<>();
        List<SampleBox> open = box.isEmpty() ? List.of() : List.of(bricks);
        for (; height >= 0; height--) {
            int level = height;
            int side = 1 << (2 * height);
            near.clear();
            open.forEach(parent -> parent.coarsened(side).forEach((x, y, z) -> {
                Cube cube = new Cube(side * x, side * y, side * z, level);
                SampleBox samples = cube.samples();
                double middle = samples.read(bound);
                if (middle < -samples.radius() - inner) {
                    inside.add(cube);
                } else if (middle < samples.radius() + outer) {
                    near.add(cube);
                }
            }));
            // A surface through a cube meets about its side squared of its bricks, and at least a fifth of that.
            requireRoom(job, (double) near.size() * side * side * BYTES_PER_BRICK, height == 0 ? 1 : 0.2, held);
            open = near.stream()
                    .map(cube -> cube.samples().grown(-1).coarsened(Brick.CELLS).overlap(bricks))
                    .toList();
        }
        return new Survey(near, inside);
    }

    /**
     * Refuses a job that is too large. Only the given share of the estimated bytes is certain, and the heap is asked
     * once all of them are.
     */
    static void requireRoom(String job, double bytes, double sureShare, long held) {
        if (held + sureShare * bytes > MAX_BYTES) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%s would need about %.0f MiB of samples, beside %d MiB, past a clay's limit of %d MiB; use a larger cell",
                    job,
                    bytes / (1 << 20),
                    held >> 20,
                    MAX_BYTES >> 20));
        }
        if (sureShare == 1 && bytes >= SMALL) {
            FreeHeap.require((long) (2 * bytes), job, "use a larger cell");
        }
    }

    /** Boxes to work in, which hold the samples of the near bricks that lie in a box. */
    static List<SampleBox> windows(Stream<Cube> bricks, SampleBox within) {
        return SampleBox.windows(
                bricks.map(cube -> cube.samples().overlap(within)).toList());
    }
}

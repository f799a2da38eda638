package io.isomarch.clay;

import static io.isomarch.clay.NearestSeeds.UNIT;

import io.isomarch.shape.sampled.Brick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.joml.Vector3dc;

/** A set of points in and around one brick. Each is packed into a word, in units from that brick's first sample. */
final class SeedSet {
    static final SeedSet NONE = new SeedSet(new long[0]);

    private static final int BITS = 20;
    private static final int ZERO = 1 << (BITS - 1);

    /** How many layers of samples on each side of a surface choose its points. */
    private static final int LAYERS = 2;

    /** Sorted. */
    private final long[] points;

    private SeedSet(long[] points) {
        this.points = points;
    }

    private static SeedSet of(LongStream points) {
        long[] sorted = points.sorted().distinct().toArray();
        return sorted.length == 0 ? NONE : new SeedSet(sorted);
    }

    private static long pack(Vector3dc p) {
        long word = 0;
        for (int axis = 0; axis < 3; axis++) {
            word |= (Math.round(UNIT * p.get(axis)) + ZERO) << (BITS * axis);
        }
        return word;
    }

    private static int unpack(long word, int axis) {
        return (int) (word >> (BITS * axis) & (2 * ZERO - 1)) - ZERO;
    }

    /** Those points of a surface that are the nearest to some sample beside it. That leaves a few to a cell, and keeps its tips. */
    static SeedSet thinned(List<Vector3dc> surface) {
        if (surface.isEmpty()) {
            return NONE;
        }
        SampleBox box = new SampleBox(0, 0, 0, Brick.CELLS, Brick.CELLS, Brick.CELLS).grown(LAYERS);
        DenseGrid least = new DenseGrid(box, Float.POSITIVE_INFINITY);
        long[] chosen = new long[least.values.length];
        for (Vector3dc p : surface) {
            long word = pack(p);
            int i = (int) Math.ceil(p.x());
            int j = (int) Math.ceil(p.y());
            int k = (int) Math.ceil(p.z());
            new SampleBox(i, j, k, i, j, k).grown(LAYERS).overlap(box).forEach((x, y, z) -> {
                int sample = least.index(x, y, z);
                float squared = (float) p.distanceSquared(x, y, z);
                if (squared < least.values[sample]) {
                    least.values[sample] = squared;
                    chosen[sample] = word;
                }
            });
        }
        return of(Arrays.stream(chosen).filter(word -> word != 0));
    }

    SeedSet with(List<Vector3dc> more) {
        return of(LongStream.concat(Arrays.stream(points), more.stream().mapToLong(SeedSet::pack)));
    }

    /** The points that only one of the two has. */
    SeedSet difference(SeedSet other) {
        return of(LongStream.concat(without(other), other.without(this)));
    }

    private LongStream without(SeedSet other) {
        return Arrays.stream(points).filter(word -> Arrays.binarySearch(other.points, word) < 0);
    }

    boolean isEmpty() {
        return points.length == 0;
    }

    /** The samples around the points, if they are this brick's. */
    SampleBox bounds(BrickKey brick) {
        SampleBox bounds = SampleBox.EMPTY;
        for (long word : points) {
            int x = Brick.CELLS * brick.x() + Math.floorDiv(unpack(word, 0), UNIT);
            int y = Brick.CELLS * brick.y() + Math.floorDiv(unpack(word, 1), UNIT);
            int z = Brick.CELLS * brick.z() + Math.floorDiv(unpack(word, 2), UNIT);
            bounds = bounds.hull(new SampleBox(x, y, z, x + 2, y + 2, z + 2));
        }
        return bounds;
    }

    /** The bricks whose points may lie within a distance of a box. */
    static List<BrickKey> bricksAround(SampleBox box, double distance) {
        List<BrickKey> bricks = new ArrayList<>();
        box.grown(distance + 1).bricks().forEach((x, y, z) -> {
            if (box.gap(SampleBox.ofBricks(x, y, z, 1)) < distance + 1) {
                bricks.add(new BrickKey(x, y, z));
            }
        });
        return bricks;
    }

    /** The points of some bricks, from the first sample of a box, as {@link NearestSeeds} takes them. */
    static int[] gather(Map<BrickKey, SeedSet> all, List<BrickKey> bricks, SampleBox box) {
        int[] numbers = new int[0];
        int count = 0;
        for (BrickKey brick : bricks) {
            long[] words = all.getOrDefault(brick, NONE).points;
            if (count + 3 * words.length > numbers.length) {
                numbers = Arrays.copyOf(numbers, 2 * count + 3 * words.length);
            }
            for (long word : words) {
                numbers[count++] = unpack(word, 0) + UNIT * (Brick.CELLS * brick.x() - box.x0());
                numbers[count++] = unpack(word, 1) + UNIT * (Brick.CELLS * brick.y() - box.y0());
                numbers[count++] = unpack(word, 2) + UNIT * (Brick.CELLS * brick.z() - box.z0());
            }
        }
        return Arrays.copyOf(numbers, count);
    }
}

package io.isomarch.clay;

import java.util.Arrays;

/**
 * Exact distances from samples to the nearest of many points. A box is halved again and again, and each half drops the points
 * that the one nearest to its middle beats all over it (Kanungo's filtering).
 *
 * <p>Points are triples of whole {@link #UNIT}s from a box's first sample, so a result does not depend on where that box lies.
 */
final class NearestSeeds {
    /** Units in a cell. At this size, the square of 200 cells still fits an integer. */
    static final int UNIT = 128;

    /** Boxes this small are not halved. */
    private static final int SMALL = 3;

    /** The Laplacian's size on the ridge between two walls at a right angle. */
    private static final float BLUNT = 1.42f;

    private final SampleBox whole;
    private final float range;
    private final int[] scratch;
    private SampleBox reached = SampleBox.EMPTY;

    /** The points are counted from the first sample of the whole. */
    private NearestSeeds(SampleBox whole, float range, int mostNumbers) {
        this.whole = whole;
        this.range = range;
        scratch = new int[mostNumbers];
    }

    /**
     * The coefficients of a spline of the distance, clamped to a range. Those in the box's outer layer are only read,
     * and are not valid.
     */
    static DenseGrid distances(int[] seeds, SampleBox box, float range) {
        DenseGrid distances = new DenseGrid(box, range);
        new NearestSeeds(box, range, seeds.length).fill(distances, box, seeds);
        // A spline rounds a peak off, and this gives some of it back. Doing so at a blunt ridge would leave a gutter.
        DenseGrid raised = distances.copy();
        box.grown(-1).forEach((x, y, z) -> {
            int i = distances.index(x, y, z);
            raised.values[i] -= Math.min(0, (distances.laplacian(i) + BLUNT) / 5);
        });
        return raised;
    }

    /** A box that holds each of those coefficients that depends on some points which have come or gone. */
    static SampleBox reachedBy(int[] changed, int[] seeds, SampleBox box, float range) {
        NearestSeeds search = new NearestSeeds(box, range, Math.max(changed.length, seeds.length));
        search.reach(box, changed, seeds);
        return search.reached;
    }

    private void fill(DenseGrid distances, SampleBox box, int[] seeds) {
        int[] rivals = rivals(seeds, box, seeds, nearest(seeds, box));
        if (rivals.length > 0 && box.longestSide() > SMALL) {
            box.halves().forEach(half -> fill(distances, half, rivals));
        } else if (rivals.length > 0) {
            box.forEach((x, y, z) -> {
                int u = UNIT * (x - whole.x0());
                int v = UNIT * (y - whole.y0());
                int w = UNIT * (z - whole.z0());
                int least = Integer.MAX_VALUE;
                for (int i = 0; i < rivals.length; i += 3) {
                    least = Math.min(least, squared(rivals, i, u, v, w));
                }
                distances.set(x, y, z, Math.min(range, Math.sqrt(least) / UNIT));
            });
        }
    }

    private void reach(SampleBox box, int[] changed, int[] seeds) {
        if (reached.hull(box).equals(reached)) {
            return;
        }
        SampleBox read = box.grown(1);
        int best = nearest(seeds, read);
        int[] felt = rivals(changed, read, seeds, best);
        if (felt.length > 0 && box.longestSide() > 2 * SMALL) {
            int[] rivals = rivals(seeds, read, seeds, best);
            box.halves().forEach(half -> reach(half, felt, rivals));
        } else if (felt.length > 0) {
            reached = reached.hull(box);
        }
    }

    private int middle(SampleBox box, int axis) {
        return UNIT * (box.low(axis) - whole.low(axis)) + halfSide(box, axis);
    }

    private static int halfSide(SampleBox box, int axis) {
        return UNIT / 2 * (box.side(axis) - 1);
    }

    private static int squared(int[] points, int i, int x, int y, int z) {
        int u = points[i] - x;
        int v = points[i + 1] - y;
        int w = points[i + 2] - z;
        return u * u + v * v + w * w;
    }

    /** The index of the point nearest to a box's middle, or −1. */
    private int nearest(int[] points, SampleBox box) {
        int x = middle(box, 0);
        int y = middle(box, 1);
        int z = middle(box, 2);
        int best = -1;
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < points.length; i += 3) {
            int squared = squared(points, i, x, y, z);
            if (squared < least) {
                least = squared;
                best = i;
            }
        }
        return best;
    }

    /** The points in range that may be nearer than the best seed somewhere in a box. */
    private int[] rivals(int[] points, SampleBox box, int[] seeds, int best) {
        int x = middle(box, 0);
        int y = middle(box, 1);
        int z = middle(box, 2);
        int furthest = (int) Math.pow(UNIT * (range + box.radius()) + 1, 2);
        int least = best < 0 ? furthest : squared(seeds, best, x, y, z);
        int[] other = best < 0 ? new int[3] : Arrays.copyOfRange(seeds, best, best + 3);
        int width = 2 * halfSide(box, 0);
        int height = 2 * halfSide(box, 1);
        int depth = 2 * halfSide(box, 2);
        int count = 0;
        for (int i = 0; i < points.length; i += 3) {
            // The difference of two squared distances is linear, so a corner has the least.
            int gain = width * Math.abs(points[i] - other[0])
                    + height * Math.abs(points[i + 1] - other[1])
                    + depth * Math.abs(points[i + 2] - other[2]);
            scratch[count] = points[i];
            scratch[count + 1] = points[i + 1];
            scratch[count + 2] = points[i + 2];
            count += squared(points, i, x, y, z) <= Math.min(furthest, least + gain) ? 3 : 0;
        }
        return Arrays.copyOf(scratch, count);
    }
}

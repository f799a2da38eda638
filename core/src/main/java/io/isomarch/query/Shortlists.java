package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Plan;
import io.isomarch.plan.PosedPlane;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.bvh.Bvh;
import io.isomarch.plan.bvh.BvhWalk;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.node.Bounds;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Speeds up distances in a scene of up to about two thousand parts, where walking the index costs more than the shapes
 * do. A grid caches which parts can be the nearest in each cell. Distances are 1-Lipschitz, so the answers are exactly
 * those of the index.
 *
 * <p>A cell is listed only once it has been read twice since the scene last changed, so no query waits for a build, and
 * a scene that keeps changing pays next to nothing. One thread uses it.
 */
final class Shortlists {
    /** A list is packed into a long, with a slot of this many bits for each part: its number plus one. */
    private static final int SLOT_BITS = 11;

    private static final int SLOT = (1 << SLOT_BITS) - 1;
    private static final int MAX_PARTS = SLOT - 1;

    private static final int MAX_LISTED = 5;
    private static final int STAMP_SHIFT = SLOT_BITS * MAX_LISTED;
    private static final long LIST_BITS = (1L << STAMP_SHIFT) - 1;

    /** In a list's first slot: the cell has no list, so walk the BVH. The next slot then counts the visits. */
    private static final int UNLISTED = SLOT;

    private static final int VISITS_BEFORE_LISTING = 2;
    /** Two megabytes. */
    private static final int MAX_CELLS = 1 << 18;

    private static final int CELLS_PER_PART = 1 << 14;
    /** The room around the parts, as a share of the space between them. */
    private static final double MARGIN = 0.65;

    private static final int BATCH = 512;

    private final Plan plan;
    private final SceneState scene;
    private final Sampler sampler;
    private final BvhWalk walk = new BvhWalk();
    private PosedPart[] parts = {};
    private final PosedPlane[] planes = new PosedPlane[Plan.MAX_PLANES];
    /** Each cell's list, with a stamp of the scene's version in the bits above it. */
    private long[] cells = {};

    private final double[] corner = new double[3];
    private final int[] counts = new int[3];
    private long version = -1;
    private long stamp;
    private double cellsPerUnit;
    private int planeCount;

    /** For a batch: a linked list of the points that need each part, as its head and each entry's next. */
    private final int[] lastAsker = new int[MAX_PARTS + 2];

    private final int[] earlierAsker = new int[8 * BATCH + 8];

    Shortlists(Sampler sampler) {
        plan = sampler.plan();
        this.sampler = sampler;
        scene = (SceneState) plan.scene();
    }

    boolean isCurrent() {
        return version == scene.version();
    }

    /** Starts afresh, for a plan that is up to date. */
    void layOut() {
        version = scene.version();
        stamp += 1L << STAMP_SHIFT;
        if (stamp == 0) {
            Arrays.fill(cells, 0);
            stamp = 1L << STAMP_SHIFT;
        }

        planeCount = plan.planes().size();
        for (int i = 0; i < planeCount; i++) {
            planes[i] = plan.planes().get(i).plane();
        }
        Arrays.fill(counts, 0);
        double[] box = plan.bvh().box();
        if (box == null || Bounds.isEndless(box) || plan.bvh().leafCount() > MAX_PARTS) {
            return;
        }
        makeRoom(plan.bvh().leafCount());
        double room = MARGIN
                * Math.cbrt((box[3] - box[0])
                        * (box[4] - box[1])
                        * (box[5] - box[2])
                        / plan.bvh().leafCount());
        double volume = 1;
        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = box[axis] - room;
            volume *= box[3 + axis] + room - corner[axis];
        }
        cellsPerUnit = Math.cbrt(cells.length / volume);
        for (int axis = 0; axis < 3 && volume > 0; axis++) {
            counts[axis] = (int) ((box[3 + axis] + room - corner[axis]) * cellsPerUnit);
        }
    }

    private void makeRoom(int count) {
        if (count >= parts.length) {
            // Parts' numbers have gaps. A cell with a part beyond these asks the index.
            parts = Stream.generate(PosedPart::new)
                    .limit(Math.min(MAX_PARTS + 1, 64 + count + count / 4))
                    .toArray(PosedPart[]::new);
        }
        int wanted = Math.min(MAX_CELLS, CELLS_PER_PART * Integer.highestOneBit(count));
        if (wanted > cells.length) {
            cells = new long[wanted];
        }
    }

    double distance(double x, double y, double z) {
        long list = list(x, y, z);
        if ((list & SLOT) == UNLISTED) {
            return sampler.distance(x, y, z, Far.ENDLESS);
        }
        Evaluator evaluator = sampler.evaluator();
        evaluator.askExactly();
        double best = lowestPlane(x, y, z);
        for (; list != 0; list >>>= SLOT_BITS) {
            best = Math.min(best, parts[(int) list & SLOT].distance(x, y, z, evaluator));
        }
        return best;
    }

    /** Groups the points by part, so that the branch predictor knows which code runs next. */
    void distances(double[] points, int count, double[] dest) {
        for (int first = 0; first < count; first += BATCH) {
            int highest = sort(points, first, Math.min(BATCH, count - first), dest);
            Evaluator evaluator = sampler.evaluator();
            evaluator.askExactly();
            for (int number = 1; number <= highest; number++) {
                PosedPart part = parts[number];
                for (int asker = lastAsker[number]; asker != 0; asker = earlierAsker[asker]) {
                    int i = first + (asker >> 3) - 1;
                    dest[i] = Math.min(
                            dest[i], part.distance(points[3 * i], points[3 * i + 1], points[3 * i + 2], evaluator));
                }
            }
        }
    }

    /**
     * Buckets the points by part, starts each distance at the planes', and returns an upper bound on the parts' numbers.
     */
    private int sort(double[] points, int first, int count, double[] dest) {
        Arrays.fill(lastAsker, 0, parts.length, 0);
        long seen = 0;
        for (int n = 0; n < count; n++) {
            double x = points[3 * (first + n)];
            double y = points[3 * (first + n) + 1];
            double z = points[3 * (first + n) + 2];
            long list = list(x, y, z);
            if ((list & SLOT) == UNLISTED) {
                dest[first + n] = sampler.distance(x, y, z, Far.ENDLESS);
                continue;
            }
            dest[first + n] = lowestPlane(x, y, z);
            seen |= list;
            // Nearly all lists have at most three parts. Empty slots go to the unused bucket 0, which saves a branch.
            int asker = 8 * (n + 1);
            chain(list, asker);
            chain(list >>> SLOT_BITS, asker + 1);
            chain(list >>> (2 * SLOT_BITS), asker + 2);
            for (int place = 3; list >>> (SLOT_BITS * place) != 0; place++) {
                chain(list >>> (SLOT_BITS * place), asker + place);
            }
        }
        return highest(seen);
    }

    private int highest(long lists) {
        long all = 0;
        for (long rest = lists; rest != 0; rest >>>= SLOT_BITS) {
            all |= rest & SLOT;
        }
        return (int) Math.min(parts.length - 1, all);
    }

    private void chain(long lowSlot, int asker) {
        earlierAsker[asker] = lastAsker[(int) lowSlot & SLOT];
        lastAsker[(int) lowSlot & SLOT] = asker;
    }

    private double lowestPlane(double x, double y, double z) {
        double lowest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < planeCount; i++) {
            lowest = Math.min(lowest, planes[i].heightAbove(x, y, z));
        }
        return lowest;
    }

    private long list(double x, double y, double z) {
        double u = (x - corner[0]) * cellsPerUnit;
        double v = (y - corner[1]) * cellsPerUnit;
        double w = (z - corner[2]) * cellsPerUnit;
        int i = (int) u;
        int j = (int) v;
        int k = (int) w;
        if (!(Math.min(u, Math.min(v, w)) >= 0 && i < counts[0] && j < counts[1] && k < counts[2])) {
            return UNLISTED;
        }
        int cell = i + counts[0] * (j + counts[1] * k);
        long list = cells[cell] ^ stamp;
        return (list & ~LIST_BITS) == 0 && (list & SLOT) != UNLISTED ? list : visit(cell, list, i, j, k);
    }

    private long visit(int cell, long known, int i, int j, int k) {
        long visits = (known & ~LIST_BITS) == 0 ? known >>> SLOT_BITS : 0;
        long list = UNLISTED | Math.min(visits + 1, VISITS_BEFORE_LISTING + 1) << SLOT_BITS;
        if (visits == VISITS_BEFORE_LISTING) {
            double x = corner[0] + (i + 0.5) / cellsPerUnit;
            double y = corner[1] + (j + 0.5) / cellsPerUnit;
            double z = corner[2] + (k + 0.5) / cellsPerUnit;
            // A little over the diagonal, for rounding.
            double limit = sampler.distance(x, y, z, Far.ENDLESS) + 1.74 / cellsPerUnit;
            long found = gather(x, y, z, limit);
            list = found < 0 ? list : found;
        }
        cells[cell] = stamp | list;
        return list;
    }

    /** Lists the parts whose distance is within the limit. Negative if they do not fit. */
    private long gather(double x, double y, double z, double limit) {
        Bvh bvh = plan.bvh();
        long list = 0;
        walk.begin(bvh, sampler.origin, x, y, z);
        while (walk.advance(bvh, Math.max(limit, 0))) {
            int slot = walk.number(bvh) + 1;
            if (slot >= parts.length) {
                return -1;
            }
            parts[slot].take(plan.part(slot - 1), plan.heap().data());
            sampler.evaluator().askExactly();
            if (parts[slot].distance(x, y, z, sampler.evaluator()) <= limit) {
                if (list >>> (STAMP_SHIFT - SLOT_BITS) != 0) {
                    return -1;
                }
                list = list << SLOT_BITS | slot;
            }
        }
        return list;
    }
}

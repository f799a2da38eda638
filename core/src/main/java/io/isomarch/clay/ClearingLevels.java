package io.isomarch.clay;

import static io.isomarch.clay.Lattice.HALF_DIAGONAL;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Clearing;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a {@link Clearing} as the region grows. Each level finds its cells that may still hold some of the base's surface,
 * with the help of the level below, and solves the eikonal equation from them. The region never shrinks, so a bound stays
 * true, and a window can be solved as if there were surface all around it.
 */
final class ClearingLevels {
    /** Reached only once all of a base is gone. */
    private static final int MAX_LEVEL = 16;

    /**
     * The margin of a window, in samples: one band for the change to spread over, and one to keep the window's edge
     * away.
     */
    private static final int CONTEXT = 6;

    /** A level's samples are solved again where the base's field has become too low by so many of its cells. */
    private static final double STALE = 0.4;

    /** How often a cell is halved to prove it empty. That clears a base whose bound is a tenth of the distance. */
    private static final int HALVINGS = 2;

    /**
     * Within so many cells of the sampled surface the region's own depth is near enough. That spares a small dig the bricks,
     * which would add half to its memory.
     */
    static final int SHALLOW = 6;

    private final SparseVolume before;
    private final ScalarField bound;
    private final ScalarField field;
    private SparseVolume after;
    private int level;

    private ClearingLevels(SparseVolume before, SparseVolume after, ImplicitSolid base) {
        this.before = before;
        this.after = after;
        bound = after.lattice().bound(base);
        field = after.lattice().field(base);
    }

    /** Follows a growth of the region, or of its hollows, within some boxes of samples. */
    static SparseVolume update(SparseVolume before, SparseVolume after, ImplicitSolid base, List<SampleBox> grown) {
        ClearingLevels levels = new ClearingLevels(before, after, base);
        List<SampleBox> changed = grown;
        for (levels.level = 1; levels.level <= MAX_LEVEL && !changed.isEmpty(); levels.level++) {
            List<SampleBox> stale = new ArrayList<>();
            changed.forEach(box -> levels.findStale(box.coarsened(2), stale));
            changed = new ArrayList<>();
            for (SampleBox window : SampleBox.windows(stale)) {
                levels.raise(levels.solve(window), changed);
            }
        }
        return levels.after;
    }

    /** A coordinate of this level's lattice, on the finest. */
    private double fine(double coordinate) {
        return (coordinate + 0.5) * (1 << level) - 0.5;
    }

    private double size(ScalarField of, double x, double y, double z) {
        return Math.abs(of.at(fine(x), fine(y), fine(z))) / (1 << level);
    }

    /**
     * A lower bound on the distance to the base's remaining surface, from the region and the finer levels, in this
     * level's cells.
     */
    private double known(SparseVolume volume, double x, double y, double z) {
        double u = (fine(x) + 0.5) / Brick.CELLS;
        double v = (fine(y) + 0.5) / Brick.CELLS;
        double w = (fine(z) + 0.5) / Brick.CELLS;
        int i = (int) u;
        int j = (int) v;
        int k = (int) w;
        double clear = Clearing.at(volume.solid(), level - 1, i, j, k, u - i, v - j, w - k);
        return Math.max(clear / Clearing.EXCESS, -volume.leaf(i, j, k).regionAt(u - i, v - j, w - k)) / (1 << level);
    }

    /** Adds the samples of a box that lie on surface which has just been taken away. */
    private void findStale(SampleBox box, List<SampleBox> stale) {
        if (size(bound, box.middle(0), box.middle(1), box.middle(2)) > box.radius() + HALF_DIAGONAL) {
            return;
        }
        if (box.longestSide() > 1) {
            box.halves().forEach(half -> findStale(half, stale));
            return;
        }
        if (level == 1 && isShallow(after, box)) {
            return;
        }
        double now = known(after, box.x0(), box.y0(), box.z0());
        if (now > STALE
                && (now > known(before, box.x0(), box.y0(), box.z0()) + 0.01 || (level == 1 && isShallow(before, box)))
                && now > size(field, box.x0(), box.y0(), box.z0()) + STALE) {
            stale.add(box);
        }
    }

    /** Whether a sample of the first level lies within {@link #SHALLOW} of the sampled surface. */
    private static boolean isShallow(SparseVolume volume, SampleBox sample) {
        int n = Brick.CELLS;
        Brick distances = volume.solid().brick(1, sample.x0() / n * 2, sample.y0() / n * 2, sample.z0() / n * 2);
        return 2 * distances.get(sample.x0() % n + 1, sample.y0() % n + 1, sample.z0() % n + 1) < SHALLOW;
    }

    private DenseGrid solve(SampleBox stale) {
        SampleBox box = stale.grown(CONTEXT);
        DenseGrid distances = new DenseGrid(box.grown(1), Brick.BAND);
        DenseGrid seeds = new DenseGrid(distances.box, Float.NaN);
        plant(seeds, box);
        distances.take(seeds, seeds.box);
        distances.box.forEach((x, y, z) -> {
            double gap = stale.gap(SampleBox.cube(x, y, z, 1));
            distances.set(x, y, z, Math.min(distances.get(x, y, z), Math.max(0, CONTEXT + 1 - gap)));
        });
        CoarseLevels.continueOutwards(distances);
        return distances;
    }

    /** Sets the samples in and beside each cell of a box that may hold surface. */
    private void plant(DenseGrid seeds, SampleBox box) {
        int side = box.longestSide();
        if (!mayHoldSurface(box.middle(0), box.middle(1), box.middle(2), side, side > 1 ? 0 : HALVINGS)) {
            return;
        }
        if (side > 1) {
            box.halves().forEach(half -> plant(seeds, half));
            return;
        }
        box.grown(1).forEach((x, y, z) -> {
            if (Float.isNaN(seeds.get(x, y, z))) {
                seeds.set(x, y, z, Math.max(size(bound, x, y, z), known(after, x, y, z)));
            }
        });
    }

    /** Whether a cube, given by its middle and its side, may hold any of the base's remaining surface. */
    private boolean mayHoldSurface(double x, double y, double z, double side, int halvings) {
        double radius = HALF_DIAGONAL * side;
        if (size(bound, x, y, z) > radius || known(after, x, y, z) > radius) {
            return false;
        }
        double step = side / 2;
        for (int i = 0; i < 8 && halvings > 0; i++) {
            if (mayHoldSurface(
                    x + step * ((i & 1) - 0.5),
                    y + step * ((i >> 1 & 1) - 0.5),
                    z + step * ((i >> 2) - 0.5),
                    step,
                    halvings - 1)) {
                return true;
            }
        }
        return halvings == 0;
    }

    private void raise(DenseGrid distances, List<SampleBox> changed) {
        SampleBox box = distances.box.grown(-1);
        box.bricks().forEach((i, j, k) -> {
            Brick old = after.solid().brick(-level, i << level, j << level, k << level);
            DenseGrid samples = new DenseGrid(SampleBox.ofBricks(i, j, k, 1), old.unpack());
            SampleBox both = samples.box.overlap(box);
            both.forEach((x, y, z) ->
                    samples.set(x, y, z, Math.min(samples.get(x, y, z), Brick.BAND - distances.get(x, y, z))));
            Brick next = old.with(samples.values);
            if (!next.equals(old)) {
                after = after.with(
                        after.solid().with(-level, i << level, j << level, k << level, next),
                        after.clearing().including(level, next));
                changed.add(both);
            }
        });
    }
}

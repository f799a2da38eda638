package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Leaf;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the coarse levels: the distance to the sampled surface, with no sign, in cells that double from level to level.
 * Each takes what the level below knows, and continues it to the band's limit by the eikonal equation. So a change costs
 * a few bricks at each level.
 */
final class CoarseLevels {
    /** How many coarse samples a change can reach past the finer samples that it altered. */
    private static final int INFLUENCE = 2;

    /** How far the values that a sample depends on can lie. */
    private static final int CONTEXT = 3;

    private CoarseLevels() {}

    /** The least level whose band reaches about a third of the way across a surface. Further out its box serves. */
    static int topFor(SampleBox surface) {
        return surface.isEmpty() ? 0 : Math.max(2, 32 - Integer.numberOfLeadingZeros(surface.longestSide() / 12));
    }

    /** Follows changes of the leaves. Levels above the old top are new. */
    static BrickTree update(BrickTree leaves, List<SampleBox> changedLeaves, int oldTop, int top) {
        BrickTree[] tree = {leaves};
        List<SampleBox> changed = changedLeaves;
        for (int level = 1; level <= top; level++) {
            List<SampleBox> stale = new ArrayList<>();
            changed.forEach(box -> stale.add(box.coarsened(2).grown(INFLUENCE)));
            if (level > oldTop && oldTop > 0) {
                addAll(tree[0], level, stale);
            }
            changed = new ArrayList<>();
            for (SampleBox window : SampleBox.windows(stale)) {
                DenseGrid grid = restrict(tree[0], level, window.grown(CONTEXT));
                continueOutwards(grid);
                scatter(tree, level, grid, window, changed);
            }
        }
        return tree[0];
    }

    /** Adds the samples of a new level that lie over any brick of the level below. */
    private static void addAll(BrickTree tree, int level, List<SampleBox> stale) {
        tree.forEachBrick(
                level - 1,
                (x, y, z, side, brick) -> stale.add(SampleBox.ofBricks(x / side, y / side, z / side, 1)
                        .coarsened(2)
                        .grown(INFLUENCE)));
    }

    /** A level's samples, as far as the level below knows them. Each lies amid eight of that level's. */
    private static DenseGrid restrict(BrickTree tree, int level, SampleBox box) {
        DenseGrid grid = new DenseGrid(box, Brick.BAND);
        int half = Brick.CELLS / 2;
        int below = level - 1;
        box.coarsened(half).forEach((bx, by, bz) -> {
            Leaf leaf = level == 1 ? (Leaf) tree.leaf(bx, by, bz) : Leaf.AIR;
            Brick brick = level == 1 ? leaf.solid() : tree.brick(below, bx << below, by << below, bz << below);
            if (brick.isUniform()) {
                return;
            }
            SampleBox.cube(bx, by, bz, half).overlap(box).forEach((x, y, z) -> {
                int i = 2 * (x - half * bx) + 1;
                int j = 2 * (y - half * by) + 1;
                int k = 2 * (z - half * bz) + 1;
                double region = leaf.regionAt(i / 6.0, j / 6.0, k / 6.0);
                grid.set(x, y, z, Math.min(Brick.BAND, Math.max(amid(brick, i, j, k), region) / 2));
            });
        });
        return grid;
    }

    /**
     * The distance at the centre of the 2×2×2 samples that start here. If some are clamped at the band, it is an upper
     * bound.
     */
    private static float amid(Brick brick, int x, int y, int z) {
        float sum = 0;
        float least = Brick.BAND;
        float greatest = 0;
        for (int corner = 0; corner < 8; corner++) {
            float value = brick.get(x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2));
            sum += value;
            least = Math.min(least, Math.abs(value));
            greatest = Math.max(greatest, Math.abs(value));
        }
        float limit = Brick.BAND - 1e-3f;
        return greatest < limit
                ? Math.abs(sum) / 8
                : least < limit ? least + (float) Lattice.HALF_DIAGONAL : Float.POSITIVE_INFINITY;
    }

    /** Sweeps forwards and backwards, twice, which is enough for the three layers that are missing. */
    static void continueOutwards(DenseGrid grid) {
        float[] v = grid.values;
        SampleBox inner = grid.box.grown(-1);
        int width = inner.side(0);
        int rows = inner.side(1) * inner.side(2);
        for (int sweep = 0; sweep < 4; sweep++) {
            int step = sweep % 2 == 0 ? 1 : -1;
            for (int n = 0; n < rows; n++) {
                int r = step > 0 ? n : rows - 1 - n;
                int i = grid.index(
                        step > 0 ? inner.x0() : inner.x1() - 1,
                        inner.y0() + r % inner.side(1),
                        inner.z0() + r / inner.side(1));
                for (int left = width; left > 0; left--, i += step) {
                    // The level below gave the nearer ones exactly.
                    if (v[i] > 1) {
                        v[i] = upwind(
                                v[i],
                                Math.min(v[i - 1], v[i + 1]),
                                Math.min(v[i - grid.row], v[i + grid.row]),
                                Math.min(v[i - grid.layer], v[i + grid.layer]));
                    }
                }
            }
        }
    }

    /** Godunov's update for |∇u| = 1, from the lesser neighbour along each axis. It never raises a value. */
    private static float upwind(float own, float x, float y, float z) {
        float a = Math.min(x, Math.min(y, z));
        if (own < a + 0.577f) {
            return own;
        }
        float c = Math.max(x, Math.max(y, z));
        float b = x + y + z - a - c;
        float u = a + 1;
        if (u > b) {
            u = (a + b + (float) Math.sqrt(2 - (a - b) * (a - b))) / 2;
        }
        if (u > c) {
            float spread = (a - b) * (a - b) + (b - c) * (b - c) + (a - c) * (a - c);
            u = (a + b + c + (float) Math.sqrt(Math.max(0, 3 - spread))) / 3;
        }
        return Math.min(own, u);
    }

    private static void scatter(BrickTree[] tree, int level, DenseGrid grid, SampleBox box, List<SampleBox> changed) {
        box.bricks().forEach((x, y, z) -> {
            Brick old = tree[0].brick(level, x << level, y << level, z << level);
            DenseGrid samples = new DenseGrid(SampleBox.ofBricks(x, y, z, 1), old.unpack());
            samples.take(grid, box);
            Brick next = old.with(samples.values);
            if (!next.equals(old)) {
                tree[0] = tree[0].with(level, x << level, y << level, z << level, next);
                changed.add(samples.box.overlap(box));
            }
        });
    }
}

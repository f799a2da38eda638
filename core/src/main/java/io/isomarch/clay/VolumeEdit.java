package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Leaf;
import java.util.ArrayList;
import java.util.List;

/** A volume while one job changes its leaves. The coarse levels follow when it is done. */
final class VolumeEdit {
    private final SparseVolume start;
    private final List<SampleBox> changed = new ArrayList<>();
    private BrickTree tree;
    private final SurfaceBox surface;

    VolumeEdit(SparseVolume start) {
        this.start = start;
        tree = start.solid();
        surface = new SurfaceBox(start.surface());
    }

    /** The leaves as they are now, under coarse levels that are out of date. */
    SparseVolume leaves() {
        return new SparseVolume(
                start.lattice(), start.hasBase(), tree, start.top(), surface.loose(), start.clearing(), start.paint());
    }

    Leaf get(int x, int y, int z) {
        return (Leaf) tree.leaf(x, y, z);
    }

    void set(int x, int y, int z, Leaf leaf) {
        Leaf old = get(x, y, z);
        if (!stored(leaf).equals(old)) {
            tree = tree.with(0, x, y, z, stored(leaf));
            if (!leaf.solid().isUniform()) {
                changed.add(SampleBox.ofBricks(x, y, z, 1));
            }
        }
    }

    /** With no base, air need not be stored. */
    private Leaf stored(Leaf leaf) {
        return leaf.equals(Leaf.AIR) && !start.hasBase() ? Leaf.UNTOUCHED : leaf;
    }

    void fill(Survey.Cube cube, Leaf tile) {
        tree = tree.filled(cube.height(), cube.x(), cube.y(), cube.z(), stored(tile), (x, y, z, side, lost) -> {
            if (!((Leaf) lost).solid().isUniform()) {
                changed.add(SampleBox.ofBricks(x, y, z, 1));
                surface.replace(x, y, z, ((Leaf) lost).solid(), tile.solid());
            }
        });
    }

    /** Writes a grid's known samples within a box to every leaf that stores them, but for those that show the base. */
    void scatter(DenseGrid grid, SampleBox box) {
        box.bricks().forEach((x, y, z) -> {
            Leaf old = get(x, y, z);
            if (old.equals(Leaf.UNTOUCHED) && start.hasBase()) {
                return;
            }
            DenseGrid samples =
                    new DenseGrid(SampleBox.ofBricks(x, y, z, 1), old.solid().unpack());
            samples.take(grid, box);
            Brick next = old.solid().with(samples.values);
            if (!next.equals(old.solid())) {
                tree = tree.with(0, x, y, z, stored((old.equals(Leaf.UNTOUCHED) ? Leaf.AIR : old).with(next)));
                changed.add(samples.box.overlap(box));
                surface.replace(x, y, z, old.solid(), next);
            }
        });
    }

    SparseVolume finish() {
        SampleBox box = surface.tight(tree);
        int top = Math.max(start.top(), CoarseLevels.topFor(box));
        BrickTree all = CoarseLevels.update(tree, changed, start.top(), top);
        return new SparseVolume(start.lattice(), start.hasBase(), all, top, box, start.clearing(), start.paint());
    }
}

package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Clearing;
import io.isomarch.shape.sampled.Leaf;
import io.isomarch.shape.sampled.PaintLeaf;
import org.jspecify.annotations.Nullable;

/**
 * A clay's samples.
 *
 * @param hasBase whether an untouched leaf shows a base, or else air
 * @param solid the leaves, and the coarse levels over them
 * @param top the coarsest level
 * @param surface holds every sample that is beside the surface
 * @param clearing measures the negative levels of the solid
 */
record SparseVolume(
        Lattice lattice,
        boolean hasBase,
        BrickTree solid,
        int top,
        SampleBox surface,
        Clearing clearing,
        BrickTree paint) {
    static SparseVolume empty(Lattice lattice, boolean hasBase) {
        return new SparseVolume(
                lattice,
                hasBase,
                BrickTree.of(Leaf.UNTOUCHED),
                0,
                SampleBox.EMPTY,
                Clearing.NONE,
                BrickTree.of(PaintLeaf.BARE));
    }

    SparseVolume with(BrickTree otherPaint) {
        return new SparseVolume(lattice, hasBase, solid, top, surface, clearing, otherPaint);
    }

    SparseVolume with(BrickTree otherSolid, Clearing otherClearing) {
        return new SparseVolume(lattice, hasBase, otherSolid, top, surface, otherClearing, paint);
    }

    long bytes() {
        return solid.bytes() + paint.bytes();
    }

    Leaf leaf(int x, int y, int z) {
        return (Leaf) solid.leaf(x, y, z);
    }

    /** The coefficients in a box. Where the base shows they are not known. */
    DenseGrid gather(SampleBox box) {
        DenseGrid grid = new DenseGrid(box, hasBase ? Float.NaN : Brick.BAND);
        box.coarsened(Brick.CELLS).forEach((x, y, z) -> {
            Leaf leaf = leaf(x, y, z);
            if (!leaf.equals(Leaf.UNTOUCHED)) {
                SampleBox stored = SampleBox.ofBricks(x, y, z, 1);
                grid.take(new DenseGrid(stored, leaf.solid().unpack()), stored.grown(-1));
            }
        });
        return grid;
    }

    /** Whether a brick is so far out in the air that no paint in it can show, even after a small move of the surface. */
    boolean isAir(int x, int y, int z, @Nullable ImplicitSolid base) {
        Leaf leaf = leaf(x, y, z);
        SampleBox box = SampleBox.ofBricks(x, y, z, 1);
        return leaf.solid().least() > 1.5
                && (base == null || leaf.isInRegion() || box.read(lattice.bound(base)) > box.radius());
    }
}

package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Leaf;

/** Keeps the least box that holds every sample beside the surface, while one job changes the leaves. */
final class SurfaceBox {
    /** Every point of a surface has a sample within this distance. */
    private static final float BESIDE = 1.2f;

    private SampleBox box;
    /** Holds the samples on its faces that are no longer beside the surface. */
    private SampleBox lost = SampleBox.EMPTY;

    SurfaceBox(SampleBox start) {
        box = start;
    }

    /** The box so far, which has grown but not yet shrunk. */
    SampleBox loose() {
        return box;
    }

    /** Records that a leaf's brick has been replaced. */
    void replace(int x, int y, int z, Brick old, Brick next) {
        SampleBox samples = SampleBox.ofBricks(x, y, z, 1);
        if (!box.hull(samples.grown(1)).equals(box)) {
            SampleBox former = beside(samples, old);
            SampleBox present = beside(samples, next);
            box = box.hull(present);
            lost = present.hull(former).equals(present) ? lost : lost.hull(former);
        }
    }

    private static SampleBox beside(SampleBox samples, Brick brick) {
        SampleBox[] found = {SampleBox.EMPTY};
        if (!brick.isUniform()) {
            samples.forEach((x, y, z) -> {
                if (Math.abs(brick.get(x - samples.x0(), y - samples.y0(), z - samples.z0())) < BESIDE) {
                    found[0] = found[0].hull(SampleBox.cube(x, y, z, 1));
                }
            });
        }
        return found[0];
    }

    /** Moves in each face that has lost a sample, until it rests on another. */
    SampleBox tight(BrickTree leaves) {
        SampleBox tight = box;
        for (int face = 0; face < 6; face++) {
            if (lost.meets(box.layers(face, 1))) {
                // The steps double, since the next sample may be far off.
                int count = 1;
                while (!tight.isEmpty()) {
                    boolean isClear = isClear(leaves, tight.layers(face, count));
                    if (!isClear && count == 1) {
                        break;
                    }
                    tight = isClear ? tight.peeled(face, count) : tight;
                    count = isClear ? 2 * count : count / 2;
                }
            }
        }
        return tight.isEmpty() ? SampleBox.EMPTY : tight;
    }

    private static boolean isClear(BrickTree leaves, SampleBox slab) {
        boolean[] isClear = {true};
        leaves.forEachLeaf(
                (x, y, z, side) -> isClear[0] && slab.meets(SampleBox.ofBricks(x, y, z, side)),
                (x, y, z, side, leaf) ->
                        isClear[0] = !slab.meets(beside(SampleBox.ofBricks(x, y, z, 1), ((Leaf) leaf).solid())));
        return isClear[0];
    }
}

package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** One connected part of a clay's solid, brick by brick. */
final class Island {
    private final Map<BrickKey, Voxels> own = new LinkedHashMap<>();
    /** What else lies in its bricks. */
    private final Map<BrickKey, Voxels> others = new HashMap<>();

    void add(BrickKey brick, Voxels voxels, boolean isOwn) {
        (isOwn ? own : others).merge(brick, voxels, Voxels::or);
    }

    Map<BrickKey, Voxels> bricks() {
        return own;
    }

    /** The bricks that are solid, with so many layers of solid ones around them. */
    Set<BrickKey> buried(int layers) {
        Set<BrickKey> buried = new HashSet<>(own.keySet());
        buried.removeIf(brick -> !own.getOrDefault(brick, Voxels.EMPTY).isFull());
        for (int pass = 0; pass < 3 * layers; pass++) {
            int face = pass % 3 * 2;
            Set<BrickKey> outer = new HashSet<>(buried);
            buried.removeIf(brick -> !outer.contains(brick.across(face)) || !outer.contains(brick.across(face + 1)));
        }
        return buried;
    }

    /** For each sample, whose solid is nearest in its cell: 1 for the island's, −1 for another's, and 0 for none. */
    DenseGrid owners(SampleBox box) {
        DenseGrid all = new DenseGrid(box, -1);
        box.coarsened(Brick.CELLS).forEach((x, y, z) -> {
            BrickKey brick = new BrickKey(x, y, z);
            if (own.containsKey(brick)) {
                all.take(owners(brick, box), box);
            }
        });
        return all;
    }

    private DenseGrid owners(BrickKey brick, SampleBox within) {
        Voxels mine = own.getOrDefault(brick, Voxels.EMPTY);
        Voxels theirs = others.getOrDefault(brick, Voxels.EMPTY);
        SampleBox cells = brick.samples().grown(-1);
        DenseGrid owners = new DenseGrid(cells.overlap(within), 0);
        owners.box.forEach((x, y, z) -> {
            int i = x - cells.x0();
            int j = y - cells.y0();
            int k = z - cells.z0();
            int lead = 0;
            for (int points = 0; lead == 0 && points <= Voxels.PER_CELL / 2; points++) {
                lead = mine.countAround(i, j, k, points) - theirs.countAround(i, j, k, points);
            }
            owners.set(x, y, z, Integer.signum(lead));
        });
        return owners;
    }

    /**
     * The coefficients with one owner's solid removed, by making its negative ones positive. They are no longer
     * distances, and need a repair.
     */
    static DenseGrid without(DenseGrid coefficients, DenseGrid owners, int owner) {
        DenseGrid rest = coefficients.copy();
        for (int i = 0; i < rest.values.length; i++) {
            if (rest.values[i] < 0 && owners.values[i] == owner) {
                rest.values[i] = Math.max(-rest.values[i], 0.5f);
            }
        }
        return rest;
    }
}

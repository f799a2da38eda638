package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import java.util.BitSet;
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

    private final Map<BrickKey, BitSet> samples = new HashMap<>();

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

    /** The coefficients with those of the island alone left negative, or with all but those. */
    Patch select(Patch coefficients, boolean island) {
        Patch selected = coefficients.copy();
        coefficients.box.coarsened(Brick.CELLS).forEach((i, j, k) -> {
            BrickKey brick = new BrickKey(i, j, k);
            BitSet owned = own.containsKey(brick) ? samples.computeIfAbsent(brick, this::ownedSamples) : new BitSet();
            SampleBox cells = brick.samples().grown(-1);
            cells.overlap(coefficients.box).forEach((x, y, z) -> {
                float value = coefficients.get(x, y, z);
                if (value < 0 && owned.get(index(x - cells.x0(), y - cells.y0(), z - cells.z0())) != island) {
                    // A spline of positive coefficients is positive. Their size is repaired later.
                    selected.set(x, y, z, Math.max(-value, 0.5));
                }
            });
        });
        return selected;
    }

    /** A sample belongs to the solid that is nearest to it in its cell. */
    private BitSet ownedSamples(BrickKey brick) {
        Voxels mine = own.getOrDefault(brick, Voxels.EMPTY);
        Voxels theirs = others.getOrDefault(brick, Voxels.EMPTY);
        BitSet owned = new BitSet();
        new SampleBox(0, 0, 0, Brick.CELLS, Brick.CELLS, Brick.CELLS).forEach((x, y, z) -> {
            int lead = 0;
            for (int points = 0; lead == 0 && points <= Voxels.PER_CELL / 2; points++) {
                lead = mine.countAround(x, y, z, points) - theirs.countAround(x, y, z, points);
            }
            owned.set(index(x, y, z), lead > 0);
        });
        return owned;
    }

    private static int index(int x, int y, int z) {
        return x + Brick.CELLS * (y + Brick.CELLS * z);
    }
}

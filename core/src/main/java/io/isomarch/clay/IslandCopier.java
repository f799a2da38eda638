package io.isomarch.clay;

import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Leaf;
import io.isomarch.shape.sampled.PaintLeaf;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Copies an island into a volume of its own, on the same lattice and with no base. */
final class IslandCopier {
    private IslandCopier() {}

    /**
     * The island's volume.
     *
     * @param bakesMaterial whether the base's materials go into the paint, under what is there
     */
    static SparseVolume copy(Island island, SparseVolume source, @Nullable ImplicitSolid base, boolean bakesMaterial) {
        Set<BrickKey> buried = island.buried(1);
        Set<BrickKey> bricks = new LinkedHashSet<>(island.bricks().keySet());
        VolumeEdit edit = new VolumeEdit(SparseVolume.empty(source.lattice(), false));
        buried.forEach(brick -> edit.set(brick.x(), brick.y(), brick.z(), Leaf.SOLID));
        List<SampleBox> boxes = bricks.stream()
                .filter(brick -> !buried.contains(brick))
                .map(brick -> brick.samples().grown(Brick.BAND))
                .toList();
        for (SampleBox window : SampleBox.windows(boxes)) {
            DenseGrid all = coefficients(source, base, window.grown(Brick.BAND + 2));
            DenseGrid owners = island.owners(all.box);
            DenseGrid own = Island.without(all, owners, -1);
            // The samples that shape the island stay as they are, since a repair would wear away its thin parts.
            IntPredicate free = i -> own.values[i] != all.values[i] || !isBesideIsland(owners, i);
            edit.scatter(Redistancer.repair(own, window, free), window);
        }
        SparseVolume copy = edit.finish();
        boxes.forEach(box -> box.bricks().forEach((x, y, z) -> bricks.add(new BrickKey(x, y, z))));
        BrickTree paint = copy.paint();
        for (BrickKey brick : bricks) {
            if (!copy.isAir(brick.x(), brick.y(), brick.z(), null)) {
                PaintLeaf leaf = (PaintLeaf) source.paint().leaf(brick.x(), brick.y(), brick.z());
                leaf = bakesMaterial && base != null ? overBase(leaf, brick.samples(), copy, base) : leaf;
                paint = leaf.equals(PaintLeaf.BARE) ? paint : paint.with(0, brick.x(), brick.y(), brick.z(), leaf);
            }
        }
        return copy.with(paint);
    }

    private static boolean isBesideIsland(DenseGrid owners, int sample) {
        for (int z = -1; z <= 1; z++) {
            for (int y = -1; y <= 1; y++) {
                int row = sample + y * owners.row + z * owners.layer;
                if (owners.values[row - 1] > 0 || owners.values[row] > 0 || owners.values[row + 1] > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static DenseGrid coefficients(SparseVolume source, @Nullable ImplicitSolid base, SampleBox box) {
        DenseGrid known = source.gather(box);
        if (base == null || IntStream.range(0, known.values.length).noneMatch(i -> Float.isNaN(known.values[i]))) {
            return known;
        }
        DenseGrid all = Redistancer.sample(base, source.lattice(), box, Brick.BAND, 0);
        all.take(known, box);
        return all;
    }

    private static PaintLeaf overBase(PaintLeaf leaf, SampleBox box, SparseVolume copy, ImplicitSolid base) {
        float[][] numbers = leaf.unpack();
        DenseGrid coverage = new DenseGrid(box, numbers[PaintLeaf.NUMBERS - 1]);
        DenseGrid surface = copy.gather(box.grown(1));
        Lattice lattice = copy.lattice();
        Vector3d normal = new Vector3d();
        double[] material = new double[SurfaceProperty.NUMBERS];
        box.forEach((x, y, z) -> {
            surface.normal(surface.index(x, y, z), normal);
            base.material(lattice.world(0, x), lattice.world(1, y), lattice.world(2, z), normal, material);
            float bare = 1 - coverage.get(x, y, z);
            for (int n = 0; n < PaintLeaf.NUMBERS; n++) {
                numbers[n][coverage.index(x, y, z)] += bare * (float) material[n];
            }
        });
        return PaintLeaf.of(numbers);
    }
}

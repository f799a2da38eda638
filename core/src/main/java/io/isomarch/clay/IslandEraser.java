package io.isomarch.clay;

import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stroke that takes an island out of a clay, and also its brush. It flips the island's own samples, since a cut
 * with the island's shape would leave a skin. The brush only says where to work: around the island's box in each brick.
 */
final class IslandEraser implements Stroke, ImplicitSolid {
    /** The distance is measured to the boxes within so many bricks. That is further than a stroke reaches. */
    private static final int SIGHT = 3;

    private static final int BURIED = 2;

    private final Island island;
    private final Lattice lattice;
    private final Set<BrickKey> buried;
    private final Map<BrickKey, double[]> boxes = new HashMap<>();
    private final Map<BrickKey, List<double[]>> nearestFirst = new HashMap<>();
    private Aabb bounds = Aabb.EMPTY;

    private IslandEraser(Island island, Lattice lattice) {
        this.island = island;
        this.lattice = lattice;
        buried = island.buried(BURIED);
        island.bricks().forEach((brick, voxels) -> {
            double[] box = voxels.bounds(brick);
            boxes.put(brick, box);
            bounds = bounds.union(
                    new Aabb(lattice.world(box[0], box[1], box[2]), lattice.world(box[3], box[4], box[5])));
        });
    }

    static SparseVolume erase(Island island, SparseVolume volume, @Nullable ImplicitSolid base) {
        IslandEraser eraser = new IslandEraser(island, volume.lattice());
        return Sculptor.apply(volume, base, eraser, eraser, eraser.bounds);
    }

    @Override
    public double width() {
        return 0;
    }

    @Override
    public Leaf inside() {
        return Leaf.AIR;
    }

    @Override
    public DenseGrid apply(DenseGrid old, DenseGrid brush) {
        return Island.without(old, island.owners(old.box), 1);
    }

    @Override
    public double paintShare(double old, double brush) {
        return 0;
    }

    @Override
    public boolean adds() {
        return false;
    }

    @Override
    public double field(double x, double y, double z) {
        return lattice.cell() * distance(lattice.sample(0, x), lattice.sample(1, y), lattice.sample(2, z));
    }

    private double distance(double x, double y, double z) {
        BrickKey brick = BrickKey.at(x, y, z);
        if (buried.contains(brick)) {
            return -BURIED * Brick.CELLS;
        }
        double least = SIGHT * Brick.CELLS;
        for (double[] box : nearestFirst.computeIfAbsent(brick, this::boxesInSight)) {
            if (least <= box[6]) {
                break;
            }
            least = Math.min(least, Bounds.signedDistance(box, x, y, z));
        }
        return Math.max(0, least);
    }

    /** Each has a seventh number: its distance from the brick. */
    private List<double[]> boxesInSight(BrickKey brick) {
        List<double[]> found = new ArrayList<>();
        brick.around(SIGHT).forEach((x, y, z) -> {
            double[] box = boxes.get(new BrickKey(x, y, z));
            if (box != null) {
                double squared = 0;
                for (int axis = 0; axis < 3; axis++) {
                    double low = brick.corner(axis);
                    double gap = Math.max(0, Math.max(box[axis] - low - Brick.CELLS, low - box[3 + axis]));
                    squared += gap * gap;
                }
                found.add(new double[] {box[0], box[1], box[2], box[3], box[4], box[5], Math.sqrt(squared)});
            }
        });
        found.sort(Comparator.comparingDouble(box -> box[6]));
        return found;
    }

    @Override
    public double bound(double x, double y, double z) {
        return field(x, y, z);
    }

    @Override
    public Aabb bounds() {
        return bounds;
    }
}

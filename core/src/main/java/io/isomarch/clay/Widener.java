package io.isomarch.clay;

import io.isomarch.expr.graph.Op;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Clearing;
import io.isomarch.shape.sampled.Leaf;
import io.isomarch.shape.sampled.WideBand;
import io.isomarch.shape.sampled.WideBand.Job;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a clay's {@link WideBand}, as the exact distances to points on its surfaces. It goes from one version of the clay to
 * another by their differences, and the result does not depend on where it came from. So any clay that shares blocks with
 * one that was widened lately costs only its strokes, even if it came in a message.
 */
final class Widener {
    private static final String JOB = "an offset or a blend of the clay";

    /** The side of the boxes that are searched at once. */
    private static final int WINDOW = 6 * Brick.CELLS;

    /**
     * The width of the blend from true distances to the base's own field: this share of the distance, plus {@link
     * #LEAST_BLEND} cells.
     */
    private static final float BLEND = 0.5f;

    private static final float LEAST_BLEND = 2;

    /** The slope at which the floor and the ceiling diverge past that blend. */
    private static final float PARTING = 0.75f;

    /** How fast the floor falls, at the edge of the zone and at the base's surface, and how fast the ceiling rises. */
    private static final float FALL = 2.5f;

    private static final float RISE = 1.5f;

    /** On the base's surface, the spline of the distance to it stays under this. */
    private static final float ROUNDING = 1.5f;

    /**
     * How many bricks are stored for each position around a region: the floor is stored all round it, and the ceiling only near the base's
     * remaining surface.
     */
    private static final double TREES_OF_REGION = 1.25;

    private static final int KEPT = 8;

    /**
     * A widener is dropped once it has undone this many more leaves than it holds, since undone ones leave garbage in
     * its maps.
     */
    private static final int MAX_UNDONE = 4096;

    /** The wideners that no thread is using, the latest first. */
    private static final List<SoftReference<Widener>> IDLE = new ArrayList<>();

    static final WideBand.Maker MAKER = new WideBand.Maker() {
        @Override
        public WideBand make(Job job, BrickTree solid) {
            return band(job, solid);
        }

        @Override
        public double estimate(Job job, BrickTree solid) {
            return new Widener(job).survey(solid).bytes;
        }

        @Override
        public double bound(Job job, BrickTree solid) {
            synchronized (IDLE) {
                for (SoftReference<Widener> reference : IDLE) {
                    Widener idle = reference.get();
                    if (idle != null && idle.solid.equals(solid) && idle.job.equals(job)) {
                        return idle.bytesSoFar();
                    }
                }
            }
            return estimate(job, solid);
        }
    };

    /** The tiles whose samples and whose region differ between two versions, and about the bytes to derive around them. */
    private record Changes(Set<BrickKey> moved, Set<BrickKey> grown, double bytes) {}

    private final Job job;
    private final float range;
    /** How far the floor and the ceiling extend from the base's removed surface. */
    private final float zone;

    private final Lattice wide;
    private final @Nullable ImplicitSolid base;
    private final Map<BrickKey, SeedSet> sampled = new HashMap<>();
    /** The base's remaining surface, in each tile that has been needed so far. */
    private final Map<BrickKey, SeedSet> kept = new HashMap<>();

    private final Map<BrickKey, SeedSet> gone = new HashMap<>();
    private BrickTree solid = BrickTree.of(Leaf.UNTOUCHED);
    /** How many leaves of that solid are not uniform. */
    private long leaves;

    /** How many leaves have become uniform again. */
    private long undone;

    /** The bricks that any version so far may have needed: for the samples' distances, and for the floor and the ceiling. */
    private final Set<BrickKey> nearSamples = new HashSet<>();

    private final Set<BrickKey> nearRegion = new HashSet<>();

    private BrickTree toSamples = solid;
    private BrickTree floor = solid;
    private BrickTree ceiling = solid;

    private Widener(Job job) {
        this.job = job;
        range = WideBand.range(job.reach());
        zone = (1 + BLEND + 1 / FALL) * job.reach() + LEAST_BLEND + 1;
        wide = new Lattice(job.cell() * job.spacing());
        base = job.base() == null ? null : new ShapeSolid(job.cell()).hold(job.base());
    }

    /** A widener whose job throws is not used again. */
    private static WideBand band(Job job, BrickTree solid) {
        Widener idle = take(job, solid);
        Widener widener = idle == null ? new Widener(job) : idle;
        WideBand band = widener.follow(solid);
        if (band == null) {
            widener = new Widener(job);
            band = Objects.requireNonNull(widener.follow(solid));
        }
        if (widener.undone <= widener.leaves + MAX_UNDONE) {
            synchronized (IDLE) {
                IDLE.add(0, new SoftReference<>(widener));
                IDLE.subList(Math.min(KEPT, IDLE.size()), IDLE.size()).clear();
            }
        }
        return band;
    }

    /** Takes an idle widener whose last clay was a version of this one. */
    private static @Nullable Widener take(Job job, BrickTree solid) {
        synchronized (IDLE) {
            for (int i = 0; i < IDLE.size(); i++) {
                Widener idle = IDLE.get(i).get();
                if (idle != null && idle.job.equals(job) && idle.sharesLeaves(solid)) {
                    IDLE.remove(i);
                    return idle;
                }
            }
            return null;
        }
    }

    private boolean sharesLeaves(BrickTree other) {
        long[] lost = {0};
        solid.forEachDifference(other, (x, y, z, side, leaf) -> lost[0] += leaf.isUniform() ? 0 : 1);
        return lost[0] < Math.max(1, leaves);
    }

    /**
     * Refuses a band that is too large before it derives any. Earlier versions swell the count, so after those it returns null
     * instead, and a fresh widener decides. Thus a clay that has an offset in one process can have it in any.
     */
    private @Nullable WideBand follow(BrickTree next) {
        boolean isFresh = bytesSoFar() == 0;
        Changes changes = survey(next);
        if (!isFresh && bytesSoFar() > Survey.MAX_BYTES) {
            return null;
        }
        Survey.requireRoom(JOB, changes.bytes, 1, 0);
        solid = next;
        followSamples(changes.moved);
        if (base != null) {
            followRegion(changes.grown, base);
        }
        return new WideBand(wide.cell(), job.reach(), toSamples, floor, ceiling);
    }

    private Changes survey(BrickTree next) {
        Set<BrickKey> moved = new LinkedHashSet<>();
        Set<BrickKey> grown = new LinkedHashSet<>();
        next.forEachDifference(solid, (x, y, z, side, block) -> {
            Leaf old = (Leaf) solid.leaf(x, y, z);
            Leaf leaf = (Leaf) block;
            leaves += (leaf.isUniform() ? 0 : 1) - (old.isUniform() ? 0 : 1);
            undone += leaf.isUniform() && !old.isUniform() ? 1 : 0;
            if (!(old.solid().isUniform() && leaf.solid().isUniform())) {
                moved.add(tile(x, y, z));
            }
            if (base != null && !Arrays.equals(old.region(), leaf.region())) {
                BrickKey last = tile(x + side - 1, y + side - 1, z + side - 1);
                addNearBase(tile(x, y, z).around(0).hull(last.around(0)), wide.bound(base), grown);
            }
        });
        return new Changes(
                moved, grown, bytes(addAround(moved, range, nearSamples), addAround(grown, zone, nearRegion)));
    }

    private double bytesSoFar() {
        return bytes(nearSamples.size(), nearRegion.size());
    }

    private static double bytes(double nearSamples, double nearRegion) {
        return (nearSamples + TREES_OF_REGION * nearRegion) * Survey.BYTES_PER_BRICK;
    }

    /** Adds the bricks within about a distance of some tiles, and counts them. Past the limit it stops, and extrapolates. */
    private static double addAround(Set<BrickKey> tiles, float distance, Set<BrickKey> all) {
        double radius = distance / Brick.CELLS + 0.5;
        List<BrickKey> steps = new ArrayList<>();
        new BrickKey(0, 0, 0).around((int) radius).forEach((x, y, z) -> {
            if (Vector3d.length(x, y, z) <= radius) {
                steps.add(new BrickKey(x, y, z));
            }
        });
        Set<BrickKey> near = new HashSet<>();
        int done = 0;
        for (BrickKey tile : tiles) {
            steps.forEach(
                    step -> near.add(new BrickKey(tile.x() + step.x(), tile.y() + step.y(), tile.z() + step.z())));
            done++;
            if (bytes(near.size(), 0) > Survey.MAX_BYTES) {
                break;
            }
        }
        all.addAll(near);
        return (double) near.size() * tiles.size() / Math.max(1, done);
    }

    private BrickKey tile(int x, int y, int z) {
        return new BrickKey(
                Seeder.tile(x, job.spacing()), Seeder.tile(y, job.spacing()), Seeder.tile(z, job.spacing()));
    }

    /** Adds the tiles of a box in which the base's field may be under the reach. */
    private void addNearBase(SampleBox tiles, ScalarField bound, Set<BrickKey> near) {
        SampleBox samples = SampleBox.ofBricks(tiles.x0(), tiles.y0(), tiles.z0(), 1)
                .hull(SampleBox.ofBricks(tiles.x1() - 1, tiles.y1() - 1, tiles.z1() - 1, 1));
        if (Math.abs(samples.read(bound)) > samples.radius() + job.reach()) {
            return;
        }
        if (tiles.longestSide() > 1) {
            tiles.halves().forEach(half -> addNearBase(half, bound, near));
        } else {
            near.add(new BrickKey(tiles.x0(), tiles.y0(), tiles.z0()));
            if (bytes(0, near.size()) > Survey.MAX_BYTES) {
                Survey.requireRoom(JOB, bytes(0, near.size()), 1, 0);
            }
        }
    }

    private void followSamples(Set<BrickKey> tiles) {
        Map<BrickKey, SeedSet> changes = new HashMap<>();
        tiles.forEach(tile -> replace(sampled, tile, new Seeder(solid, job.spacing(), tile).ofSamples(), changes));
        stale(sampled, changes, range)
                .values()
                .forEach(box -> toSamples = written(toSamples, distances(sampled, box, range, 0), range, 0));
    }

    private void followRegion(Set<BrickKey> tiles, ImplicitSolid base) {
        Function<BrickKey, Seeder.OfBase> seeder = tile -> new Seeder(solid, job.spacing(), tile)
                .ofBase(new Lattice(job.cell()), base, (double) job.reach() * job.spacing());
        Map<BrickKey, SeedSet> keptChanges = new HashMap<>();
        Map<BrickKey, SeedSet> goneChanges = new HashMap<>();
        for (BrickKey tile : tiles) {
            Seeder.OfBase seeds = seeder.apply(tile);
            kept.putIfAbsent(tile, seeds.kept());
            replace(kept, tile, seeds.kept(), keptChanges);
            replace(gone, tile, seeds.gone(), goneChanges);
        }
        Map<BrickKey, SampleBox> stale = stale(gone, goneChanges, zone);
        stale(kept, keptChanges, range).forEach((window, box) -> stale.merge(window, box, SampleBox::hull));
        for (SampleBox box : stale.values()) {
            for (BrickKey tile : SeedSet.bricksAround(box.grown(1), range)) {
                kept.computeIfAbsent(tile, key -> seeder.apply(key).kept());
            }
            holdBase(distances(kept, box, range, 0), distances(gone, box, zone, job.reach()), wide.field(base));
        }
    }

    /** Writes the floor and the ceiling. A base's field may be no distance, and the blend leaves no ledge there. */
    private void holdBase(DenseGrid toKept, DenseGrid toGone, ScalarField field) {
        DenseGrid floors = new DenseGrid(toKept.box, 0);
        DenseGrid ceilings = new DenseGrid(toKept.box, 0);
        toKept.box.grown(-1).forEach((x, y, z) -> {
            int i = toKept.index(x, y, z);
            float distance = toKept.values[i];
            float room = zone - toGone.values[i];
            float lead = toGone.values[i] - distance;
            float width = BLEND * distance + LEAST_BLEND;
            // Along the surface, the lead grows as a square.
            double share = room > 0 ? 1 - Math.pow(1 - Math.max(0, Math.min(1, lead / width)), 2) : 0;
            double middle =
                    share > 0 ? Op.mix(distance, Math.min(range, Math.abs(field.at(x, y, z))), share) : distance;
            float parting = PARTING * Math.max(0, lead - width);
            floors.values[i] = (float)
                    Math.min(middle - parting, Math.min(FALL * (distance - ROUNDING), WideBand.LEAST + FALL * room));
            ceilings.values[i] = (float) Math.max(middle + parting, range - RISE * room);
        });
        floor = written(floor, floors, WideBand.LEAST, WideBand.MOST);
        ceiling = written(ceiling, ceilings, range, 0);
    }

    private static void replace(
            Map<BrickKey, SeedSet> all, BrickKey tile, SeedSet seeds, Map<BrickKey, SeedSet> changes) {
        SeedSet change = seeds.difference(all.getOrDefault(tile, SeedSet.NONE));
        if (!change.isEmpty()) {
            all.put(tile, seeds);
            changes.put(tile, change);
        }
    }

    /** For each window of a fixed grid, the samples whose distances some changes alter. */
    private static Map<BrickKey, SampleBox> stale(
            Map<BrickKey, SeedSet> all, Map<BrickKey, SeedSet> changes, float range) {
        Map<BrickKey, SampleBox> boxes = new HashMap<>();
        Map<BrickKey, List<BrickKey>> causes = new HashMap<>();
        changes.forEach((tile, change) -> {
            SampleBox felt = change.bounds(tile).grown(range + 1);
            felt.coarsened(WINDOW).forEach((x, y, z) -> {
                boxes.merge(new BrickKey(x, y, z), felt.overlap(SampleBox.cube(x, y, z, WINDOW)), SampleBox::hull);
                causes.computeIfAbsent(new BrickKey(x, y, z), key -> new ArrayList<>())
                        .add(tile);
            });
        });
        causes.forEach((window, tiles) -> boxes.computeIfPresent(
                window,
                (key, box) -> NearestSeeds.reachedBy(
                        SeedSet.gather(changes, tiles, box),
                        SeedSet.gather(all, SeedSet.bricksAround(box, range), box),
                        box,
                        range)));
        boxes.values().removeIf(SampleBox::isEmpty);
        return boxes;
    }

    /** The distances to the seeds, clamped to a range. A seed may stray so many cells outside its tile. */
    private static DenseGrid distances(Map<BrickKey, SeedSet> all, SampleBox box, float range, int stray) {
        SampleBox read = box.grown(1);
        return NearestSeeds.distances(
                SeedSet.gather(all, SeedSet.bricksAround(read, range + stray), read), read, range);
    }

    /** The tree with a grid written into it, but for the grid's outer layer. */
    private BrickTree written(BrickTree tree, DenseGrid grid, float missing, float opposite) {
        for (int i = 0; i < grid.values.length; i++) {
            grid.values[i] = WideBand.coefficient(grid.values[i], missing, opposite);
        }
        VolumeEdit edit = new VolumeEdit(SparseVolume.empty(wide, false).with(tree, Clearing.NONE));
        edit.scatter(grid, grid.box.grown(-1));
        return edit.leaves().solid();
    }
}

package io.isomarch.clay;

import io.isomarch.expr.graph.Op;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.PaintLeaf;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A clay's paint while one job changes it. Paint fills space, so a cut shows what lies under the surface. */
final class Painter {
    private final Lattice lattice;
    private final ImplicitSolid source;
    private final double[] material = new double[SurfaceProperty.NUMBERS];
    private final Vector3d normal = new Vector3d();
    private final BrickTree start;
    /** The paint that a source with no material leaves, away from the old surface. */
    private final double[] pickedUp = new double[SurfaceProperty.NUMBERS];

    /** The source's material, once it has been read, if that is the same everywhere. */
    private double @Nullable [] plain;

    private BrickTree tree;

    Painter(SparseVolume volume, ImplicitSolid source) {
        this.source = source;
        lattice = volume.lattice();
        start = volume.paint();
        tree = start;
    }

    /** Whether there is any paint, in the source or already in the clay. */
    boolean matters() {
        return source.isPainted() || !tree.isEmpty();
    }

    /** How deep in the source, in cells, its material is the same everywhere. */
    double depth() {
        return source.paintDepth() / lattice.cell();
    }

    /** A ramp from 0 at −width to 1 at +width. */
    static double ramp(double value, double width) {
        double t = Math.max(0, Math.min(1, 0.5 + value / (2 * width)));
        return t * t * (3 - 2 * t);
    }

    /**
     * Mixes the source's material into the samples of a box.
     *
     * @param shares how much of it each sample takes; NaN is none
     * @param surface the distances that give the normal, in a larger box
     * @param shift the material is read so many cells behind each sample, along that normal
     */
    void paint(SampleBox box, DenseGrid shares, DenseGrid surface, double shift) {
        mix(box, shares, (x, y, z) -> {
            surface.normal(surface.index(x, y, z), normal);
            read(x - shift * normal.x, y - shift * normal.y, z - shift * normal.z);
        });
    }

    /** Remembers the paint at the point of these bricks' surface that is nearest to the middle of a box. */
    void pickUp(SparseVolume volume, List<Survey.Cube> bricks, SampleBox box) {
        Vector3d middle = new Vector3d(box.middle(0), box.middle(1), box.middle(2));
        double[] nearest = {Double.POSITIVE_INFINITY};
        for (Survey.Cube cube : start.isEmpty() ? List.<Survey.Cube>of() : bricks) {
            Brick brick = volume.leaf(cube.x(), cube.y(), cube.z()).solid();
            SampleBox samples = cube.samples();
            if (!brick.isUniform() && samples.read(middle::distance) - samples.radius() < nearest[0]) {
                samples.forEach((x, y, z) -> {
                    float value = brick.get(x - samples.x0(), y - samples.y0(), z - samples.z0());
                    if (value < -0.5 && value > -1.5 && middle.distance(x, y, z) < nearest[0]) {
                        nearest[0] = middle.distance(x, y, z);
                        readStart(x, y, z, pickedUp);
                    }
                });
            }
        }
    }

    /**
     * Gives samples in the air the paint that lies just under the nearest surface, and further off what was picked up.
     *
     * @param surface its distances, up to a range, in a larger box
     */
    void extrude(SampleBox box, DenseGrid shares, DenseGrid surface, double range) {
        if (start.isEmpty()) {
            return;
        }
        mix(box, shares, (x, y, z) -> {
            int i = surface.index(x, y, z);
            double height = surface.values[i];
            double far = ramp(height - (range > Brick.BAND + Redistancer.SUPPORT ? range : Brick.BAND) + 1.2, 0.7);
            if (far < 1) {
                surface.normal(i, normal).mul(height + 1.5);
                readStart(x - normal.x, y - normal.y, z - normal.z, material);
            }
            for (int n = 0; n < PaintLeaf.NUMBERS; n++) {
                material[n] = Op.mix(material[n], pickedUp[n], far);
            }
        });
    }

    private void readStart(double x, double y, double z, double[] dest) {
        double u = (x + 0.5) / Brick.CELLS;
        double v = (y + 0.5) / Brick.CELLS;
        double w = (z + 0.5) / Brick.CELLS;
        ((PaintLeaf) start.leaf((int) u, (int) v, (int) w)).read(u - (int) u, v - (int) v, w - (int) w, dest);
    }

    /** The reader sets {@link #material} for a sample. */
    private void mix(SampleBox box, DenseGrid shares, SampleBox.Visitor reader) {
        box.bricks().forEach((bx, by, bz) -> {
            DenseGrid own = new DenseGrid(SampleBox.ofBricks(bx, by, bz, 1), 0);
            own.take(shares, box);
            if (isZero(own)) {
                return;
            }
            float[][] numbers = ((PaintLeaf) tree.leaf(bx, by, bz)).unpack();
            own.box.overlap(box).forEach((x, y, z) -> {
                int i = own.index(x, y, z);
                if (own.values[i] > 0) {
                    reader.visit(x, y, z);
                    for (int n = 0; n < PaintLeaf.NUMBERS; n++) {
                        numbers[n][i] += own.values[i] * ((float) material[n] - numbers[n][i]);
                    }
                }
            });
            tree = tree.with(0, bx, by, bz, PaintLeaf.of(numbers));
        });
    }

    private static boolean isZero(DenseGrid grid) {
        for (float value : grid.values) {
            if (value > 0) {
                return false;
            }
        }
        return true;
    }

    private void read(double x, double y, double z) {
        if (!source.isPainted() || plain != null) {
            System.arraycopy(plain != null ? plain : pickedUp, 0, material, 0, material.length);
            return;
        }
        source.material(lattice.world(0, x), lattice.world(1, y), lattice.world(2, z), normal, material);
        plain = source.paintDepth() == 0 ? material.clone() : null;
    }

    /** Gives a cube that lies deeper than {@link #depth} the source's material. */
    void fill(Survey.Cube cube) {
        SampleBox box = cube.samples();
        normal.zero();
        read(box.middle(0), box.middle(1), box.middle(2));
        float[] numbers = new float[PaintLeaf.NUMBERS];
        for (int n = 0; n < numbers.length; n++) {
            numbers[n] = (float) material[n];
        }
        fill(cube, PaintLeaf.uniform(numbers));
    }

    void erase(Survey.Cube cube) {
        if (!tree.isEmpty()) {
            fill(cube, PaintLeaf.BARE);
        }
    }

    private void fill(Survey.Cube cube, PaintLeaf leaf) {
        tree = tree.filled(cube.height(), cube.x(), cube.y(), cube.z(), leaf, (x, y, z, side, lost) -> {});
    }

    /** The volume with this paint, less that of the bricks among these that are in its air. */
    SparseVolume finish(SparseVolume volume, List<Survey.Cube> bricks, @Nullable ImplicitSolid base) {
        for (Survey.Cube cube : bricks) {
            if (!tree.leaf(cube.x(), cube.y(), cube.z()).equals(PaintLeaf.BARE)
                    && volume.isAir(cube.x(), cube.y(), cube.z(), base)) {
                erase(cube);
            }
        }
        return volume.with(tree);
    }

    /** A stroke of paint alone, whose edge fades over a width in cells. It leaves the base exact. */
    static SparseVolume stroke(
            SparseVolume volume, @Nullable ImplicitSolid base, ImplicitSolid brush, double width, Aabb within) {
        Painter painter = new Painter(volume, brush);
        Lattice lattice = volume.lattice();
        double edge = Math.max(width, Stroke.PAINT_EDGE);
        SampleBox reach = lattice.around("the brush", within).grown(edge);
        Survey survey = Survey.of(
                "the stroke",
                lattice.boundWithin(brush, reach.grown(edge)),
                reach,
                edge,
                edge + painter.depth(),
                volume.bytes());
        Stream<Survey.Cube> solid =
                survey.near().stream().filter(cube -> !volume.isAir(cube.x(), cube.y(), cube.z(), base));
        for (SampleBox window : Survey.windows(solid, reach)) {
            DenseGrid distances = Redistancer.sample(brush, lattice, window, edge + 1.5, 0);
            DenseGrid shares = new DenseGrid(window, 0);
            window.forEach((x, y, z) -> shares.set(x, y, z, ramp(-distances.get(x, y, z), edge)));
            painter.paint(window, shares, surfaceIn(volume, base, distances.box), 0);
        }
        survey.inside().forEach(painter::fill);
        return painter.finish(volume, survey.near(), base);
    }

    /** The clay's own field, for a pattern that follows its normal. */
    private static DenseGrid surfaceIn(SparseVolume volume, @Nullable ImplicitSolid base, SampleBox box) {
        DenseGrid grid = volume.gather(box);
        if (base != null) {
            ScalarField field = volume.lattice().field(base);
            box.forEach((x, y, z) -> {
                if (Float.isNaN(grid.get(x, y, z))) {
                    grid.set(x, y, z, field.at(x, y, z));
                }
            });
        }
        return grid;
    }
}

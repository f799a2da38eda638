package io.isomarch.clay;

import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.PaintLeaf;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A clay's paint while one job changes it. Paint fills space, so a cut shows what lies under the surface. */
final class Painter {
    private final Lattice lattice;
    private final Solid source;
    private final double[] material = new double[SurfaceProperty.NUMBERS];
    private final Vector3d normal = new Vector3d();
    private BrickTree tree;

    /** A source with no material takes the paint off. */
    Painter(Volume volume, Solid source) {
        this.source = source;
        lattice = volume.lattice();
        tree = volume.paint();
    }

    /** Whether it can change anything. */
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
    void paint(SampleBox box, Patch shares, Patch surface, double shift) {
        box.bricks().forEach((bx, by, bz) -> {
            PaintLeaf old = (PaintLeaf) tree.leaf(bx, by, bz);
            Patch own = new Patch(SampleBox.ofBricks(bx, by, bz, 1), 0);
            own.take(shares, box);
            if ((old.equals(PaintLeaf.BARE) && !source.isPainted()) || isZero(own)) {
                return;
            }
            float[][] numbers = old.unpack();
            own.box.overlap(box).forEach((x, y, z) -> {
                int i = own.index(x, y, z);
                if (own.values[i] > 0) {
                    surface.normal(surface.index(x, y, z), normal);
                    read(x - shift * normal.x, y - shift * normal.y, z - shift * normal.z);
                    for (int n = 0; n < PaintLeaf.NUMBERS; n++) {
                        numbers[n][i] += own.values[i] * ((float) material[n] - numbers[n][i]);
                    }
                }
            });
            tree = tree.with(0, bx, by, bz, PaintLeaf.of(numbers));
        });
    }

    private static boolean isZero(Patch patch) {
        for (float value : patch.values) {
            if (value > 0) {
                return false;
            }
        }
        return true;
    }

    private void read(double x, double y, double z) {
        // A material that is the same everywhere is read once.
        boolean isKnown = source.paintDepth() == 0 && material[PaintLeaf.NUMBERS - 1] > 0;
        if (source.isPainted() && !isKnown) {
            source.material(lattice.world(0, x), lattice.world(1, y), lattice.world(2, z), normal, material);
        }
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
    Volume finish(Volume volume, List<Survey.Cube> bricks, @Nullable Solid base) {
        for (Survey.Cube cube : bricks) {
            if (!tree.leaf(cube.x(), cube.y(), cube.z()).equals(PaintLeaf.BARE)
                    && volume.isAir(cube.x(), cube.y(), cube.z(), base)) {
                erase(cube);
            }
        }
        return volume.with(tree);
    }

    /** A stroke of paint alone, whose edge fades over a width in cells. It leaves the base exact. */
    static Volume stroke(Volume volume, @Nullable Solid base, Solid brush, double width) {
        Painter painter = new Painter(volume, brush);
        Lattice lattice = volume.lattice();
        double edge = Math.max(width, Stroke.PAINT_EDGE);
        SampleBox reach = lattice.around("the brush", brush.bounds()).grown(edge);
        Survey survey =
                Survey.of("the stroke", lattice.bound(brush), reach, edge, edge + painter.depth(), volume.bytes());
        Stream<Survey.Cube> solid =
                survey.near().stream().filter(cube -> !volume.isAir(cube.x(), cube.y(), cube.z(), base));
        for (SampleBox window : Survey.windows(solid, reach)) {
            Patch distances = Redistancer.sample(brush, lattice, window, edge + 1.5, 0);
            Patch shares = new Patch(window, 0);
            window.forEach((x, y, z) -> shares.set(x, y, z, ramp(-distances.get(x, y, z), edge)));
            painter.paint(window, shares, surfaceIn(volume, base, distances.box), 0);
        }
        survey.inside().forEach(painter::fill);
        return painter.finish(volume, survey.near(), base);
    }

    /** The clay's own field, for a pattern that follows its normal. */
    private static Patch surfaceIn(Volume volume, @Nullable Solid base, SampleBox box) {
        Patch patch = volume.gather(box);
        if (base != null) {
            ScalarField field = volume.lattice().field(base);
            box.forEach((x, y, z) -> {
                if (Float.isNaN(patch.get(x, y, z))) {
                    patch.set(x, y, z, field.at(x, y, z));
                }
            });
        }
        return patch;
    }
}

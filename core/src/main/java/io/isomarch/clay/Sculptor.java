package io.isomarch.clay;

import io.isomarch.shape.Aabb;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import io.isomarch.shape.sampled.Sculpted;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Makes one stroke: it samples the base where the stroke is the first to come, and then changes the samples. */
final class Sculptor {
    /** The region reaches so many cells past all that a stroke can change. */
    private static final double MARGIN = 5;

    /** Linear interpolation can steepen a distance by √3. Scaled by this, the region's is no steeper than a spline. */
    private static final double REGION_SCALE = Sculpted.LEAST_SLOPE / Math.sqrt(3) - 0.003;

    private final SparseVolume volume;
    private final Lattice lattice;
    private final @Nullable ImplicitSolid base;
    private final ImplicitSolid brush;
    private final Stroke stroke;
    private final VolumeEdit edit;
    private final Painter painter;
    /** How far outside the brush samples can change. */
    private final double reach;

    private Sculptor(SparseVolume volume, @Nullable ImplicitSolid base, ImplicitSolid brush, Stroke stroke) {
        this.volume = volume;
        this.base = base;
        this.brush = brush;
        this.stroke = stroke;
        lattice = volume.lattice();
        edit = new VolumeEdit(volume);
        painter = new Painter(volume, brush);
        reach = stroke.width() + Brick.BAND;
    }

    /**
     * The volume after a stroke.
     *
     * @param within the stroke changes nothing outside this box
     */
    static SparseVolume apply(
            SparseVolume volume, @Nullable ImplicitSolid base, ImplicitSolid brush, Stroke stroke, Aabb within) {
        return new Sculptor(volume, base, brush, stroke).run(within);
    }

    private SparseVolume run(Aabb within) {
        SampleBox box = lattice.around("the brush", within);
        ScalarField bound = lattice.boundWithin(brush, box.grown(reach));
        double margin = stroke.width() + stroke.context() + MARGIN;
        double outer = base == null ? reach : margin + Brick.BAND / REGION_SCALE;
        Leaf inside = stroke.inside();
        double inner = inside == null ? Double.POSITIVE_INFINITY : reach + (stroke.adds() ? painter.depth() : 0);
        Survey survey = Survey.of("the stroke", bound, box.grown(outer), outer, inner, volume.bytes());
        List<SampleBox> grown = new ArrayList<>();
        if (base != null) {
            growRegion(survey.near(), (x, y, z) -> REGION_SCALE * (bound.at(x, y, z) - margin), base, grown);
        }
        SparseVolume before = edit.leaves();
        if (stroke.adds()) {
            painter.pickUp(before, survey.near(), box);
        }
        Stream<Survey.Cube> reached = survey.near().stream()
                .filter(cube -> cube.samples().read(bound) < cube.samples().radius() + reach);
        Survey.windows(reached, box.grown(reach)).forEach(window -> change(before, window));
        for (Survey.Cube cube : survey.inside()) {
            edit.fill(cube, Objects.requireNonNull(inside));
            if (stroke.adds()) {
                painter.fill(cube);
            } else {
                painter.erase(cube);
            }
        }
        SparseVolume after = edit.finish();
        if (base != null) {
            survey.inside().forEach(cube -> grown.add(cube.samples().grown(-1)));
            // A hollow also deepens around the surface that has moved.
            grown.add(survey.near().stream()
                    .map(Survey.Cube::samples)
                    .reduce(SampleBox.EMPTY, SampleBox::hull)
                    .grown(ClearingLevels.SHALLOW));
            after = ClearingLevels.update(volume, after, base, grown);
        }
        return painter.finish(after, survey.near(), base);
    }

    /** Adds to the region, and samples the base in the leaves that it reaches for the first time. */
    private void growRegion(List<Survey.Cube> bricks, ScalarField region, ImplicitSolid base, List<SampleBox> grown) {
        List<SampleBox> fresh = new ArrayList<>();
        float[] points = new float[Leaf.REGION_POINTS];
        for (Survey.Cube cube : bricks) {
            Leaf old = edit.get(cube.x(), cube.y(), cube.z());
            if (old.isInRegion()) {
                continue;
            }
            SampleBox box = cube.samples();
            for (int i = 0; i < points.length; i++) {
                int x = i % 3;
                int y = i / 3 % 3;
                int z = i / 9;
                points[i] = (float) region.at(box.x0() + 0.5 + 3 * x, box.y0() + 0.5 + 3 * y, box.z0() + 0.5 + 3 * z);
            }
            Leaf next = old.including(points);
            if (!next.equals(old)) {
                grown.add(box.grown(-1));
            }
            if (old.equals(Leaf.UNTOUCHED) && !next.equals(old)) {
                double middle = box.read(lattice.bound(base));
                next = next.with(middle < 0 ? Brick.LOW : Brick.HIGH);
                if (Math.abs(middle) < box.radius() + Brick.BAND) {
                    fresh.add(box);
                }
            }
            edit.set(cube.x(), cube.y(), cube.z(), next);
        }
        for (SampleBox window : SampleBox.windows(fresh)) {
            DenseGrid samples = Redistancer.sample(base, lattice, window, Brick.BAND, 0);
            samples.take(volume.gather(window), window);
            edit.scatter(samples, window);
        }
    }

    private void change(SparseVolume before, SampleBox window) {
        double width = stroke.width() + stroke.context();
        boolean isWide = width > Redistancer.SUPPORT;
        SampleBox box = window.grown(Brick.BAND + 2 + stroke.context());
        DenseGrid old = new DenseGrid(box, Float.NaN);
        old.take(
                isWide ? Redistancer.extend(before.gather(box.grown(width)), width + Brick.BAND) : before.gather(box),
                box);
        DenseGrid distances = new DenseGrid(box, 0);
        distances.take(Redistancer.sample(brush, lattice, box, reach + 1, stroke.width()), box);
        // Only these samples can have a new nearest surface. Repairing the others would wear thin things away.
        IntPredicate affected = i -> distances.values[i]
                < stroke.width()
                        + (Math.abs(old.values[i]) < Brick.BAND - 0.5f ? Math.abs(old.values[i]) + 0.5f : Brick.BAND);
        DenseGrid next = stroke.apply(old, distances);
        if (differ(old, next, affected)) {
            edit.scatter(Redistancer.repair(next, window, affected), window);
        }
        if (painter.matters()) {
            paint(window, old, distances);
        }
    }

    /** Paints a window. Air that the stroke may turn solid first takes the paint of the nearest surface. */
    private void paint(SampleBox window, DenseGrid old, DenseGrid distances) {
        DenseGrid next = edit.leaves().gather(window.grown(1));
        DenseGrid shares = new DenseGrid(window, 0);
        DenseGrid surface = stroke.adds() ? old : next;
        window.forEach((x, y, z) -> {
            double moved = Math.abs(DenseGrid.banded(old.get(x, y, z)) - next.get(x, y, z));
            shares.set(x, y, z, Painter.ramp(surface.get(x, y, z) + 1, 0.5) * Painter.ramp(moved - 0.3, 0.25));
        });
        if (stroke.adds() || !brush.isPainted()) {
            painter.extrude(window, shares, surface, reach);
        }
        if (brush.isPainted()) {
            Vector3d outwards = new Vector3d();
            Vector3d fromBrush = new Vector3d();
            window.forEach((x, y, z) -> {
                int i = old.index(x, y, z);
                // Where the brush's face coincides with the old surface, the brush's material shows.
                double alike = Math.max(
                        0, (stroke.adds() ? 1 : -1) * old.normal(i, outwards).dot(distances.normal(i, fromBrush)));
                double lead = Math.pow(alike, 8) * stroke.paintEdge();
                shares.set(
                        x,
                        y,
                        z,
                        stroke.paintShare(old.values[i] + (stroke.adds() ? lead : -lead), distances.values[i]));
            });
            painter.paint(window, shares, next, 0);
        }
    }

    private static boolean differ(DenseGrid old, DenseGrid next, IntPredicate among) {
        for (int i = 0; i < old.values.length; i++) {
            if (among.test(i)
                    && !(Math.abs(DenseGrid.banded(old.values[i]) - DenseGrid.banded(next.values[i])) < 0.02f)) {
                return true;
            }
        }
        return false;
    }
}

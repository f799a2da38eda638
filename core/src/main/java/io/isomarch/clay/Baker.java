package io.isomarch.clay;

import io.isomarch.mesh.Progress;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Samples a whole solid, into a volume with no base. */
final class Baker {
    private Baker() {}

    /**
     * The solid, with its surface moved outwards by a distance in cells.
     *
     * @param job its name, for a refusal
     */
    static SparseVolume bake(String job, ImplicitSolid solid, Lattice lattice, double offset, Progress progress) {
        SparseVolume empty = SparseVolume.empty(lattice, false);
        VolumeEdit edit = new VolumeEdit(empty);
        Painter painter = new Painter(empty, solid);
        double outer = Math.max(offset, 0) + Brick.BAND;
        double inner = Math.max(-offset, 0) + Brick.BAND;
        SampleBox all = lattice.around(job, solid.bounds()).grown(outer);
        Survey survey = Survey.of(job, lattice.bound(solid), all, outer, Math.max(inner, painter.depth()), 0);
        List<SampleBox> windows = Survey.windows(survey.near().stream(), all);
        for (int done = 0; done < windows.size(); done++) {
            report(progress, 0.98 * done / windows.size());
            SampleBox window = windows.get(done);
            DenseGrid samples = Redistancer.sample(
                    solid, lattice, window.grown(Brick.BAND + 2), Math.abs(offset) + Brick.BAND + 1, offset);
            DenseGrid moved = new DenseGrid(samples.box, 0);
            for (int i = 0; i < moved.values.length; i++) {
                moved.values[i] = samples.values[i] - (float) offset;
            }
            // An offset can close a gap, and a piece thinner than a cell is lost. Neither may leave a trace in the
            // field.
            edit.scatter(Redistancer.repair(moved, window, i -> true), window);
            if (solid.isPainted()) {
                DenseGrid shares = new DenseGrid(window, 0);
                window.forEach((x, y, z) ->
                        shares.set(x, y, z, solid.paintDepth() == 0 || moved.get(x, y, z) < Brick.BAND ? 1 : 0));
                painter.paint(window, shares, moved, offset);
            }
        }
        for (Survey.Cube cube : survey.inside()) {
            edit.fill(cube, Leaf.SOLID);
            if (solid.isPainted()) {
                painter.fill(cube);
            }
        }
        SparseVolume baked = painter.finish(edit.finish(), survey.near(), null);
        report(progress, 1);
        return baked;
    }

    static void report(Progress progress, double fraction) {
        if (!progress.report(fraction) || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("sampling was cancelled");
        }
    }
}

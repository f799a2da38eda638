package io.isomarch.shape.sampled;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.TexelArray;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * A height map's texels: for each sample its height, the height's derivatives along X and Z for each cell, and a bound on
 * the field's slope in the cells around it.
 */
final class HeightSamples {
    /** 128 MiB of texels, which is half of what a scene can hold. */
    static final int MAX_SAMPLES = 1 << 23;

    /** With derivatives up to this many times the neighbouring differences, a patch stays within its corners' heights. */
    private static final double MAX_DERIVATIVE = 1.5;

    /** The clearance, in cells, at which the steps are made longest. */
    private static final double USUAL_CLEARANCE = 4;

    final int rows;
    final double lowest;
    final double highest;
    /** The greatest slope of the field. */
    final double steepest;
    /** The greatest slope of the interpolated bound. */
    final double slopeChange;

    private final int columns;
    private final float[] texels;

    HeightSamples(float[] heights, int columns, double spacing) {
        Checks.count("the number of heights", Checks.given("heights", heights).length, 4, MAX_SAMPLES);
        Checks.count("columns", columns, 2, heights.length / 2);
        Checks.positive("spacing", Scalar.of(spacing));
        if (heights.length % columns != 0) {
            throw new IllegalArgumentException(
                    "heights must be whole rows, but has " + heights.length + " numbers for " + columns + " columns");
        }
        this.columns = columns;
        rows = heights.length / columns;
        texels = new float[4 * heights.length];
        for (int i = 0; i < heights.length; i++) {
            // The name is built only for a refusal.
            texels[4 * i] = Math.abs(heights[i]) <= Checks.MAX_MAGNITUDE
                    ? heights[i]
                    : (float) Checks.coordinate("heights[" + i + "]", heights[i]);
        }
        DoubleSummaryStatistics range =
                IntStream.range(0, heights.length).mapToDouble(this::height).summaryStatistics();
        lowest = range.getMin();
        highest = range.getMax();
        for (int i = 0; i < heights.length; i++) {
            texels[4 * i + 1] = derivative(i, 1, i % columns, columns);
            texels[4 * i + 2] = derivative(i, columns, i / columns, rows);
        }
        double[] slopes = slopes(spacing);
        steepest =
                Checks.within("the steepest slope", Arrays.stream(slopes).max().orElseThrow(), 1, Checks.MAX_MAGNITUDE);
        double fall = bestFall(slopes);
        double[] bounds = spread(slopes, fall);
        for (int i = 0; i < bounds.length; i++) {
            texels[4 * i + 3] = Math.nextUp((float) bounds[i]);
        }
        slopeChange = Math.sqrt(2) * (fall + 2 * Math.ulp((float) steepest)) / spacing;
    }

    TexelArray data() {
        return new TexelArray(texels);
    }

    private double height(int sample) {
        return texels[4 * sample];
    }

    /** The central difference, limited as in Fritsch and Carlson's monotone interpolation. */
    private float derivative(int sample, int stride, int place, int count) {
        int next = place == count - 1 ? sample : sample + stride;
        int previous = place == 0 ? sample : sample - stride;
        double after = height(next) - height(next - stride);
        double before = height(previous + stride) - height(previous);
        double limit = after * before > 0 ? MAX_DERIVATIVE * Math.min(Math.abs(after), Math.abs(before)) : 0;
        return (float) Math.max(-limit, Math.min(limit, (after + before) / 2));
    }

    /** For each sample, the field's greatest slope in the four cells that meet there. */
    private double[] slopes(double spacing) {
        double[] slopes = new double[rows * columns];
        for (int row = 0; row < rows - 1; row++) {
            for (int cell = row * columns; cell < (row + 1) * columns - 1; cell++) {
                double x = greatestDerivative(cell, 1, columns, 1, 2) / spacing;
                double z = greatestDerivative(cell, columns, 1, 2, 1) / spacing;
                for (int corner = 0; corner < 4; corner++) {
                    int sample = cell + (corner & 1) + (corner >> 1) * columns;
                    slopes[sample] = Math.max(slopes[sample], Vector3d.length(x, 1, z));
                }
            }
        }
        return slopes;
    }

    /**
     * A bound on a cell's derivative along one axis: from the differences along it in the patch's Bézier net.
     *
     * @param along the stride between samples on that axis, and {@code own} the component with their derivatives
     */
    private double greatestDerivative(int cell, int along, int across, int own, int other) {
        double greatest = 0;
        for (int side = 0; side < 2; side++) {
            int from = 4 * (cell + side * across);
            int to = from + 4 * along;
            double middle = 3 * ((double) texels[to] - texels[from]) - texels[from + own] - texels[to + own];
            double twist = (1 - 2 * side) * ((double) texels[to + other] - texels[from + other]);
            for (int inner = 0; inner < 2; inner++) {
                // The derivative is a quadratic with three control values. Halving it once makes their hull tight.
                for (int end = 0; end < 2; end++) {
                    double outer = texels[(end == 0 ? from : to) + own];
                    greatest =
                            Math.max(greatest, Math.max(Math.abs(outer), Math.abs(outer + middle + inner * twist) / 2));
                }
            }
        }
        return greatest;
    }

    /**
     * How fast the bound may fall from one sample to the next. A fast fall keeps a cliff from slowing rays over the plain
     * beside it, but shortens every long step, so several are tried.
     */
    private double bestFall(double[] slopes) {
        double best = 0;
        double fewestSteps = steepest / USUAL_CLEARANCE;
        for (int tried = 1; tried <= 5; tried++) {
            double fall = (steepest - 1) / Math.pow(4, tried);
            double steps = Arrays.stream(spread(slopes, fall))
                    .map(here -> Math.min(
                                    steepest,
                                    (here + Math.sqrt(here * here + 2 * Math.sqrt(2) * fall * USUAL_CLEARANCE)) / 2)
                            / USUAL_CLEARANCE)
                    .average()
                    .orElseThrow();
            if (steps < fewestSteps) {
                fewestSteps = steps;
                best = fall;
            }
        }
        return best;
    }

    /** The least values that are at or above the slopes, and differ between neighbours by at most the fall. */
    private double[] spread(double[] slopes, double fall) {
        double[] bounds = slopes.clone();
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] = Math.max(
                    bounds[i],
                    Math.max(i % columns > 0 ? bounds[i - 1] : 0, i >= columns ? bounds[i - columns] : 0) - fall);
        }
        for (int i = bounds.length - 1; i >= 0; i--) {
            bounds[i] = Math.max(
                    bounds[i],
                    Math.max(
                                    (i + 1) % columns > 0 ? bounds[i + 1] : 0,
                                    i + columns < bounds.length ? bounds[i + columns] : 0)
                            - fall);
        }
        return bounds;
    }
}

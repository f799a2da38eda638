package io.isomarch.scene.state;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** An equirectangular picture in linear light, and its convolutions over the sphere. */
final class Panorama {
    /** A tap that weighs less than this share of a lobe's peak is left out. */
    private static final double NEGLIGIBLE = 1e-3;

    final int width;
    final int height;
    final float[] rgb;

    Panorama(int width, int height, float[] rgb) {
        this.width = width;
        this.height = height;
        this.rgb = rgb;
    }

    /** Each pixel is the mean over the solid angle that it covers. */
    Panorama resized(int columns, int rows) {
        if (columns == width && rows == height) {
            return this;
        }
        double across = (double) width / columns;
        double down = (double) height / rows;
        float[] means = new float[3 * columns * rows];
        double[] sum = new double[4];
        double[] areas = IntStream.range(0, height)
                .mapToDouble(y -> Math.sin(polarAngle(y)))
                .toArray();
        for (int row = 0; row < rows; row++) {

            for (int column = 0; column < columns; column++) {
                for (int y = (int) (row * down); y < Math.min(height, (row + 1) * down); y++) {
                    double band = overlap(y, row, down) * areas[y];
                    for (int x = (int) (column * across); x < Math.min(width, (column + 1) * across); x++) {
                        add(x, y, band * overlap(x, column, across), sum);
                    }
                }
                takeMean(sum, means, column + row * columns);
            }
        }
        return new Panorama(columns, rows, means);
    }

    private static double overlap(int pixel, int span, double length) {
        return Math.min(pixel + 1, (span + 1) * length) - Math.max(pixel, span * length);
    }

    /** What a white, matte surface shows that faces each way. */
    Panorama irradiance() {
        return convolved(cosine -> cosine);
    }

    /** What a rough mirror shows, when seen along its normal. */
    Panorama reflectedBy(double alpha) {
        double square = alpha * alpha;
        return convolved(cosine -> cosine * Math.pow(square / (1 + (square - 1) * (1 + cosine) / 2), 2));
    }

    /** The lobe is a function of the cosine from its axis, and 1 on that. */
    private Panorama convolved(DoubleUnaryOperator lobe) {
        float[] means = new float[rgb.length];
        double[][] sums = new double[width][4];
        for (int row = 0; row < height; row++) {
            for (int y = 0; y < height; y++) {
                double sines = Math.sin(polarAngle(row)) * Math.sin(polarAngle(y));
                double cosines = Math.cos(polarAngle(row)) * Math.cos(polarAngle(y));
                for (int shift = 0; shift < width; shift++) {
                    double weight = lobe.applyAsDouble(cosines + sines * Math.cos(2 * Math.PI * shift / width));
                    double weighted = weight * Math.sin(polarAngle(y));
                    for (int column = 0; weight > NEGLIGIBLE && column < width; column++) {
                        add((column + shift) % width, y, weighted, sums[column]);
                    }
                    if (shift == 0 && weight <= NEGLIGIBLE) {
                        break;
                    }
                }
            }
            for (int column = 0; column < width; column++) {
                takeMean(sums[column], means, column + row * width);
            }
        }
        return new Panorama(width, height, means);
    }

    private double polarAngle(int row) {
        return Math.PI * (row + 0.5) / height;
    }

    /** The sum's last number is its weight. */
    private void add(int x, int y, double weight, double[] sum) {
        for (int channel = 0; channel < 3; channel++) {
            sum[channel] += weight * rgb[3 * (x + y * width) + channel];
        }
        sum[3] += weight;
    }

    private static void takeMean(double[] sum, float[] dest, int pixel) {
        for (int channel = 0; channel < 3; channel++) {
            dest[3 * pixel + channel] = (float) (sum[channel] / sum[3]);
        }
        Arrays.fill(sum, 0);
    }
}

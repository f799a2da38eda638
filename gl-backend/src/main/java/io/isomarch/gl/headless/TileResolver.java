package io.isomarch.gl.headless;

import io.isomarch.expr.graph.Srgb;
import java.util.stream.IntStream;

/** Resolves supersampled tiles into one picture. */
final class TileResolver {
    private static final double[] LINEAR =
            IntStream.range(0, 256).mapToDouble(Srgb::decode).toArray();

    private final int width;
    private final int height;
    private final int samplesAcross;
    private final byte[] rgba;

    TileResolver(int width, int height, int samplesAcross) {
        this.width = width;
        this.height = height;
        this.samplesAcross = samplesAcross;
        rgba = new byte[4 * width * height];
    }

    /** Takes a rectangle of the samples. They are averaged in linear light, or thin bright lines would dim. */
    void resolve(Picture tile, int fromLeft, int fromTop, int columns, int rows, int left, int top) {
        byte[] samples = tile.rgba();
        for (int y = 0; y < rows / samplesAcross; y++) {
            for (int x = 0; x < columns / samplesAcross; x++) {
                int first = 4 * ((fromTop + samplesAcross * y) * tile.width() + fromLeft + samplesAcross * x);
                int pixel = 4 * ((top + y) * width + left + x);
                for (int channel = 0; channel < 3; channel++) {
                    rgba[pixel + channel] = (byte) Srgb.encode(mean(samples, first + channel, 4 * tile.width()));
                }
                rgba[pixel + 3] = (byte) 0xff;
            }
        }
    }

    private double mean(byte[] samples, int first, int rowBytes) {
        double sum = 0;
        for (int row = 0; row < samplesAcross; row++) {
            for (int column = 0; column < samplesAcross; column++) {
                sum += LINEAR[samples[first + row * rowBytes + 4 * column] & 0xff];
            }
        }
        return sum / (samplesAcross * samplesAcross);
    }

    Picture picture() {
        return Picture.of(width, height, rgba);
    }
}

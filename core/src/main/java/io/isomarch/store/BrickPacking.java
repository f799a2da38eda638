package io.isomarch.store;

import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.sampled.Brick;

/**
 * A cube of samples as bytes that compress well. A distance is nearly linear, so each sample is stored as its difference from
 * what three neighbours predict: all the low bytes, and then all the high ones.
 */
final class BrickPacking {
    private BrickPacking() {}

    static byte[] pack(float[] samples, int side) {
        int[] codes = new int[samples.length];
        byte[] bytes = new byte[2 * codes.length];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = Brick.quantise(samples[i]);
            int difference = codes[i] - predicted(codes, i, side);
            bytes[i] = (byte) difference;
            bytes[codes.length + i] = (byte) ((difference - bytes[i]) >> 8);
        }
        return bytes;
    }

    static float[] unpack(byte[] bytes, int side) {
        int[] codes = new int[side * side * side];
        if (bytes.length != 2 * codes.length) {
            throw new IllegalArgumentException("it must have " + 2 * codes.length + " bytes, but has " + bytes.length);
        }
        float[] samples = new float[codes.length];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = Checks.count(
                    "a sample",
                    predicted(codes, i, side) + bytes[i] + 256 * bytes[codes.length + i],
                    0,
                    Brick.quantise(Brick.BAND));
            samples[i] = Brick.dequantise(codes[i]);
        }
        return samples;
    }

    /** From the samples before it along X and Y, taking those outside the cube as 0. */
    private static int predicted(int[] codes, int index, int side) {
        boolean left = index % side > 0;
        boolean below = index / side % side > 0;
        return (left ? codes[index - 1] : 0)
                + (below ? codes[index - side] : 0)
                - (left && below ? codes[index - side - 1] : 0);
    }
}

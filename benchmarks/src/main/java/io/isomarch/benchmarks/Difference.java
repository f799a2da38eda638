package io.isomarch.benchmarks;

import io.isomarch.gl.headless.Picture;

/**
 * How two pictures of one size differ.
 *
 * @param picture each channel's difference, amplified so that small ones show
 * @param mean the mean difference of a colour channel, from 0 to 255
 */
record Difference(Picture picture, double mean) {
    private static final int GAIN = 4;

    static Difference between(Picture first, Picture second) {
        byte[] a = first.rgba();
        byte[] b = second.rgba();
        byte[] shown = new byte[a.length];
        long sum = 0;
        for (int i = 0; i < a.length; i++) {
            boolean alpha = i % 4 == 3;
            int gap = alpha ? 0 : Math.abs(Byte.toUnsignedInt(a[i]) - Byte.toUnsignedInt(b[i]));
            shown[i] = (byte) (alpha ? 255 : Math.min(255, GAIN * gap));
            sum += gap;
        }
        return new Difference(Picture.of(first.width(), first.height(), shown), sum / (0.75 * a.length));
    }
}

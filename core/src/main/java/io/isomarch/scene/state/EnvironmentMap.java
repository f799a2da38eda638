package io.isomarch.scene.state;

import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.Environment;
import io.isomarch.shape.sampled.Block;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/**
 * An environment as {@code environment.glsl} reads it. The first texels are a header for each level: its width and height, where its
 * pixels begin, and the number of the first level that is blurred. Each later texel holds four pixels, in RGBE.
 *
 * <p>The levels are the panorama and its mipmaps; then six that are blurred by GGX lobes, whose alpha doubles from 1/32 to 1; and
 * last the irradiance.
 */
public final class EnvironmentMap extends BulkData implements Environment {
    private static final int MAX_PIXELS = 1 << 24;
    private static final int EXPONENT_BIAS = 40;
    private static final double BRIGHTEST = 1e9;

    /** The width of each level after the mipmaps. */
    private static final int[] BLURRED = {256, 128, 64, 64, 64, 64, 64};

    private final int width;
    private final int height;
    private final int[] words;

    /** Takes pixels as {@link #words()} gives them, and keeps the array. */
    public EnvironmentMap(int width, int height, int[] words) {
        if (words.length != pixels(width, height) || Arrays.stream(words).anyMatch(word -> word >>> 30 != 0)) {
            throw new IllegalArgumentException(
                    "an environment must have 30 bits for each of its " + width + " × " + height + " pixels");
        }
        this.width = width;
        this.height = height;
        this.words = words;
    }

    public static EnvironmentMap of(int width, int height, float[] rgb) {
        if (Checks.given("rgb", rgb).length != 3 * pixels(width, height)) {
            throw new IllegalArgumentException("rgb must have three numbers for each of " + width + " × " + height
                    + " pixels, but has " + rgb.length);
        }
        for (float number : rgb) {
            Checks.within("each number of rgb", number, 0, BRIGHTEST);
        }
        return new EnvironmentMap(width, height, pack(rgb));
    }

    private static int pixels(int width, int height) {
        return Checks.count("width", width, 1, MAX_PIXELS)
                * Checks.count("at that width, height", height, 1, MAX_PIXELS / width);
    }

    /** Eight bits for each channel, from red up, and then six for their exponent. */
    private static int[] pack(float[] rgb) {
        int[] packed = new int[rgb.length / 3];
        for (int i = 0; i < packed.length; i++) {
            float most = Math.max(rgb[3 * i], Math.max(rgb[3 * i + 1], rgb[3 * i + 2]));
            // The factor keeps a mantissa from rounding up to 256.
            int exponent = Math.max(-EXPONENT_BIAS, Math.getExponent(most * 1.002f) - 7);
            packed[i] = (exponent + EXPONENT_BIAS) << 24;
            for (int channel = 0; channel < 3; channel++) {
                packed[i] |= Math.round(Math.scalb(rgb[3 * i + channel], -exponent)) << (8 * channel);
            }
        }
        return packed;
    }

    private Panorama unpack() {
        float[] rgb = new float[3 * words.length];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = Math.scalb((float) (words[i / 3] >> (8 * (i % 3)) & 0xff), (words[i / 3] >> 24) - EXPONENT_BIAS);
        }
        return new Panorama(width, height, rgb);
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    /** Its pixels in RGBE. Read only. */
    public int[] words() {
        return words;
    }

    private int mipmaps() {
        return Math.max(1, Math.getExponent((double) width / BLURRED[0]));
    }

    private int widthOf(int level) {
        return level < mipmaps() ? width >> level : BLURRED[level - mipmaps()];
    }

    private int heightOf(int level) {
        return level < mipmaps() ? Math.max(1, height >> level) : widthOf(level) / 2;
    }

    private int firstTexelOf(int level) {
        return level == 0
                ? mipmaps() + BLURRED.length
                : firstTexelOf(level - 1) + (widthOf(level - 1) * heightOf(level - 1) + 3) / 4;
    }

    @Override
    public int texels() {
        return firstTexelOf(mipmaps() + BLURRED.length);
    }

    /** The levels are made only now, so that loading a file does not pay for them. */
    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        float[] numbers = new float[4 * texels()];
        Panorama sharp = unpack();
        for (int level = 0; level < mipmaps() + BLURRED.length; level++) {
            sharp = sharp.resized(widthOf(level), heightOf(level));
            int blur = level - mipmaps();
            Panorama shown = blur < 0
                    ? sharp
                    : blur == BLURRED.length - 1 ? sharp.irradiance() : sharp.reflectedBy(Math.scalb(1.0, blur - 5));
            int first = firstTexelOf(level);
            System.arraycopy(new float[] {shown.width, shown.height, first, mipmaps()}, 0, numbers, 4 * level, 4);
            int[] packed = pack(shown.rgb);
            for (int i = 0; i < packed.length; i++) {
                numbers[4 * first + i] = Block.toFloat(packed[i]);
            }
        }
        return numbers;
    }

    @Override
    public String toString() {
        return "an environment of " + width + " by " + height + " pixels";
    }
}

package io.isomarch.shape.sampled;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.ImageSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * An image with its mipmaps. The first texels are a header for each level: its width and height, where its pixels begin, and
 * the number of the last level. Each later texel holds three pixels: a word for each channel, and ten bits for each pixel. Those
 * are the roots of linear values times alpha, which keeps the darks as fine as sRGB does.
 */
public final class ImageData extends BulkData {
    public static final int MAX_PIXELS = 1 << 24;

    /** Takes a place from 0 to 1, a pixel's span in copies of the image, and whether it wraps. Its twin is {@code image.glsl}. */
    public static final Reader READER =
            Reader.ofTexel("readImage", "image", (data, numbers) -> ((ImageData) data).trilinear(numbers));

    private static final double[] FROM_SRGB =
            IntStream.range(0, 256).mapToDouble(Srgb::decode).toArray();

    public final int width;
    public final int height;
    public final ColorSpace space;
    private final int[] argb;
    private final List<Level> levels = new ArrayList<>();
    private final int[] words;

    private record Level(int width, int height, int firstTexel) {
        int end() {
            return firstTexel + (width * height + 2) / 3;
        }
    }

    public ImageData(int width, int height, int[] argb, ColorSpace space) {
        this.width = Checks.count("width", width, 1, MAX_PIXELS);
        this.height = Checks.count("at that width, height", height, 1, MAX_PIXELS / width);
        this.space = Checks.given("space", space);
        if (Checks.given("argb", argb).length != width * height) {
            throw new IllegalArgumentException(
                    "argb must have " + width + " × " + height + " pixels, but has " + argb.length);
        }
        this.argb = argb.clone();
        int count = 32 - Integer.numberOfLeadingZeros(Math.max(width, height));
        for (int i = 0; i < count; i++) {
            levels.add(new Level(
                    Math.max(1, width >> i),
                    Math.max(1, height >> i),
                    i == 0 ? count : levels.get(i - 1).end()));
        }
        words = new int[4 * levels.get(count - 1).end()];
        for (int i = 0; i < argb.length; i++) {
            double alpha = (this.argb[i] >>> 24) / 255.0;
            for (int channel = 0; channel < 3; channel++) {
                int code = this.argb[i] >> (16 - 8 * channel) & 0xff;
                set(levels.get(0), i, channel, alpha * (space == ColorSpace.SRGB ? FROM_SRGB[code] : code / 255.0));
            }
            set(levels.get(0), i, 3, alpha);
        }
        for (int i = 1; i < count; i++) {
            shrink(levels.get(i - 1), levels.get(i));
        }
    }

    private void set(Level level, int pixel, int channel, double value) {
        words[4 * (level.firstTexel + pixel / 3) + channel] |=
                (int) Math.round(1023 * Math.sqrt(value)) << (10 * (pixel % 3));
    }

    private double get(Level level, int pixel, int channel) {
        double root = (words[4 * (level.firstTexel + pixel / 3) + channel] >> (10 * (pixel % 3)) & 1023) / 1023.0;
        return root * root;
    }

    /** Each pixel is the mean of the area that it covers, which for an odd side takes in parts of three. */
    private void shrink(Level from, Level to) {
        double across = (double) from.width / to.width;
        double down = (double) from.height / to.height;
        for (int pixel = 0; pixel < to.width * to.height; pixel++) {
            double left = pixel % to.width * across;
            double top = Math.floorDiv(pixel, to.width) * down;
            for (int channel = 0; channel < 4; channel++) {
                double sum = 0;
                for (int y = (int) top; y < Math.min(from.height, top + down); y++) {
                    for (int x = (int) left; x < Math.min(from.width, left + across); x++) {
                        sum += overlap(x, left, across)
                                * overlap(y, top, down)
                                * get(from, x + y * from.width, channel);
                    }
                }
                set(to, pixel, channel, sum / (across * down));
            }
        }
    }

    private static double overlap(int pixel, double start, double length) {
        return Math.min(pixel + 1, start + length) - Math.max(pixel, start);
    }

    /** A copy of the pixels that it was made from. */
    public int[] argb() {
        return argb.clone();
    }

    /** The colour times its alpha, and the alpha. */
    public static ImageSample read(Scalar handle, Vec2 place, Vec2 span, boolean wraps) {
        List<Term> results = Terms.call(READER, handle, place, span, Scalar.of(wraps ? 1 : 0));
        return new ImageSample((Vec3) results.get(0), (Scalar) results.get(1));
    }

    @Override
    public int texels() {
        return words.length / 4;
    }

    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        float[] numbers = new float[words.length];
        for (int i = 0; i < words.length; i++) {
            numbers[i] = Block.toFloat(words[i]);
        }
        for (int i = 0; i < levels.size(); i++) {
            Level level = levels.get(i);
            System.arraycopy(
                    new float[] {level.width, level.height, level.firstTexel, levels.size() - 1}, 0, numbers, 4 * i, 4);
        }
        return numbers;
    }

    private void trilinear(double[] numbers) {
        double u = numbers[1];
        double v = 1 - numbers[2];
        double across = numbers[3] * width;
        double down = numbers[4] * height;
        boolean wraps = numbers[5] > 0;
        int last = levels.size() - 1;
        // A slanted pixel is long one way. Half its length blurs less than all of it, and hardly shimmers.
        double pixels = Math.max(Math.min(across, down), Math.max(across, down) / 2);
        double depth = pixels > 1 ? Math.min(Math.log(pixels) / Math.log(2), last) : 0;
        Arrays.fill(numbers, 0, 4, 0);
        for (int i = 0; i < 8; i++) {
            Level level = levels.get(Math.min((int) depth + (i >> 2), last));
            double x = u * level.width - 0.5;
            double y = v * level.height - 0.5;
            double weight = weight(x, i & 1) * weight(y, i >> 1 & 1) * weight(depth, i >> 2);
            int pixel = index(x, i & 1, level.width, wraps) + level.width * index(y, i >> 1 & 1, level.height, wraps);
            for (int channel = 0; channel < 4; channel++) {
                numbers[channel] += weight * get(level, pixel, channel);
            }
        }
    }

    private static double weight(double place, int corner) {
        return Math.abs(1 - corner - (place - Math.floor(place)));
    }

    private static int index(double place, int corner, int size, boolean wraps) {
        int index = (int) (Math.floor(place) + corner);
        return wraps ? Math.floorMod(index, size) : Math.max(0, Math.min(size - 1, index));
    }
}

package io.isomarch.examples;

import io.isomarch.gl.headless.Picture;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Writes a picture with its commonest colours as a palette, in a third of the bytes. */
final class PalettePng {
    private static final int COLORS = 255;

    private PalettePng() {}

    static void write(Picture picture, Path file) throws IOException {
        int width = picture.width();
        int[] pixels = IntStream.range(0, width * picture.height())
                .map(i -> picture.argb(i % width, i / width) | 0x030303)
                .toArray();
        int[] palette = Arrays.stream(pixels)
                .boxed()
                .collect(Collectors.groupingBy(pixel -> pixel, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(COLORS)
                .mapToInt(Map.Entry::getKey)
                .sorted()
                .toArray();
        IndexColorModel model = new IndexColorModel(8, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage image = new BufferedImage(width, picture.height(), BufferedImage.TYPE_BYTE_INDEXED, model);
        image.setRGB(0, 0, width, picture.height(), pixels, 0, width);
        Files.createDirectories(file.toAbsolutePath().getParent());
        ImageIO.write(image, "png", file.toFile());
    }
}

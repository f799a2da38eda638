package io.isomarch.gl.headless;

import io.isomarch.expr.graph.Checks;
import io.isomarch.files.AtomicFile;
import io.isomarch.gl.platform.LwjglModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Immutable pixels: a byte each of red, green, blue and alpha, top row first. Needs neither a GL context nor AWT. */
public final class Picture {
    private static final int MAX_JPEG_SIDE = 65_535;

    private final int width;
    private final int height;
    private final byte[] rgba;

    private Picture(int width, int height, byte[] rgba) {
        this.width = width;
        this.height = height;
        this.rgba = rgba;
    }

    /**
     * {@return a picture with a copy of the pixels}
     *
     * @param width pixels in a row
     * @param height rows
     * @param rgba four bytes a pixel, top row first
     */
    public static Picture of(int width, int height, byte[] rgba) {
        requireSize(width, height);
        if (rgba.length != 4L * width * height) {
            throw new IllegalArgumentException(
                    "rgba must hold " + 4L * width * height + " bytes, but holds " + rgba.length);
        }
        return new Picture(width, height, rgba.clone());
    }

    static void requireSize(int width, int height) {
        if (width <= 0 || height <= 0 || (long) width * height >= Integer.MAX_VALUE / 4) {
            throw new IllegalArgumentException(
                    "width and height must be positive, and make under 2 GB of pixels, but are " + width + " and "
                            + height);
        }
    }

    /** {@return the width in pixels} */
    public int width() {
        return width;
    }

    /** {@return the height in pixels} */
    public int height() {
        return height;
    }

    /** {@return a copy of the pixels: four bytes each, top row first} */
    public byte[] rgba() {
        return rgba.clone();
    }

    /**
     * {@return one pixel's colour, as 0xAARRGGBB}
     *
     * @param x its column, from the left
     * @param y its row, from the top
     */
    public int argb(int x, int y) {
        if (x < 0 || x >= width || y < 0 || y >= height) {
            throw new IllegalArgumentException(
                    "x and y must lie in " + width + " by " + height + " pixels, but are " + x + " and " + y);
        }
        return Integer.rotateRight(ByteBuffer.wrap(rgba).getInt(4 * (y * width + x)), 8);
    }

    /**
     * Writes a PNG file, replacing any that is there and creating the folders that it needs. If it fails, the
     * old file stays. It needs LWJGL's stb module.
     *
     * @param file where to write
     * @throws IOException if the file cannot be written
     */
    public void writePng(Path file) throws IOException {
        write(file, false);
    }

    /**
     * Writes a JPEG file of high quality, as {@link #writePng} does a PNG. Alpha is dropped.
     *
     * @param file where to write
     * @throws IOException if the file cannot be written, or a side is over 65,535 pixels
     */
    public void writeJpeg(Path file) throws IOException {
        if (Math.max(width, height) > MAX_JPEG_SIDE) {
            throw new IOException(
                    "A JPEG has at most " + MAX_JPEG_SIDE + " pixels a side, not " + width + " by " + height);
        }
        write(file, true);
    }

    private void write(Path file, boolean asJpeg) throws IOException {
        Checks.given("file", file);
        LwjglModule.STB.require();
        byte[] bytes = ImageEncoder.encode(width, height, rgba, asJpeg);
        Path folder = file.toAbsolutePath().resolveSibling(".");
        // JDK 17's createDirectories refuses a link to a folder.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder.normalize());
        }
        if (Files.isRegularFile(file) || !Files.exists(file)) {
            AtomicFile.replace(file, out -> out.write(bytes));
        } else {
            // A pipe or a device is written in place, since a rename would replace it with a plain file.
            Files.write(file, bytes);
        }
    }
}

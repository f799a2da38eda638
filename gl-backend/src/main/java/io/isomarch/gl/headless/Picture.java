package io.isomarch.gl.headless;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.lwjgl.stb.STBIWriteCallback;
import org.lwjgl.stb.STBImageWrite;
import org.lwjgl.system.MemoryUtil;

/** Immutable pixels: a byte each of red, green, blue and alpha, top row first. Needs neither a GL context nor AWT. */
public final class Picture {
    private static final int MAX_JPEG_SIDE = 65_535;

    /** Above 90, stb keeps colour at full resolution. */
    private static final int JPEG_QUALITY = 91;

    private final int width;
    private final int height;
    private final byte[] rgba;

    private Picture(int width, int height, byte[] rgba) {
        this.width = width;
        this.height = height;
        this.rgba = rgba;
    }

    /**
     * Copies pixels into a picture.
     *
     * @param width pixels in a row
     * @param height rows
     * @param rgba four bytes a pixel, top row first
     * @return the picture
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
     * Reads one pixel.
     *
     * @param x its column, from the left
     * @param y its row, from the top
     * @return its colour, as 0xAARRGGBB
     */
    public int argb(int x, int y) {
        if (x < 0 || x >= width || y < 0 || y >= height) {
            throw new IllegalArgumentException(
                    "x and y must lie in " + width + " by " + height + " pixels, but are " + x + " and " + y);
        }
        return Integer.rotateRight(ByteBuffer.wrap(rgba).getInt(4 * (y * width + x)), 8);
    }

    /**
     * Writes a PNG file, replacing any that is there and creating the folders that it needs.
     *
     * @param file where to write
     * @throws IOException if the file cannot be written
     */
    public void writePng(Path file) throws IOException {
        write(file, encode(false));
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
        write(file, encode(true));
    }

    private static void write(Path file, byte[] bytes) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        // JDK 17's createDirectories refuses a link to a folder.
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.write(file, bytes);
    }

    /** Encodes in memory, because stb's own file writing does not say why it failed. */
    private byte[] encode(boolean asJpeg) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ByteBuffer pixels = MemoryUtil.memAlloc(rgba.length).put(0, rgba);
        try (STBIWriteCallback sink = STBIWriteCallback.create((context, data, size) -> {
            byte[] chunk = new byte[size];
            STBIWriteCallback.getData(data, size).get(chunk);
            bytes.writeBytes(chunk);
        })) {
            boolean encoded = asJpeg
                    ? STBImageWrite.stbi_write_jpg_to_func(
                                    sink, MemoryUtil.NULL, width, height, 4, pixels, JPEG_QUALITY)
                            != 0
                    : STBImageWrite.stbi_write_png_to_func(sink, MemoryUtil.NULL, width, height, 4, pixels, 4 * width);
            if (!encoded) {
                throw new IOException("Not enough memory to encode " + width + " by " + height + " pixels");
            }
        } finally {
            MemoryUtil.memFree(pixels);
        }
        return bytes.toByteArray();
    }
}

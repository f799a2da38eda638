package io.isomarch.gl.headless;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.lwjgl.stb.STBIWriteCallback;
import org.lwjgl.stb.STBImageWrite;
import org.lwjgl.system.MemoryUtil;

/** The one class that needs stb, so that a program that writes no file can do without it. */
final class ImageEncoder {
    /** Above 90, stb keeps colour at full resolution. */
    private static final int JPEG_QUALITY = 91;

    private ImageEncoder() {}

    /** Encodes in memory, because stb's own file writing does not say why it failed. */
    static byte[] encode(int width, int height, byte[] rgba, boolean asJpeg) throws IOException {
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

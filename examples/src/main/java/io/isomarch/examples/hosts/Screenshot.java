package io.isomarch.examples.hosts;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.headless.Picture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;

/** Writes a frame of a host's window to the file that its command line names, if it names one. */
public final class Screenshot {
    /** Not the first, so that the host has drawn again after the library has. */
    private static final int FRAME = 3;

    private final @Nullable Path file;
    private int frames;

    public Screenshot(String[] args) {
        file = args.length == 0 ? null : Path.of(args[0]);
    }

    /** Call it at the end of each frame. True once the file is written, and the host should end. */
    public boolean isTaken(int width, int height) {
        if (file == null || ++frames != FRAME) {
            return false;
        }
        ByteBuffer row = BufferUtils.createByteBuffer(4 * width);
        byte[] topRowFirst = new byte[4 * width * height];
        for (int y = 0; y < height; y++) {
            glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
            row.get(0, topRowFirst, 4 * width * y, 4 * width);
        }
        int error = glGetError();
        if (error != GL_NO_ERROR) {
            throw new IllegalStateException("GL error 0x" + Integer.toHexString(error));
        }
        try {
            Picture.of(width, height, topRowFirst).writePng(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return true;
    }
}

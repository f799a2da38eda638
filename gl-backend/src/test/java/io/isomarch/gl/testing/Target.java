package io.isomarch.gl.testing;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.headless.Picture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.lwjgl.BufferUtils;

/**
 * A framebuffer with chosen colour formats and 32-bit float depth.
 *
 * <p>Arrays are in GL's order, bottom row first, and hold values as stored, with no sRGB conversion. Reads resolve
 * multisampling and leave the framebuffer bindings alone. Clears and reads expect default masks, scissor and packing.
 */
public final class Target implements AutoCloseable {
    private final int width;
    private final int height;
    private final int samples;
    private final int[] colorFormats;
    private final int framebuffer = glGenFramebuffers();
    private final int[] renderbuffers;

    private Target(int width, int height, int samples, int[] colorFormats) {
        this.width = width;
        this.height = height;
        this.samples = samples;
        this.colorFormats = colorFormats.clone();
        renderbuffers = new int[colorFormats.length + 1];
        glGenRenderbuffers(renderbuffers);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        int[] drawBuffers = new int[Math.max(1, colorFormats.length)];
        for (int i = 0; i < colorFormats.length; i++) {
            drawBuffers[i] = GL_COLOR_ATTACHMENT0 + i;
            attach(renderbuffers[i], colorFormats[i], drawBuffers[i]);
        }
        attach(renderbuffers[colorFormats.length], GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
        glDrawBuffers(drawBuffers);
        glReadBuffer(drawBuffers[0]);
        int status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
        if (status != GL_FRAMEBUFFER_COMPLETE) {
            close();
            throw new IllegalStateException("Incomplete framebuffer: 0x" + Integer.toHexString(status));
        }
    }

    /** A target that is bound and cleared to colour 0 and depth 1. With no formats it has depth only. */
    public static Target of(int width, int height, int... colorFormats) {
        return multisampled(width, height, 0, colorFormats);
    }

    /** As {@link #of}, with the given number of samples a pixel. */
    public static Target multisampled(int width, int height, int samples, int... colorFormats) {
        Target target = new Target(width, height, samples, colorFormats);
        target.clear(0, 0, 0, 0, 1);
        return target;
    }

    private void attach(int renderbuffer, int format, int attachment) {
        int previous = glGetInteger(GL_RENDERBUFFER_BINDING);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, previous);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int framebuffer() {
        return framebuffer;
    }

    /** Binds for drawing and reading, with a viewport that covers the target. */
    public void bind() {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, width, height);
    }

    /** Binds, and clears every attachment. */
    public void clear(float red, float green, float blue, float alpha, float depth) {
        bind();
        for (int i = 0; i < colorFormats.length; i++) {
            glClearBufferfv(GL_COLOR, i, new float[] {red, green, blue, alpha});
        }
        glClearBufferfv(GL_DEPTH, 0, new float[] {depth});
    }

    /** RGBA, four bytes a pixel. */
    public byte[] readBytes(int attachment) {
        byte[] bytes = new byte[4 * width * height];
        read(attachment, GL_RGBA, GL_UNSIGNED_BYTE, 4).get(bytes);
        return bytes;
    }

    /** RGBA, four floats a pixel. */
    public float[] readFloats(int attachment) {
        float[] floats = new float[4 * width * height];
        read(attachment, GL_RGBA, GL_FLOAT, 16).asFloatBuffer().get(floats);
        return floats;
    }

    /** Window depth, at {@code y * width + x}. */
    public float[] readDepth() {
        float[] depth = new float[width * height];
        read(0, GL_DEPTH_COMPONENT, GL_FLOAT, 4).asFloatBuffer().get(depth);
        return depth;
    }

    /** One attachment, turned top row first. */
    public Picture picture(int attachment) {
        ByteBuffer stored = read(attachment, GL_RGBA, GL_UNSIGNED_BYTE, 4);
        byte[] flipped = new byte[4 * width * height];
        for (int row = height - 1; row >= 0; row--) {
            stored.get(flipped, 4 * width * row, 4 * width);
        }
        return Picture.of(width, height, flipped);
    }

    /** Writes the first attachment. */
    public void writePng(Path file) {
        try {
            picture(0).writePng(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ByteBuffer read(int attachment, int format, int type, int bytesPerPixel) {
        boolean color = format == GL_RGBA;
        if (color && (attachment < 0 || attachment >= colorFormats.length)) {
            throw new IllegalArgumentException("There is no colour attachment " + attachment);
        }
        int previousRead = glGetInteger(GL_READ_FRAMEBUFFER_BINDING);
        int previousDraw = glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING);
        ByteBuffer pixels = BufferUtils.createByteBuffer(bytesPerPixel * width * height);
        // Only a single-sampled framebuffer can be read, so every read goes through a copy.
        try (Target copy = new Target(width, height, 0, color ? new int[] {colorFormats[attachment]} : new int[0])) {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
            int previousBuffer = glGetInteger(GL_READ_BUFFER);
            glReadBuffer(color ? GL_COLOR_ATTACHMENT0 + attachment : previousBuffer);
            int mask = color ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT;
            glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, GL_NEAREST);
            glReadBuffer(previousBuffer);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, copy.framebuffer);
            glReadPixels(0, 0, width, height, format, type, pixels);
        }
        glBindFramebuffer(GL_READ_FRAMEBUFFER, previousRead);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, previousDraw);
        return pixels;
    }

    @Override
    public void close() {
        glDeleteFramebuffers(framebuffer);
        glDeleteRenderbuffers(renderbuffers);
    }
}

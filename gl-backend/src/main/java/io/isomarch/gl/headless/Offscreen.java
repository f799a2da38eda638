package io.isomarch.gl.headless;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Srgb;
import io.isomarch.gl.host.CurrentContext;
import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/**
 * A framebuffer of 8-bit colour and float depth, to draw a {@link Picture} in.
 *
 * <p>It is for a context that the program owns, such as a {@link HeadlessContext}: it changes bindings and the viewport
 * without restoring them, and expects default masks and pixel packing.
 */
public final class Offscreen implements AutoCloseable {
    private final int width;
    private final int height;
    private final int framebuffer = glGenFramebuffers();
    private final int[] renderbuffers = new int[2];
    private boolean closed;

    private Offscreen(int width, int height) {
        this.width = width;
        this.height = height;
        glGenRenderbuffers(renderbuffers);
        bind();
        attach(renderbuffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(renderbuffers[1], GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    }

    /**
     * {@return a new framebuffer in the current context, bound and cleared to opaque black}
     *
     * @param width its width in pixels
     * @param height its height in pixels
     * @throws IllegalStateException if no context is current, as does every other method
     */
    public static Offscreen create(int width, int height) {
        CurrentContext.require();
        int limit = glGetInteger(GL_MAX_RENDERBUFFER_SIZE);
        if (width <= 0 || height <= 0 || width > limit || height > limit || 4L * width * height > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("width and height must be from 1 to " + limit
                    + ", and make under 2 GB of pixels, but are " + width + " and " + height);
        }
        Offscreen target = new Offscreen(width, height);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            target.close();
            throw new IllegalStateException("The driver could not allocate " + width + " by " + height + " pixels");
        }
        target.clear(0x000000);
        return target;
    }

    private void attach(int renderbuffer, int format, int attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    }

    /** Binds the framebuffer for drawing and reading, with a viewport that covers it. */
    public void bind() {
        if (closed) {
            throw new IllegalStateException("The framebuffer is closed");
        }
        CurrentContext.require();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, width, height);
    }

    /**
     * Binds the framebuffer, and clears it to an opaque colour and a depth of 1.
     *
     * @param srgbHex the colour, as 0xRRGGBB
     */
    public void clear(int srgbHex) {
        Srgb.check("srgbHex", srgbHex);
        bind();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            glClearBufferfv(
                    GL_COLOR,
                    0,
                    stack.floats((srgbHex >> 16) / 255f, ((srgbHex >> 8) & 0xff) / 255f, (srgbHex & 0xff) / 255f, 1));
            glClearBufferfv(GL_DEPTH, 0, stack.floats(1));
        }
    }

    /** {@return a copy of what has been drawn} It binds the framebuffer, and waits for drawing to end. */
    public Picture read() {
        bind();
        int rowBytes = 4 * width;
        byte[] topRowFirst = new byte[rowBytes * height];
        ByteBuffer bottomRowFirst = MemoryUtil.memAlloc(topRowFirst.length);
        try {
            glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bottomRowFirst);
            for (int row = 0; row < height; row++) {
                bottomRowFirst.get(row * rowBytes, topRowFirst, (height - 1 - row) * rowBytes, rowBytes);
            }
        } finally {
            MemoryUtil.memFree(bottomRowFirst);
        }
        return Picture.of(width, height, topRowFirst);
    }

    /** Deletes the framebuffer, whose context must be current. Closing twice does nothing. */
    @Override
    public void close() {
        if (!closed) {
            CurrentContext.require();
            closed = true;
            glDeleteFramebuffers(framebuffer);
            glDeleteRenderbuffers(renderbuffers);
        }
    }
}

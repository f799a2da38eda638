package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import java.util.stream.IntStream;

/** A depth texture and any number of half-float colour textures to draw into. */
final class Framebuffer {
    private final int width;
    private final int height;
    private final int id = glGenFramebuffers();
    private final int depthTexture;
    private final int[] colorTextures;

    Framebuffer(int width, int height, int colors) {
        this.width = width;
        this.height = height;
        glBindFramebuffer(GL_FRAMEBUFFER, id);
        depthTexture = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT);
        int[] attachments =
                IntStream.range(0, colors).map(i -> GL_COLOR_ATTACHMENT0 + i).toArray();
        colorTextures = IntStream.of(attachments)
                .map(point -> attach(point, GL_RGBA16F, GL_RGBA))
                .toArray();
        glDrawBuffers(colors == 0 ? new int[] {GL_NONE} : attachments);
        glReadBuffer(GL_NONE);
    }

    private int attach(int attachment, int storage, int format) {
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, storage, width, height, 0, format, GL_FLOAT, 0);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
        return texture;
    }

    /** This one if it has that size; otherwise it is deleted, and a new one takes its place. */
    Framebuffer resized(int newWidth, int newHeight) {
        if (newWidth == width && newHeight == height) {
            return this;
        }
        glDeleteFramebuffers(id);
        glDeleteTextures(depthTexture);
        glDeleteTextures(colorTextures);
        return new Framebuffer(newWidth, newHeight, colorTextures.length);
    }

    void bindAndClear() {
        glBindFramebuffer(GL_FRAMEBUFFER, id);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    int depthTexture() {
        return depthTexture;
    }

    int colorTexture(int index) {
        return colorTextures[index];
    }
}

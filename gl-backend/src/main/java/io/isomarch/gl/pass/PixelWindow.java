package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.HostSamples;
import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.program.Program;

/** Lets offscreen buffers stand in for the pixels of a draw, one texel for each. Its twin is {@code window.glsl}. */
final class PixelWindow {
    private static final float[] ZEROS = new float[4];

    private final DrawContext draw;

    PixelWindow(DrawContext draw) {
        this.draw = draw;
    }

    /** Aims the next draws at a buffer, over all the pixels. */
    void target(OffscreenBuffer buffer) {
        buffer.bind(draw, Math.max(1, draw.pixels.width()), Math.max(1, draw.pixels.height()));
        draw.target.standInFor(draw.pixels);
        draw.target.scissorTo(draw.pixels);
    }

    /** The same, after it has set the first few textures to 0. They are cleared whole, which drivers have a fast way for. */
    void clearAndTarget(OffscreenBuffer buffer, int textures) {
        target(buffer);
        draw.target.scissorToAll();
        for (int i = 0; i < textures; i++) {
            glClearBufferfv(GL_COLOR, i, ZEROS);
        }
        draw.target.scissorTo(draw.pixels);
    }

    /** For a program that draws into such a buffer. */
    void sendRays(Program program) {
        HostTarget host = draw.target;
        draw.rays.send(
                program,
                host.x() - draw.pixels.left(),
                host.y() - draw.pixels.bottom(),
                host.width(),
                host.height(),
                draw.viewDistance);
        send(program);
    }

    /** For a program that reads such a buffer, or traces a pixel's samples. */
    void send(Program program) {
        program.set("windowOffset", draw.target.x() - draw.pixels.left(), draw.target.y() - draw.pixels.bottom());
        program.set("windowCorner", draw.pixels.left(), draw.pixels.bottom());
        program.set("windowSize", draw.pixels.width(), draw.pixels.height());
        HostSamples samples = draw.samples;
        for (int axis = 0; axis < 2; axis++) {
            program.set(
                    axis == 0 ? "sampleX" : "sampleY",
                    samples.offset(0, axis),
                    samples.offset(1, axis),
                    samples.offset(2, axis),
                    samples.offset(3, axis));
        }
    }

    /** Runs the current program, which writes a depth of 1 at edges and 0 elsewhere, into the buffer that is the target. */
    void drawMask(Program program) {
        sendRays(program);
        draw.target.beginOwnDepth(GL_ALWAYS);
        DrawContext.drawTriangle();
        draw.target.endOwnDepth();
    }

    /** Until {@link #endAtEdges}, draws into a buffer reach only the edges in a mask. The depth test drops the rest before they are shaded. */
    void beginAtEdges(OffscreenBuffer buffer, OffscreenBuffer mask) {
        target(buffer);
        buffer.borrowDepth(mask);
        draw.target.scissorTo(draw.written);
        draw.target.beginOwnDepth(GL_LEQUAL);
        glDepthMask(false);
    }

    void endAtEdges() {
        glDepthMask(true);
        draw.target.endOwnDepth();
    }
}

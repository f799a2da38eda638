package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.Program;
import java.util.List;
import java.util.stream.Stream;

/** A copy of the viewport's depth, from which glass learns how much of it lies before a mesh. */
final class DepthCopy {
    /** Samples can only be blitted, to the very same format. Each row is the bits of depth and of stencil, and that format. */
    private static final int[][] FORMATS = {
        {32, 0, GL_DEPTH_COMPONENT32F},
        {32, 8, GL_DEPTH32F_STENCIL8},
        {24, 0, GL_DEPTH_COMPONENT24},
        {24, 8, GL_DEPTH24_STENCIL8},
        {16, 0, GL_DEPTH_COMPONENT16}
    };

    private final List<OffscreenBuffer> copies =
            Stream.of(FORMATS).map(row -> new OffscreenBuffer(GL_R8, row[2])).toList();
    private final PixelRect all = new PixelRect();

    /** The row of the copy that was taken, or -1. */
    private int taken;

    /** Copies the depth if there is any, and sends it to the current program. */
    void take(DrawContext draw, Program program) {
        draw.target.bindHost();
        int framebuffer = draw.context.get(GL_DRAW_FRAMEBUFFER_BINDING);
        int attachment = framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
        boolean hasDepth =
                !draw.prepares && draw.target.attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
        boolean hasSamples = hasDepth && draw.context.get(GL_SAMPLE_BUFFERS) > 0;
        taken = hasSamples ? rowOf(draw.target, attachment) : hasDepth ? 0 : -1;
        int width = taken < 0 ? 1 : draw.columns;
        int height = taken < 0 ? 1 : draw.rows;
        copies.get(Math.max(taken, 0)).bind(draw, width, height);
        send(draw, program);
        if (taken < 0) {
            return;
        }
        int read = draw.context.get(GL_READ_FRAMEBUFFER_BINDING);
        int x = (int) draw.target.x();
        int y = (int) draw.target.y();
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        if (hasSamples) {
            draw.target.scissorTo(all.set(0, 0, width, height));
            glBlitFramebuffer(x, y, x + width, y + height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
        } else {
            glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, x, y, width, height);
        }
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    }

    private static int rowOf(HostTarget target, int attachment) {
        int depth = target.attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
        boolean isFloat = target.attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
        // A window tells of its stencil only under that name.
        int other = attachment == GL_DEPTH ? GL_STENCIL : attachment;
        int stencil = target.attachment(other, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE
                ? 0
                : target.attachment(other, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
        for (int row = 0; row < FORMATS.length; row++) {
            if (FORMATS[row][0] == depth && FORMATS[row][1] == stencil && isFloat == (depth == 32)) {
                return row;
            }
        }
        return -1;
    }

    /** It leaves the copy bound to the active unit. */
    void send(DrawContext draw, Program program) {
        program.set("hasPictureDepth", taken < 0 ? 0 : 1);
        copies.get(Math.max(taken, 0)).sample(draw, program, "copiedDepth", 1);
    }
}

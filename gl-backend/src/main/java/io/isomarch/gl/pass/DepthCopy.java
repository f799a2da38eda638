package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.program.Program;

/** A copy of the viewport's depth, from which glass learns how much of it lies before a mesh. */
final class DepthCopy {
    private final OffscreenBuffer copy = new OffscreenBuffer(GL_R8, GL_DEPTH_COMPONENT32F);
    private final int[] scratch = new int[1];

    private boolean isTaken;

    /** Copies the depth if there is any, and sends it to the current program. */
    void take(DrawContext draw, Program program) {
        HostTarget host = draw.target;
        host.bindHost();
        int framebuffer = draw.context.get(GL_DRAW_FRAMEBUFFER_BINDING);
        isTaken = !draw.prepares
                && attached(framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
                        != GL_NONE
                && draw.context.get(GL_SAMPLE_BUFFERS) == 0;
        copy.bind(draw, isTaken ? draw.columns : 1, isTaken ? draw.rows : 1);
        send(draw, program);
        if (isTaken) {
            int read = draw.context.get(GL_READ_FRAMEBUFFER_BINDING);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
            glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (int) host.x(), (int) host.y(), draw.columns, draw.rows);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
        }
    }

    private int attached(int attachment, int name) {
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, scratch);
        return scratch[0];
    }

    /** It leaves the copy bound to the active unit. */
    void send(DrawContext draw, Program program) {
        program.set("hasPictureDepth", isTaken ? 1 : 0);
        copy.sample(draw, program, "copiedDepth", 1);
    }
}

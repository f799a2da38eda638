package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.opengl.ARBDrawBuffersBlend;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL40C;
import org.lwjgl.opengl.GLCapabilities;

/** Adds a pass's light to the first draw buffer and writes no depth. Few draws blend, so it saves its own state. */
public final class AdditiveBlend {
    private static final int[] STATE = {
        GL_BLEND_SRC_RGB,
        GL_BLEND_DST_RGB,
        GL_BLEND_SRC_ALPHA,
        GL_BLEND_DST_ALPHA,
        GL_BLEND_EQUATION_RGB,
        GL_BLEND_EQUATION_ALPHA
    };

    private final GlContext context;
    private final int[] saved = new int[STATE.length];

    public AdditiveBlend(GlContext context) {
        this.context = context;
    }

    /** Adding sRGB values would be too bright, so an encoded target gets a screen blend, which is closer. */
    public void begin(boolean encoded) {
        for (int i = 0; i < STATE.length; i++) {
            saved[i] = context.get(STATE[i]);
        }
        set(GL_ONE, encoded ? GL_ONE_MINUS_SRC_COLOR : GL_ONE, GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD);
        glEnablei(GL_BLEND, 0);
        glDepthMask(false);
    }

    public void end() {
        glDepthMask(true);
        glDisablei(GL_BLEND, 0);
        set(saved[0], saved[1], saved[2], saved[3], saved[4], saved[5]);
    }

    /** Where each buffer has factors of its own, the plain calls would overwrite them all. */
    private void set(int source, int dest, int sourceAlpha, int destAlpha, int equation, int equationAlpha) {
        GLCapabilities capabilities = GL.getCapabilities();
        if (capabilities.OpenGL40) {
            GL40C.glBlendFuncSeparatei(0, source, dest, sourceAlpha, destAlpha);
            GL40C.glBlendEquationSeparatei(0, equation, equationAlpha);
        } else if (capabilities.GL_ARB_draw_buffers_blend) {
            ARBDrawBuffersBlend.glBlendFuncSeparateiARB(0, source, dest, sourceAlpha, destAlpha);
            ARBDrawBuffersBlend.glBlendEquationSeparateiARB(0, equation, equationAlpha);
        } else {
            glBlendFuncSeparate(source, dest, sourceAlpha, destAlpha);
            glBlendEquationSeparate(equation, equationAlpha);
        }
    }
}

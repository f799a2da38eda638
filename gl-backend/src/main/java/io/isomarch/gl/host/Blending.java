package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.opengl.ARBDrawBuffersBlend;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL40C;
import org.lwjgl.opengl.GLCapabilities;

/** Blends into the first four draw buffers. Few draws blend, so it saves its own state. */
public final class Blending {
    /** What becomes of a colour that is drawn, and of the one that was there. */
    public enum Mode {
        /** Alpha stays as it was. */
        ADD(GL_ONE, GL_ONE, GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD),
        /** For adding light to sRGB values, whose sum would be too bright. */
        SCREEN(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD),
        ADD_WITH_ALPHA(GL_ONE, GL_ONE, GL_ONE, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD),
        ADD_AND_KEEP_GREATEST_ALPHA(GL_ONE, GL_ONE, GL_ONE, GL_ONE, GL_FUNC_ADD, GL_MAX),
        MULTIPLY(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_FUNC_ADD, GL_FUNC_ADD),
        /** For a colour that is premultiplied by its alpha. */
        OVER(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD, GL_FUNC_ADD),
        MINIMUM(GL_ONE, GL_ONE, GL_ONE, GL_ONE, GL_MIN, GL_MIN);

        @SuppressWarnings("ImmutableEnumChecker")
        private final int[] state;

        Mode(int... state) {
            this.state = state;
        }
    }

    private static final int BUFFERS = 4;
    private static final int[] STATE = {
        GL_BLEND_SRC_RGB,
        GL_BLEND_DST_RGB,
        GL_BLEND_SRC_ALPHA,
        GL_BLEND_DST_ALPHA,
        GL_BLEND_EQUATION_RGB,
        GL_BLEND_EQUATION_ALPHA
    };

    private final GLCapabilities capabilities = GL.getCapabilities();
    private final int[][] saved = new int[BUFFERS][STATE.length];
    private final int[] scratch = new int[1];

    private boolean masksStencil;
    private int stencilMask;

    /** Until {@link #end}. What writes no depth writes no stencil either, or the host's rules would act on a pixel twice. */
    public void begin(Mode mode, boolean writesDepth) {
        for (int buffer = 0; buffer < BUFFERS; buffer++) {
            for (int i = 0; i < STATE.length; i++) {
                if (capabilities.OpenGL40 || capabilities.GL_ARB_draw_buffers_blend) {
                    glGetIntegeri_v(STATE[i], buffer, scratch);
                } else {
                    glGetIntegerv(STATE[i], scratch);
                }
                saved[buffer][i] = scratch[0];
            }
        }
        for (int buffer = 0; buffer < BUFFERS; buffer++) {
            set(buffer, mode.state);
            glEnablei(GL_BLEND, buffer);
        }
        glDepthMask(writesDepth);
        masksStencil = !writesDepth && glIsEnabled(GL_STENCIL_TEST);
        if (masksStencil) {
            glGetIntegerv(GL_STENCIL_WRITEMASK, scratch);
            stencilMask = scratch[0];
            glStencilMaskSeparate(GL_FRONT, 0);
        }
    }

    public void end() {
        glDepthMask(true);
        if (masksStencil) {
            glStencilMaskSeparate(GL_FRONT, stencilMask);
        }
        for (int buffer = 0; buffer < BUFFERS; buffer++) {
            glDisablei(GL_BLEND, buffer);
            set(buffer, saved[buffer]);
        }
    }

    /** Where each buffer has a state of its own, the plain calls would overwrite them all. */
    private void set(int buffer, int[] state) {
        if (capabilities.OpenGL40) {
            GL40C.glBlendFuncSeparatei(buffer, state[0], state[1], state[2], state[3]);
            // Only the call for both at once takes the advanced equations, such as GL_MULTIPLY_KHR.
            if (state[4] == state[5]) {
                GL40C.glBlendEquationi(buffer, state[4]);
            } else {
                GL40C.glBlendEquationSeparatei(buffer, state[4], state[5]);
            }
        } else if (capabilities.GL_ARB_draw_buffers_blend) {
            ARBDrawBuffersBlend.glBlendFuncSeparateiARB(buffer, state[0], state[1], state[2], state[3]);
            ARBDrawBuffersBlend.glBlendEquationSeparateiARB(buffer, state[4], state[5]);
        } else {
            glBlendFuncSeparate(state[0], state[1], state[2], state[3]);
            glBlendEquationSeparate(state[4], state[5]);
        }
    }
}

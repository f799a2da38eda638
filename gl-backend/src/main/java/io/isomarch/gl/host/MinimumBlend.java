package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.opengl.ARBDrawBuffersBlend;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL40C;
import org.lwjgl.opengl.GLCapabilities;

/** Keeps the least of what is drawn into the first two draw buffers. Few draws blend, so it saves its own state. */
public final class MinimumBlend {
    private static final int BUFFERS = 2;

    private final GLCapabilities capabilities = GL.getCapabilities();
    private final int[][] color = new int[BUFFERS][1];
    private final int[][] alpha = new int[BUFFERS][1];

    public void begin() {
        for (int i = 0; i < BUFFERS; i++) {
            get(GL_BLEND_EQUATION_RGB, i, color[i]);
            get(GL_BLEND_EQUATION_ALPHA, i, alpha[i]);
        }
        for (int i = 0; i < BUFFERS; i++) {
            set(i, GL_MIN, GL_MIN);
            glEnablei(GL_BLEND, i);
        }
    }

    public void end() {
        for (int i = 0; i < BUFFERS; i++) {
            glDisablei(GL_BLEND, i);
            set(i, color[i][0], alpha[i][0]);
        }
    }

    private void get(int name, int buffer, int[] dest) {
        if (capabilities.OpenGL40 || capabilities.GL_ARB_draw_buffers_blend) {
            glGetIntegeri_v(name, buffer, dest);
        } else {
            glGetIntegerv(name, dest);
        }
    }

    /** Where each buffer has an equation of its own, the plain call would overwrite them all. */
    private void set(int buffer, int equation, int equationAlpha) {
        // Only the call for both at once takes the advanced equations, such as GL_MULTIPLY_KHR.
        if (equation == equationAlpha && capabilities.OpenGL40) {
            GL40C.glBlendEquationi(buffer, equation);
        } else if (capabilities.OpenGL40) {
            GL40C.glBlendEquationSeparatei(buffer, equation, equationAlpha);
        } else if (capabilities.GL_ARB_draw_buffers_blend) {
            ARBDrawBuffersBlend.glBlendEquationSeparateiARB(buffer, equation, equationAlpha);
        } else {
            glBlendEquationSeparate(equation, equationAlpha);
        }
    }
}

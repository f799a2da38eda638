package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL45C;
import org.lwjgl.opengl.GLCapabilities;

/** The host's GL state: what a draw obeys, and what it changes and puts back. */
final class HostState {
    private static final int[] SWITCHED_OFF = {GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_DITHER};

    // LWJGL's one-value getters can allocate, and the array forms do not.
    private final int[] scratch = new int[4];
    private final int[] viewport = new int[4];
    private final float[] depthRange = new float[2];
    private final boolean[] switches = new boolean[SWITCHED_OFF.length];
    private boolean greaterWins;
    private boolean zeroToOne;
    private boolean depthTest;
    private boolean depthMask;
    private boolean blend;
    private int program;
    private int vertexArray;
    private int activeTexture;
    private int texture;
    private int sampler;
    private int textureBuffer;
    private int polygonMode;

    private int get(int name) {
        glGetIntegerv(name, scratch);
        return scratch[0];
    }

    /** Reads what a draw obeys. */
    void read() {
        glGetIntegerv(GL_VIEWPORT, viewport);
        glGetFloatv(GL_DEPTH_RANGE, depthRange);
        greaterWins = get(GL_DEPTH_FUNC) == GL_GREATER || scratch[0] == GL_GEQUAL;
        GLCapabilities capabilities = GL.getCapabilities();
        zeroToOne = (capabilities.OpenGL45 || capabilities.GL_ARB_clip_control)
                && get(GL45C.GL_CLIP_DEPTH_MODE) == GL45C.GL_ZERO_TO_ONE;
    }

    int width() {
        return viewport[2];
    }

    int height() {
        return viewport[3];
    }

    double depthRange(int end) {
        return depthRange[end];
    }

    boolean isClipDepthZeroToOne() {
        return zeroToOne;
    }

    /** Whether clip depth falls with distance. */
    boolean looksTowardsLowerDepth() {
        return greaterWins != depthRange[0] > depthRange[1];
    }

    /** Whether the target holds sRGB values that GL will not encode for us. */
    boolean expectsEncodedColor() {
        int buffer = get(GL_DRAW_BUFFER0);
        if (buffer == GL_NONE) {
            return false;
        }
        int attachment = buffer == GL_BACK ? GL_BACK_LEFT : buffer == GL_FRONT ? GL_FRONT_LEFT : buffer;
        if (describe(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE
                || describe(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
            return false;
        }
        return !glIsEnabled(GL_FRAMEBUFFER_SRGB)
                || describe(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) != GL_SRGB;
    }

    private int describe(int attachment, int name) {
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, scratch);
        return scratch[0];
    }

    /** Saves what a draw changes, and sets it. Texture unit 0 is left active. */
    void takeOver() {
        program = get(GL_CURRENT_PROGRAM);
        vertexArray = get(GL_VERTEX_ARRAY_BINDING);
        activeTexture = get(GL_ACTIVE_TEXTURE);
        glActiveTexture(GL_TEXTURE0);
        texture = get(GL_TEXTURE_BINDING_BUFFER);
        sampler = get(GL_SAMPLER_BINDING);
        glBindSampler(0, 0);
        textureBuffer = get(GL_TEXTURE_BUFFER);
        for (int i = 0; i < SWITCHED_OFF.length; i++) {
            switches[i] = glIsEnabled(SWITCHED_OFF[i]);
            glDisable(SWITCHED_OFF[i]);
        }
        polygonMode = get(GL_POLYGON_MODE);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        blend = glIsEnabledi(GL_BLEND, 0);
        glDisablei(GL_BLEND, 0);
        depthTest = glIsEnabled(GL_DEPTH_TEST);
        glEnable(GL_DEPTH_TEST);
        depthMask = get(GL_DEPTH_WRITEMASK) != 0;
        glDepthMask(true);
    }

    void restore() {
        glDepthMask(depthMask);
        if (!depthTest) {
            glDisable(GL_DEPTH_TEST);
        }
        if (blend) {
            glEnablei(GL_BLEND, 0);
        }
        glPolygonMode(GL_FRONT_AND_BACK, polygonMode);
        for (int i = 0; i < SWITCHED_OFF.length; i++) {
            if (switches[i]) {
                glEnable(SWITCHED_OFF[i]);
            }
        }
        glBindBuffer(GL_TEXTURE_BUFFER, textureBuffer);
        glBindSampler(0, sampler);
        glBindTexture(GL_TEXTURE_BUFFER, texture);
        glActiveTexture(activeTexture);
        glBindVertexArray(vertexArray);
        glUseProgram(program);
    }
}

package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL32;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.system.MemoryUtil;

/** The context that a renderer belongs to: what it can do, and whether it is the current one. */
final class GlContext {
    /** Hooks may write so many outputs; every driver has at least as many. */
    static final int DRAW_BUFFERS = 8;

    final boolean hasClipControl;
    final boolean hasViewportArrays;
    final boolean hasSampleShading;
    final boolean hasFeedbackObjects;
    final boolean hasParallelCompile;
    final boolean isCompatibilityProfile;
    final int clipDistances;
    /** Empty, since the vertex shader needs no attributes. */
    final int vertexArray;

    /** No other share group knows this object, so it tells contexts apart without asking a window system. */
    private final long mark;

    // LWJGL's one-value getters can allocate, and the array forms do not.
    private final int[] scratch = new int[4];

    GlContext() {
        GLCapabilities capabilities = current();
        if (!capabilities.OpenGL33) {
            throw new IllegalStateException(
                    "Isomarch needs OpenGL 3.3, but the current context has " + glGetString(GL_VERSION));
        }
        hasClipControl = capabilities.OpenGL45 || capabilities.GL_ARB_clip_control;
        hasViewportArrays = capabilities.OpenGL41 || capabilities.GL_ARB_viewport_array;
        hasSampleShading = capabilities.OpenGL40 || capabilities.GL_ARB_sample_shading;
        hasFeedbackObjects = capabilities.OpenGL40 || capabilities.GL_ARB_transform_feedback2;
        hasParallelCompile = capabilities.GL_KHR_parallel_shader_compile || capabilities.GL_ARB_parallel_shader_compile;
        isCompatibilityProfile = (get(GL_CONTEXT_PROFILE_MASK) & GL32.GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
        clipDistances = get(GL_MAX_CLIP_DISTANCES);
        mark = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        // A name becomes a vertex array when it is first bound.
        int hostArray = get(GL_VERTEX_ARRAY_BINDING);
        vertexArray = glGenVertexArrays();
        glBindVertexArray(vertexArray);
        glBindVertexArray(hostArray);
    }

    /** It comes before any GL call, since LWJGL aborts the JVM on one that has no context. */
    static GLCapabilities current() {
        GLCapabilities capabilities;
        try {
            capabilities = GL.getCapabilities();
        } catch (IllegalStateException e) {
            throw noContext(e);
        }
        if (capabilities == null || nglGetString(GL_VERSION) == MemoryUtil.NULL) {
            throw noContext(null);
        }
        return capabilities;
    }

    private static IllegalStateException noContext(@Nullable Throwable cause) {
        return new IllegalStateException(
                "no OpenGL context is current on the thread \""
                        + Thread.currentThread().getName()
                        + "\": call the renderer on the game's GL thread, after GL.createCapabilities()",
                cause);
    }

    void requireCurrent() {
        if (!current().OpenGL33 || !glIsSync(mark) || !glIsVertexArray(vertexArray)) {
            throw new IllegalStateException("the renderer belongs to another OpenGL context than the current one,"
                    + " or its context was lost: create a renderer in this one");
        }
    }

    int get(int name) {
        glGetIntegerv(name, scratch);
        return scratch[0];
    }

    void delete() {
        glDeleteVertexArrays(vertexArray);
        glDeleteSync(mark);
    }
}

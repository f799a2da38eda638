package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.CurrentContext;
import java.util.stream.IntStream;
import org.lwjgl.opengl.GL32;
import org.lwjgl.opengl.GLCapabilities;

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
    final boolean tellsPolygonMode;
    final int clipDistances;
    /** The vertex shader reads no attributes. */
    final int vertexArray;

    private final int vertexBuffer;

    /** No other share group knows this object, so it tells contexts apart without asking a window system. */
    private final long mark;

    // LWJGL's one-value getters can allocate, and the array forms do not.
    private final int[] scratch = new int[4];

    GlContext() {
        GLCapabilities capabilities = CurrentContext.require();
        if (!capabilities.OpenGL33) {
            throw new IllegalStateException(
                    "Isomarch needs OpenGL 3.3, but the current context has " + glGetString(GL_VERSION));
        }
        hasClipControl = capabilities.OpenGL45 || capabilities.GL_ARB_clip_control;
        hasViewportArrays = capabilities.OpenGL41 || capabilities.GL_ARB_viewport_array;
        hasSampleShading = capabilities.OpenGL40 || capabilities.GL_ARB_sample_shading;
        hasFeedbackObjects = capabilities.OpenGL40 || capabilities.GL_ARB_transform_feedback2;
        hasParallelCompile = capabilities.GL_KHR_parallel_shader_compile || capabilities.GL_ARB_parallel_shader_compile;
        isCompatibilityProfile = isCompatibility();
        tellsPolygonMode = isCompatibilityProfile || answersPolygonMode();
        clipDistances = get(GL_MAX_CLIP_DISTANCES);
        mark = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        // A name becomes a vertex array when it is first bound.
        int hostArray = get(GL_VERTEX_ARRAY_BINDING);
        vertexArray = glGenVertexArrays();
        glBindVertexArray(vertexArray);
        vertexBuffer = isCompatibilityProfile ? feedAttributeZero() : 0;
        glBindVertexArray(hostArray);
    }

    /** Some drivers leave the mask 0 in a context that was made without asking for a profile. */
    private boolean isCompatibility() {
        int mask = get(GL_CONTEXT_PROFILE_MASK);
        if (mask != 0) {
            return (mask & GL32.GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
        }
        return IntStream.range(0, get(GL_NUM_EXTENSIONS))
                .anyMatch(i -> "GL_ARB_compatibility".equals(glGetStringi(GL_EXTENSIONS, i)));
    }

    /**
     * The query is missing from the core profile's tables, and some of AMD's drivers refuse it. No other way leads to
     * the mode, so it is tried once, and the error of a refusal is taken back.
     */
    private boolean answersPolygonMode() {
        scratch[0] = 0;
        boolean answers = get(GL_POLYGON_MODE) != 0;
        if (!answers) {
            glGetError();
        }
        return answers;
    }

    /** In the compatibility profile of 3.3, attribute 0 is what makes a vertex, even if no shader reads it. */
    private int feedAttributeZero() {
        int hostBuffer = get(GL_ARRAY_BUFFER_BINDING);
        int buffer = glGenBuffers();
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, new float[3], GL_STATIC_DRAW);
        glVertexAttribPointer(0, 1, GL_FLOAT, false, 0, 0);
        glEnableVertexAttribArray(0);
        glBindBuffer(GL_ARRAY_BUFFER, hostBuffer);
        return buffer;
    }

    void requireCurrent() {
        if (!CurrentContext.require().OpenGL33 || !glIsSync(mark) || !glIsVertexArray(vertexArray)) {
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
        glDeleteBuffers(vertexBuffer);
        glDeleteSync(mark);
    }
}

package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import java.util.stream.IntStream;
import org.lwjgl.opengl.GL32;
import org.lwjgl.opengl.GLCapabilities;

/** The context that a renderer belongs to: what it can do, and whether it is the current one. */
public final class GlContext {
    /** The most outputs that a hook may write. OpenGL 3.3 guarantees this many. */
    public static final int DRAW_BUFFERS = 8;

    final boolean hasClipControl;
    final boolean hasViewportArrays;
    final boolean hasSampleShading;
    final boolean hasFeedbackObjects;
    private final boolean hasParallelCompile;
    final boolean isCompatibilityProfile;
    final boolean canQueryPolygonMode;
    final int clipDistances;
    /** A core profile cannot draw without one, although the vertex shader reads no attributes. */
    final int vertexArray;

    private final int vertexBuffer;

    /** A sync object is valid only in its share group, so it tells contexts apart with no window system. */
    private final long identitySync;

    // LWJGL's one-value getters can allocate, and the array forms do not.
    private final int[] scratch = new int[4];

    public GlContext() {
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
        canQueryPolygonMode = isCompatibilityProfile || probePolygonMode();
        clipDistances = get(GL_MAX_CLIP_DISTANCES);
        identitySync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        // A name becomes a vertex array when it is first bound.
        int hostArray = get(GL_VERTEX_ARRAY_BINDING);
        vertexArray = glGenVertexArrays();
        glBindVertexArray(vertexArray);
        vertexBuffer = isCompatibilityProfile ? enableAttributeZero() : 0;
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
     * The query is missing from the core profile's tables, and some of AMD's drivers refuse it. It is tried once, and
     * the GL error of a refusal is cleared so that the host does not see it.
     */
    private boolean probePolygonMode() {
        scratch[0] = 0;
        boolean supported = get(GL_POLYGON_MODE) != 0;
        if (!supported) {
            glGetError();
        }
        return supported;
    }

    /** In the compatibility profile of 3.3, nothing is drawn unless attribute 0 is enabled, even if unread. */
    private int enableAttributeZero() {
        int hostBuffer = get(GL_ARRAY_BUFFER_BINDING);
        int buffer = glGenBuffers();
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, new float[3], GL_STATIC_DRAW);
        glVertexAttribPointer(0, 1, GL_FLOAT, false, 0, 0);
        // All vertices read the first value, however many a draw has.
        glVertexAttribDivisor(0, 1);
        glEnableVertexAttribArray(0);
        glBindBuffer(GL_ARRAY_BUFFER, hostBuffer);
        return buffer;
    }

    public void requireCurrent() {
        if (!CurrentContext.require().OpenGL33 || !glIsSync(identitySync) || !glIsVertexArray(vertexArray)) {
            throw new IllegalStateException("the renderer belongs to another OpenGL context than the current one,"
                    + " or its context was lost: create a renderer in this one");
        }
    }

    public boolean hasParallelCompile() {
        return hasParallelCompile;
    }

    public int get(int name) {
        glGetIntegerv(name, scratch);
        return scratch[0];
    }

    public void delete() {
        glDeleteVertexArrays(vertexArray);
        glDeleteBuffers(vertexBuffer);
        glDeleteSync(identitySync);
    }
}

package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL30;
import org.lwjgl.opengl.GL40C;

/** The part of the host's state that a draw must set: it is saved, set and put back. */
final class HostState {
    private static final int MAX_TEXTURE_BINDINGS = 32;

    private final GlContext context;
    private final int[] switchedOff;
    private final boolean[] wasOn;
    private final boolean[] blends = new boolean[GlContext.DRAW_BUFFERS];
    private final int[][] colorMasks = new int[GlContext.DRAW_BUFFERS][4];
    private final int[] polygonModes = {GL_FILL, GL_FILL};
    /** For each: the unit, the target, and the host's texture and sampler. */
    private final int[][] bindings = new int[MAX_TEXTURE_BINDINGS][4];

    private int bindingCount;
    private boolean restores;
    private boolean depthTest;
    private boolean depthMask;
    private int frontFace;
    private int colorClamp;
    private int program;
    private int vertexArray;
    private int activeTexture;

    HostState(GlContext context) {
        this.context = context;
        switchedOff = Stream.of(
                        IntStream.of(GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_DITHER),
                        IntStream.of(GL_POLYGON_SMOOTH, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK),
                        IntStream.of(GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE),
                        IntStream.range(GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE0 + context.clipDistances),
                        context.hasSampleShading ? IntStream.of(GL40C.GL_SAMPLE_SHADING) : IntStream.empty(),
                        context.isCompatibilityProfile
                                ? IntStream.of(GL11.GL_ALPHA_TEST, GL11.GL_POLYGON_STIPPLE)
                                : IntStream.empty())
                .flatMapToInt(switches -> switches)
                .toArray();
        wasOn = new boolean[switchedOff.length];
    }

    static void turn(int name, boolean on) {
        if (on) {
            glEnable(name);
        } else {
            glDisable(name);
        }
    }

    static void turn(int name, int index, boolean on) {
        if (on) {
            glEnablei(name, index);
        } else {
            glDisablei(name, index);
        }
    }

    /** Sets what every pass needs. Unless it is to be restored, nothing is asked of the driver. */
    void takeOver(boolean toBeRestored) {
        restores = toBeRestored;
        if (restores) {
            save();
        }
        for (int i = 0; i < switchedOff.length; i++) {
            if (!restores || wasOn[i]) {
                glDisable(switchedOff[i]);
            }
        }
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthMask(true);
        // The host's stencil rules for front faces are the ones that hold for us.
        glFrontFace(GL_CCW);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        if (context.isCompatibilityProfile) {
            glClampColor(GL30.GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
        }
        glBindVertexArray(context.vertexArray);
    }

    private void save() {
        if (context.hasFeedbackObjects
                && context.get(GL40C.GL_TRANSFORM_FEEDBACK_BUFFER_ACTIVE) != 0
                && context.get(GL40C.GL_TRANSFORM_FEEDBACK_BUFFER_PAUSED) == 0) {
            throw new IllegalStateException("transform feedback is active: pause or end it before drawing the scene");
        }
        for (int i = 0; i < switchedOff.length; i++) {
            wasOn[i] = glIsEnabled(switchedOff[i]);
        }
        for (int i = 0; i < GlContext.DRAW_BUFFERS; i++) {
            blends[i] = glIsEnabledi(GL_BLEND, i);
            glGetIntegeri_v(GL_COLOR_WRITEMASK, i, colorMasks[i]);
        }
        depthTest = glIsEnabled(GL_DEPTH_TEST);
        depthMask = context.get(GL_DEPTH_WRITEMASK) != 0;
        frontFace = context.get(GL_FRONT_FACE);
        if (context.tellsPolygonMode) {
            glGetIntegerv(GL_POLYGON_MODE, polygonModes);
        }
        colorClamp = context.isCompatibilityProfile ? context.get(GL30.GL_CLAMP_FRAGMENT_COLOR) : 0;
        program = context.get(GL_CURRENT_PROGRAM);
        vertexArray = context.get(GL_VERTEX_ARRAY_BINDING);
        activeTexture = context.get(GL_ACTIVE_TEXTURE);
    }

    /** Opens the draw buffers whose bits are set, and masks the rest, which would get undefined values. */
    void writeOnly(int outputs) {
        for (int i = 0; i < GlContext.DRAW_BUFFERS; i++) {
            boolean written = (outputs >> i & 1) != 0;
            glColorMaski(i, written, written, written, written);
        }
    }

    /** Binds a texture and a sampler, and leaves their unit active. */
    void bind(int unit, int target, int texture, int sampler) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (restores && !isSaved(unit, target)) {
            int[] binding = bindings[bindingCount++];
            binding[0] = unit;
            binding[1] = target;
            binding[2] = context.get(bindingName(target));
            binding[3] = context.get(GL_SAMPLER_BINDING);
        }
        glBindTexture(target, texture);
        glBindSampler(unit, sampler);
    }

    private boolean isSaved(int unit, int target) {
        for (int i = 0; i < bindingCount; i++) {
            if (bindings[i][0] == unit && bindings[i][1] == target) {
                return true;
            }
        }
        return false;
    }

    /** The query for what is bound to a texture target. */
    static int bindingName(int target) {
        return switch (target) {
            case GL_TEXTURE_1D -> GL_TEXTURE_BINDING_1D;
            case GL_TEXTURE_2D -> GL_TEXTURE_BINDING_2D;
            case GL_TEXTURE_3D -> GL_TEXTURE_BINDING_3D;
            case GL_TEXTURE_1D_ARRAY -> GL_TEXTURE_BINDING_1D_ARRAY;
            case GL_TEXTURE_2D_ARRAY -> GL_TEXTURE_BINDING_2D_ARRAY;
            case GL_TEXTURE_RECTANGLE -> GL_TEXTURE_BINDING_RECTANGLE;
            case GL_TEXTURE_CUBE_MAP -> GL_TEXTURE_BINDING_CUBE_MAP;
            case GL40C.GL_TEXTURE_CUBE_MAP_ARRAY -> GL40C.GL_TEXTURE_BINDING_CUBE_MAP_ARRAY;
            case GL_TEXTURE_BUFFER -> GL_TEXTURE_BINDING_BUFFER;
            case GL_TEXTURE_2D_MULTISAMPLE -> GL_TEXTURE_BINDING_2D_MULTISAMPLE;
            case GL_TEXTURE_2D_MULTISAMPLE_ARRAY -> GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY;
            default ->
                throw new IllegalArgumentException("target must be a texture target such as GL_TEXTURE_2D, but is 0x"
                        + Integer.toHexString(target));
        };
    }

    void restore() {
        if (!restores) {
            return;
        }
        // Backwards, so that a unit that was used for two targets ends with the sampler that it had first.
        while (bindingCount > 0) {
            int[] binding = bindings[--bindingCount];
            glActiveTexture(GL_TEXTURE0 + binding[0]);
            glBindTexture(binding[1], binding[2]);
            glBindSampler(binding[0], binding[3]);
        }
        glActiveTexture(activeTexture);
        glBindVertexArray(vertexArray);
        // A program that the host had deleted while it was current died when we switched.
        glUseProgram(glIsProgram(program) ? program : 0);
        restoreRasterizer();
    }

    private void restoreRasterizer() {
        if (context.isCompatibilityProfile) {
            glClampColor(GL30.GL_CLAMP_FRAGMENT_COLOR, colorClamp);
            glPolygonMode(GL_FRONT, polygonModes[0]);
            glPolygonMode(GL_BACK, polygonModes[1]);
        } else {
            glPolygonMode(GL_FRONT_AND_BACK, polygonModes[0]);
        }
        glFrontFace(frontFace);
        glDepthMask(depthMask);
        turn(GL_DEPTH_TEST, depthTest);
        for (int i = 0; i < GlContext.DRAW_BUFFERS; i++) {
            int[] mask = colorMasks[i];
            glColorMaski(i, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
            if (blends[i]) {
                glEnablei(GL_BLEND, i);
            }
        }
        for (int i = 0; i < switchedOff.length; i++) {
            if (wasOn[i]) {
                glEnable(switchedOff[i]);
            }
        }
    }
}

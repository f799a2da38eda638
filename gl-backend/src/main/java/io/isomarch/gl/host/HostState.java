package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL30;
import org.lwjgl.opengl.GL40C;

/** The part of the host's state that a draw must set: it is saved, set and put back. */
public final class HostState {
    private final GlContext context;
    private final int[] disabled;
    private final boolean[] wasEnabled;
    private final boolean[] blends = new boolean[GlContext.DRAW_BUFFERS];
    private final int[][] colorMasks = new int[GlContext.DRAW_BUFFERS][4];
    private final int[] polygonModes = {GL_FILL, GL_FILL};
    private final TextureUnits units;
    private boolean restores;
    private boolean depthTest;
    private boolean depthMask;
    private int frontFace;
    private int colorClamp;
    private int program;
    private int vertexArray;
    private int activeTexture;

    public HostState(GlContext context) {
        this.context = context;
        units = new TextureUnits(context);
        disabled = Stream.of(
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
        wasEnabled = new boolean[disabled.length];
    }

    public TextureUnits units() {
        return units;
    }

    public static void setEnabled(int name, boolean on) {
        if (on) {
            glEnable(name);
        } else {
            glDisable(name);
        }
    }

    /** Sets what every pass needs. Unless it is to be restored, nothing is asked of the driver. */
    public void begin(boolean toBeRestored) {
        restores = toBeRestored;
        units.begin(restores);
        if (restores) {
            save();
        }
        for (int i = 0; i < disabled.length; i++) {
            if (!restores || wasEnabled[i]) {
                glDisable(disabled[i]);
            }
        }
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthMask(true);
        // Makes our triangle a front face, so that the host's stencil rules for front faces apply.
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
        for (int i = 0; i < disabled.length; i++) {
            wasEnabled[i] = glIsEnabled(disabled[i]);
        }
        for (int i = 0; i < GlContext.DRAW_BUFFERS; i++) {
            blends[i] = glIsEnabledi(GL_BLEND, i);
            glGetIntegeri_v(GL_COLOR_WRITEMASK, i, colorMasks[i]);
        }
        depthTest = glIsEnabled(GL_DEPTH_TEST);
        depthMask = context.get(GL_DEPTH_WRITEMASK) != 0;
        frontFace = context.get(GL_FRONT_FACE);
        if (context.canQueryPolygonMode) {
            glGetIntegerv(GL_POLYGON_MODE, polygonModes);
        }
        colorClamp = context.isCompatibilityProfile ? context.get(GL30.GL_CLAMP_FRAGMENT_COLOR) : 0;
        program = context.get(GL_CURRENT_PROGRAM);
        vertexArray = context.get(GL_VERTEX_ARRAY_BINDING);
        activeTexture = context.get(GL_ACTIVE_TEXTURE);
    }

    /** Enables writes to the draw buffers whose bits are set, and masks the rest, which would get undefined values. */
    public void maskDrawBuffers(int outputs) {
        for (int i = 0; i < GlContext.DRAW_BUFFERS; i++) {
            boolean written = (outputs >> i & 1) != 0;
            glColorMaski(i, written, written, written, written);
        }
    }

    public void restore() {
        if (!restores) {
            return;
        }
        units.restore();
        glActiveTexture(activeTexture);
        glBindVertexArray(vertexArray);
        // A program that the host deleted while it was current was freed when we switched programs.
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
        setEnabled(GL_DEPTH_TEST, depthTest);
        for (int i = 0; i < GlContext.DRAW_BUFFERS; i++) {
            int[] mask = colorMasks[i];
            glColorMaski(i, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
            if (blends[i]) {
                glEnablei(GL_BLEND, i);
            }
        }
        for (int i = 0; i < disabled.length; i++) {
            if (wasEnabled[i]) {
                glEnable(disabled[i]);
            }
        }
    }
}

package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Checks;
import io.isomarch.glsl.text.LightingUniforms;
import io.isomarch.glsl.text.SceneShader;
import io.isomarch.glsl.text.UniformSink;
import io.isomarch.plan.Plan;
import java.util.Objects;
import org.joml.Matrix4dc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The GL side of a scene's lighting and materials. */
final class Shading {
    private final LightingUniforms lighting = new LightingUniforms();
    private final HostTextures textures = new HostTextures();
    private final ProgramSink sink = new ProgramSink();
    private final float[] debugPlane = new float[4];
    private DebugView debugView = DebugView.NONE;

    void debugView(DebugView view) {
        debugView = Checks.given("view", view);
    }

    /** Puts a 2D texture of the host's, or with 0 none, in a slot that {@link Patterns#triplanar} reads. */
    void texture(int slot, int texture) {
        textures.set(slot, texture);
    }

    /** The text that traces and shades the plan. */
    String source(Plan plan) {
        return isDebugging() ? SceneShader.debug(plan, debugView.type + "_VIEW") : SceneShader.of(plan);
    }

    /** Differs where the lighting or the debug view calls for other text. It fits in 16 bits. */
    @SuppressWarnings("EnumOrdinal")
    long variant(Plan plan) {
        return isDebugging()
                ? debugView.type.ordinal()
                : SceneShader.variant(plan.scene().lighting()) << 3;
    }

    /** Whether a pixel whose ray meets nothing may be drawn in all the same. */
    boolean shadesMisses(Plan plan) {
        return isDebugging()
                ? debugView.type == DebugView.Type.STEPS || debugView.type == DebugView.Type.SLICE
                : plan.scene().lighting().sky().isVisible() || glows(plan);
    }

    boolean glows(Plan plan) {
        return !isDebugging() && SceneShader.glows(plan.scene().lighting());
    }

    boolean isDebugging() {
        return debugView.type != DebugView.Type.NONE;
    }

    /** Sets the current program's lighting and textures, for positions in the scene's space relative to the origin. */
    void begin(Program program, Plan plan, Vector3dc origin, Matrix4dc worldToScene) {
        sink.program = program;
        textures.bind(program, sink);
        lighting.write(plan.scene().lighting(), worldToScene, origin, sink);
        if (isDebugging()) {
            for (int axis = 0; axis < 3; axis++) {
                debugPlane[axis] = (float) debugView.normal.get(axis);
            }
            debugPlane[3] = (float) (debugView.normal.dot(origin) - debugView.offset);
            sink.setVectors("debugPlane", debugPlane, 1);
            sink.set("debugLength", debugView.length);
        }
    }

    /** Puts back any GL state that {@link #begin} changed. */
    void end() {
        textures.restore();
    }

    void delete() {
        textures.delete();
    }

    private static final class ProgramSink implements UniformSink {
        @Nullable
        Program program;

        private int location(String name) {
            return Objects.requireNonNull(program).location(name);
        }

        @Override
        public void set(String name, int value) {
            glUniform1i(location(name), value);
        }

        @Override
        public void set(String name, double value) {
            glUniform1f(location(name), (float) value);
        }

        @Override
        public void set(String name, double x, double y, double z) {
            glUniform3f(location(name), (float) x, (float) y, (float) z);
        }

        /** GL ignores what lies past the end of an array that the compiler has shortened. */
        @Override
        public void setVectors(String name, float[] numbers, int count) {
            if (count > 0) {
                glUniform4fv(location(name), numbers);
            }
        }
    }
}

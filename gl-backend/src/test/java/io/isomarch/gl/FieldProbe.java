package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.DataTexture;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.TestPrograms;
import io.isomarch.gl.testing.Target;
import io.isomarch.glsl.text.PlanText;
import io.isomarch.glsl.text.ShaderBuilder;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.Channel;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Reading;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scene's generated GLSL at given world points, in the current context, and reads the floats back. Every part is
 * asked, with no index. It links once, so put many shapes in one scene and read them object by object.
 */
public final class FieldProbe implements AutoCloseable {
    private static final int WIDTH = 64;

    private static final String VERTEX = """
            void main() {
                gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
            }
            """;

    private static final String FRAGMENT = """
            uniform sampler2D points;
            uniform int probed;
            out vec4 result;

            void main() {
                Part part = loadPart(probed);
                vec3 p = texelFetch(points, ivec2(gl_FragCoord.xy), 0).xyz;
                result = vec4(partField(part, localPoint(part, p), 0.0, FAR), 0.0, 1.0);
                // A driver that has used up its rounds leaves this loop after the first.
                for (int i = 0; i < 1000 + probed; i++) {
                    result.z += float(i);
                    if (i == min(probed, 3)) break;
                }
            }
            """;

    private final Plan plan;
    private final DataTexture data = new DataTexture(Integer.MAX_VALUE);
    private @Nullable Program program;
    private int codeVersion;
    private boolean ranOutOfRounds;

    /** It follows the scene's changes. */
    public FieldProbe(Scene scene) {
        plan = new Plan(scene, ShaderTarget.GLSL);
    }

    /** The whole scene. */
    public List<Reading> read(List<? extends Vector3dc> points) {
        return read(null, points);
    }

    /** One object, or with null the whole scene. The points are rounded to floats. */
    public List<Reading> read(@Nullable SceneObject object, List<? extends Vector3dc> points) {
        List<Part> parts = Parts.of(plan, object);
        if (program == null || codeVersion != plan.codeVersion()) {
            if (program != null) {
                program.delete();
            }
            program = TestPrograms.link(
                    VERTEX,
                    PlanText.provide(new ShaderBuilder(name -> null), plan, Channel.BOUND)
                                    .include("index")
                                    .text()
                            + FRAGMENT);
            codeVersion = plan.codeVersion();
        }
        glActiveTexture(GL_TEXTURE0);
        data.upload(plan.heap());
        program.use();
        program.set("points", 1);
        Reading[] readings = new Reading[points.size()];
        Arrays.fill(readings, Reading.EMPTY);
        ranOutOfRounds = false;
        try (Pass pass = new Pass(points)) {
            for (Part part : parts) {
                program.set("probed", part.address());
                float[] results = pass.run();
                Arrays.setAll(readings, i -> readings[i].union(new Reading(results[4 * i], results[4 * i + 1])));
                ranOutOfRounds |= IntStream.range(0, readings.length).anyMatch(i -> results[4 * i + 2] == 0);
            }
        }
        glBindTexture(GL_TEXTURE_BUFFER, 0);
        glBindBuffer(GL_TEXTURE_BUFFER, 0);
        return List.of(readings);
    }

    /** Whether the driver ended loops early in the last reading, as llvmpipe does after 65,535 rounds in a pixel. */
    public boolean ranOutOfRounds() {
        return ranOutOfRounds;
    }

    /**
     * Runs GLSL statements at each point. They read {@code vec3 p} and set {@code vec4 result}; four floats a
     * point come back.
     */
    public static float[] evaluate(String declarations, String statements, List<? extends Vector3dc> points) {
        Program program = TestPrograms.link(
                VERTEX,
                declarations + "uniform sampler2D points;\nout vec4 result;\nvoid main() {\n"
                        + "vec3 p = texelFetch(points, ivec2(gl_FragCoord.xy), 0).xyz;\n" + statements + "}\n");
        program.use();
        program.set("points", 1);
        try (Pass pass = new Pass(points)) {
            return pass.run();
        } finally {
            program.delete();
        }
    }

    @Override
    public void close() {
        data.delete();
        if (program != null) {
            program.delete();
        }
    }

    /** One pixel for each point, which is read from a texture on unit 1. */
    private static final class Pass implements AutoCloseable {
        private final int texture = glGenTextures();
        private final int vertexArray = glGenVertexArrays();
        private final Target target;

        Pass(List<? extends Vector3dc> points) {
            int height = points.size() / WIDTH + 1;
            float[] texels = new float[4 * WIDTH * height];
            for (int i = 0; i < 3 * points.size(); i++) {
                texels[i / 3 * 4 + i % 3] = (float) points.get(i / 3).get(i % 3);
            }
            glActiveTexture(GL_TEXTURE1);
            glBindTexture(GL_TEXTURE_2D, texture);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, WIDTH, height, 0, GL_RGBA, GL_FLOAT, texels);
            glActiveTexture(GL_TEXTURE0);
            glBindVertexArray(vertexArray);
            target = Target.of(WIDTH, height, GL_RGBA32F);
        }

        float[] run() {
            glDrawArrays(GL_TRIANGLES, 0, 3);
            return target.readFloats(0);
        }

        @Override
        public void close() {
            glUseProgram(0);
            target.close();
            glDeleteVertexArrays(vertexArray);
            glDeleteTextures(texture);
        }
    }
}

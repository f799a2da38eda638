package io.isomarch.benchmarks;

import static io.isomarch.shape.Shapes.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.joml.Matrix4d;

/**
 * Times five shapes and a plane in three shadow cascades, against clearing those and drawing a quad into each:
 * {@code mvn -q -Pframes package -Dmain=io.isomarch.benchmarks.CascadeBenchmark}.
 */
public final class CascadeBenchmark {
    private static final int SIZE = 4096;
    private static final int WARM_UP_FRAMES = 1;

    /** Half of each cascade's side. All three hold every shape. */
    private static final double[] REACHES = {10, 30, 90};

    /** The median frames, and the share of the nearest cascade in which a shape hides the plane. */
    record Timing(double quadMillis, double sceneMillis, double coverage) {}

    private CascadeBenchmark() {}

    /** Its one argument, if any, is the number of frames. */
    public static void main(String[] args) {
        try (HeadlessContext context = HeadlessContext.create()) {
            Timing timing = run(SIZE, args.length == 0 ? 9 : Integer.parseInt(args[0]), System::nanoTime);
            System.out.printf(
                    Locale.ROOT,
                    "%s, three cascades of %d by %d; shapes cover %.1f%% of the nearest%n"
                            + "quads %.1f ms, the scene %.1f ms, ratio %.2f%n",
                    glGetString(GL_RENDERER),
                    SIZE,
                    SIZE,
                    100 * timing.coverage(),
                    timing.quadMillis(),
                    timing.sceneMillis(),
                    timing.sceneMillis() / timing.quadMillis());
        }
    }

    /** The two take turns, frame by frame. The clock gives nanoseconds. */
    static Timing run(int size, int frames, LongSupplier clock) {
        Scene scene = Scene.of(
                plane(0, 1, 0, 0),
                sphere(1).translate(0, 1, 0),
                box(0.8, 0.8, 0.8).translate(-4, 0.8, 2),
                torus(0.9, 0.3).translate(4, 0.3, 3),
                cylinder(0.6, 1).translate(3, 1, -4),
                sphere(0.7).union(box(0.5, 1, 0.5), Blend.smooth(0.2)).translate(-3, 1, -4));
        Matrix4d view = new Matrix4d().lookAt(40, 80, 30, 0, 0, 0, 0, 1, 0);
        Matrix4d[] cascades = Arrays.stream(REACHES)
                .mapToObj(reach -> new Matrix4d().ortho(-reach, reach, -reach, reach, 1, 200))
                .toArray(Matrix4d[]::new);
        int depth = glGenRenderbuffers();
        glBindRenderbuffer(GL_RENDERBUFFER, depth);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size, size);
        int framebuffer = glGenFramebuffers();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        glViewport(0, 0, size, size);
        glEnable(GL_DEPTH_TEST);
        int vertexArray = glGenVertexArrays();
        glBindVertexArray(vertexArray);
        int quad = quadProgram();
        glUseProgram(quad);
        double[][] millis = new double[2][frames];
        try (Renderer renderer = Renderer.create(scene).depthBias(0.01, 1)) {
            for (int frame = -WARM_UP_FRAMES; frame < frames; frame++) {
                for (int lane = 0; lane < 2; lane++) {
                    long start = clock.getAsLong();
                    for (Matrix4d cascade : cascades) {
                        glClear(GL_DEPTH_BUFFER_BIT);
                        if (lane == 0) {
                            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
                        } else {
                            renderer.drawDepth(view, cascade);
                        }
                        glFinish();
                    }
                    millis[lane][Math.max(0, frame)] = (clock.getAsLong() - start) / 1e6;
                }
            }
            Arrays.sort(millis[0]);
            Arrays.sort(millis[1]);
            scene.remove(scene.objects().iterator().next());
            glViewport(0, 0, 256, 256);
            double coverage = renderer.measure(view, cascades[0]).hits() / (256.0 * 256);
            return new Timing(millis[0][frames / 2], millis[1][frames / 2], coverage);
        } finally {
            glUseProgram(0);
            glDisable(GL_DEPTH_TEST);
            glDeleteProgram(quad);
            glDeleteVertexArrays(vertexArray);
            glDeleteFramebuffers(framebuffer);
            glDeleteRenderbuffers(depth);
        }
    }

    /** A slanted quad that fills the viewport, as a host's ground would. */
    private static int quadProgram() {
        int program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, """
                void main() {
                    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
                    gl_Position = vec4(corner, 0.3 * corner.y, 1.0);
                }
                """);
        attach(program, GL_FRAGMENT_SHADER, "void main() {}");
        glLinkProgram(program);
        return program;
    }

    private static void attach(int program, int type, String source) {
        int shader = glCreateShader(type);
        glShaderSource(shader, "#version 330 core\n" + source);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
}

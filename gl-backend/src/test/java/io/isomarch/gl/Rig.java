package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.TestPrograms;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.lwjgl.opengl.GL45C;

/**
 * The renderer's test bench: an eye at the origin that looks down -Z through 90 degrees at 255 by 255 pixels, with
 * near 1 and far 101. Window depth at eye depth z is 1.01 (1 - 1/z). All tests share one renderer, to link less.
 */
abstract class Rig {
    static final int SIZE = 255;
    static final int CENTRE = 127 * SIZE + 127;
    static final double TOLERANCE = 1e-4;
    /** Its depth at the centre pixel is 0.7575, and its outline has a radius of 26 pixels. */
    static final Shape SPHERE = sphere(1).translate(0, 0, -5);

    private static final Scene SHARED_SCENE = Scene.of();
    private static Renderer shared;
    private static Program meshProgram;

    final Scene scene = SHARED_SCENE;
    final Matrix4d view = new Matrix4d();
    final Matrix4d projection = new Matrix4d().perspective(Math.PI / 2, 1, 1, 101);
    Renderer renderer;
    Target target;

    @BeforeEach
    void setUpRig() {
        TestGl.makeCurrent();
        target = Target.of(SIZE, SIZE, GL_RGBA8);
        // Shadows and occlusion double the time of a link, so only the tests that look at them turn them on.
        scene.lighting(new Lighting().shadowReach(0).occlusionReach(0));
        if (shared == null) {
            shared = Renderer.create(scene);
            shared.prepare(SPHERE, box(1, 1, 1), plane(0, 1, 0, 0));
        }
        renderer = shared;
        show(SPHERE);
    }

    @AfterEach
    void tearDownRig() {
        TestGl.makeCurrent();
        int error = glGetError();
        renderer.hook(null)
                .depthHook(null)
                .shadowHook(null)
                .shadowMap(null)
                .proxyBox(null)
                .hostDepth(0);
        renderer.resolutionScale(1)
                .viewDistance(Double.POSITIVE_INFINITY)
                .maxSteps(512)
                .depthBias(0, 0);
        renderer.colorEncoding(ColorEncoding.AUTOMATIC).restoreState(true);
        target.close();
        HostStates.reset();
        org.assertj.core.api.Assertions.assertThat(error).as("the GL error").isZero();
    }

    void show(Shape... shapes) {
        List.copyOf(scene.objects()).forEach(scene::remove);
        Stream.of(shapes).forEach(scene::add);
    }

    /** Puts another target in the first one's place. */
    void use(Target other) {
        target.close();
        target = other;
        target.bind();
    }

    /** To black, and to the far depth of the current depth function. */
    void clear() {
        int function = glGetInteger(GL_DEPTH_FUNC);
        target.clear(0, 0, 0, 0, function == GL_GREATER || function == GL_GEQUAL ? 0 : 1);
    }

    void draw() {
        renderer.draw(view, projection);
    }

    /** The depth of a fresh frame. */
    float[] depth() {
        clear();
        draw();
        return target.readDepth();
    }

    /** The colour of a fresh frame. */
    byte[] color() {
        clear();
        draw();
        return target.readBytes(0);
    }

    static void zeroToOne() {
        GL45C.glClipControl(GL_LOWER_LEFT, GL45C.GL_ZERO_TO_ONE);
    }

    /** How many pixels are not at the cleared depth. */
    static int covered(float[] depth) {
        return (int) IntStream.range(0, depth.length)
                .filter(i -> depth[i] != 0 && depth[i] != 1)
                .count();
    }

    /** How many channels differ by more than a little. */
    static int differences(byte[] a, byte[] b, int allowed) {
        return (int) IntStream.range(0, a.length)
                .filter(i -> Math.abs((a[i] & 0xff) - (b[i] & 0xff)) > allowed)
                .count();
    }

    static int differences(float[] a, float[] b, double allowed) {
        return (int) IntStream.range(0, a.length)
                .filter(i -> !(Math.abs(a[i] - b[i]) <= allowed))
                .count();
    }

    /** Rasterises the square from (-1, -1, 0) to (1, 1, 0), placed by a model matrix, as the host would. */
    void drawSquare(Matrix4dc model, double red, double green, double blue) {
        if (meshProgram == null) {
            meshProgram = TestPrograms.link(
                    """
                    uniform mat4 toClip;
                    void main() { gl_Position = toClip * vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1); }
                    """, "uniform vec3 paint; out vec4 color; void main() { color = vec4(paint, 1); }");
        }
        int vertexArray = glGenVertexArrays();
        glBindVertexArray(vertexArray);
        meshProgram.use();
        meshProgram.set("paint", red, green, blue);
        float[] toClip = new Matrix4d(projection).mul(view).mul(model).get(new float[16]);
        glUniformMatrix4fv(meshProgram.location("toClip"), false, toClip);
        glEnable(GL_DEPTH_TEST);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glDisable(GL_DEPTH_TEST);
        glUseProgram(0);
        glDeleteVertexArrays(vertexArray);
    }

    /** Attaches a new texture of depth to the bound framebuffer, in place of what it had. */
    static int attachDepthTexture(int width, int height) {
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, 0);
        glBindTexture(GL_TEXTURE_2D, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
        return texture;
    }
}

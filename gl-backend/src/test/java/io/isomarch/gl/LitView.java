package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Draws a scene into floats, and reads its linear light where points of the world fall. */
final class LitView implements AutoCloseable {
    static final int SIDE = 101;

    /** What a pixel holds if nothing was drawn in it. */
    static final float UNTOUCHED = -1;

    final Renderer renderer;
    final Camera camera = new Camera();

    private final Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
    private final Matrix4d view = new Matrix4d();
    private final Matrix4d projection = new Matrix4d();
    private float[] pixels = {};
    private float[] depths = {};

    LitView(Scene scene) {
        this(Renderer.create(scene));
    }

    LitView(Renderer renderer) {
        this.renderer = renderer;
    }

    /** Looks straight down on the origin from a height of 10, with parallel rays. */
    LitView fromAbove(double halfSide) {
        return from(0, 10, 0, halfSide);
    }

    /** Looks at the origin with parallel rays. */
    LitView from(double x, double y, double z, double halfSide) {
        camera.lookAt(new Vector3d(x, y, z), new Vector3d(), 0).orthographic(halfSide);
        return this;
    }

    LitView draw() {
        target.clear(UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED, 1);
        drawOver();
        pixels = target.readFloats(0);
        depths = target.readDepth();
        return this;
    }

    /** Only the library's own work. */
    void drawOver() {
        Drawing.scene(renderer, camera.view(view), camera.projection(1, projection));
    }

    Vector3d pixel(int column, int row) {
        int first = 4 * (row * SIDE + column);
        return new Vector3d(pixels[first], pixels[first + 1], pixels[first + 2]);
    }

    /** Where in the world the pixel's depth puts it. */
    Vector3d position(int column, int row) {
        return new Matrix4d(projection)
                .mul(view)
                .unproject(
                        column + 0.5,
                        row + 0.5,
                        depths[row * SIDE + column],
                        new int[] {0, 0, SIDE, SIDE},
                        new Vector3d());
    }

    Vector3d at(double x, double y, double z) {
        Vector3d clip = new Matrix4d(projection).mul(view).transformProject(new Vector3d(x, y, z));
        return pixel((int) ((clip.x + 1) / 2 * SIDE), (int) ((clip.y + 1) / 2 * SIDE));
    }

    /** The red of the middle row, from left to right. */
    double[] middleRow() {
        return IntStream.range(0, SIDE)
                .mapToDouble(column -> pixel(column, SIDE / 2).x)
                .toArray();
    }

    /** Sets a white sun and a black sky, so that one term can be checked alone. */
    static Lighting sunOnly(Scene scene, double x, double y, double z) {
        Lighting lighting = scene.lighting().occlusionReach(0);
        lighting.sun().direction(x, y, z).color(0xffffff, 1);
        lighting.sky().colors(0, 0, 0, 0);
        return lighting;
    }

    static void assertColor(Vector3dc actual, double red, double green, double blue, double tolerance) {
        Assertions.assertThat(new double[] {actual.x(), actual.y(), actual.z()})
                .containsExactly(new double[] {red, green, blue}, Assertions.within(tolerance));
    }

    @Override
    public void close() {
        renderer.close();
        target.close();
    }
}

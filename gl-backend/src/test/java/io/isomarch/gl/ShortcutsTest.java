package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The cone pre-pass and the shader for planes save work, and change no picture. */
class ShortcutsTest {
    private static final int SIZE = 150;
    private static final Matrix4dc VIEW = new Matrix4d().lookAt(5, 7, 9, 0, 0, 0, 0, 1, 0);
    private static final List<Matrix4dc> PROJECTIONS = List.of(
            new Matrix4d().perspective(1, 1, 0.5, 30),
            new Matrix4d().frustum(0, 2, -1, 1, 9, 30),
            new Matrix4d().ortho(-6, 6, -6, 6, 1, 30),
            new Matrix4d().ortho(-6, 6, -6, 6, 1, 30).obliqueZ(2, 2),
            new Matrix4d().perspective(1.8, 1, 0.5, 30));

    @BeforeEach
    void makeCurrent() {
        TestGl.makeCurrent();
    }

    @Test
    void conesSkipNothingNotEvenWiresThinnerThanAPixel() {
        Scene scene = Scene.of(
                sphere(0.3).union(cylinder(0.01, 2), Blend.smooth(0.05)).repeat(3, 3, 3));
        scene.lighting().shadowReach(0).occlusionReach(0);
        try (Target target = Target.of(SIZE, SIZE, GL_RGBA8);
                Renderer renderer = Renderer.create(scene);
                Renderer withoutCones = Renderer.create(scene).debugView(DebugView.NORMALS)) {
            glViewport(3, 5, SIZE - 4, SIZE - 7);
            for (Matrix4dc projection : PROJECTIONS) {
                clear(target);
                withoutCones.drawDepth(VIEW, projection);
                float[] plain = target.readDepth();
                clear(target);
                renderer.draw(VIEW, projection);
                assertThat(Rig.covered(plain)).isGreaterThan(500);
                float[] drawn = target.readDepth();
                assertThat(Rig.differences(drawn, plain, 1e-4)).isLessThanOrEqualTo(Rig.covered(plain) / 100);
                clear(target);
                renderer.drawDepth(VIEW, projection);
                assertThat(Rig.differences(target.readDepth(), drawn, 0))
                        .as("a depth pre-pass")
                        .isZero();
            }
            assertThat(renderer.statistics().programsLinked())
                    .as("depth, colour and cones, each with its twin")
                    .isEqualTo(6);
        }
    }

    @Test
    void pixelsLeftToTheShaderForPlanesHaveNoShadowToLose() {
        Shape pile = union(
                IntStream.range(0, 12)
                        .mapToObj(i -> sphere(0.4).translate(0.3 * (i % 3), 0.3 + 0.2 * i, 0))
                        .toList(),
                Blend.smooth(0.1));
        Scene scene = Scene.of(plane(0, 1, 0, 0), pile);
        Light dark = scene.lighting().add(Light.point(0, 50, 0).color(0, 0));
        try (Target target = Target.of(SIZE, SIZE, GL_RGBA8);
                Renderer renderer = Renderer.create(scene)) {
            for (Matrix4dc projection : PROJECTIONS) {
                for (double height : new double[] {0.1, 0.7, 3}) {
                    scene.lighting().sun().direction(-1, height, 0.5 - height);
                    // With a second light, every pixel takes the whole shader.
                    byte[] whole = color(target, renderer, projection);
                    scene.lighting().remove(dark);
                    assertThat(Rig.differences(color(target, renderer, projection), whole, 1))
                            .isZero();
                    scene.lighting().add(dark);
                }
            }
            assertThat(renderer.statistics().programsLinked())
                    .as("colour, cones, planes, and four for the sky's probes")
                    .isEqualTo(7);
        }
    }

    @Test
    void aBareFloorIsLitAsItIsWithAShapeFarAway() {
        Scene scene = Scene.of(plane(0, 1, 0, 0));
        scene.lighting().add(Light.point(0, 2, 0));
        try (Target target = Target.of(SIZE, SIZE, GL_RGBA8);
                Renderer renderer = Renderer.create(scene)) {
            renderer.prepare(sphere(1));
            byte[] bare = color(target, renderer, PROJECTIONS.get(0));
            assertThat(Rig.covered(target.readDepth())).isGreaterThan(SIZE * SIZE / 2);
            // With a shape and a lamp, every pixel takes the whole shader.
            scene.add(sphere(1).translate(0, -100, 0));
            assertThat(Rig.differences(color(target, renderer, PROJECTIONS.get(0)), bare, 1))
                    .isZero();
        }
    }

    private static void clear(Target target) {
        int[] viewport = new int[4];
        glGetIntegerv(GL_VIEWPORT, viewport);
        target.clear(0, 0, 0, 0, 1);
        glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    }

    private static byte[] color(Target target, Renderer renderer, Matrix4dc projection) {
        clear(target);
        renderer.draw(VIEW, projection);
        return target.readBytes(0);
    }
}

package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.GL_RGBA32F;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Implicit;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Shapes whose slope is not proven, as the renderer draws them. */
class UnprovenShapeTest {
    private static final int SIDE = 32;

    @BeforeEach
    void makeCurrent() {
        TestGl.makeCurrent();
    }

    @Test
    void anImplicitSolidIsDrawnWhereItsShapeWouldBe() {
        Scene implicit = Scene.of();
        implicit.add(Implicit.of(p -> p.dot(p).pow(4).sub(1).mul(1000), new Vector3f(-1.5f), new Vector3f(1.5f), 0.01));
        float[] depth = depth(implicit);
        float[] expected = depth(Scene.of(sphere(1)));
        assertThat(expected[SIDE * SIDE / 2 + SIDE / 2]).isLessThan(1);
        assertThat(depth).containsExactly(expected, org.assertj.core.data.Offset.offset(1e-4f));
    }

    private static float[] depth(Scene scene) {
        try (Target target = Target.of(SIDE, SIDE);
                Renderer renderer = Renderer.create(scene)) {
            renderer.drawDepth(new Matrix4f().translate(0, 0, -3), new Matrix4f().perspective(1, 1, 1, 101));
            return target.readDepth();
        }
    }

    @Test
    void anEyeAHairFromAMandelboxSeesNoNaN() {
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(Scene.of(mandelbox(-1.5, 30)))) {
            renderer.draw(
                    new Matrix4d().lookAt(2 + 1e-8, 0.3, 0.2, 0, 0.3, 0.2, 0, 1, 0),
                    new Matrix4d().perspective(1, 1, 1e-9, 10));
            float[] color = target.readFloats(0);
            float[] depth = target.readDepth();
            assertThat(IntStream.range(0, color.length))
                    .allMatch(i -> Float.isFinite(color[i]) && Float.isFinite(depth[i / 4]));
            assertThat(IntStream.range(0, depth.length)).anyMatch(i -> color[4 * i + 3] > 0);
        }
    }
}

package io.isomarch.gl;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.SceneObject;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MotionTest extends Stage {
    private static final Hook MOTION =
            Hook.of("out vec4 pixel; void writeFragment(Fragment f) { pixel = vec4(f.motion, 0, 1); }");
    private static final int MIDDLE = HEIGHT / 2 * WIDTH + WIDTH / 2;

    private SceneObject ball;

    @BeforeEach
    void showABall() {
        target.close();
        target = Target.of(WIDTH, HEIGHT, GL_RGBA32F);
        ball = scene.add(sphere(1));
    }

    private Vector3d drawnMotion(int pixel) {
        target.clear(9, 9, 9, 9, 1);
        renderer.draw(view, projection);
        float[] texel = HookTest.texel(target, 0, pixel);
        return new Vector3d(texel[0], texel[1], 0);
    }

    private Vector3d onScreen(Matrix4dc toClip, Vector3dc point) {
        return toClip.transformProject(point, new Vector3d()).mul(WIDTH / 2.0, HEIGHT / 2.0, 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"SINGLE", "GROUPS"})
    void aPointMovesWithItsObjectAndTheCamera(Route route) {
        take(route);
        renderer.hook(MOTION);
        assertThat(drawnMotion(MIDDLE).length()).as("in the first frame").isLessThan(1e-3);
        Matrix4d before = new Matrix4d(projection).mul(view);
        ball.pose(new Matrix4d().translation(0.2, 0.1, 0).rotateY(0.3).scale(1.1));
        view.translate(0.1, 0, 0.2);
        Vector3d[] expected = new Vector3d[1];
        castRays((hit, pixel) -> {
            if (pixel == MIDDLE) {
                expected[0] = onScreen(new Matrix4d(projection).mul(view), new Vector3d(hit.position()))
                        .sub(onScreen(before, new Vector3d(hit.localPosition())));
            }
        });
        assertThat(expected[0].length()).isGreaterThan(5);
        assertThat(drawnMotion(MIDDLE).distance(expected[0])).isLessThan(0.02);
        assertThat(drawnMotion(MIDDLE).length()).as("once all has stopped").isLessThan(1e-3);
    }

    @Test
    void jitterShiftsThePictureAndIsNoMotion() {
        scene.lighting().sky().visible(true);
        take(Route.SINGLE);
        renderer.hook(MOTION);
        drawnMotion(MIDDLE);
        float[] steady = target.readDepth();
        projection.translateLocal(2.0 / WIDTH, 0, 0);
        renderer.jitter(1, 0);
        assertThat(drawnMotion(MIDDLE).length()).isLessThan(1e-3);
        assertThat(HookTest.texel(target, 0, 0)).as("the sky").startsWith(new float[] {0, 0}, within(1e-3f));
        assertThat(target.readDepth()[MIDDLE + 11]).isCloseTo(steady[MIDDLE + 10], within(1e-6f));
    }

    @Test
    void eachViewOfAFrameFollowsItsOwnLastOne() {
        Param x = Param.of("x", 0, 0, 1);
        ball.shape(sphere(1).translate(x, Scalar.of(0), Scalar.of(0)));
        take(Route.SINGLE);
        renderer.hook(MOTION).endFrame();
        projection.identity().ortho(-4, 4, -3, 3, -9, 9);
        for (int frame = 0; frame < 3; frame++) {
            scene.set(x, 0.25 * frame);
            view.identity();
            assertThat(drawnMotion(MIDDLE).x).isCloseTo(frame == 0 ? 0 : 4, within(1e-3));
            view.rotationY(Math.PI);
            assertThat(drawnMotion(MIDDLE).x).isCloseTo(frame == 0 ? 0 : -4, within(1e-3));
            renderer.endFrame();
        }
    }
}

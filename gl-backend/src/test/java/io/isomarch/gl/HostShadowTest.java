package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;

class HostShadowTest extends Rig {
    /** Looks straight down on the square from -half to half, with x to the right. */
    private void lookDown(double half) {
        view.setLookAt(0, 10, 0, 0, 0, 0, 0, 0, -1);
        projection.setOrtho(-half, half, -half, half, 1, 20);
    }

    private static int red(byte[] color, int column) {
        return color[4 * (127 * SIZE + column)] & 0xff;
    }

    @Test
    void aLowSunLeavesTheFloorLitAndGivesATinyBlockItsTrueShadow() {
        double height = Math.toRadians(5);
        scene.lighting().sun().direction(-Math.cos(height), Math.sin(height), 0).radius(0);
        scene.lighting().occlusionReach(0);
        lookDown(0.08);
        view.translate(-0.07, 0, 0);
        for (Shape floor : List.of(plane(0, 1, 0, 0), box(3, 1, 3).translate(0, -1, 0))) {
            show(floor);
            scene.lighting().shadowReach(0);
            byte[] lit = color();
            scene.lighting().shadowReach(4);
            assertThat(differences(color(), lit, 1)).isZero();
            scene.add(box(0.02, 0.005, 0.05).translate(-0.02, 0.005, 0));
            byte[] shaded = color();
            long dark = IntStream.range(16, SIZE)
                    .filter(x -> red(shaded, x) < red(lit, x) - 3)
                    .count();
            assertThat(dark * 0.16 / SIZE).isCloseTo(0.114, withinPercentage(10));
        }
    }

    @Test
    void theHostsMeshShadesUsAndOurOwnDepthInItsMapDoesNot() {
        show(plane(0, 1, 0, 0));
        scene.lighting().sun().direction(-1, 1, 0);
        lookDown(4);
        byte[] lit = color();
        for (int setup = 0; setup < 4; setup++) {
            boolean reversed = setup % 2 == 1;
            view.setLookAt(-10, 10, 0, 0, 0, 0, 0, 1, 0);
            if (setup < 2) {
                projection.setOrtho(-6, 6, -6, 6, reversed ? 30 : 1, reversed ? 1 : 30);
            } else {
                projection.setPerspective(1, 1, reversed ? 30 : 5, reversed ? 5 : 30);
            }
            int texture;
            try (Target map = Target.of(256, 256)) {
                texture = attachDepthTexture(256, 256);
                glDepthFunc(reversed ? GL_GREATER : GL_LESS);
                map.clear(0, 0, 0, 0, reversed ? 0 : 1);
                drawSquare(
                        new Matrix4d().translation(0, 2, 0).rotateX(Math.PI / 2).scale(0.5), 1, 1, 1);
                renderer.drawDepth(view, projection);
                glDepthFunc(GL_LESS);
            }
            renderer.shadowMap(ShadowMap.of(texture).light(view, projection));
            lookDown(4);
            byte[] shaded = color();
            // The square's shadow falls at x = 2, or from a near light at 2.5.
            int middle = setup < 2 ? 191 : 207;
            assertThat(red(shaded, middle)).isLessThan(red(lit, middle) - 40);
            assertThat(IntStream.range(0, SIZE * SIZE)
                            .filter(i -> shaded[4 * i] != lit[4 * i])
                            .allMatch(i -> Math.abs(i % SIZE - middle) < 30 && Math.abs(i / SIZE - 127) < 30))
                    .as("no acne in setup %d", setup)
                    .isTrue();
            glDeleteTextures(texture);
        }
    }

    @Test
    void aShadowHookIsGivenTheWorldsPosition() {
        show(plane(0, 1, 0, 0));
        lookDown(4);
        view.translate(-100, 0, 0);
        byte[] lit = color();
        renderer.shadowHook(Hook.of("float sunVisibility(vec3 p, vec3 n) { return p.x < 100.0 ? n.y : 0.0; }"));
        byte[] shaded = color();
        assertThat(red(shaded, 120)).isEqualTo(red(lit, 120));
        assertThat(red(shaded, 135)).isLessThan(red(lit, 135) - 40);
    }

    @Test
    void theBiasPushesDepthBackByADistanceAndBySlope() {
        lookDown(4);
        show(plane(1, 1, 0, 0));
        renderer.depthBias(0.19, 0).drawDepth(view, projection);
        assertThat((double) target.readDepth()[CENTRE]).isCloseTo(9.19 / 19, within(1e-5));
        clear();
        renderer.depthBias(0, 2).drawDepth(view, projection);
        assertThat((double) target.readDepth()[CENTRE]).isCloseTo((9 + 2 * 8.0 / SIZE) / 19, within(1e-5));
    }
}

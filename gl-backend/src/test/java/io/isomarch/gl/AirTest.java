package io.isomarch.gl;

import static io.isomarch.gl.LitView.assertColor;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Fog;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fog, halos and the sky, together and beside what the host has drawn. */
class AirTest {

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fogThatHidesATowerHidesTheSkyBesideIt(boolean coloured) {
        Scene scene = Scene.of(box(3, 40, 3).translate(0, 0, -60));
        scene.lighting().sky().visible(true);
        scene.lighting().sun().color(0, 0);
        Fog fog = scene.lighting().fog().exponential(0.3);
        if (coloured) {
            fog.color(0xc8c8c8, 1);
        }
        try (LitView view = new LitView(scene)) {
            view.camera.lookAt(new Vector3d(), new Vector3d(0, 0, -60), 0).fieldOfView(0.8);
            view.draw();
            for (int y = -20; y <= 20; y += 20) {
                Vector3d sky = view.at(4.5, y, -57);
                assertColor(view.at(2, y, -57), sky.x, sky.y, sky.z, 2e-3);
            }
        }
    }

    private static Scene lamp() {
        Scene scene = Scene.of(sphere(0.5).material(Material.color(0).emission(0xff0000, 1)));
        scene.lighting().model(ShadingModel.UNLIT).glow().width(0.4).emissionShare(1);
        return scene;
    }

    /** The red and green of a pixel beside the lamp, over a green surface of the host's at this window depth. */
    private static float[] besideTheLamp(Scene scene, float hostDepth) {
        try (Target target = Target.of(9, 9, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            target.clear(0, 0.5f, 0, 1, hostDepth);
            renderer.draw(new Matrix4d(), new Matrix4d().ortho(-0.9, 0.9, -0.9, 0.9, -2, 2));
            int pixel = 4 * 9 + 7;
            assertThat(target.readDepth()[pixel]).isCloseTo(hostDepth, within(1e-6f));
            return Arrays.copyOfRange(target.readFloats(0), 4 * pixel, 4 * pixel + 2);
        }
    }

    @Test
    void aHaloIsAddedToTheHostsPixelsUnlessTheyLieBeforeIt() {
        Scene scene = lamp();
        float[] open = besideTheLamp(scene, 1);
        assertThat(open[0]).isGreaterThan(0.3f);
        assertThat(open[1]).isEqualTo(0.5f);
        assertThat(besideTheLamp(scene, 0.9f)).containsExactly(open);
        assertThat(besideTheLamp(scene, 0.1f)).containsExactly(0, 0.5f);
    }

    @Test
    void aShapeThatWasDugAwayHasNoHalo() {
        Scene scene = lamp();
        SceneObject ball = scene.objects().get(0);
        ball.shape(ball.shape().subtract(sphere(0.5)));
        assertThat(besideTheLamp(scene, 1)).containsExactly(0, 0.5f);
    }

    @Test
    void halosLeaveTheHostsBlendingAsItWas() {
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_DST_COLOR, GL_DST_ALPHA, GL_SRC_COLOR);
        glBlendEquation(GL_MAX);
        try {
            assertThat(besideTheLamp(lamp(), 1)[1]).isEqualTo(0.5f);
            assertThat(IntStream.of(GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB)
                            .map(name -> glGetInteger(name)))
                    .containsExactly(GL_SRC_ALPHA, GL_DST_COLOR, GL_SRC_COLOR, GL_MAX);
            assertThat(glIsEnabled(GL_BLEND)).isFalse();
        } finally {
            glBlendFunc(GL_ONE, GL_ZERO);
            glBlendEquation(GL_FUNC_ADD);
        }
    }

    @ParameterizedTest
    @CsvSource({"light, 1", "emission, 1", "light, 0.5"})
    void aHookIsHandedTheSky(String member, double resolutionScale) {
        Scene scene = Scene.of(sphere(1));
        scene.lighting().sky().visible(true);
        try (LitView view = new LitView(scene).from(0, 1, 10, 3)) {
            Vector3d sky = view.draw().pixel(3, 3);
            assertThat(sky.z).isPositive();
            view.renderer
                    .resolutionScale(resolutionScale)
                    .hook(Hook.of("out vec4 pixel; void writeFragment(Fragment f) { pixel = vec4(f." + member
                            + " + f.normal, 1.0); }"));
            assertColor(view.draw().pixel(3, 3), sky.x, sky.y, sky.z, 1e-3);
        }
    }
}

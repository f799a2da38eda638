package io.isomarch.gl;

import static io.isomarch.gl.LitView.assertColor;
import static io.isomarch.gl.LitView.sunOnly;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import com.sun.management.ThreadMXBean;
import io.isomarch.expr.Vec3;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.scene.ToneMapping;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each expected value is worked out from the formulas in the documentation. */
class LightsTest {
    private static final Material CHALK = Material.color(Vec3.of(0.8, 0.4, 0.2)).roughness(1);
    private static final Shape FLOOR = plane(0, 1, 0, 0);

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    @Test
    void lambertUnderEachKindOfLight() {
        Scene scene = Scene.of(FLOOR.material(CHALK), sphere(0.2).translate(-2, 1, 0));
        Lighting lighting = sunOnly(scene, 0, 1, Math.sqrt(3)).model(ShadingModel.BLINN_PHONG);
        try (LitView view = new LitView(scene).fromAbove(5.05)) {
            assertColor(view.draw().at(0, 0, 0), 0.4, 0.2, 0.1, 1e-4);

            lighting.sun().color(0, 0);
            Light lamp = lighting.add(Light.point(0, 2, 0).color(0xffffff, 4));
            assertThat(view.draw().at(0, 0, 0).x).isCloseTo(0.8, within(1e-4));
            // Twice the squared distance, and met at 45 degrees.
            assertThat(view.at(2, 0, 0).x).isCloseTo(0.8 / 2 * Math.sqrt(0.5), within(1e-4));
            assertThat(view.at(-4, 0, 0).x).as("the ball's shadow").isZero();
            lamp.castsShadows(false);
            assertThat(view.draw().at(-4, 0, 0).x)
                    .isCloseTo(view.at(4, 0, 0).x, within(1e-5))
                    .isPositive();
            lamp.range(4);
            assertThat(view.draw().at(0, 0, 0).x).isCloseTo(0.8 * Math.pow(1 - 1.0 / 16, 2), within(1e-4));
            assertThat(view.at(4, 0, 0).x).isZero();

            lighting.remove(lamp);
            lighting.add(Light.spot(new Vector3d(0, 2, 0), new Vector3d()).color(0xffffff, 4));
            assertThat(view.draw().at(0.7, 0, 0).x).isCloseTo(0.8 * 8 / Math.pow(4.49, 1.5), within(1e-4));
            assertThat(view.at(1.2, 0, 0).x).as("31 degrees off the axis").isZero();

            for (int i = 1; i < Lighting.MAX_LIGHTS; i++) {
                lighting.add(Light.sun(0, 1, 0).color(0xffffff, 0.1));
            }
            assertThat(view.draw().at(3, 0, 0).x).isCloseTo(0.8 * 6.3, within(1e-4));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PHYSICAL", "BLINN_PHONG"})
    void theHighlightIsHalfwayBetweenEyeAndLight(ShadingModel model) {
        Scene scene = Scene.of(sphere(1).material(Material.color(0).roughness(0.5)));
        sunOnly(scene, Math.sqrt(3), 0, 1).model(model).shadowReach(0);
        try (LitView view = new LitView(scene).from(0, 0, 5, 1.01)) {
            double[] row = view.draw().middleRow();
            double brightest = Arrays.stream(row).max().orElseThrow();
            // The normal is 30 degrees from both. For GGX: pi D = 16, V = 0.5/1.558, F = 0.04, times the cosine.
            assertThat(row[75]).isEqualTo(brightest);
            assertThat(brightest)
                    .isCloseTo(model == ShadingModel.PHYSICAL ? 16 * 0.5 / 1.558 * 0.04 * 0.866 : 0.5, within(2e-3));
        }
    }

    @Test
    void theDefaultIsCloseToLambertUnderSunAndSky() {
        try (LitView view = new LitView(Scene.of(sphere(1))).fromAbove(2)) {
            double sun = 0.7 / Math.sqrt(1.01);
            assertColor(
                    view.draw().at(0, 1, 0),
                    0.6 * (sun + 0.22),
                    0.6 * (0.95 * sun + 0.26),
                    0.6 * (0.85 * sun + 0.33),
                    0.015);
            assertThat(view.at(1.5, 0, 0).x).isEqualTo(LitView.UNTOUCHED);
        }
    }

    @Test
    void aMirrorShowsTheSceneOnceAndOtherwiseTheSky() {
        Material mirror = Material.color(Vec3.of(0.5, 0.5, 0.5)).metalness(1).roughness(0);
        Scene scene = Scene.of(
                FLOOR.material(mirror),
                sphere(0.5).translate(0, 2, -2).material(Material.color(0).emission(0xff0000, 1)));
        Lighting lighting = sunOnly(scene, 0, 1, 0).shadowReach(0).reflections(true);
        lighting.sun().color(0, 0);
        lighting.sky().colors(0x0000ff, 0x0000ff, 0x0000ff, 1);
        double fresnel = 0.5 + 0.5 * Math.pow(1 - Math.sqrt(0.5), 5);
        try (LitView view = new LitView(scene).from(0, 5, 5, 2)) {
            assertColor(view.draw().at(0, 0, 0), fresnel, 0, fresnel * 0.04, 1e-3);
            assertColor(view.at(1.5, 0, 0), 0, 0, fresnel, 1e-3);
        }
    }

    @Test
    void fogExposureAndToneMapping() {
        Scene scene = Scene.of(box(1, 1, 1).translate(0, -1, 0).material(Material.color(0xffffff)));
        Lighting lighting = scene.lighting().model(ShadingModel.UNLIT);
        try (LitView view = new LitView(scene)) {
            view.camera.lookAt(new Vector3d(0, 2, 0), new Vector3d(), 0).fieldOfView(2);
            lighting.fog().inverseSquare(0.3).color(0x000000, 1);
            assertThat(view.draw().at(0, 0, 0).x).isCloseTo(1 / 2.2, within(1e-4));
            assertThat(view.at(2, 0, 0).x).isEqualTo(LitView.UNTOUCHED);

            lighting.fog().exponential(0.5).color(0x0000ff, 1);
            lighting.exposure(3).toneMapping(ToneMapping.REINHARD);
            assertColor(view.draw().at(0, 0, 0), 3 / (Math.E + 3), 3 / (Math.E + 3), 0.75, 1e-4);

            lighting.fog().off();
            lighting.exposure(0.18).toneMapping(ToneMapping.FILMIC);
            assertThat(view.draw().at(0, 0, 0).x).isCloseTo(0.18, within(1e-3));
        }
    }

    @Test
    void aHaloIsTheAirsLightAlongTheRay() {
        Scene scene = Scene.of(cylinder(1, 2).material(Material.color(0).emission(0xff0000, 1)));
        Lighting lighting = sunOnly(scene, 0, 1, 0).model(ShadingModel.UNLIT);
        lighting.sun().color(0, 0);
        lighting.glow().width(0.5).emissionShare(1).color(0x0000ff, 2);
        try (LitView view = new LitView(scene).fromAbove(2.02)) {
            // Met square on, the cube of the nearness sums to a quarter.
            assertColor(view.draw().at(0, 2, 0), 1.25, 0, 0.5, 0.01);
            // Along the wall, 0.2 off: 8 widths at 0.6 cubed, and 0.16 more round the two rims.
            assertThat(view.at(1.2, 0, 0).x - LitView.UNTOUCHED).isCloseTo(8 * 0.216 + 0.16, within(0.06));
            assertThat(view.at(1.6, 0, 0).x).isEqualTo(LitView.UNTOUCHED);
        }
    }

    @Test
    void changingLightsMakesNoGarbageAndCompilesNothing() {
        Scene scene = Scene.of(sphere(1));
        Lighting lighting = scene.lighting();
        Light lamp = Light.point(0, 3, 0);
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (LitView view = new LitView(scene).fromAbove(50)) {
            lighting.remove(lighting.add(lamp));
            view.draw();
            long least = Long.MAX_VALUE;
            for (int frame = 0; frame < 20; frame++) {
                long before = thread.getCurrentThreadAllocatedBytes();
                lighting.sun().direction(frame, 1, 0).color(0xffeedd, frame);
                lighting.add(lamp).position(frame, 3, 0);
                view.drawOver();
                lighting.remove(lamp);
                view.drawOver();
                least = Math.min(least, thread.getCurrentThreadAllocatedBytes() - before);
            }
            // A compile would make garbage too.
            assertThat(least).isZero();
        }
    }
}

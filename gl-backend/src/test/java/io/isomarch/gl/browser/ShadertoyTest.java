package io.isomarch.gl.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.headless.Picture;
import io.isomarch.glsl.Export;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shapes;
import io.isomarch.testing.Dice;
import java.io.IOException;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ShadertoyTest {
    /** What the site puts around an Image tab. */
    private static final String HARNESS = """
            #version 300 es
            precision highp float;
            precision highp int;
            uniform vec3 iResolution;
            uniform float iTime;
            uniform vec4 iMouse;
            out vec4 harnessColor;
            void mainImage(out vec4 c, in vec2 f);
            void main() { mainImage(harnessColor, gl_FragCoord.xy); }
            """;

    private static Picture draw(WebGl gl, double time, int mouseX, int mouseY) throws IOException {
        return gl.draw("iResolution: [" + Chromium.WIDTH + ", " + Chromium.HEIGHT + ", 1], iTime: [" + time
                + "], iMouse: [" + mouseX + ", " + mouseY + ", 0, 0]");
    }

    @Test
    void itMatchesTheRendererAtAnyTimeAndOrbitsWithTheMouse() throws IOException {
        Playground ground = new Playground();
        ground.scene.set(ground.reach, 1.5);
        WebGl gl = new WebGl().link(HARNESS + Export.shadertoy(ground.scene, Playground.EYE, Playground.TARGET));
        try (Headless renderer = Pictures.renderer(ground.scene)) {
            ground.scene.time(0);
            Pictures.assertMatches(
                    "toy", draw(gl, 0, 0, 0), renderer, Pictures.camera(Playground.EYE, Playground.TARGET));
            ground.scene.time(2.5);
            Vector3d eye = new Vector3d(Playground.EYE).rotateY(Math.PI / 2);
            Pictures.assertMatches(
                    "toy-later",
                    draw(gl, 2.5, Chromium.WIDTH / 4, Chromium.HEIGHT / 2),
                    renderer,
                    Pictures.camera(eye, Playground.TARGET));
        }
        assertThat(gl.complaints()).isEmpty();
    }

    @Test
    void itHeedsObjectsThatCastNoShadows() throws IOException {
        Scene scene = Scene.of(Shapes.plane(0, 1, 0, 0), Shapes.sphere(0.5).translate(-1, 1, 0));
        scene.add(Shapes.sphere(0.8).translate(1, 1.2, 0)).castsShadows(false);
        scene.add(Shapes.plane(0, -1, 0, -1e5)).castsShadows(false);
        WebGl gl = new WebGl().link(HARNESS + Export.shadertoy(scene, Playground.EYE, Playground.TARGET));
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches(
                    "toy-no-shadow", draw(gl, 0, 0, 0), renderer, Pictures.camera(Playground.EYE, Playground.TARGET));
        }
    }

    @Test
    @Tag("long")
    void aStillSceneNearTheLimitMatchesToo() throws IOException {
        Scene scene = Scene.of(Shapes.menger(3).translate(0, 2, 0));
        Dice dice = new Dice(1);
        for (int i = 0; i < 90; i++) {
            scene.add(Shapes.sphere(0.3).translate(dice.point(2).mul(1, 0.1, 1)));
        }
        WebGl gl = new WebGl().link(HARNESS + Export.shadertoy(scene));
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches("toy-large", draw(gl, 0, 0, 0), renderer, new Camera().frame(scene, 4.0 / 3));
        }
    }

    @Test
    void itCarriesGlassAndLamps() throws IOException {
        Scene scene = Scene.of(
                Shapes.plane(0, 1, 0, 0),
                Shapes.sphere(1)
                        .translate(-1, 1, 0)
                        .material(Material.color(0xc0ffe0).glass(1.5)));
        scene.lighting().sky().visible(true);
        scene.lighting().add(Light.point(1, 1, 0).color(0xff8020, 1).range(3));
        scene.lighting().add(Light.point(-2, 0.5, 2).color(0x2080ff, 1).range(2));
        WebGl gl = new WebGl().link(HARNESS + Export.shadertoy(scene, Playground.EYE, Playground.TARGET));
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches(
                    "toy-glass", draw(gl, 0, 0, 0), renderer, Pictures.camera(Playground.EYE, Playground.TARGET));
        }
    }
}

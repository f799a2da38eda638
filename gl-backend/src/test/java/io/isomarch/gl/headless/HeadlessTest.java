package io.isomarch.gl.headless;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.Camera;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeadlessTest {
    private static final int MAGENTA = 0xff00ff;

    private final Scene scene =
            Scene.of(sphere(1).translate(40, 2, 0), box(0.5, 0.5, 0.5).translate(42, 2, 0));

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    @Test
    void tilesMakeTheSamePictureAsOneDraw() {
        Camera camera = new Camera().frame(scene, 601.0 / 301);
        try (Headless headless =
                        Headless.inCurrentContext(scene).antialiasing(1).background(MAGENTA);
                Offscreen whole = Offscreen.create(601, 301)) {
            int binding = glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING);
            List<Double> shares = new ArrayList<>();
            Picture tiled = headless.onProgress(shares::add).render(camera, 601, 301);
            assertThat(shares).hasSize(6).isSorted().endsWith(1.0);
            assertThat(glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING)).isEqualTo(binding);

            whole.clear(MAGENTA);
            headless.renderer().draw(camera.view(new Matrix4d()), camera.projection(601.0 / 301, new Matrix4d()));
            byte[] expected = whole.read().rgba();
            byte[] actual = tiled.rgba();
            assertThat(IntStream.range(0, actual.length)
                            .filter(i -> Math.abs((actual[i] & 0xff) - (expected[i] & 0xff)) > 3)
                            .count())
                    .isLessThan(60);
        }
    }

    @Test
    void theSkysShadowsHaveNoSeamBetweenTiles() {
        Scene tunnel = Scene.of(box(20, 3, 5).subtract(box(21, 1, 1)));
        Camera camera = new Camera().fieldOfView(0.2).lookAt(new Vector3d(15, 0, 0), new Vector3d(18, 0, 1), 0);
        tunnel.lighting().occlusionReach(0).exposure(3);
        try (Headless headless = Headless.inCurrentContext(tunnel).antialiasing(1);
                Offscreen whole = Offscreen.create(300, 32)) {
            byte[] tiled = headless.render(camera, 300, 32).rgba();
            whole.clear(Headless.DEFAULT_BACKGROUND);
            headless.renderer().draw(camera.view(new Matrix4d()), camera.projection(300.0 / 32, new Matrix4d()));
            byte[] expected = whole.read().rgba();
            assertThat(IntStream.range(0, tiled.length)
                            .filter(i -> Math.abs((tiled[i] & 0xff) - (expected[i] & 0xff)) > 2)
                            .count())
                    .isLessThan(60);
        }
    }

    @Test
    void framesTheWholeSceneAndPutsTheEarlierContextBack() {
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        Picture picture = Headless.render(scene, 40, 80);
        assertThat(glGetInteger(GL_TEXTURE_BINDING_2D)).isEqualTo(texture);
        glDeleteTextures(texture);

        int background = 0xff000000 | Headless.DEFAULT_BACKGROUND;
        assertThat(IntStream.range(0, 80).flatMap(y -> IntStream.of(picture.argb(0, y), picture.argb(39, y))))
                .containsOnly(background);
        assertThat(IntStream.range(0, 40)
                        .filter(x -> picture.argb(x, 40) != background)
                        .count())
                .isGreaterThan(20);
    }

    @Test
    void samplesAreAveragedAsLight() {
        TileResolver resolver = new TileResolver(1, 1, 2);
        resolver.resolve(
                Picture.of(2, 2, new byte[] {-1, -1, 0, 0, 0, -1, 0, 0, -1, -1, 0, 0, 0, -1, 0, 0}), 0, 0, 2, 2, 0, 0);
        assertThat(resolver.picture().argb(0, 0)).isEqualTo(0xffbcff00);
    }

    @Test
    void refusesBadArguments() {
        Headless headless = Headless.inCurrentContext(scene);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> headless.antialiasing(0))
                .withMessageContaining("raysAcross");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> headless.background(-1))
                .withMessageContaining("srgbHex");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> headless.render(new Camera(), 50_000, 50_000))
                .withMessageContaining("2 GB");
        headless.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> headless.render(new Camera(), 1, 1))
                .withMessageContaining("closed");
    }
}

package io.isomarch.gl;

import static io.isomarch.gl.LitView.assertColor;
import static io.isomarch.shape.Shapes.plane;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LampsTest {
    private final Scene scene =
            Scene.of(plane(0, 1, 0, 0).material(Material.color(0xffffff).roughness(1)));

    @BeforeEach
    void setUp() {
        TestGl.makeCurrent();
        LitView.sunOnly(scene, 0, 1, 0).model(ShadingModel.BLINN_PHONG).sun().color(0, 0);
    }

    @Test
    void eachOfSixtyFourLampsLightsItsOwnPlace() {
        List<Light> lamps = IntStream.range(0, 64)
                .mapToObj(i -> scene.lighting()
                        .add(Light.point(i % 8 * 10 - 35, 1, Math.floorDiv(i, 8) * 10 - 35)
                                .range(4)
                                .color(0xffffff, 1 + i)))
                .toList();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.lighting().add(Light.point(0, 0, 0)))
                .withMessageContaining("64");
        // One pixel to a unit, with their centres at whole numbers.
        try (LitView view = new LitView(scene).fromAbove(50.5).draw()) {
            double fading = Math.pow(1 - Math.pow(0.25, 4), 2);
            for (int i = 0; i < lamps.size(); i++) {
                Vector3dc place = lamps.get(i).position();
                assertThat(view.at(place.x(), 0, place.z()).x).isCloseTo((1 + i) * fading, within(0.01));
                assertThat(view.at(place.x() + 3, 0, place.z()).x).isPositive();
                assertThat(view.at(place.x() + 5, 0, place.z()).x).isZero();
            }
            int linked = view.renderer.statistics().programsLinked();
            lamps.get(63).range(Double.POSITIVE_INFINITY);
            scene.lighting().remove(lamps.get(0));
            assertThat(view.draw().at(-35, 0, -35).x).isCloseTo(64 / Math.pow(1 + 2 * 70 * 70, 1.5), within(1e-6));
            assertThat(view.renderer.statistics().programsLinked()).isEqualTo(linked);
        }
    }

    private static void fill(int target, float left, float right) {
        float[] depths = new float[64 * 64];
        for (int i = 0; i < depths.length; i++) {
            depths[i] = i % 64 < 32 ? left : right;
        }
        glTexImage2D(target, 0, GL_DEPTH_COMPONENT32F, 64, 64, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    }

    @Test
    void aHostsMapsAndHookShadowTheirOwnLampsOnly() {
        Light red = scene.lighting().add(Light.point(0, 4, 0).color(0xff0000, 16));
        Light green = scene.lighting().add(Light.point(0, 4, 0).color(0x00ff00, 16));
        scene.lighting().add(Light.point(0, 4, 0).color(0x0000ff, 16));
        // The left of each map has something just before the floor, and the right something just behind it.
        Matrix4d projection = new Matrix4d().perspective(Math.PI / 2, 1, 1, 9);
        float before = (float) (projection.transformProject(new Vector3d(0, 0, -3.5)).z + 1) / 2;
        float behind = (float) (projection.transformProject(new Vector3d(0, 0, -4.1)).z + 1) / 2;
        int[] textures = {glGenTextures(), glGenTextures()};
        glBindTexture(GL_TEXTURE_2D, textures[0]);
        fill(GL_TEXTURE_2D, before, behind);
        glBindTexture(GL_TEXTURE_CUBE_MAP, textures[1]);
        IntStream.range(0, 6).forEach(face -> fill(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, behind, before));
        Matrix4d down = new Matrix4d().lookAt(0, 4, 0, 0, 0, 0, 0, 0, -1);
        try (LitView view = new LitView(scene).fromAbove(2)) {
            view.renderer
                    .shadowMap(red, ShadowMap.of(textures[0]).light(down, projection))
                    .shadowMap(green, ShadowMap.ofCube(textures[1]).light(down, projection))
                    .shadowHook(
                            Hook.of(
                                    "float lampVisibility(int lamp, vec3 p, vec3 n) { return lamp == 2 && p.z > 0.0 ? 0.5 : 1.0; }"));
            double lit = Math.pow(16.0 / 18, 1.5);
            assertColor(view.draw().at(-1, 0, -1), 0, lit, lit, 0.02);
            assertColor(view.at(1, 0, 1), lit, 0, lit / 2, 0.02);

            scene.lighting().remove(red);
            view.renderer.shadowMap(green, null).shadowHook(null);
            assertColor(view.draw().at(1, 0, 1), 0, lit, lit, 0.02);
            assertColor(view.at(-1, 0, 1), 0, lit, lit, 0.02);
        } finally {
            glDeleteTextures(textures);
        }
    }

    @Test
    void aFifthMapOfOneSortIsRefused() {
        try (Renderer renderer = Renderer.create(scene)) {
            IntStream.range(0, 4).forEach(i -> renderer.shadowMap(Light.point(i, 0, 0), ShadowMap.of(1)));
            renderer.shadowMap(Light.point(0, 0, 0), ShadowMap.ofCube(1));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> renderer.shadowMap(Light.point(0, 0, 0), ShadowMap.of(1)))
                    .withMessageContaining("limit of 4");
        }
    }
}

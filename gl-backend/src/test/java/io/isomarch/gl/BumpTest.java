package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Vec2;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Image;
import io.isomarch.shape.ImageSample;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BumpTest extends Stage {
    private static final Hook NORMAL =
            Hook.of("out vec4 pixel; void writeFragment(Fragment f) { pixel = vec4(f.normal, 1); }");
    private static final Material GREY = Material.color(0x808080);

    @BeforeEach
    void lookAtTheOrigin() {
        target.close();
        target = Target.of(WIDTH, HEIGHT, GL_RGBA32F);
        view.identity().lookAt(2, 5, 3, 0, 0, 0, 0, 1, 0);
    }

    private void assertNormal(double x, double y, double z) {
        color();
        Vector3f expected = new Vector3f().set(x, y, z).normalize();
        assertThat(HookTest.texel(target, 0, HEIGHT / 2 * WIDTH + WIDTH / 2))
                .startsWith(new float[] {expected.x, expected.y, expected.z}, within(0.01f));
    }

    @ParameterizedTest
    @EnumSource(names = {"SINGLE", "GROUPS"})
    void aBumpTiltsTheNormalByItsSlopeInTheShapesOwnSpace(Route route) {
        Shape slab = box(1, 1, 1)
                .translate(0, -1, 0)
                .material(GREY.bump(Patterns.position().x().mul(0.5)));
        SceneObject object = scene.add(slab);
        take(route);
        renderer.hook(NORMAL);
        assertNormal(-0.5, 1, 0);
        float depth = target.readDepth()[HEIGHT / 2 * WIDTH + WIDTH / 2];
        object.pose(new Matrix4d().rotationY(Math.PI / 2).scale(3));
        assertNormal(0, 1, 0.5);
        assertThat(target.readDepth()[HEIGHT / 2 * WIDTH + WIDTH / 2]).isCloseTo(depth, within(1e-6f));
        renderer.resolutionScale(0.5);
        assertNormal(0, 1, 0.5);
        renderer.resolutionScale(1).antialiasing(true);
        object.shape(slab.rotate(Math.PI / 2, Axis.Y).union(sphere(0.1).translate(0.7, 0, 0), Blend.smooth(0.05)));
        assertNormal(0.5, 1, 0);
    }

    @ParameterizedTest
    @EnumSource
    void aNormalMapHasRedToItsRightAndGreenUp(ColorSpace space) {
        // The normal (0.6, 0.2, 0.77).
        Image map = Image.of(1, 1, new int[] {0xffcc99e2}, space);
        SceneObject floor = scene.add(sphere(1));
        take(Route.SINGLE);
        renderer.hook(NORMAL);
        for (ImageSample sample : List.of(
                map.triplanar(1, 4),
                map.at(Vec2.of(Patterns.position().x(), Patterns.position().z().negate())),
                map.planar(new Vector3d(), new Vector3d(2, 0, 0), new Vector3d(0, 0, -1), 1))) {
            floor.shape(plane(0, 1, 0, 0).material(GREY.normalMap(sample)));
            assertNormal(0.6, 0.77, -0.2);
        }
    }

    @Test
    void theLightFollowsIt() {
        scene.add(plane(0, 1, 0, 0)
                .material(Material.color(0xffffff)
                        .roughness(1)
                        .bump(Patterns.position().x().mul(-0.75))));
        LitView.sunOnly(scene, 0.6, 0.8, 0).model(ShadingModel.BLINN_PHONG);
        take(Route.SINGLE);
        color();
        assertThat(HookTest.texel(target, 0, HEIGHT / 2 * WIDTH)[0]).isCloseTo(1, within(0.005f));
    }
}

package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.Arrays;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blending, refraction and absorption, against values worked out by hand. */
class TransparencyTest {
    private static final int SIDE = 64;
    private static final int MIDDLE = SIDE / 2 * (SIDE + 1);

    /** The light that two faces of glass with an index of 1.5 let through, when met squarely. */
    private static final double TWO_FACES = 0.96 * 0.96;

    private final Scene scene = Scene.of();
    private final Matrix4d view = new Matrix4d();
    private final Matrix4d projection = new Matrix4d().ortho(-2, 2, -2, 2, 0, 20);

    @BeforeEach
    void setUp() {
        TestGl.makeCurrent();
        scene.lighting().model(ShadingModel.UNLIT);
    }

    private static Material grey(double value) {
        return Material.color(Vec3.all(Scalar.of(value)));
    }

    private static Shape pane(double z, Material material) {
        return box(9, 9, 0.1).translate(0, 0, z).material(material);
    }

    /** A wall at z = -10, whose red tells where on it a ray has landed. */
    private static Shape ruler() {
        return plane(0, 0, 1, -10)
                .material(
                        Material.color(Vec3.all(Patterns.position().x().mul(0.1).add(0.5))));
    }

    private static double redAt(Target target, int pixel) {
        return target.readFloats(0)[4 * pixel];
    }

    @Test
    void opacityBlendsOverAKnownColourAndWritesNoDepth() {
        scene.add(
                sphere(1).translate(0, 0, -5).material(Material.color(0xff0000).opacity(0.25)));
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            target.clear(0.2f, 0.4f, 0.8f, 1, 1);
            renderer.draw(view, projection);
            renderer.drawDepth(view, projection);
            assertThat(HookTest.texel(target, 0, MIDDLE)).containsExactly(0.2f, 0.4f, 0.8f, 1);
            renderer.drawTransparent(view, projection);
            assertThat(HookTest.texel(target, 0, MIDDLE))
                    .containsExactly(new float[] {0.4f, 0.3f, 0.6f, 1}, within(1e-4f));
            assertThat(HookTest.texel(target, 0, 0)).containsExactly(0.2f, 0.4f, 0.8f, 1);
            assertThat(target.readDepth()).containsOnly(1);
        }
        Hit hit = new Hit();
        assertThat(Field.of(scene).raycast(new Vector3d(), new Vector3d(0, 0, -1), 9, hit))
                .as("it stays solid")
                .isTrue();
    }

    @Test
    void layersBlendFromTheBackAndTheHostsDepthHidesOnlyThoseBehindIt() {
        for (int i = 1; i <= 5; i++) {
            scene.add(pane(-2 * i, grey(0.2 * i).opacity(0.5)));
        }
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            double[] expected = {0, 0.1, 0.2, 0.275, 0.325, 0.35625};
            for (int before : new int[] {0, 1, 2, 5}) {
                target.clear(0, 0, 0, 1, (2 * before + 1) / 20f);
                renderer.drawTransparent(view, projection);
                assertThat(redAt(target, MIDDLE))
                        .as("%d panes before the mesh", before)
                        .isCloseTo(expected[before], within(1e-4));
            }
        }
    }

    @Test
    void aPatternIsOpaqueWhereItsOpacityIsOne() {
        scene.add(
                pane(-4, grey(1).opacity(Patterns.position().x().greaterThan(0).select(Scalar.of(1), Scalar.of(0.5)))));
        scene.add(pane(-8, grey(0.2)));
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            Drawing.scene(renderer, view, projection);
            assertThat(redAt(target, MIDDLE + 9)).isCloseTo(1, within(1e-4));
            assertThat(redAt(target, MIDDLE - 9)).isCloseTo(0.6, within(1e-4));
            assertThat(target.readDepth()[MIDDLE + 9]).isCloseTo(3.9f / 20, within(1e-4f));
            assertThat(target.readDepth()[MIDDLE - 9]).isCloseTo(7.9f / 20, within(1e-4f));
        }
    }

    @Test
    void absorptionFollowsBeersLaw() {
        SceneObject block = scene.add(box(9, 9, 1).material(grey(0.5).glass(1.5)));
        scene.add(pane(-15, grey(1)));
        scene.lighting().sky().colors(0, 0, 0, 0);
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            for (double half : new double[] {0.25, 0.5, 1.5}) {
                block.pose(new Matrix4d().translation(0, 0, -5).scale(half));
                target.clear(0, 0, 0, 1, 1);
                Drawing.scene(renderer, view, projection);
                assertThat(redAt(target, MIDDLE)).isCloseTo(TWO_FACES * Math.pow(0.5, 2 * half), within(0.01));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.33, 1.5, 2.42})
    void aPrismBendsBySnellsLawAndPassesWhatFresnelLeaves(double index) {
        double angle = 0.35;
        // The ray enters squarely at z = -2, and leaves by a slanted face through (0, 0, -5).
        scene.add(box(9, 9, 4)
                .translate(0, 0, -6)
                .intersect(plane(0, 0, -1, 0).rotate(angle, Axis.Y).translate(0, 0, -5))
                .material(grey(1).glass(index)));
        scene.add(ruler());
        double out = Math.asin(index * Math.sin(angle));
        double x = 2.0 / SIDE;
        double landing = x + (5 + x * Math.tan(angle)) * Math.tan(out - angle);
        double s = Math.sin(out - angle) / Math.sin(out + angle);
        double p = Math.tan(out - angle) / Math.tan(out + angle);
        double passed = (1 - Math.pow((index - 1) / (index + 1), 2)) * (1 - (s * s + p * p) / 2);
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            Drawing.scene(renderer, view, projection);
            assertThat(redAt(target, MIDDLE)).isCloseTo(passed * (0.5 + 0.1 * landing), within(0.003));
        }
    }

    @Test
    void glassThatStandsOnAFloorOrOverlapsItsLikeShowsNoSeam() {
        scene.add(box(9, 9, 1).translate(0, 0, -9).material(grey(1).glass(1.5)));
        scene.add(box(9, 9, 1).translate(0, 0, -7).material(grey(1).glass(1.5)));
        scene.add(box(9, 9, 1).translate(0, 0, -6).material(grey(1).glass(1.5)));
        scene.add(plane(0, 0, 1, -10).material(grey(0.5)));
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            Drawing.scene(renderer, view, projection);
            float[] pixels = target.readFloats(0);
            for (int i = 0; i < pixels.length; i += 4) {
                assertThat(pixels[i]).isCloseTo(0.48f, within(0.002f));
            }
        }
    }

    @Test
    void anEyeUnderWaterSeesThroughIt() {
        scene.add(plane(0, 1, 0, 5).material(grey(0.8).glass(1.33)));
        scene.add(pane(-4.1, grey(1)));
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            Drawing.scene(renderer, view, projection);
            assertThat(redAt(target, MIDDLE)).isCloseTo(Math.pow(0.8, 4), within(0.002));
        }
    }

    @Test
    void glassShowsTheHostsPictureWhereItsRayLands() {
        double angle = 0.6;
        scene.add(box(9, 9, 1).rotate(angle, Axis.Y).translate(0, 0, -5).material(grey(1).glass(1.5)));
        scene.add(pane(-15, grey(0)));
        double inner = Math.asin(Math.sin(angle) / 1.5);
        double shift = -2 * Math.sin(angle - inner) / Math.cos(inner);
        double s = Math.sin(angle - inner) / Math.sin(angle + inner);
        double p = Math.tan(angle - inner) / Math.tan(angle + inner);
        double passed = Math.pow(1 - (s * s + p * p) / 2, 2);
        float[] ramp = new float[SIDE * SIDE];
        for (int i = 0; i < ramp.length; i++) {
            ramp[i] = (i % SIDE + 0.5f) / SIDE;
        }
        int color = texture(GL_R32F, GL_RED, ramp);
        // The host has drawn a wall at z = -10, before the scene's own.
        Arrays.fill(ramp, 0.5f);
        int depth = texture(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, ramp);
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            for (int hostDepth : new int[] {0, depth}) {
                target.clear(0, 0, 0, 1, 0.5f);
                renderer.hostColor(color).hostDepth(hostDepth).drawTransparent(view, projection);
                assertThat(redAt(target, MIDDLE)).isCloseTo(passed * (0.5 + (2.0 / SIDE + shift) / 4), within(0.004));
            }
        } finally {
            glDeleteTextures(new int[] {color, depth});
        }
    }

    private static int texture(int format, int layout, float[] texels) {
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, format, SIDE, SIDE, 0, layout, GL_FLOAT, texels);
        glBindTexture(GL_TEXTURE_2D, 0);
        return texture;
    }

    @Test
    void shadowsAreLighterByWhatEachThingLetsThrough() {
        scene.lighting().model(ShadingModel.BLINN_PHONG);
        LitView.sunOnly(scene, 1, 1, 0).sun().radius(0);
        scene.add(plane(0, 1, 0, 0).material(grey(1).roughness(1)));
        scene.add(box(0.5, 0.01, 2).translate(3, 3, 0).material(grey(1).opacity(0.25)));
        scene.add(box(0.5, 0.01, 2).translate(4, 4, 2).material(grey(1).opacity(0.5)));
        try (LitView lit = new LitView(scene).fromAbove(2).draw()) {
            double full = lit.at(-1.5, 0, 0).x;
            assertThat(lit.at(0, 0, -1).x / full).isCloseTo(0.75, within(0.01));
            assertThat(lit.at(0, 0, 1).x / full).isCloseTo(0.375, within(0.01));
        }
    }

    @Test
    void aShadowMapHasAShareOfItsPixels() {
        scene.add(pane(-4, grey(1).opacity(0.25)));
        try (Target target = Target.of(SIDE, SIDE);
                Renderer renderer = Renderer.create(scene)) {
            renderer.depthUse(DepthUse.SHADOW_MAP).drawDepth(view, projection);
            assertThat(Rig.covered(target.readDepth())).isEqualTo(SIDE * SIDE / 4);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void blendingLeavesTheStateAsFoundAndOwesItNothing(int samples) {
        scene.add(sphere(1)
                .translate(0.5, 0, -5)
                .material(Material.color(0x80ff80).glass(1.5)));
        scene.add(sphere(1)
                .translate(-0.5, 0, -8)
                .material(Material.color(0xff0000).opacity(0.5)));
        scene.add(sphere(1).translate(0, 1, -12));
        try (Target target = Target.multisampled(SIDE, SIDE, samples, GL_RGBA8);
                Renderer renderer = Renderer.create(scene).antialiasing(true);
                HostStates host = new HostStates()) {
            Drawing.scene(renderer, view, projection);
            byte[] calm = target.readBytes(0);
            target.clear(0, 0, 0, 0, 1);
            host.disturb(() -> true);
            Map<String, String> before = HostStates.snapshot();
            Drawing.scene(renderer, view, projection);
            assertThat(HostStates.snapshot()).isEqualTo(before);
            HostStates.reset();
            assertThat(target.readBytes(0)).isEqualTo(calm);
            assertThat(glGetError()).isZero();
        } finally {
            HostStates.reset();
        }
    }

    @Test
    void afterPrepareNoGlassCompilesAndWithoutAnyNothingDoes() {
        scene.add(ruler());
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            renderer.draw(view, projection);
            int linked = renderer.statistics().programsLinked();
            renderer.drawTransparent(view, projection);
            assertThat(renderer.statistics().programsLinked()).isEqualTo(linked);

            renderer.prepare(sphere(1).material(grey(1).glass(1.1)));
            linked = renderer.statistics().programsLinked();
            scene.add(sphere(1.5).translate(0, 0, -5).material(grey(0.5).glass(1.5)));
            Drawing.scene(renderer, view, projection);
            assertThat(renderer.statistics().programsLinked()).isEqualTo(linked);
            assertThat(redAt(target, MIDDLE)).isBetween(0.04, 0.07);
        }
    }
}

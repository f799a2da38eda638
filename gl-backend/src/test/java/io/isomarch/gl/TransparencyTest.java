package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import com.sun.management.ThreadMXBean;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void shadowsAreLighterByWhatEachThingLetsThrough(boolean inGroups) {
        scene.lighting().model(ShadingModel.BLINN_PHONG);
        LitView.sunOnly(scene, 1, 1, 0).sun().radius(0);
        scene.add(plane(0, 1, 0, 0).material(grey(1).roughness(1)));
        scene.add(box(0.5, 0.01, 2).translate(3, 3, 0).material(grey(1).opacity(0.25)));
        scene.add(box(0.5, 0.01, 2).translate(4, 4, 2).material(grey(1).opacity(0.5)));
        Renderer renderer = new Renderer(scene, Integer.MAX_VALUE, inGroups ? 0 : Integer.MAX_VALUE);
        try (LitView lit = new LitView(renderer).fromAbove(2).draw()) {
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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMeshBehindAWindowShowsBeforeTheScenesShapesAndItsSky(boolean isReversed) {
        scene.add(pane(-4, grey(1).glass(1.5)));
        SceneObject wall = scene.add(pane(-15, grey(0.2)));
        scene.lighting().sky().colors(0xffffff, 0xffffff, 0xffffff, 0.2).visible(true);
        projection.identity().ortho(-2, 2, -2, 2, isReversed ? 20 : 0, isReversed ? 0 : 20);
        glDepthFunc(isReversed ? GL_GREATER : GL_LESS);
        scene.lighting().sun().color(0, 0);
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            for (boolean hasWall : new boolean[] {true, false}) {
                wall.visible(hasWall);
                target.clear(0.8f, 0, 0, 1, 0.5f);
                Drawing.scene(renderer, view, projection);
                assertThat(redAt(target, MIDDLE)).isCloseTo(0.8 * TWO_FACES, within(0.002));
                target.clear(0.8f, 0, 0, 1, isReversed ? 0 : 1);
                renderer.drawTransparent(view, projection);
                assertThat(redAt(target, MIDDLE)).as("with no mesh").isCloseTo(0.2 * TWO_FACES, within(0.002));
            }
        } finally {
            HostStates.reset();
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "4, 1", "0, 0.25"})
    void theScenesOwnDepthIsNotTakenForAMesh(int samples, double scale) {
        projection.identity().perspective(0.5, 1, 0.1, 50);
        scene.add(box(9, 9, 1).rotate(0.6, Axis.Y).translate(0, 0, -5).material(grey(1).glass(1.5)));
        scene.add(sphere(1).translate(0, 0, -12).material(grey(0.9)));
        scene.add(plane(0, 1, 0, -1).material(grey(0.3)));
        scene.add(ruler().translate(0, 0, -30));
        try (Target target = Target.multisampled(SIDE, SIDE, samples, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene).resolutionScale(scale)) {
            renderer.drawTransparent(view, projection);
            float[] alone = Arrays.copyOfRange(target.readFloats(0), 4 * SIDE * 20, 4 * SIDE * SIDE);
            target.clear(0, 0, 0, 0, 1);
            Drawing.scene(renderer, view, projection);
            assertThat(Arrays.copyOfRange(target.readFloats(0), 4 * SIDE * 20, 4 * SIDE * SIDE))
                    .containsExactly(alone, within(1e-4f));
        }
    }

    @Test
    void waterHasNoSurfaceInsideTheIceThatFloatsInIt() {
        scene.add(box(3, 3, 2).translate(0, 0, -5).material(grey(1).glass(1.5)));
        scene.add(plane(0, 0, 1, -5).material(grey(0.5).glass(1.1)));
        scene.add(plane(0, 0, 1, -7).material(grey(1)));
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            Drawing.scene(renderer, view, projection);
            assertThat(redAt(target, MIDDLE)).isCloseTo(0.96, within(0.002));
        }
    }

    @Test
    void stoneCastsItsShadowThroughGlassOfTheSameObject() {
        scene.lighting().model(ShadingModel.BLINN_PHONG);
        LitView.sunOnly(scene, 1, 1, 0).sun().radius(0);
        scene.add(plane(0, 1, 0, 0).material(grey(1).roughness(1)));
        Shape roof = box(1, 0.05, 1).translate(5, 5, -1).material(grey(1));
        SceneObject house = scene.add(roof);
        house.shape(roof.union(box(0.5, 0.1, 2).translate(3, 3, 0).material(grey(1).glass(1.5))));
        try (LitView lit = new LitView(scene).fromAbove(2).draw()) {
            double full = lit.at(-1.5, 0, 0).x;
            assertThat(lit.at(0, 0, 1).x / full).isCloseTo(0.72, within(0.01));
            assertThat(lit.at(0, 0, -1).x).isZero();
        }
    }

    @Test
    void aSmallSmoothedViewLeavesALargeOneWhole() {
        scene.add(pane(-4, grey(1).opacity(0.5)));
        try (Target target = Target.of(200, 200, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            renderer.drawTransparent(view, projection);
            glViewport(0, 0, 20, 20);
            renderer.antialiasing(true).drawTransparent(view, projection);
            scene.objects().get(0).shape(pane(-4, grey(1).opacity(0.25)));
            target.clear(0, 0, 0, 1, 1);
            renderer.antialiasing(false).drawTransparent(view, projection);
            assertThat(redAt(target, 190 * 201)).isCloseTo(0.25, within(1e-4));
        }
    }

    @Test
    void theStencilRulesActOnceOnAPixel() {
        scene.add(pane(-4, grey(1).opacity(0.5)));
        scene.add(pane(-6, grey(1).opacity(0.5)));
        int stencil = glGenRenderbuffers();
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            glBindRenderbuffer(GL_RENDERBUFFER, stencil);
            glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH32F_STENCIL8, SIDE, SIDE);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, stencil);
            glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
            glEnable(GL_STENCIL_TEST);
            glStencilFunc(GL_EQUAL, 0, 0xff);
            glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
            for (int draw = 0; draw < 2; draw++) {
                renderer.drawTransparent(view, projection);
                assertThat(redAt(target, MIDDLE)).isCloseTo(0.75, within(1e-4));
            }
        } finally {
            glDeleteRenderbuffers(stencil);
            HostStates.reset();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFirstTransparentThingCompilesInTheBackground(boolean isNew) {
        Deque<Runnable> tasks = new ArrayDeque<>();
        scene.add(pane(-8, grey(0.2)));
        SceneObject other = scene.add(pane(-9, grey(0.2)));
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene).compileInBackground(tasks::add)) {
            Drawing.scene(renderer, view, projection);
            int linked = renderer.statistics().programsLinked();
            (isNew ? scene.add(sphere(1)) : other).shape(pane(-4, grey(1).opacity(0.5)));
            target.clear(0, 0, 0, 1, 1);
            Drawing.scene(renderer, view, projection);
            assertThat(renderer.statistics().programsLinked()).isEqualTo(linked);
            assertThat(redAt(target, MIDDLE)).isCloseTo(0.2, within(1e-4));

            int started = tasks.size();
            tasks.forEach(Runnable::run);
            target.clear(0, 0, 0, 1, 1);
            Drawing.scene(renderer, view, projection);
            assertThat(redAt(target, MIDDLE)).isCloseTo(0.6, within(1e-4));
            assertThat(renderer.statistics().programsLinked())
                    .as("only the one that blends is made on the spot")
                    .isEqualTo(linked + started + 1);
        }
    }

    @Test
    void aFrameCountsItsUploadsAndMakesNoGarbage() {
        scene.lighting(Lighting.daylight());
        Light lamp = scene.lighting().add(Light.point(0, 2, -3).range(5));
        SceneObject ball = scene.add(sphere(1).material(grey(1).glass(1.5)));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Target target = Target.of(8, 8, GL_RGBA8);
                Renderer renderer = Renderer.create(scene).antialiasing(true)) {
            target.bind();
            long least = Long.MAX_VALUE;
            for (int frame = 0; frame < 30; frame++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                ball.position(0.01 * (frame % 2), 0, -5);
                lamp.position(0.01 * frame, 2, -3);
                Drawing.scene(renderer, view, projection);
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
                assertThat(renderer.statistics().uploadedBytes()).isPositive();
            }
            assertThat(least).isZero();
        }
    }

    @Test
    void theFloorUnderGlassIsLitAsWellAfterAnEdit() {
        scene.lighting().model(ShadingModel.BLINN_PHONG);
        LitView.sunOnly(scene, 1, 1, 0).sun().radius(0);
        scene.add(plane(0, 1, 0, 0).material(grey(1).roughness(1)));
        Shape block = box(1.5, 0.5, 1.5).translate(0, 0.5, 0).material(grey(1).glass(1.5));
        SceneObject ice = scene.add(block);
        try (LitView lit = new LitView(scene).fromAbove(2).draw()) {
            double before = lit.at(0, 0, 0).x;
            for (int i = 0; i < 8; i++) {
                Shape brush = sphere(0.1).translate(0.2 * i, 1, 1.2);
                block = i % 2 == 0 ? block.subtract(brush) : block.union(brush.material(grey(1)));
                ice.shape(block);
            }
            assertThat(lit.draw().at(0, 0, 0).x).isGreaterThan(0.4).isCloseTo(before, within(0.01));
        }
    }

    @ParameterizedTest
    @CsvSource({"false, false, 0", "true, false, 0", "false, true, 0", "true, true, 0", "false, false, 4"})
    void aMeshInGlassIsTintedOnlyByWhatLiesBeforeIt(boolean hasColor, boolean hasDepth, int samples) {
        SceneObject glass = scene.add(sphere(1));
        scene.add(pane(-15, grey(0.2)));
        float[] texels = new float[SIDE * SIDE];
        Arrays.fill(texels, 0.8f);
        int color = texture(GL_R32F, GL_RED, texels);
        // The glass begins at z = -2, and the mesh stands at -3.
        Arrays.fill(texels, 0.15f);
        int depth = texture(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, texels);
        try (Target target = Target.multisampled(SIDE, SIDE, samples, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            renderer.hostColor(hasColor ? color : 0).hostDepth(hasDepth ? depth : 0);
            for (double half : new double[] {3, 30}) {
                glass.shape(box(9, 9, half)
                        .translate(0, 0, -2 - half)
                        .material(grey(0.5).glass(1.5)));
                target.clear(0.8f, 0, 0, 1, 0.15f);
                Drawing.scene(renderer, view, projection);
                assertThat(redAt(target, MIDDLE)).as("in %s", 2 * half).isCloseTo(0.8 * 0.96 * 0.5, within(0.01));
            }
        } finally {
            glDeleteTextures(new int[] {color, depth});
        }
    }

    @ParameterizedTest
    @CsvSource({"0, false, 1, 0", "0, true, 1, 0.3", "0, true, 1, 0.7", "4, false, 1, 0.5", "0, false, 0.25, 0"})
    void aMeshBehindGlassHasNoFringeBesideANearerShape(int samples, boolean smooths, double scale, double share) {
        scene.add(pane(-2, grey(1).glass(1.5)));
        scene.add(box(1, 9, 0.1).translate(-1 + share * 4 / SIDE, 0, -4).material(grey(0.4)));
        scene.add(pane(-15, grey(0.2)));
        try (Target target = Target.multisampled(SIDE, SIDE, samples, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene).antialiasing(smooths).resolutionScale(scale)) {
            target.clear(0.8f, 0, 0, 1, 0.5f);
            Drawing.scene(renderer, view, projection);
            for (int x = -9; x < 9; x++) {
                double covered = x < 0 ? 1 : x == 0 ? share : 0;
                assertThat(redAt(target, MIDDLE + x))
                        .as("%d from the edge", x)
                        .isCloseTo((0.8 - 0.4 * covered) * TWO_FACES, within(0.002));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8})
    void aMeshIsFoundInGlassAmongSamplesOfAnyFormat(int format) {
        scene.add(box(9, 9, 3).translate(0, 0, -5).material(grey(0.5).glass(1.5)));
        int depth = glGenRenderbuffers();
        try (Target target = Target.multisampled(SIDE, SIDE, 4, GL_RGBA32F);
                Renderer renderer = Renderer.create(scene)) {
            glBindRenderbuffer(GL_RENDERBUFFER, depth);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, format, SIDE, SIDE);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
            target.clear(0.8f, 0, 0, 1, 0.15f);
            glViewport(9, 5, SIDE - 12, SIDE - 12);
            renderer.drawTransparent(view, projection);
            assertThat(glGetError()).isZero();
            assertThat(redAt(target, MIDDLE)).isCloseTo(0.8 * 0.96 * 0.5, within(0.01));
        } finally {
            glDeleteRenderbuffers(depth);
        }
    }
}

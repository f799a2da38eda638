package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.cylinder;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static io.isomarch.shape.Shapes.torus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import java.util.Arrays;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AntialiasingTest extends Stage {
    private static final Material WHITE = Material.color(0xffffff);

    /** One pixel to a unit, looking down -Z. */
    private void lookAtPixels() {
        view.identity();
        projection.identity().ortho(0, WIDTH, 0, HEIGHT, 0, 100);
        scene.lighting().model(ShadingModel.UNLIT);
    }

    private void use(Target other) {
        target.close();
        target = other;
        target.bind();
    }

    private double redAt(int x) {
        return target.readFloats(0)[4 * (HEIGHT / 2 * WIDTH + x)];
    }

    private void showSomeProps() {
        scene.add(plane(0, 1, 0, 0));
        scene.add(sphere(0.6).translate(-1, 0.6, 0).material(Material.color(0xc03020)));
        scene.add(box(0.5, 0.5, 0.5).rotate(0.4, Axis.Y).translate(0.8, 0.5, 0).material(Material.color(0x3050c0)));
        scene.add(torus(0.5, 0.15).rotate(1, Axis.X).translate(0, 1.3, -1).material(Material.color(0xf0e040)));
        scene.lighting().shadowReach(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEdgeCoversItsShareOfAPixelOverTheHostsColourOrItsOwn(boolean isTransparent) {
        lookAtPixels();
        SceneObject wall = scene.add(box(20, 200, 1).material(isTransparent ? WHITE.opacity(0.5) : WHITE));
        SceneObject back = scene.add(plane(0, 0, 1, -50).material(Material.color(Vec3.all(Scalar.of(0.25)))));
        use(Target.of(WIDTH, HEIGHT, GL_RGBA32F));
        take(Route.SINGLE);
        renderer.antialiasing(true);
        for (double share : new double[] {0, 0.2, 0.4, 0.6, 0.8, 1}) {
            for (boolean isOwn : new boolean[] {false, true}) {
                wall.position(20 + share, 0, -10);
                back.visible(isOwn);
                target.clear(isOwn ? 9 : 0.25f, 0, 0, 1, 1);
                Drawing.scene(renderer, view, projection);
                assertThat(redAt(40))
                        .as("%s of it", share)
                        .isCloseTo(0.25 + 0.75 * share * (isTransparent ? 0.5 : 1), within(0.005));
            }
        }
    }

    /** Rays find an outline to a sixteenth of a pixel, and the field exactly. A pattern's outline is not in the field. */
    @ParameterizedTest
    @CsvSource({"SINGLE, round, 0.02", "SINGLE, cut, 0.005", "SINGLE, pattern, 0.07", "GROUPS, round, 0.07"})
    void anyOutlineCoversItsShareOnEitherSide(Route route, String outline, double tolerance) {
        lookAtPixels();
        Scalar inside = Patterns.position().x().abs().lessThan(10).select(Scalar.of(1), Scalar.of(0));
        SceneObject post = scene.add(
                switch (outline) {
                    case "round" -> cylinder(10, 200).material(WHITE);
                    case "cut" ->
                        box(30, 200, 1)
                                .subtract(box(20, 300, 9).translate(30, 0, 0))
                                .subtract(box(20, 300, 9).translate(-30, 0, 0))
                                .material(WHITE);
                    default -> box(30, 200, 1).material(WHITE.opacity(inside));
                });
        use(Target.of(WIDTH, HEIGHT, GL_RGBA32F));
        take(route);
        renderer.antialiasing(true);
        for (double share = 0.05; share < 1; share += 0.11) {
            post.position(30 + share, 0, -20);
            target.clear(0, 0, 0, 1, 1);
            renderer.draw(view, projection);
            assertThat(redAt(40)).as("%s on the right", share).isCloseTo(share, within(tolerance));
            assertThat(redAt(20)).as("%s on the left", share).isCloseTo(1 - share, within(tolerance));
        }
    }

    @Test
    void aMeshBetweenTheTwoSidesOfAnEdgeShowsAndTheFarSideDoesNot() {
        lookAtPixels();
        SceneObject wall = scene.add(box(20, 200, 1).material(WHITE));
        scene.add(plane(0, 0, 1, -50).material(WHITE));
        use(Target.of(WIDTH, HEIGHT, GL_RGBA32F));
        take(Route.SINGLE);
        for (double share : new double[] {0.4, 0.6}) {
            wall.position(20 + share, 0, -10);
            target.clear(0, 0, 0, 1, 0.3f);
            renderer.antialiasing(true).draw(view, projection);
            assertThat(redAt(40)).isCloseTo(share, within(0.005));
            assertThat(target.readDepth()[HEIGHT / 2 * WIDTH + 40])
                    .as("the centre's depth")
                    .isCloseTo(share < 0.5 ? 0.3f : 0.09f, within(1e-4f));
        }
    }

    @Test
    void aMultisampledTargetGetsTheSamplesThatAMeshWould() {
        lookAtPixels();
        SceneObject wall = scene.add(box(20, 200, 1).material(WHITE));
        use(Target.multisampled(WIDTH, HEIGHT, 4, GL_RGBA32F));
        take(Route.SINGLE);
        for (double share : new double[] {0, 0.25, 0.5, 0.75, 1}) {
            wall.position(20 + share, 0, -10);
            target.clear(0, 0, 0, 1, 1);
            renderer.draw(view, projection);
            assertThat(redAt(40)).isCloseTo(share, within(1e-4));
        }
        wall.position(20.75, 0, -10);
        target.clear(0, 0, 0, 1, 1);
        glDisable(GL_MULTISAMPLE);
        renderer.draw(view, projection);
        glEnable(GL_MULTISAMPLE);
        assertThat(redAt(40)).as("with multisampling off").isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"SINGLE, false, 5", "SINGLE, true, 0.6", "GROUPS, false, 0.6", "GROUPS, true, 5"})
    void noSampleOfAnOutlineShowsThroughAMeshInFront(Route route, boolean inPerspective, double radius) {
        lookAtPixels();
        if (inPerspective) {
            view.translation(-WIDTH / 2.0, -HEIGHT / 2.0, -100);
            projection.setPerspective(0.7, 4.0 / 3, 1, 200);
        }
        SceneObject ball = scene.add(sphere(radius)
                .repeat(2 * radius + 2.31, 2 * radius + 2.73, 1000)
                .material(WHITE));
        use(Target.multisampled(WIDTH, HEIGHT, 4, GL_RGBA8));
        take(route);
        double wall = projection.transformProject(view.transformPosition(new Vector3d(0, 0, radius - 48))).z;
        for (double shift = 0; shift < 1; shift += 0.25) {
            ball.position(shift, 0, -50);
            target.clear(0, 0, 0, 0, (float) (0.5 + 0.5 * wall));
            renderer.draw(view, projection);
            assertThat(Rig.differences(new byte[4 * WIDTH * HEIGHT], target.readBytes(0), 0))
                    .isZero();
        }
        assertThat(Rig.differences(new byte[4 * WIDTH * HEIGHT], color(), 0))
                .as("with no mesh")
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource({"SINGLE, 4", "GROUPS, 4", "SINGLE, 0"})
    void afterAPrePassEverySampleIsStillDrawn(Route route, int samples) {
        showSomeProps();
        use(Target.multisampled(WIDTH, HEIGHT, samples, GL_RGBA8));
        take(route);
        renderer.antialiasing(true);
        byte[] alone = color();
        target.clear(0, 0, 0, 0, 1);
        renderer.drawDepth(view, projection);
        assertThat(target.readBytes(0)).containsOnly(0);
        glDepthFunc(GL_LEQUAL);
        renderer.draw(view, projection);
        assertThat(Rig.differences(alone, target.readBytes(0), 0)).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"SINGLE", "GROUPS"})
    void afterAPrePassAtHalfTheResolutionEveryPixelIsStillDrawn(Route route) {
        showSomeProps();
        scene.lighting().sky().visible(true);
        take(route);
        renderer.resolutionScale(0.5).depthUse(DepthUse.PRE_PASS);
        byte[] alone = color();
        target.clear(0, 0, 0, 0, 1);
        renderer.drawDepth(view, projection);
        assertThat(target.readBytes(0)).containsOnly(0);
        glDepthFunc(GL_LEQUAL);
        renderer.draw(view, projection);
        assertThat(Rig.differences(alone, target.readBytes(0), 0)).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"SINGLE", "GROUPS"})
    void halfTheErrorAgainstASupersampledPictureGoes(Route route) {
        showSomeProps();
        take(route);
        use(Target.of(4 * WIDTH, 4 * HEIGHT, GL_RGBA32F));
        renderer.draw(view, projection);
        float[] fine = target.readFloats(0);
        use(Target.of(WIDTH, HEIGHT, GL_RGBA32F));
        double aliased = errorAgainst(fine);
        renderer.antialiasing(true);
        assertThat(errorAgainst(fine)).isLessThan(aliased / 2);
        renderer.antialiasing(false);
        use(Target.multisampled(WIDTH, HEIGHT, 4, GL_RGBA32F));
        assertThat(errorAgainst(fine)).isLessThan(aliased / 2);
    }

    private double errorAgainst(float[] fine) {
        target.clear(0, 0, 0, 0, 1);
        renderer.draw(view, projection);
        float[] pixels = target.readFloats(0);
        double sum = 0;
        for (int i = 0; i < pixels.length; i++) {
            double error = pixels[i];
            for (int sample = 0; sample < 16; sample++) {
                error -= fine[
                                4 * ((i / 4 / WIDTH * 4 + sample / 4) * 4 * WIDTH + i / 4 % WIDTH * 4 + sample % 4)
                                        + i % 4]
                        / 16;
            }
            sum += i % 4 < 3 ? Math.abs(error) : 0;
        }
        return sum;
    }

    @Test
    void tilesAndAMovedViewportGiveTheSamePicture() {
        showSomeProps();
        take(Route.SINGLE);
        renderer.antialiasing(true);
        byte[] whole = color();
        keep("antialiased");
        target.clear(0, 0, 0, 0, 1);
        renderer.drawInTiles(view, projection, 37, done -> {});
        assertThat(Rig.differences(whole, target.readBytes(0), 1)).isZero();

        use(Target.of(WIDTH, HEIGHT + 7, GL_RGBA8));
        glViewport(0, 7, WIDTH, HEIGHT);
        renderer.draw(view, projection);
        assertThat(Rig.differences(
                        whole, Arrays.copyOfRange(target.readBytes(0), 4 * 7 * WIDTH, 4 * (HEIGHT + 7) * WIDTH), 1))
                .isZero();
    }

    @Test
    void theDepthOfAPrePassStopsNoRayAtACrease() {
        showSomeProps();
        int depth = Rig.attachDepthTexture(WIDTH, HEIGHT);
        take(Route.SINGLE);
        renderer.antialiasing(true);
        byte[] alone = color();
        target.clear(0, 0, 0, 0, 1);
        renderer.drawDepth(view, projection);
        glDepthFunc(GL_LEQUAL);
        renderer.hostDepth(depth).draw(view, projection);
        glDeleteTextures(depth);
        assertThat(Rig.differences(alone, target.readBytes(0), 1)).isZero();
    }
}

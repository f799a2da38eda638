package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.clay.Clay;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

/** Clay looks like the exact shape that it samples. */
class ClayPictureTest {
    private static final Material GLOSS = Material.color(0xc04030).roughness(0.3);
    private static final Shape GROUND = plane(0, 1, 0, 0).material(Material.color(0x6aa050));

    private static byte[] picture(Shape shape, Vector3dc at) {
        TestGl.makeCurrent();
        try (Headless runner = Headless.of(Scene.of(shape)).antialiasing(1)) {
            Picture picture = runner.render(new Camera().lookAt(new Vector3d(0.6, 1.7, 1.7).add(at), at, 0), 96, 96);
            return picture.rgba();
        }
    }

    /** The share of channels that differ by more than so many levels. */
    private static double apart(byte[] one, byte[] other, int levels) {
        return (double) Rig.differences(one, other, levels) / one.length;
    }

    @Test
    void aGlossyBallShowsNoCellsOrBricks() {
        Shape ball = sphere(1).material(GLOSS);
        byte[] exact = picture(ball, new Vector3d());
        assertThat(apart(exact, picture(Clay.bake(ball, 0.1).shape(), new Vector3d()), 3))
                .isLessThan(0.002);
        assertThat(apart(exact, picture(ball.ripple(0.002, 30), new Vector3d()), 3))
                .isGreaterThan(0.02);
    }

    @Test
    void groundThatWasDugAwayDarkensNothing() {
        Shape pit = box(1, 0.15, 0.8);
        byte[] exact = picture(GROUND.subtract(pit), new Vector3d());
        assertThat(apart(exact, picture(Clay.of(GROUND, 0.02).subtract(pit).shape(), new Vector3d()), 4))
                .isLessThan(0.05);
    }

    @Test
    void anOffsetOfManyCellsShowsNoLeavesOnTheGroundBesideAStroke() {
        Shape hills = plane(0, 1, 0, 0).noise(0.075, 1.6, 2).material(Material.color(0x6aa050));
        Shape dug = Clay.of(hills, 0.025)
                .subtract(cylinder(0.75, 0.4).translate(0, -0.325, 0))
                .shape();
        // The pit lies behind the eye's foot, just out of view.
        Vector3d beside = new Vector3d(-0.7, 0.25, -2);
        assertThat(apart(picture(hills.offset(0.25), beside), picture(dug.offset(0.25), beside), 20))
                .isLessThan(0.001);
    }

    @Test
    void anOffsetRoundsAPitsRimAsTheExactOneDoes() {
        Shape ground = plane(0, 1, 0, 0);
        Shape dug = Clay.of(ground, 0.025).subtract(cylinder(0.7, 0.7)).shape();
        Shape exact = ground.translate(0, 0.2, 0)
                .subtract(cylinder(0.7, 1))
                .union(torus(0.7, 0.2))
                .union(ground.subtract(cylinder(0.5, 0.5)));
        Vector3d at = new Vector3d();
        byte[] drawn = picture(dug.offset(0.2).material(GLOSS), at);
        assertThat(apart(picture(exact.material(GLOSS), at), drawn, 12)).isLessThan(0.01);
    }

    @Test
    void theShortcutChangesNoPicture() {
        Dice dice = new Dice(1);
        Clay clay = Clay.of(GROUND.noise(0.2, 1, 2), 0.04);
        for (int i = 0; i < 24; i++) {
            Shape ball = sphere(dice.between(0.06, 0.3))
                    .translate(dice.point(0.8).mul(1, 0.6, 1).add(0, 0.2, 0));
            clay = i % 3 == 0 ? clay.subtract(ball) : clay.union(ball);
        }
        // Only an outermost operator is asked for its shortcut, and this ripple moves nothing.
        Shape hidden = clay.shape().ripple(1e-9, 1);
        assertThat(apart(picture(clay.shape(), new Vector3d()), picture(hidden, new Vector3d()), 4))
                .isLessThan(0.001);
    }

    @Test
    void aCraterLooksTheSameFarFromTheOrigin() {
        Vector3d far = new Vector3d(120_000, 0, -60_000);
        Shape brush = sphere(0.8).material(GLOSS);
        byte[] near = picture(Clay.of(GROUND, 0.1).subtract(brush).shape(), new Vector3d());
        assertThat(apart(near, picture(GROUND, new Vector3d()), 3)).isGreaterThan(0.1);
        assertThat(apart(
                        near,
                        picture(
                                Clay.of(GROUND, 0.1)
                                        .subtract(brush.translate(far))
                                        .shape(),
                                far),
                        3))
                .isLessThan(0.002);
    }
}

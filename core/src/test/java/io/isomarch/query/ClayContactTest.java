package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.clay.Clay;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClayContactTest {
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);
    private static final Clay FLOOR = Clay.of(plane(0, 1, 0, 0), 0.1);
    private static final Clay DUG = dug();

    private final Hit hit = new Hit();

    private static Clay dug() {
        Random random = new Random(1);
        Clay clay = FLOOR;
        for (int i = 0; i < 16; i++) {
            Vector3d at = new Vector3d(i % 4 - 1.5, 0, (i >> 2) - 1.5)
                    .mul(0.7)
                    .add(0.3 * random.nextDouble(), -0.4 * random.nextDouble(), 0.3 * random.nextDouble());
            clay = clay.subtract(sphere(0.55).translate(at), Blend.smooth(0.15));
        }
        return clay;
    }

    @Test
    void aBallOverlapsAPosedCraterWhereTheSphereSaysAndFollowsTheNextStroke() {
        Scene scene = Scene.of();
        Clay clay = FLOOR.subtract(sphere(1));
        SceneObject ground = scene.add(clay.shape().material(Material.color(0x808080)));
        ground.pose(new Matrix4d().translation(5, 0, 0).rotateZ(0.3).scale(2));
        Field field = Field.of(scene);
        Vector3d outwards = new Vector3d(0.6, -0.8, 0);
        Vector3d centre = new Vector3d(5, 0, 0).fma(1.7, outwards);

        assertThat(field.overlap(centre, 0.4, hit)).isTrue();
        assertThat(hit.depth()).isCloseTo(0.1, within(0.01));
        assertThat(hit.position(new Vector3d()).distance(6.2, -1.6, 0)).isLessThan(0.02);
        assertThat(hit.normal(new Vector3d()).dot(outwards)).isLessThan(-0.999);
        assertThat(Effort.evaluations(field)).isZero();

        ground.shape(clay.subtract(sphere(1.1)).shape());
        assertThat(field.overlap(centre, 0.4, hit)).isFalse();
    }

    @Test
    void aBallMeetsTheBaseBeyondTheSamples() {
        Field field = Field.of(FLOOR.subtract(sphere(0.5)).shape());
        for (double x = 0.8; x < 2; x += 0.05) {
            assertThat(field.overlap(new Vector3d(x, 0.2, 0), 0.25, hit)).isTrue();
            assertThat(hit.depth()).isCloseTo(0.05, within(0.002));
        }
    }

    /** Bodies are pressed in and pushed out by turns, which leads them into grooves, where two contacts are about as deep. */
    @ParameterizedTest
    @CsvSource({"0.06, 0", "0.06, 0.2", "0.17, 0", "0.17, 0.2", "0.3, 0", "0.3, 0.2"})
    void anOverlapIsAsDeepAsTheGeneralWayFindsAndSeldomRunsTheFormula(double radius, double halfLength) {
        Field field = Field.of(DUG.shape());
        Field general = Field.of(DUG.shape());
        Random random = new Random(2);
        Hit expected = new Hit();
        Vector3d a = new Vector3d();
        Vector3d b = new Vector3d();
        int overlaps = 0;
        for (int i = 0; i < 40; i++) {
            Vector3d centre = new Vector3d(1.6 * random.nextDouble() - 0.8, 1, 1.6 * random.nextDouble() - 0.8);
            Vector3d half = new Vector3d(random.nextGaussian(), random.nextGaussian() / 3, random.nextGaussian())
                    .normalize(halfLength);
            general.sweepCapsule(centre.sub(half, a), centre.add(half, b), DOWN, radius, 9, expected);
            centre.y -= expected.distance();
            for (int push = 0; push < 9; push++) {
                centre.y -= push % 3 == 0 ? 0.3 * radius * random.nextDouble() : 0;
                double depth =
                        field.overlapCapsule(centre.sub(half, a), centre.add(half, b), radius, hit) ? hit.depth() : 0;
                // A sweep that starts in an overlap reports it, and takes no short cut.
                double least = general.sweepCapsule(a, b, DOWN, radius, 1e-9, expected) ? expected.depth() : 0;
                assertThat(depth).isGreaterThan(least - 2e-4 * radius);
                if (depth > 0) {
                    overlaps++;
                    Vector3d point = hit.position(new Vector3d());
                    assertThat(general.distance(point)).isCloseTo(0, within(1e-4 * radius));
                    assertThat(point.distance(new Segment().set(centre, half).nearest(point, a)))
                            .isCloseTo(radius - depth, within(1e-9));
                    centre.fma(0.9 * depth, hit.normal(a));
                }
            }
        }
        assertThat(overlaps).isGreaterThan(300);
        assertThat(Effort.evaluations(field)).isLessThan(Effort.evaluations(general) / 10);
    }
}

package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmoothContactTest {
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);
    private static final Clay FLOOR = Clay.of(plane(0, 1, 0, 0), 0.1);
    private static final Clay DUG = dug();
    private static final Shape HILLS = box(14, 5, 14).translate(0, -5, 0).noise(1, 0.15, 3);
    private static final int DROPS = Integer.getInteger("drops", 20);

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

    /** Bodies come to lie on the base, on the samples, and on the fade between them. */
    private static Shape quarry(boolean builds) {
        Dice dice = new Dice(1);
        Clay clay = Clay.of(HILLS, 0.1);
        Hit hit = new Hit();
        for (int i = 0; i < 8; i++) {
            Field.of(clay.shape()).raycast(dice.point(1.5).add(0, 9, 0), DOWN, 99, hit);
            Shape brush = sphere(0.5).translate(hit.position());
            clay = builds && i % 2 == 1 ? clay.union(brush) : clay.subtract(brush, Blend.smooth(0.15));
        }
        return clay.shape();
    }

    static Stream<Arguments> grounds() {
        Shape floor = plane(0, 1, 0, 0);
        Shape steepWall = roundedBox(0.5, 1, 9, 0.3).noise(0.3, 1, 1);
        Shape pins = capsule(0, -1, 0, 0, 0.08, 0, 0.01).repeat(Axis.X, 0.7).repeat(Axis.Z, 0.7);
        // Fine detail and sharp edges are left to the general way, which may brush them.
        double brush = 1.0 / 32;
        return Stream.of(
                arguments("hills", HILLS, 2e-4),
                arguments("dug hills", quarry(false), 2e-4),
                arguments("hills with mounds", quarry(true), 2e-4),
                arguments("ripples", floor.ripple(0.1, 4), 2e-4),
                arguments(
                        "a wall whose field is steeper", floor.union(steepWall).ripple(0.01, 1), 2e-4),
                arguments("fine bumps", floor.noise(0.02, 12, 2), brush),
                arguments("a twisted beam", box(0.6, 9, 0.6).twist(1).rotate(Math.PI / 2, Axis.X), brush),
                arguments(
                        "thin fences",
                        floor.union(box(0.002, 0.5, 9).repeat(Axis.X, 0.9)).ripple(0.01, 1),
                        brush),
                arguments("pins", floor.union(pins).ripple(0.01, 1), brush));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("grounds")
    void anOverlapIsAsDeepAsASearchFinds(String name, Shape ground, double tolerance) {
        Field field = Field.of(ground);
        Dice dice = new Dice(1);
        Hit nearest = new Hit();
        int overlaps = 0;
        for (int i = 0; i < DROPS; i++) {
            double radius = dice.between(0.06, 0.3);
            Vector3d half = dice.direction().mul(1, 0.3, 1).normalize(i % 2 * 0.2);
            Vector3d centre = dice.point(1.3).mul(1, 0, 1).add(0, 3, 0);
            field.raycast(centre, DOWN, 9, hit);
            centre.y = Math.min(hit.position().y(), 0.9) + radius;
            for (int push = 0; push < 6; push++) {
                Vector3d a = centre.sub(half, new Vector3d());
                Vector3d b = centre.add(half, new Vector3d());
                double depth = field.overlapCapsule(a, b, radius, hit) ? hit.depth() : 0;
                double room =
                        field.queries().at("a", a).to("b", b).nearest(radius, nearest) ? nearest.distance() : radius;
                assertThat(depth)
                        .as("%s, from %s to %s with a radius of %s", name, a, b, radius)
                        .isGreaterThan(room > 0 ? radius - room - tolerance * radius : 0);
                if (depth > 0) {
                    overlaps++;
                    assertThat(field.distance(hit.position(a))).isCloseTo(0, within(1e-4 * radius));
                    centre.fma(dice.between(0.8, 1) * depth, hit.normal(a));
                }
                centre.y -= push % 2 * dice.between(0, 0.2) * radius;
            }
        }
        assertThat(overlaps).isGreaterThan(3 * DROPS);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.15})
    void aBodyThatRollsOverDugHillsRunsTheFormulaOnlyAFewTimesAnOverlap(double halfLength) {
        Field field = Field.of(quarry(false));
        Vector3d centre = new Vector3d(-4, 1, 0.3);
        centre.y -= field.distance(centre);
        Vector3d half = new Vector3d(0, 0, halfLength);
        int overlaps = 0;
        for (int i = 0; i < 1600; i++) {
            centre.add(0.005, -0.01, 0);
            if (field.overlapCapsule(centre.sub(half, new Vector3d()), centre.add(half, new Vector3d()), 0.2, hit)) {
                overlaps++;
                centre.fma(hit.depth(), hit.normal(new Vector3d()));
            }
        }
        assertThat(overlaps).isGreaterThan(1000);
        assertThat(Effort.evaluations(field) / 1600.0).isBetween(1.0, halfLength == 0 ? 10.0 : 25.0);
    }

    @Test
    void anOverlapFollowsAParameterAndNotWhatWasAskedBefore() {
        Param height = Param.of("height", 0.1, 0, 0.2);
        Scene scene = Scene.of(plane(0, 1, 0, 0).noise(height, Scalar.of(1), 2));
        Field used = Field.of(scene);
        Dice dice = new Dice(1);
        Hit expected = new Hit();
        for (int i = 0; i < 60; i++) {
            if (i % 20 == 19) {
                scene.set(height, dice.between(0, 0.2));
            }
            Vector3d a = dice.point(0.05).add(0, 0.25, 0);
            Vector3d b = dice.point(0.05).add(0, 0.8, 0);
            assertThat(used.overlapCapsule(a, b, 0.45, hit)).isTrue();
            // A view keeps nothing of its field's queries.
            used.without().overlapCapsule(a, b, 0.45, expected);
            assertThat(hit.depth()).isEqualTo(expected.depth());
        }
    }
}

package io.isomarch.query;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.scene.Scene;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Vocabulary.Trait;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the queries against brute force, over random scenes. Signs of {@link Field#distance} say what is solid. */
class QueryPropertiesTest {
    private static final int SCENES = Integer.getInteger("scenes", 30);
    private static final int QUERIES = 12;

    private final Hit hit = new Hit();
    private final Vector3d p = new Vector3d();

    static IntStream seeds() {
        return IntStream.range(0, SCENES);
    }

    private static Field scene(Dice dice, Trait... without) {
        Scene scene = Scene.of();
        for (int i = dice.count(1, 3); i > 0; i--) {
            scene.add(RandomShapes.tree(dice, dice.count(1, 3), without))
                    .pose(new Matrix4d()
                            .translation(dice.point(1))
                            .rotate(dice.between(0, 6), dice.direction())
                            .scale(dice.between(0.5, 1.5)));
        }
        dice.shuffle(scene);
        return Field.of(scene);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void distanceHasSlopeOneAcrossTheIndex(int seed) {
        Dice dice = new Dice(seed);
        Field field = scene(dice);
        for (int i = 0; i < 2000; i++) {
            Vector3d a = dice.point(4);
            double gap = Math.pow(10, dice.between(-6, 0));
            double change = field.distance(a) - field.distance(a.fma(gap, dice.direction()));
            assertThat(Math.abs(change)).as("near %s", a).isLessThanOrEqualTo(gap * (1 + 1e-6) + 1e-12);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rayCastAgreesWithFixedSteps(int seed) {
        Dice dice = new Dice(seed);
        Field field = scene(dice, Trait.FRACTAL);
        for (int i = 0; i < QUERIES; i++) {
            Vector3d origin = dice.point(3);
            Vector3d direction = dice.point(1).sub(origin).normalize();
            double firstSolid = 0;
            while (firstSolid <= 6 && field.distance(origin.fma(firstSolid, direction, p)) >= 0) {
                firstSolid += 2e-3;
            }
            if (field.raycast(origin, direction, 6, hit)) {
                assertThat(hit.converged()).isTrue();
                assertThat(hit.distance()).isLessThanOrEqualTo(firstSolid + 1e-6);
                assertThat(field.distance(hit.position(p))).isLessThan(1e-6);
            } else {
                assertThat(firstSolid).isGreaterThan(6);
            }
        }
    }

    /** The nearest surface that rays find, ever closer round the best so far: never less than the true distance. */
    private double nearestByRays(Field field, Vector3d from, double limit, Dice dice) {
        Hit seen = new Hit();
        Vector3d best = new Vector3d();
        double least = limit;
        for (int i = 0; i < 400; i++) {
            Vector3d direction = dice.direction();
            if (i >= 300 && least < limit) {
                direction.mul(Math.pow(10, dice.between(-2.5, -0.5))).add(best).normalize();
            }
            if (field.raycast(from, direction, least, 0, seen) && seen.converged()) {
                least = seen.distance();
                best.set(direction);
            }
        }
        return least;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noRayFindsASurfaceNearerThanTheNearest(int seed) {
        Dice dice = new Dice(seed);
        Field field = scene(dice, Trait.FRACTAL);
        for (int i = 0; i < QUERIES; i++) {
            Vector3d point = dice.point(2.5);
            double bound = field.distance(point);
            if (!field.nearest(point, 5, hit)) {
                assertThat(nearestByRays(field, point, 5, dice)).isEqualTo(5);
                continue;
            }
            assertThat(hit.converged()).as("converged from %s", point).isTrue();
            assertThat(hit.distance() / bound).isGreaterThan(1 - 1e-4);
            assertThat(field.distance(hit.position(p))).isCloseTo(0, within(1e-6));
            assertThat(p.distance(point)).isCloseTo(Math.abs(hit.distance()), within(1e-6));
            if (bound > 0) {
                assertThat(nearestByRays(field, point, 5, dice)).isGreaterThan(hit.distance() * (1 - 1e-4));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sweptBodiesStopWhereTheyTouch(int seed) {
        Dice dice = new Dice(seed);
        Field field = scene(dice, Trait.FRACTAL);
        for (int i = 0; i < QUERIES; i++) {
            Vector3d a = dice.point(4);
            Vector3d axis = dice.direction().mul(i % 3 == 0 ? dice.between(0.1, 1) : 0);
            Vector3d direction = dice.point(1).sub(a).normalize();
            double radius = dice.between(0.02, 0.5);
            boolean met = field.sweepCapsule(a, a.add(axis, new Vector3d()), direction, radius, 8, hit);
            if (met && hit.depth() > 0) {
                assertThat(hit.distance()).isZero();
                continue;
            }
            double way = met ? hit.distance() : 8;
            if (met) {
                assertThat(hit.converged()).as("converged in query %d", i).isTrue();
                assertThat(field.distance(hit.position(p))).isCloseTo(0, within(1e-6));
                double share = i % 3 == 0 ? p.fma(-way, direction).sub(a).dot(axis) / axis.lengthSquared() : 0;
                Vector3d centre = a.fma(way, direction, new Vector3d()).fma(Math.max(0, Math.min(1, share)), axis);
                assertThat(hit.position(p).distance(centre)).isCloseTo(radius, within(1e-4 * radius));
                assertThat(nearestByRays(field, centre, radius, dice)).isGreaterThan(radius * (1 - 1e-4));
            }
            assertWayIsClear(field, a, axis, direction, radius * (1 - 1e-4), way, dice);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSweptSphereNeverEndsInsideEvenAFractal(int seed) {
        Dice dice = new Dice(seed);
        Field field = scene(dice);
        for (int i = 0; i < QUERIES / 2; i++) {
            Vector3d origin = dice.direction().mul(5);
            Vector3d direction = dice.point(1).sub(origin).normalize();
            double radius = dice.between(0.05, 0.5);
            if (field.sweep(origin, direction, radius, 10, hit) && hit.distance() > 0) {
                assertWayIsClear(field, origin, new Vector3d(), direction, radius * (1 - 1e-4), hit.distance(), dice);
            }
        }
    }

    /** Samples the swept body's skin: half of the points where it ends, and half along the way. */
    private void assertWayIsClear(
            Field field, Vector3d a, Vector3d axis, Vector3d direction, double radius, double way, Dice dice) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 2000; i++) {
            a.fma(i % 2 == 0 ? way : dice.between(0, way), direction, p)
                    .fma(Math.max(0, Math.min(1, dice.between(-0.5, 1.5))), axis)
                    .fma(radius, dice.direction());
            least = Math.min(least, field.distance(p));
        }
        assertThat(least).isGreaterThanOrEqualTo(0);
    }
}

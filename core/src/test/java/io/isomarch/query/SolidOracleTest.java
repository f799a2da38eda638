package io.isomarch.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomCsg;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the queries against an oracle that knows only inside and outside. What a query finds must have solid beside it,
 * and no solid may come sooner.
 */
class SolidOracleTest {
    private static final int SOLIDS = Integer.getInteger("solids", 40);

    /** Solid that is thinner than this may be rounding, as where a bore is tangent to a face. */
    private static final double THIN = 2e-5;

    private final Hit hit = new Hit();
    private RandomCsg random;
    private Csg solid;
    private Field field;
    private Dice dice;

    static IntStream seeds() {
        return IntStream.range(0, SOLIDS);
    }

    private void make(int seed) {
        random = new RandomCsg(seed);
        solid = random.solid();
        field = FieldTest.field(solid.shape());
        dice = new Dice(seed);
    }

    /** Every second one lies on the grid, and so often in a face's plane or on an axis. */
    private Vector3d point(int i) {
        return i % 2 == 0 ? random.gridPoint() : dice.point(4 * random.step());
    }

    private Vector3d direction(int i) {
        return i % 4 < 2 ? new Vector3d().setComponent(dice.count(0, 2), dice.chance(0.5) ? 1 : -1) : dice.direction();
    }

    private boolean isDeep(Vector3dc p) {
        return IntStream.range(0, 8).allMatch(i -> solid.contains(Solid.neighbour(i, p, 2 * THIN, new Vector3d())));
    }

    private void assertOnSolid(Object query) {
        Vector3d at = hit.position(new Vector3d());
        boolean beside = IntStream.range(0, 2000)
                .anyMatch(i -> solid.touches(dice.point(i * THIN / 2000).add(at)));
        assertThat(hit.converged() && beside)
                .as("solid at %s, for %s in %s", at, query, solid)
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void raysStopAtTheFirstSolid(int seed) {
        make(seed);
        for (int i = 0; i < 60; i++) {
            Vector3d direction = direction(i);
            Vector3d origin = point(i).fma(-2 * RandomCsg.REACH, direction);
            double found = field.raycast(origin, direction, 20, hit) ? hit.distance() : Double.POSITIVE_INFINITY;
            String ray = "the ray from " + origin + " along " + direction;
            if (found < 20) {
                assertOnSolid(ray);
                assertThat(hit.normal(new Vector3d()).dot(direction) < 1e-3
                                || solid.firstTouch(origin, direction) < solid.firstEntry(origin, direction))
                        .as("the normal %s faces %s in %s", hit.normal(), ray, solid)
                        .isTrue();
            }
            double entry = solid.firstEntry(origin, direction);
            if (entry < 20 && isDeep(origin.fma(entry + 50 * THIN, direction, new Vector3d()))) {
                assertThat(found).as("%s in %s", ray, solid).isLessThan(entry + THIN);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theNearestPointIsOnTheSolidAndNoneIsNearer(int seed) {
        make(seed);
        for (int i = 0; i < 6; i++) {
            Vector3d point = point(i);
            boolean found = field.nearest(point, 2, hit);
            double distance = found ? hit.distance() : 2;
            if (found) {
                assertOnSolid(point);
            }
            for (int j = 0; j < 1000 && Math.abs(distance) > 100 * THIN; j++) {
                Vector3d nearer = inBall(Math.abs(distance)).add(point);
                assertThat(distance > 0 ? !isDeep(nearer) : solid.touches(nearer))
                        .as("%s, within %s of %s in %s", nearer, distance, point, solid)
                        .isTrue();
            }
        }
    }

    /** Mostly just under the skin. */
    private Vector3d inBall(double radius) {
        return dice.direction().mul(radius * (dice.chance(0.7) ? 1 - 1e-3 : dice.between(0, 1 - 1e-3)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sweptBodiesStopAtTheFirstSolid(int seed) {
        make(seed);
        for (int i = 0; i < 8; i++) {
            Vector3d direction = direction(i);
            Vector3d a = point(i).fma(-2 * RandomCsg.REACH, direction);
            Vector3d axis = new Vector3d(0, i % 3 == 0 ? 2 * random.step() : 0, 0);
            double radius = dice.count(1, 4) * random.step() / 2;
            boolean met = field.sweepCapsule(a, a.add(axis, new Vector3d()), direction, radius, 12, hit);
            String sweep = "a radius of " + radius + " and axis " + axis + " from " + a + " along " + direction;
            if (met) {
                assertOnSolid(sweep);
            }
            double way = met ? hit.distance() : 12;
            for (int j = 0; j < 100; j++) {
                Vector3d start = inBall(radius).add(a).fma(Math.max(0, Math.min(1, dice.between(-1, 2))), axis);
                double entry = solid.firstEntry(start, direction);
                assertThat(entry < way - 50 * THIN && isDeep(start.fma(entry + 50 * THIN, direction)))
                        .as("solid at %s, passed by %s in %s", start, sweep, solid)
                        .isFalse();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aBallOverlapsJustWhereThereIsSolidInIt(int seed) {
        make(seed);
        for (int i = 0; i < 8; i++) {
            Vector3d centre = point(i);
            double radius = dice.count(1, 4) * random.step() / 2;
            if (field.overlap(centre, radius, hit)) {
                assertOnSolid(centre);
                assertThat(solid.touches(centre) || hit.position(new Vector3d()).distance(centre) < radius)
                        .isTrue();
                continue;
            }
            for (int j = 0; j < 1000; j++) {
                Vector3d inside = inBall(radius).add(centre);
                assertThat(isDeep(inside))
                        .as("%s, within %s of %s in %s", inside, radius, centre, solid)
                        .isFalse();
            }
        }
    }
}

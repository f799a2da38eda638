package io.isomarch.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Specimen;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Geometry by brute force, which shares no formula with the shapes. */
final class Oracles {
    private Oracles() {}

    /** A convex solid's signed distance is the greatest height above any plane that supports it. */
    static ToDoubleFunction<Vector3d> convex(ToDoubleFunction<Vector3d> support) {
        return p -> {
            Dice dice = new Dice(1);
            double greatest = Double.NEGATIVE_INFINITY;
            for (int start = 0; start < 6; start++) {
                Vector3d best = new Vector3d().setComponent(start % 3, start < 3 ? 1 : -1);
                double height = Double.NEGATIVE_INFINITY;
                for (int i = 0; i < 2000; i++) {
                    Vector3d n = dice.point(start % 3 != 1 && i < 300 ? 100 : Math.pow(1e-4, i / 2000.0))
                            .add(best)
                            .normalize();
                    double next = n.dot(p) - support.applyAsDouble(n);
                    if (next > height) {
                        height = next;
                        best = n;
                    }
                }
                greatest = Math.max(greatest, height);
            }
            return greatest;
        };
    }

    static ToDoubleFunction<Vector3d> hull(List<Vector3d> corners) {
        return convex(n -> {
            double most = Double.NEGATIVE_INFINITY;
            for (Vector3d corner : corners) {
                most = Math.max(most, corner.dot(n));
            }
            return most;
        });
    }

    /** To the nearest of many points on a curve, whose parameter runs from 0 to 1. */
    static ToDoubleFunction<Vector3d> curve(DoubleFunction<Vector3d> curve) {
        List<Vector3d> points = IntStream.rangeClosed(0, 6000)
                .mapToObj(i -> curve.apply(i / 6000.0))
                .toList();
        return p -> points.stream().mapToDouble(p::distance).min().orElseThrow();
    }

    static DoubleFunction<Vector3d> closedPath(List<Vector3d> corners) {
        int count = corners.size();
        return t -> corners.get((int) (t * count) % count)
                .lerp(corners.get((int) (t * count + 1) % count), t * count % 1, new Vector3d());
    }

    static ToDoubleFunction<Vector3d> grown(ToDoubleFunction<Vector3d> distance, double radius) {
        return p -> distance.applyAsDouble(p) - radius;
    }

    static void assertDistances(Shape shape, ToDoubleFunction<Vector3d> expected) {
        assertDistances(shape, expected, 2e-3);
    }

    static void assertDistances(Shape shape, ToDoubleFunction<Vector3d> expected, double tolerance) {
        Specimen specimen = Specimen.of(shape);
        Dice dice = new Dice(1);
        for (int i = 0; i < 40; i++) {
            Vector3d p = specimen.randomPoint(dice);
            assertThat(specimen.at(p).distance())
                    .as("%s at %s", shape, p)
                    .isCloseTo(expected.applyAsDouble(p), within(tolerance));
        }
    }

    /** The field's sign is the given one all about the origin, with some points on each side. */
    static void assertSolid(Shape shape, double reach, Predicate<Vector3d> inside) {
        Specimen specimen = Specimen.of(shape);
        Dice dice = new Dice(1);
        int count = 0;
        for (int i = 0; i < 3000; i++) {
            Vector3d p = dice.point(reach);
            boolean solid = specimen.at(p).field() < 0;
            if (solid != inside.test(new Vector3d(p)) || (solid && !specimen.boundsHold(p))) {
                throw new AssertionError(RandomShapes.describe(shape) + " has " + specimen.at(p) + " at " + p);
            }
            count += solid ? 1 : 0;
        }
        assertThat(count).as("points inside %s", shape).isBetween(5, 2995);
    }

    static double distance(Shape shape, double x, double y, double z) {
        return Field.of(Scene.of(shape)).distance(x, y, z);
    }

    /** The promise of {@link Promise}, at many pairs of points. */
    static void assertSound(Shape shape) {
        assertSound(Specimen.of(shape));
    }

    static void assertSound(Specimen specimen) {
        List<Promise.Pair> pairs = Promise.pairs(specimen, new Dice(1), 300);
        assertThat(Stream.of(
                                Promise.tooSteep(specimen, pairs),
                                Promise.wrongSign(specimen, pairs),
                                Promise.outsideBounds(specimen, pairs))
                        .flatMap(faults -> faults.limit(1)))
                .as("%s", specimen.object().shape())
                .isEmpty();
    }
}

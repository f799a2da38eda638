package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

/** Each fractal against its textbook definition. */
class FractalTest {
    private static double boxFold(double x, double limit) {
        return x > limit ? 2 * limit - x : x < -limit ? -2 * limit - x : x;
    }

    private static Vector3d sphereFold(Vector3d z, double least, double fixed) {
        return z.length() < fixed ? z.mul(Math.pow(fixed / Math.max(z.length(), least), 2)) : z;
    }

    private static Predicate<Vector3d> inMandelbox(
            double scale, int iterations, double limit, double least, double fixed) {
        double half = limit * (scale < 0 ? 2 : 2 * (scale + 1) / (scale - 1));
        return p -> {
            Vector3d z = new Vector3d(p);
            for (int i = 0; i < iterations; i++) {
                sphereFold(z.set(boxFold(z.x, limit), boxFold(z.y, limit), boxFold(z.z, limit)), least, fixed)
                        .mul(scale)
                        .add(p);
            }
            return z.length() < half * Math.sqrt(3) && Math.abs(p.get(p.maxComponent())) < half;
        };
    }

    @Test
    void mandelboxes() {
        assertSolid(mandelbox(-1.5, 9), 2.3, inMandelbox(-1.5, 9, 1, 0.5, 1));
        assertSolid(mandelbox(2.5, 4), 5, inMandelbox(2.5, 4, 1, 0.5, 1));
        assertSolid(mandelbox(-2, 5, 0.7, 0.3, 0.9), 2, inMandelbox(-2, 5, 0.7, 0.3, 0.9));
    }

    @Test
    void mandelbulbs() {
        for (int power : new int[] {2, 3, 8}) {
            assertSolid(mandelbulb(power, 4), 1.4, p -> {
                Vector3d z = new Vector3d(p);
                for (int i = 0; i < 4 && z.length() < 4; i++) {
                    z.set(raised(z, power)).add(p);
                }
                return z.length() < 1;
            });
        }
    }

    private static Vector3d raised(Vector3dc z, int power) {
        return new Vector3d(0, Math.pow(z.length(), power), 0)
                .rotateX(power * Math.acos(z.y() / z.length()))
                .rotateY(power * Math.atan2(z.x(), z.z()));
    }

    @Test
    void aMengerSpongeHasNoTwoMiddleDigitsInAnyPlace() {
        Predicate<Vector3d> sponge = p -> Math.abs(p.get(p.maxComponent())) < 1
                && IntStream.of(3, 9, 27)
                        .allMatch(cells -> IntStream.range(0, 3)
                                        .filter(axis -> (int) ((p.get(axis) + 1) / 2 * cells) % 3 == 1)
                                        .count()
                                < 2);
        assertSolid(menger(3), 1.1, sponge);
        assertSolid(kaleidoscope(0, 3), 1.1, sponge);
    }

    @Test
    void aSierpinskiTetrahedronIsFourHalvesOfItself() {
        assertSolid(sierpinski(2), 1.1, p -> inSierpinski(p, 2));
    }

    private static boolean inSierpinski(Vector3d p, int depth) {
        return Stream.of(
                                new Vector3d(1, 1, 1),
                                new Vector3d(1, -1, -1),
                                new Vector3d(-1, 1, -1),
                                new Vector3d(-1, -1, 1))
                        .filter(corner -> depth == 0
                                ? corner.dot(p) > -1
                                : inSierpinski(new Vector3d(p).mul(2).sub(corner), depth - 1))
                        .count()
                > (depth == 0 ? 3 : 0);
    }

    @Test
    void foldsActOnThePointInOrder() {
        List<Fold> folds = List.of(
                Fold.box(0.6),
                Fold.sphere(0.4, 0.8),
                Fold.rotate(0.5, 0, 0, 2),
                Fold.abs(),
                Fold.scale(1.5),
                Fold.translate(-0.5, -0.2, 0),
                Fold.plane(0, 3, 0, -0.1));
        assertSolid(fold(folds, 2, sphere(1.2)), 2.5, z -> {
            for (int i = 0; i < 2; i++) {
                sphereFold(z.set(boxFold(z.x, 0.6), boxFold(z.y, 0.6), boxFold(z.z, 0.6)), 0.4, 0.8)
                        .rotateZ(0.5)
                        .absolute()
                        .mul(1.5)
                        .add(-0.5, -0.2, 0);
                z.y = -0.1 + Math.abs(z.y + 0.1);
            }
            return z.length() < 1.2;
        });
    }

    @Test
    void aSphereFoldDoesNotOverstep() {
        Shape inverted = fold(List.of(Fold.sphere(0.5, 1)), 1, sphere(0.3).translate(1.5, 0, 0));
        assertThat(distance(inverted, 0.1, 0, 0)).isBetween(0.1, 0.2);
    }

    @Test
    void theLongestOrbitsStayNumbersAndBounds() {
        for (Shape deep : List.of(
                mandelbox(-1.5, 256),
                mandelbox(16, 256),
                mandelbox(-16, 12),
                mandelbox(2, 256, 1, 0.001, 1),
                mandelbulb(16, 256),
                mandelbulb(2, 256),
                menger(20),
                sierpinski(32))) {
            Specimen specimen = Specimen.of(deep);
            List<Promise.Pair> pairs = Promise.pairs(specimen, new Dice(1), 200);
            assertThat(Promise.tooSteep(specimen, pairs)).as("%s", deep).isEmpty();
            assertThat(Promise.wrongSign(specimen, pairs)).as("%s", deep).isEmpty();
            assertThat(specimen.at(new Vector3d()).distance()).isFinite();
            assertThat(specimen.at(new Vector3d(1e9, 0, 0)).distance()).isCloseTo(1e9, within(100.0));
        }
    }

    @Test
    void everyFractalHasTrapsThatVary() {
        for (Shape fractal :
                List.of(mandelbox(-1.5, 8), mandelbulb(8, 6), menger(4), sierpinski(4), kaleidoscope(0.2, 4))) {
            Plan plan = new Plan(Scene.of(fractal));
            Part part = Parts.of(plan, null).get(0);
            Dice dice = new Dice(1);
            List<double[]> surfaces = Stream.generate(() -> dice.point(0.8))
                    .limit(50)
                    .map(p -> {
                        double[] surface = new double[Evaluator.SURFACE_NUMBERS];
                        plan.evaluator(null).surface(part.instance(), p.x, p.y, p.z, p, surface);
                        return surface;
                    })
                    .toList();
            for (int trap : new int[] {9, 10, 11}) {
                assertThat(surfaces.stream().map(surface -> surface[trap]).distinct())
                        .as("%s", fractal)
                        .hasSizeGreaterThan(1)
                        .allMatch(value -> value >= 0 && value < 100);
            }
        }
    }
}

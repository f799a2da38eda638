package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Oracles.assertSound;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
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
                julia(-0.2, 0.6, 0.2, 0.2, 64),
                julia(0, 0, 0, 0, 64),
                apollonian(64),
                fold(List.of(Fold.wrap(1), Fold.inversion(1.1)), 64, slab(0.02)).intersect(box(1, 1, 1)),
                ownMandelbox(16, 64, 3),
                fold(List.of(Fold.square(), Fold.square(), Fold.addStart()), 64, sphere(2)),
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
                        plan.evaluator(null).surface(part.instance(), p.x, p.y, p.z, p, p, surface);
                        return surface;
                    })
                    .toList();
            int first = SurfaceProperty.TRAPS.offset();
            for (int trap : new int[] {first, first + 1, first + 2}) {
                assertThat(surfaces.stream().map(surface -> surface[trap]).distinct())
                        .as("%s", fractal)
                        .hasSizeGreaterThan(1)
                        .allMatch(value -> value >= 0 && value < 100);
            }
        }
    }

    private static Shape ownMandelbox(double scale, int iterations, double radius) {
        return fold(
                List.of(Fold.box(1), Fold.sphere(0.5, 1), Fold.scale(scale), Fold.addStart()),
                iterations,
                sphere(radius));
    }

    @Test
    void aMandelboxFromFoldsIsTheMandelbox() {
        Shape own = ownMandelbox(-1.5, 9, 2 * Math.sqrt(3));
        assertSolid(own.intersect(box(2, 2, 2)), 2.3, inMandelbox(-1.5, 9, 1, 0.5, 1));
        assertSound(own);
    }

    @Test
    void quaternionJuliaSets() {
        Quaterniond c = new Quaterniond(0.5, 0.2, -0.3, -0.3);
        Shape julia = julia(c.w, c.x, c.y, c.z, 6);
        assertSolid(julia, 1.5, p -> {
            Quaterniond q = new Quaterniond(p.y, p.z, 0, p.x);
            for (int i = 0; i < 6; i++) {
                q.mul(new Quaterniond(q)).add(c);
            }
            return q.lengthSquared() < 4;
        });
        assertSound(julia);
        // With c = 0 it is the unit ball, and the estimate is r·ln(r)/2.
        assertThat(Specimen.of(julia(0, 0, 0, 0, 20))
                        .at(new Vector3d(0, 1.0002, 0))
                        .field())
                .isBetween(0.0, 0.001);
    }

    @Test
    void wrapsInversionsSortsAndNegativeScales() {
        Shape base = sphere(0.8).translate(0.5, 0.2, -0.4);
        Shape inverted = fold(List.of(Fold.wrap(0.7), Fold.inversion(0.9)), 2, base);
        assertSolid(inverted, 3, z -> {
            for (int i = 0; i < 2; i++) {
                for (int bounce = 0; bounce < 500; bounce++) {
                    z.set(boxFold(z.x, 0.7), boxFold(z.y, 0.7), boxFold(z.z, 0.7));
                }
                z.mul(0.81 / z.lengthSquared());
            }
            return z.distance(0.5, 0.2, -0.4) < 0.8;
        });
        Shape sorted = fold(List.of(Fold.scale(-1.5), Fold.sort()), 1, base);
        assertSolid(sorted, 1, z -> {
            double[] up = DoubleStream.of(z.x, z.y, z.z)
                    .map(each -> -1.5 * each)
                    .sorted()
                    .toArray();
            return new Vector3d(up[2], up[1], up[0]).distance(0.5, 0.2, -0.4) < 0.8;
        });
        Stream.of(inverted, sorted, apollonian(5)).forEach(Oracles::assertSound);
    }

    @Test
    void aTrapIsTheLeastOfItsFormulaWhereItStands() {
        Param shift = Param.of("shift", 0.25, 0, 1);
        Shape shape = fold(List.of(Fold.trap(z -> z.abs().add(shift)), Fold.scale(0.5)), 3, sphere(Math.sqrt(4.8) / 8))
                .material(Material.color(Patterns.traps()));
        MaterialSample sample = new MaterialSample();
        Field.of(shape).material(new Vector3d(0.4, -0.8, 2), sample);
        assertThat(sample.color().distance(0.35f, 0.45f, 0.75f)).isLessThan(1e-4f);
    }

    @Test
    void anEstimatorSetsTheFieldButNotTheSolidOrTheBound() {
        List<Fold> folds = List.of(Fold.abs(), Fold.scale(2), Fold.translate(-1, -1, -1));
        Shape plain = fold(folds, 2, sphere(1));
        Specimen exact = Specimen.of(plain);
        Shape halved = fold(
                folds,
                2,
                sphere(1),
                (z, derivative) -> z.length().sub(1).div(derivative).mul(0.5));
        Shape wild = fold(folds, 2, sphere(1), (z, derivative) -> Scalar.of(50).div(z.x().max(0)));
        Vector3d point = new Vector3d(0.5, 0.45, 0.55);
        assertThat(Specimen.of(halved).at(point).field())
                .isCloseTo(exact.at(point).field() / 2, within(1e-12));
        assertSolid(wild, 1.2, p -> exact.at(p).field() < 0);
        assertSound(wild);
    }

    @Test
    void badFoldsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fold.scale(0))
                .withMessageContaining("factor must stay above 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fold.scale(Param.of("s", 1, -1, 1)))
                .withMessageContaining("factor");
        assertThatIllegalArgumentException().isThrownBy(() -> Fold.inversion(0)).withMessageContaining("radius");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fold.trap(z -> null))
                .withMessageContaining("trap");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fold(List.of(), 1, sphere(1), null))
                .withMessageContaining("estimator");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fold(Collections.nCopies(3, Fold.square()), 2, sphere(1)))
                .withMessageContaining("stretch in one iteration");
    }

    /** By the Soddy–Gosset theorem, the ball in a gap has the sum of the four bends around it, less that of the one opposite. */
    @Test
    void anApollonianPackingHasItsBallsInPlace() {
        double bend = 1 / (Math.sqrt(6) - 2);
        double inGap = 1 / (3 * bend - 1 - bend);
        Specimen packing = Specimen.of(apollonian(6));
        for (double radius : new double[] {1 / bend, -inGap}) {
            Vector3d centre = new Vector3d(1, -1, -1).normalize(Math.signum(radius) - radius);
            Dice dice = new Dice(1);
            for (int i = 0; i < 50; i++) {
                Vector3d way = dice.direction().mul(radius);
                assertThat(packing.at(way.mul(0.999, new Vector3d()).add(centre))
                                .field())
                        .isNegative();
                assertThat(Math.abs(packing.at(way.add(centre)).field())).isLessThan(1e-9);
            }
        }
    }
}

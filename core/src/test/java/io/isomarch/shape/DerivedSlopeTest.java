package io.isomarch.shape;

import static io.isomarch.shape.Oracles.assertSolid;
import static io.isomarch.shape.Oracles.assertSound;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Noise;
import io.isomarch.mesh.Mesh;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Parts;
import io.isomarch.testing.RandomFormula;
import io.isomarch.testing.Specimen;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

/** Slopes that are derived are sound and tight, and a formula that has none is refused with the place. */
class DerivedSlopeTest {
    private static final Vector3dc MIN = new Vector3d(-1);
    private static final Vector3dc MAX = new Vector3d(1);
    private static final Vec3 ONES = Vec3.of(1, 1, 1);

    private static Scalar quartic(Vec3 p) {
        return p.square().square().dot(ONES).sub(0.8);
    }

    private static Vec3 wave(Vec3 p) {
        return p.add(Vec3.of(0, 0.2, 0).mul(p.x().mul(4).sin()));
    }

    private static Vec3 wring(Vec3 p) {
        Vec2 turned = p.xz().rotate(p.y());
        return Vec3.of(turned.x(), p.y(), turned.y());
    }

    private static Scalar dent(Vec3 p) {
        return p.dot(p).mul(-100).exp().mul(0.5);
    }

    private static Shape shape(Function<Vec3, Scalar> field) {
        return Custom.shape(field, MIN, MAX);
    }

    private static double slope(Scene scene) {
        return Parts.of(new Plan(scene), null).get(0).instance().slope();
    }

    private static void assertSlope(Shape shape, double best, double ratio) {
        assertThat(slope(Scene.of(shape))).as("%s", shape).isBetween(best * (1 - 1e-9), best * ratio * (1 + 1e-9));
        assertSound(shape);
    }

    /** The greatest singular value of a shear. */
    private static double shear(double rate) {
        return rate / 2 + Math.hypot(rate / 2, 1);
    }

    @Test
    void theManualsExamplesAreWithinTwiceTheBestConstant() {
        assertSlope(shape(DerivedSlopeTest::quartic), 4 * Math.sqrt(3), 1.06);
        assertSlope(shape(p -> p.mul(Vec3.of(1.3, 1, 1.3)).length().sub(1)), 1.3, 1.06);
        assertSlope(shape(p -> p.abs().sub(0.5).length().sub(0.4)), 1, 1);
        assertSlope(
                Custom.shape(p -> p.square().dot(p.square().sub(5)).add(11.8), new Vector3d(-2.4), new Vector3d(2.4)),
                (4 * Math.pow(2.4, 3) - 24) * Math.sqrt(3),
                1.06);
        assertSlope(
                shape(p ->
                        p.mul(6).sin().dot(Vec3.of(p.y(), p.z(), p.x()).mul(6).cos())),
                6 * Math.sqrt(3),
                2);
        assertSlope(Custom.warp(box(1.5, 0.1, 0.7), DerivedSlopeTest::wave), shear(0.8), 1.06);
        assertSlope(Custom.warp(box(0.6, 1, 0.2), DerivedSlopeTest::wring, MIN, MAX), shear(Math.sqrt(2)), 1.25);
        assertSlope(sphere(1).displace(p -> p.y().mul(12).sin().mul(0.05)), 1.6, 1.06);
        assertSlope(
                sphere(1)
                        .displace(p -> p.x().mul(9)
                                .sin()
                                .mul(p.y().mul(9).sin())
                                .mul(p.z().mul(9).sin())
                                .mul(0.1)),
                1.9,
                1.4);
        assertSlope(plane(0, 1, 0, 0).displace(p -> p.mul(0.5).noise(3).mul(0.4)), 1 + 0.2 * Noise.slope(3), 1.01);
    }

    @Test
    void aBumpInAllOfSpaceGetsItsOwnSlope() {
        for (double sharpness : new double[] {0.5, 3, 12, 70, 900}) {
            for (double height : new double[] {0.02, 0.12, 0.7}) {
                Function<Vec3, Scalar> bump =
                        p -> p.dot(p).mul(-sharpness).exp().mul(height);
                double best = 1 + height * Math.sqrt(2 * sharpness / Math.E);
                assertThat(slope(Scene.of(Custom.warp(
                                sphere(1), p -> p.add(Vec3.of(1, 0, 0).mul(bump.apply(p)))))))
                        .isBetween(best, 1.5 * best);
                assertThat(slope(Scene.of(plane(0, 1, 0, 0)
                                .displace(p -> bump.apply(p).mul(Scalar.time().sin())))))
                        .isBetween(best, 1.5 * best);
            }
        }
    }

    @Test
    void normsHaveASlopeThoughTheirRootsHaveNone() {
        assertSlope(shape(p -> p.x().square().add(p.y().square().mul(4)).sqrt().sub(0.5)), 2, 1.06);
        assertSlope(shape(p -> p.square().square().dot(ONES).pow(0.25).sub(0.9)), 1, 1);
        assertSlope(shape(p -> p.square().square().dot(ONES).sqrt().sqrt().sub(0.9)), 1, 1);
        assertSlope(
                shape(p -> p.x().abs()
                        .pow(1.5)
                        .add(p.y().abs().pow(1.5))
                        .pow(1 / 1.5)
                        .sub(0.9)),
                Math.pow(2, 1 / 6.0),
                1.06);
        assertSlope(shape(p -> p.xz().length().sub(0.6).hypot(p.y()).sub(0.2)), 1, 1.06);
    }

    @Test
    void switchesThatLeaveNoJumpAreAccepted() {
        Param period = Param.of("period", 0.5, 0.3, 0.8);
        Stream.<Function<Vec3, Scalar>>of(
                        p -> p.mod(0.5).sub(0.25).length().sub(0.2),
                        p -> p.x().mod(period).sub(period.mul(0.5)).abs().sub(0.1),
                        p -> p.sub(p.round()).length().sub(0.3),
                        p -> p.x().mul(3)
                                .fract()
                                .min(Scalar.of(1).sub(p.x().mul(3).fract()))
                                .sub(0.2),
                        p -> p.x().mul(3)
                                .floor()
                                .add(p.x().mul(3).fract().smoothstep(0.2, 0.8))
                                .mul(0.2)
                                .add(p.y()),
                        p -> p.x().sign().mul(p.x().square()).add(p.y()),
                        p -> p.x().lessThan(p.y()).select(p.x(), p.y()),
                        p -> p.x().lessThan(0.3)
                                .select(p.x().square(), p.x().mul(0.6).sub(0.09))
                                .add(p.y()),
                        p -> p.z().atan2(p.x())
                                .mul(6)
                                .sin()
                                .mul(p.xz().length().smoothstep(0.3, 0.6))
                                .mul(0.1)
                                .add(p.y()),
                        p -> p.z().atan2(p.x())
                                .mod(Math.PI / 3)
                                .sub(Math.PI / 6)
                                .abs()
                                .mul(p.xz().length().smoothstep(0.3, 0.6))
                                .add(p.y()),
                        p -> p.x().add(1.5)
                                .floor()
                                .mul(p.x().abs().sub(0.3).min(0))
                                .add(p.y()))
                .map(DerivedSlopeTest::shape)
                .forEach(Oracles::assertSound);
    }

    private static Scalar ball(Vec3 p, int i) {
        return p.sub(Vec3.of(Scalar.time().add(i).sin().mul(0.6), Scalar.of(0.1 * i - 0.3), Scalar.of(0)))
                .length()
                .sub(0.2);
    }

    private static Scalar smoothMin(Scalar a, Scalar b, double width, double bulge) {
        Scalar h = b.sub(a).mul(0.5 / width).add(0.5).clamp(0, 1);
        return b.mix(a, h).sub(h.mul(Scalar.of(1).sub(h)).mul(bulge));
    }

    @Test
    void smoothMinimaDoNotCompound() {
        for (BinaryOperator<Scalar> blend : List.<BinaryOperator<Scalar>>of(
                (a, b) -> smoothMin(a, b, 0.2, 0.2),
                (a, b) -> a.min(b)
                        .sub(Scalar.of(0.3).sub(a.sub(b).abs()).max(0).square().div(1.2)),
                (a, b) -> a.add(b).sub(a.sub(b).square().add(0.01).sqrt()).mul(0.5),
                (a, b) -> a.mul(-12).exp().add(b.mul(-12).exp()).log().div(-12),
                (a, b) -> {
                    Scalar h = Scalar.of(0.5).sub(a.add(b).mul(5)).clamp(0, 1);
                    return a.mix(b.negate(), h).add(h.mul(0.1).mul(Scalar.of(1).sub(h)));
                })) {
            assertSlope(
                    shape(p -> IntStream.range(0, 6)
                            .mapToObj(i -> ball(p, i))
                            .reduce(blend)
                            .orElseThrow()),
                    1,
                    1.02);
        }
        // With no bulge its terms do not cancel: at the seam's edge the gradient is 1.5∇a − 0.5∇b.
        assertSlope(shape(p -> smoothMin(p.x(), p.x().negate(), 0.2, 0).add(0.3)), 2, 1.06);
    }

    @Test
    void metaballsMayMoveAndMayBeCapped() {
        Shape moving = shape(p -> IntStream.range(0, 5)
                .mapToObj(i -> p.sub(Vec3.of(
                                Scalar.time().add(i).sin(),
                                Scalar.time().mul(1.3).add(2 * i).cos(),
                                Scalar.of(0))
                        .mul(0.5)))
                .map(q -> Scalar.of(0.04).div(q.dot(q).add(0.001)))
                .reduce(Scalar.of(1), Scalar::sub));
        assertSound(moving);
        assertThat(Oracles.distance(moving, 0, 0, 0.9)).isGreaterThan(0.02);
        Shape capped = shape(p -> Scalar.of(1)
                .sub(Scalar.of(0.1).div(p.dot(p)))
                .sub(Scalar.of(0.3).div(p.sub(0.5).length()))
                .max(-1));
        assertSound(capped);
        assertThat(Oracles.distance(capped, 0, 0, 0)).isNegative();
    }

    @Test
    void aNormsPowerMayFollowAParameter() {
        for (double least : new double[] {1, 2}) {
            Param n = Param.of("n", least, least, 8);
            assertSlope(
                    shape(p -> Stream.of(p.x(), p.y(), p.z())
                            .map(each -> each.abs().pow(n))
                            .reduce(Scalar::add)
                            .orElseThrow()
                            .pow(Scalar.of(1).div(n))
                            .sub(0.8)),
                    least == 1 ? Math.sqrt(3) : 1,
                    1.06);
        }
    }

    @Test
    void aCountedRepeatDoesNotJumpUnlessItsCopiesDiffer() {
        assertSlope(
                shape(p ->
                        p.sub(p.div(0.4).round().clamp(-1, 1).mul(0.4)).length().sub(0.15)),
                1,
                1);
        assertRefused(
                () -> shape(p -> {
                    Scalar index = p.x().div(0.4).round().clamp(-2, 2);
                    return p.x().sub(index.mul(0.4)).abs().sub(index.max(1).mul(0.05));
                }),
                "jumps, by a floor",
                p -> p.x == 0.6);
    }

    @Test
    void aDisplacementWithALimitIsReadEverywhere() {
        assertSolid(
                sphere(1)
                        .displace(p -> p.sub(Vec3.of(2.2, 0, 0))
                                .length()
                                .sub(0.9)
                                .min(0)
                                .mul(4)),
                3,
                p -> p.length() - 1 + 4 * Math.min(0, p.distance(2.2, 0, 0) - 0.9) < 0);
        assertSolid(
                sphere(1).displace(p -> p.x().mul(0.5).sin().mul(0.5)).offset(2),
                3.6,
                p -> p.length() + 0.5 * Math.sin(0.5 * p.x) < 3);
    }

    private static void assertRefused(Supplier<Shape> call, String fault, Predicate<Vector3d> isThePlace) {
        assertThatIllegalArgumentException()
                .isThrownBy(call::get)
                .withMessageContaining(fault)
                .satisfies(refusal -> {
                    Matcher place =
                            Pattern.compile("near \\((\\S+), (\\S+), (\\S+)\\)").matcher(refusal.getMessage());
                    assertThat(place.find()).as(refusal.getMessage()).isTrue();
                    Vector3d point = new Vector3d(IntStream.of(1, 2, 3)
                            .mapToDouble(i -> Double.parseDouble(place.group(i)))
                            .toArray());
                    assertThat(isThePlace.test(point)).as(refusal.getMessage()).isTrue();
                });
    }

    @Test
    void aJumpIsRefusedWithItsPlace() {
        Scalar none = Scalar.of(0);
        assertRefused(
                () -> shape(p -> p.y().add(p.x().greaterThan(0.3).select(Scalar.of(1e-6), none))),
                "jumps, by a select",
                p -> p.x == 0.3);
        assertRefused(
                () -> shape(p -> p.y().add(p.z().mul(0.7).add(0.79).floor())), "jumps, by a floor", p -> p.z == 0.3);
        assertRefused(
                () -> shape(p -> p.x().mod(0.7).sub(0.3).abs()),
                "jumps, by a floor",
                p -> p.x == 0 || Math.abs(p.x) == 0.7);
        assertRefused(() -> shape(p -> p.y().sub(0.25).sign()), "jumps, by a sign", p -> p.y == 0.25);
        assertRefused(() -> shape(p -> p.mul(0.9).hash()), "jumps", p -> p.x * p.y * p.z == 0);
        assertRefused(() -> shape(p -> p.z().atan2(p.x().sub(2)).mul(2.5).sin()), "by an atan2", p -> p.z == 0);
        // No sampling would find this one.
        assertRefused(
                () -> shape(p -> p.y().add(p.x().lessThan(0.3)
                        .select(p.sub(0.3).length().sub(1e-3).min(0), none))),
                "jumps",
                p -> p.distance(0.3, 0.3, 0.3) < 2e-3);
        assertRefused(
                () -> sphere(1).displace(p -> p.x().mul(0.9).floor().mul(0.1)),
                "displacement jumps",
                p -> p.x == 0 || Math.abs(p.x) > 1);
        assertRefused(() -> Custom.warp(sphere(1), p -> p.add(p.x().sub(7).sign())), "map jumps", p -> p.x == 7);
    }

    @Test
    void anInfiniteSlopeIsRefusedWithItsPlace() {
        assertRefused(() -> shape(p -> p.x().sub(0.4).abs().sqrt().add(p.y())), "has no finite slope", p -> p.x == 0.4);
        assertRefused(
                () -> shape(p -> Scalar.of(1).div(p.sub(0.5).length()).sub(2)),
                "no finite slope",
                p -> p.distance(0.5, 0.5, 0.5) < 1e-3);
        assertRefused(() -> shape(p -> p.length().log()), "no finite slope", p -> p.length() < 1e-3);
        assertRefused(
                () -> sphere(1).displace(p -> p.normalize().x().mul(0.1)), "no finite slope", p -> p.length() < 1e-3);
        assertRefused(() -> plane(0, 1, 0, 0).displace(p -> p.x().abs()), "without limit", p -> Math.abs(p.x) > 1e3);
        assertRefused(() -> sphere(1).displace(p -> p.length().mul(-2)), "without limit", p -> p.length() > 1e3);
        assertRefused(
                () -> Custom.warp(sphere(1), DerivedSlopeTest::wring), "give the warp a box", p -> p.length() > 1e3);
        Param gap = Param.of("gap", 3, 0.5, 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> shape(p -> Scalar.of(1).div(p.x().sub(gap))))
                .withMessageContaining("with gap = ");
        assertSound(Custom.shape(p -> p.length().log(), new Vector3d(0.1), MAX));
    }

    @Test
    void whatCannotBeAnalysedIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> shape(p -> {
                    Loop loop = Loop.times(1024);
                    Loop.Variable<Vec3> z = loop.variable(p);
                    z.set(z.get()
                            .sin()
                            .mul(0.9)
                            .cos()
                            .add(p)
                            .abs()
                            .sub(0.3)
                            .square()
                            .mul(0.5)
                            .sin());
                    loop.end();
                    return z.get().length();
                }))
                .withMessageContaining("field runs over 20000 operations");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mandelbulb(8, 4).displace(Vec3::x))
                .withMessageContaining("fractal");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sphere(1).displace(null))
                .withMessageContaining("displacement");
    }

    @Test
    void everyRandomFormulaIsSoundOrRefused() {
        int accepted = 0;
        for (int seed = 0; seed < 60; seed++) {
            long fixed = seed;
            Shape shape;
            try {
                shape = Custom.shape(
                        p -> RandomFormula.of(fixed, 4, p, new Vector3d()).term(), new Vector3d(-0.9, -0.6, 0.1), MAX);
            } catch (IllegalArgumentException refusal) {
                assertThat(refusal)
                        .hasMessageMatching("field (jumps|has no finite slope|has a slope that|runs over|would run).*");
                continue;
            }
            assertSound(shape);
            accepted++;
        }
        assertThat(accepted).isBetween(15, 50);
    }

    @Test
    void theSolidIsTheFormulasOwn() {
        assertSolid(
                shape(p -> p.dot(p).sub(1.5)),
                1.3,
                p -> p.lengthSquared() < 1.5 && p.absolute().get(p.maxComponent()) < 1);
        assertSolid(
                Custom.shape(p -> p.dot(p).sub(1), new Vector3d(-2), new Vector3d(2))
                        .offset(1.25),
                2,
                p -> p.length() < 1.5);
        assertSolid(
                sphere(1).displace(p -> p.y().mul(5).sin().mul(0.2)),
                1.5,
                p -> p.length() + 0.2 * Math.sin(5 * p.y) < 1);
        assertSolid(sphere(1).displace(p -> p.length().mul(-0.4)), 2, p -> p.length() < 1 / 0.6);
        assertSolid(sphere(1).displace(p -> Scalar.of(0.25)), 1, p -> p.length() < 0.75);
        assertSolid(
                Custom.warp(sphere(1), DerivedSlopeTest::wave),
                1.5,
                p -> p.add(0, 0.2 * Math.sin(4 * p.x), 0).length() < 1);
        assertThat(Mesh.of(shape(p -> p.dot(p).sub(0.64)), 0.05).volume())
                .isCloseTo(4 * Math.PI * 0.512 / 3, within(0.02));
    }

    @Test
    void aSlopeFollowsItsParameters() {
        Param height = Param.of("height", 0.01, 0, 2);
        Scene scene = Scene.of(
                sphere(1).displace(p -> p.y().mul(20).add(Scalar.time()).sin().mul(height)));
        for (double value : new double[] {0.01, 0.1, 0.7, 2}) {
            scene.set(height, value);
            assertThat(slope(scene)).isBetween(1 + 20 * value, 2 * (1 + 20 * value));
            assertThat(scene.bounds().max().x()).isBetween(1 + value, 1.05 + 2 * value);
            assertSound(new Specimen(new Plan(scene), scene.objects().get(0)));
        }
    }

    @Test
    void aSteepPlaceShortensOnlyTheStepsNearIt() {
        Shape roomy = Custom.shape(DerivedSlopeTest::quartic, new Vector3d(-3), new Vector3d(3));
        double surface = Math.pow(0.8, 0.25);
        assertThat(slope(Scene.of(roomy))).isGreaterThan(180);
        assertThat(Oracles.distance(roomy, surface + 0.01, 0, 0)).isBetween(0.005, 0.01);
        assertThat(Oracles.distance(roomy, 2.5, 0, 0)).isGreaterThan(0.6);

        Shape dented = plane(0, 1, 0, 0).displace(p -> dent(p).negate());
        assertThat(slope(Scene.of(dented))).isGreaterThan(5);
        assertThat(Oracles.distance(dented, 3, 0.3, 0)).isGreaterThan(0.23);

        Shape pinched = Custom.warp(sphere(2), p -> p.add(Vec3.of(1, 0, 0).mul(dent(p.sub(Vec3.of(2, 0, 0))))));
        assertThat(Oracles.distance(pinched, -2.3, 0, 0)).isGreaterThan(0.23);
        Stream.of(roomy, dented, pinched).forEach(Oracles::assertSound);
    }
}

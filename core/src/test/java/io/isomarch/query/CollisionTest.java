package io.isomarch.query;

import static io.isomarch.query.FieldTest.assertNear;
import static io.isomarch.query.FieldTest.field;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sweeps and overlaps. */
class CollisionTest {
    private static final Vector3fc DOWN = new Vector3f(0, -1, 0);

    private final Hit hit = new Hit();

    /** Each has its top at y = 0, and each is met in another way. */
    static Stream<Shape> floors() {
        return Stream.of(
                plane(0, 1, 0, 0),
                box(20, 1, 20).translate(0, -1, 0),
                box(20, 10, 20).scale(1, 0.1, 3).translate(0, -1, 0),
                box(2, 1, 2).scale(10, 1, 0.5).translate(0, -1, 0));
    }

    @ParameterizedTest
    @MethodSource("floors")
    void aSphereStopsWhereItTouches(Shape floor) {
        assertThat(field(floor).sweep(new Vector3f(0, 4.5f, 0), new Vector3f(3, -4, 0), 0.5, 100, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(5, within(1e-6));
        assertThat(hit.depth()).isZero();
        assertNear(hit.position(), 3, 0, 0);
        assertNear(hit.normal(), 0, 1, 0);
    }

    @ParameterizedTest
    @MethodSource("floors")
    void aBodyInContactLeavesAndSlidesButDoesNotSink(Shape floor) {
        Field field = field(floor);
        Vector3f a = new Vector3f(0, 0.3f, 0);
        for (Vector3f b : List.of(a, new Vector3f(0, 1.5f, 0), new Vector3f(0.5f, 0.3f, 0.2f))) {
            assertThat(field.overlapCapsule(a, b, 0.3, hit)).isFalse();
            assertThat(field.sweepCapsule(a, b, new Vector3f(0, 1, 0), 0.3, 5, hit))
                    .isFalse();
            assertThat(field.sweepCapsule(a, b, new Vector3f(1, 0, 0), 0.3, 5, hit))
                    .isFalse();
            assertThat(field.sweepCapsule(a, b, new Vector3f(1, -0.2f, 0), 0.3, 5, hit))
                    .isTrue();
            assertThat(hit.distance()).isCloseTo(0, within(1e-5));
            assertThat(hit.depth()).isZero();
            assertNear(hit.normal(), 0, 1, 0);
        }
    }

    @ParameterizedTest
    @MethodSource("floors")
    void anOverlapSaysHowToGetOut(Shape floor) {
        Field field = field(floor);
        for (float height : new float[] {0.25f, 0, -0.25f}) {
            Vector3f centre = new Vector3f(1, height, 0);
            assertThat(field.overlap(centre, 0.5, hit)).isTrue();
            assertThat(hit.depth()).isCloseTo(0.5 - height, within(1e-6));
            assertNear(hit.normal(), 0, 1, 0);
            assertThat(field.overlapCapsule(new Vector3f(1.2f, 2, 0), centre, 0.5, hit))
                    .isTrue();
            assertThat(hit.depth()).isCloseTo(0.5 - height, within(1e-6));
            assertThat(field.sweep(centre, new Vector3f(0, 1, 0), 0.5, 10, hit)).isTrue();
            assertThat(hit.distance()).isZero();
            assertThat(field.overlap(centre.fma((float) hit.depth(), hit.normal()), 0.5, hit))
                    .isFalse();
        }
    }

    @Test
    void aSlidingSphereStopsAtTheWallAhead() {
        Field field =
                field(box(20, 1, 20).translate(0, -1, 0).union(box(1, 5, 5).translate(6, 0, 0), Blend.smooth(0.01)));
        assertThat(field.sweep(new Vector3f(0, 0.5f, 0), new Vector3f(1, 0, 0), 0.5, 100, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(4.5, within(1e-6));
        assertNear(hit.normal(), -1, 0, 0);
    }

    @Test
    void nothingTunnelsThroughAThinWallAtAnySpeed() {
        Shape exact = box(5, 1e-7, 5);
        // In a shape with cuts, what is thinner than a millionth of its size is taken for rounding.
        Shape cut = box(5, 5e-6, 5).intersect(sphere(4));
        for (Shape wall : List.of(exact, exact.scale(0.2, 1, 3), cut)) {
            for (double radius : new double[] {0, 1e-6, 0.01, 2}) {
                Vector3d from = new Vector3d(0.3, 1e5, 0);
                Vector3d down = new Vector3d(DOWN);
                assertThat(field(wall).sweep(from, down, radius, 1e12, hit)).isTrue();
                assertThat(hit.distance()).isCloseTo(1e5 - radius, within(1e-5));
                assertThat(field(wall).sweepCapsule(from, new Vector3d(0, 1e5 + 1, 0), down, radius, 1e12, hit))
                        .isTrue();
                assertThat(hit.distance()).isCloseTo(1e5 - radius, within(1e-5));
            }
        }
    }

    @Test
    void aSphereStopsAtAnEllipsoidAndNotAtItsBound() {
        Field field = field(ellipsoid(2, 0.2, 0.6));
        assertThat(field.sweep(new Vector3f(5, 0, 0), new Vector3f(-1, 0, 0), 0.5, 10, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(2.5, within(1e-6));
        // Backs a sphere off along the normal at a point of the surface, and brings it in aslant.
        Vector3d touch = new Vector3d(2 * 0.8, 0.2 * 0.36, 0.6 * 0.48);
        Vector3d normal = new Vector3d(touch).div(4, 0.04, 0.36).normalize();
        Vector3d direction = new Vector3d(-0.6, -0.8, 0);
        Vector3d from = new Vector3d(touch).fma(0.3, normal).fma(-4, direction);
        assertThat(field.sweep(from, direction, 0.3, 10, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(4, within(1e-6));
        assertThat(hit.normal(new Vector3d()).distance(normal)).isLessThan(1e-4);
    }

    @Test
    void aSphereStopsAtTheEdgeOfATwistedBar() {
        Field field = field(box(0.5, 2, 0.5).twist(2));
        // Coming straight at the axis, it meets the helix of an edge where that faces it.
        Vector3d from = new Vector3d(3, 0, 3);
        assertThat(field.sweep(from, from.negate(new Vector3d()), 0.1, 10, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(2.5 * Math.sqrt(2) - 0.1, within(1e-5));
        assertThat(field.sweep(new Vector3d(0.82, 5, 0), new Vector3d(DOWN), 0.1, 10, hit))
                .isFalse();
    }

    @Test
    void aSphereRestsOnTheCrestsOfFineRipples() {
        Dice dice = new Dice(1);
        // The last is as fine as the promise goes: its waves are an eighth of the radius long.
        for (double frequency : new double[] {10, 30, 100}) {
            // The ripple fades at y = 0, so the floor lies where it is strongest.
            double level = Math.PI / 2 / frequency;
            Field field = field(plane(0, 1, 0, level).ripple(0.6 / frequency, frequency));
            for (int i = 0; i < 5; i++) {
                Vector3d centre = dice.point(1).add(0, 3, 0);
                assertThat(field.sweep(centre, new Vector3d(DOWN), 0.5, 10, hit) && hit.converged())
                        .isTrue();
                centre.y -= hit.distance();
                double least = 1;
                for (int j = 0; j < 20_000; j++) {
                    Vector3d under = dice.point(2.5 / Math.sqrt(frequency))
                            .setComponent(1, -1)
                            .normalize(0.5 * (1 - 1e-4));
                    least = Math.min(least, field.distance(under.add(centre)));
                }
                assertThat(least).as("at frequency %s", frequency).isNotNegative();
            }
        }
    }

    @Test
    void aSphereIsStoppedByAHairThatItsCentrePasses() {
        Shape hair = capsule(0.3, 0, -1, 0.3, 0, 1, 1e-5);
        Field field = field(
                box(2, 1, 2).translate(0, -3, 0).union(hair, Blend.smooth(0.01)).scale(1, 0.2, 1));
        assertThat(field.sweep(new Vector3f(0, 5, 0), DOWN, 0.5, 10, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(4.6, within(1e-4));
    }

    @Test
    void aCapsulesSideMeetsWhatItsEndsPass() {
        Field field = field(sphere(0.1));
        Vector3f a = new Vector3f(-1, 3, 0);
        assertThat(field.sweepCapsule(a, new Vector3f(2, 3, 0), DOWN, 0.2, 10, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(2.7, within(1e-6));
        assertNear(hit.position(), 0, 0.1, 0);
    }

    @Test
    void aCapsuleThatPiercesAThinWallOverlapsIt() {
        Field field = field(box(5, 1e-6, 5));
        assertThat(field.overlapCapsule(new Vector3f(0, 1.1f, 0), new Vector3f(0, -2, 0), 0.01, hit))
                .isTrue();
        assertThat(hit.depth()).isGreaterThanOrEqualTo(0.01);
    }

    @Test
    void aFractalDoesNotSwellForARayFromAfar() {
        Field field = field(mandelbulb(8, 8));
        assertThat(field.raycast(new Vector3f(0.3f, 3, 0.2f), DOWN, 10, hit)).isTrue();
        double fromNear = hit.position().y();
        for (float height : new float[] {100, 1e4f, 1e7f}) {
            assertThat(field.raycast(new Vector3f(0.3f, height, 0.2f), DOWN, 2e7, hit))
                    .isTrue();
            assertThat(hit.position().y() - fromNear).isBetween(-0.01, 0.01);
            assertThat(field.raycast(new Vector3f(0.9f, height, 0.9f), DOWN, 2e7, hit))
                    .isFalse();
        }
    }

    @Test
    void aSweepAtAFractalStopsEarlyRatherThanLate() {
        Field field = field(mandelbox(-1.5, 8));
        Vector3f from = new Vector3f(0.3f, 5, 0.2f);
        assertThat(field.raycast(from, DOWN, 10, hit)).isTrue();
        double byRay = hit.distance();
        assertThat(field.sweep(from, DOWN, 0.25, 10, hit)).isTrue();
        assertThat(hit.distance()).isBetween(2.7, byRay - 0.25 + 1e-3);
    }
}

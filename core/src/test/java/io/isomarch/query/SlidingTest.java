package io.isomarch.query;

import static io.isomarch.query.FieldTest.field;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Solids;
import io.isomarch.testing.Dice;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies in contact get on, and rest on what is drawn. */
class SlidingTest {
    private static final Shape FLOOR = box(10, 1, 10).translate(0, -1, 0);
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    private final Hit hit = new Hit();

    static Stream<Shape> grounds() {
        return Stream.of(
                FLOOR.union(sphere(5).translate(5, -4, 0), Blend.smooth(1)),
                plane(0, 1, 0, 0).noise(0.3, 0.3, 2),
                FLOOR.subtract(sphere(4).translate(0, 3.5, 0), Blend.smooth(0.15)),
                FLOOR.subtract(sphere(4).translate(0, 3.5, 0)),
                FLOOR.subtract(sphere(0.5).translate(1, 0.42, 0), Blend.smooth(0.15)),
                FLOOR.subtract(ellipsoid(3, 0.3, 1)),
                box(0.5, 1, 9).translate(0, -1, 0).repeat(Axis.X, 1),
                menger(12).scale(9).translate(0, -9, 8.85));
    }

    @ParameterizedTest
    @MethodSource("grounds")
    void theSlidingLoopNeverSticks(Shape ground) {
        Field field = field(ground);
        for (int lane = 0; lane < 6; lane++) {
            Slider body = new Slider(field, 0.3, lane % 2 * 1.2).dropFrom(0, 3, 0.05 * lane);
            for (int tick = 0; tick < 90; tick++) {
                double x = body.position.x;
                body.slide(new Vector3d(4 / 60.0, -0.01, 0));
                // On the steepest of these slopes, a slide keeps about half of the move.
                assertThat(body.position.x - x).as("at %s", body.position).isGreaterThan(0.4 * 4 / 60);
                assertThat(field.overlap(body.position, 0.299, hit)).isFalse();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 1, 3})
    void itGetsAlongAGrooveOfAnyAngle(double steepness) {
        Shape groove = plane(steepness, 1, 0, 0).union(plane(-steepness, 1, 0, 0));
        for (Shape ground : new Shape[] {groove, groove.intersect(box(9, 9, 9))}) {
            Slider ball = new Slider(field(ground), 0.3, 0).dropFrom(0, 3, 0);
            for (int tick = 0; tick < 50; tick++) {
                ball.slide(new Vector3d(0, -0.03, 0.04));
            }
            assertThat(ball.position.z).isCloseTo(2, within(0.01));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.02, 1e-3, 0})
    void aThinCapsuleSlidesOverAFloorToAWall(double radius) {
        for (Shape room : new Shape[] {
            FLOOR.union(box(9, 2, 1).translate(0, 0, 4)),
            box(9, 9, 9).subtract(box(3, 2, 3).translate(0, 2, 0))
        }) {
            Field field = field(room);
            Vector3d a = new Vector3d(0, radius, 0);
            Vector3d b = new Vector3d(1, radius, 0);

            assertThat(field.sweepCapsule(a, b, new Vector3d(0, 0, 1), radius, 1, hit))
                    .isFalse();
            assertThat(field.sweepCapsule(a, b, new Vector3d(0, 1, 1), radius, 1, hit))
                    .isFalse();
            assertThat(field.sweepCapsule(a, b, DOWN, radius, 1, hit)).isTrue();
            assertThat(hit.distance() + hit.depth()).isZero();
            if (radius > 0) {
                assertThat(field.sweepCapsule(a, b, new Vector3d(0, 0, 1), radius, 9, hit) && hit.converged())
                        .isTrue();
                assertThat(hit.distance()).isCloseTo(3 - radius, within(1e-5));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("io.isomarch.query.CollisionTest#floors")
    void aPointLeavesAndSlidesAlongAFace(Shape floor) {
        Field field = field(floor);
        Vector3d on = new Vector3d(0.5, 0, 0);

        assertThat(field.overlap(on, 0, hit)).isFalse();
        assertThat(field.sweep(on, new Vector3d(0, 1, 0), 0, 5, hit)).isFalse();
        assertThat(field.sweep(on, new Vector3d(1, 0, 0), 0, 5, hit)).isFalse();
        assertThat(field.sweep(on, new Vector3d(1, -0.1, 0), 0, 5, hit)).isTrue();
        assertThat(hit.distance() + hit.depth()).isZero();
        assertThat(field.overlap(new Vector3d(0.5, -0.1, 0), 0, hit)).isTrue();
        assertThat(hit.depth()).isCloseTo(0.1, within(1e-5));
    }

    @Test
    void aPointSlidesThroughACrater() {
        Slider point = new Slider(field(FLOOR.subtract(sphere(4).translate(0, 3.5, 0))), 0, 0).dropFrom(-1, 3, 0);
        for (int tick = 0; tick < 50; tick++) {
            point.slide(new Vector3d(0.04, -0.03, 0));
        }
        assertThat(point.position.x).isBetween(0.8, 1.1);
    }

    @Test
    void aBodyRestsOnAnImplicitSurfaceAndNotOnItsBox() {
        Scene scene = Scene.of();
        scene.add(Implicit.of(p -> p.dot(p).mul(p.dot(p)).sub(1), new Vector3d(-2), new Vector3d(2), 0.05));
        Field field = Field.of(scene);

        assertThat(field.sweep(new Vector3d(0.9, 5, 0), DOWN, 0.5, 9, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(5 - 1.2, within(1e-4));
        assertThat(field.sweep(new Vector3d(1.6, 5, 0), DOWN, 0.5, 9, hit)).isFalse();
        assertThat(field.nearest(new Vector3d(0, 3, 4), 9, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(4, within(4e-4));
        assertThat(field.overlap(new Vector3d(0, 0.8, 0), 0.1, hit)).isTrue();
        assertThat(hit.depth()).isCloseTo(0.3, within(1e-4));
    }

    static Stream<Shape> fractals() {
        return Stream.of(mandelbulb(8, 8), mandelbox(2, 12).scale(1 / 6.0), menger(14), Solids.sierpinski(16));
    }

    @ParameterizedTest
    @MethodSource("fractals")
    void aMarbleRestsOnWhatIsDrawnOfAFractal(Shape fractal) {
        Field field = field(fractal);
        Dice dice = new Dice(1);
        double radius = 0.1;
        int landed = 0;
        for (int i = 0; i < 8; i++) {
            Vector3d centre = dice.direction().mul(4);
            Vector3d direction = dice.point(0.3).sub(centre).normalize();
            if (field.sweep(centre, direction, radius, 9, hit)) {
                landed++;
                centre.fma(hit.distance(), direction);
                Vector3d towards = hit.normal(new Vector3d()).negate();
                double least = 2 * radius;
                for (int j = 0; j < 600; j++) {
                    Vector3d ray = dice.direction().mul(j < 300 ? 9 : 0.2).add(towards);
                    // A thousandth of a unit wide where it arrives, as a pixel is.
                    least = field.raycast(centre, ray, least, 0.01, hit) ? hit.distance() : least;
                }
                assertThat(least / radius).isBetween(0.98, 1.04);
            }
        }
        assertThat(landed).isGreaterThan(5);
    }

    /** The body is in the surface by less than counts as overlap, and by more than its first contacts show. */
    @Test
    void aBodyLeavesARoughEdgeThatItBarelyTouches() {
        Blend soft = Blend.smooth(0.15);
        Shape block = box(0.5, 0.25, 0.5);
        Field field = Field.of(menger(9)
                .scale(4.5)
                .translate(0, -4.5, 0)
                .union(box(14, 5, 14).translate(0, -5.25, 0))
                .union(block.translate(-1.5, 0.25, -1.5))
                .union(sphere(0.5).translate(-0.8894702158612834, -0.03608469333548214, -1.4776519049541008), soft)
                .subtract(block.translate(-1.5, 0.25, -2))
                .subtract(sphere(0.5).translate(-1.253702214368574, 0.5, -1.1064556937572878), soft));
        Vector3d feet = new Vector3d(-1.31703784750141, 0.4095467202952166, -1.632195281165224);
        Vector3d low = new Vector3d(feet).add(0, 0.3, 0);
        Vector3d high = new Vector3d(feet).add(0, 1.5, 0);
        assertThat(field.sweepCapsule(low, high, new Vector3d(-1, 0.36, 0), 0.3, 0.072, new Hit()))
                .isFalse();
        assertThat(field.sweepCapsule(low, high, new Vector3d(1, -0.36, 0), 0.3, 0.072, new Hit()))
                .isTrue();
    }
}

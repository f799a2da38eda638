package io.isomarch.clay;

import static io.isomarch.clay.Ground.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.shape.Blend;
import io.isomarch.shape.sampled.Clearing;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Reading;
import io.isomarch.testing.Specimen;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** A clay's field away from its surface, where the coarse levels and the clearing give it. */
class ClayFieldTest {
    @Test
    void theFieldIsAboutTheDistanceFarFromTheSamples() {
        Specimen ball = Specimen.of(Clay.bake(sphere(1), 0.02).shape());
        Dice dice = new Dice(1);
        for (int i = 0; i < 2000; i++) {
            double gap = dice.between(-0.4, 0.5);
            Reading reading = ball.at(dice.direction().mul(1 + gap));
            assertThat(reading.field()).isCloseTo(gap, within(0.001 + 0.12 * Math.abs(gap)));
            assertThat(reading.distance() * Math.signum(gap))
                    .isBetween(0.45 * Math.abs(gap) - 1e-3, Math.abs(gap) + 1e-3);
        }
    }

    /** The field is the distance, to the share that the coarse levels keep, along a line. */
    private static void assertRises(Clay clay, Vector3d from, Vector3d to, ToDoubleFunction<Vector3d> distance) {
        Specimen specimen = Specimen.of(clay.shape());
        for (double t = 0; t <= 1; t += 0.01) {
            Vector3d p = from.lerp(to, t, new Vector3d());
            assertThat(specimen.at(p).field())
                    .as("at %s", p)
                    .isCloseTo(distance.applyAsDouble(p), withinPercentage(17));
        }
        Dice dice = new Dice(1);
        assertThat(Promise.tooSteep(specimen, Promise.pairs(specimen, dice, 3000)))
                .isEmpty();
    }

    @Test
    void aSmallDigNeedsNoClearingUntilOthersWidenIt() {
        Clay pit = Clay.of(GROUND, 0.1).subtract(sphere(0.5));
        assertThat(pit.volume().clearing().top()).isZero();
        // From the outside in, so that the last strokes take away no more of the base's surface than the region had.
        for (int ring = 3; ring > 0; ring--) {
            for (int i = 0; i < 8 * ring; i++) {
                double angle = Math.PI * i / (4 * ring);
                pit = pit.subtract(
                        cylinder(0.4, 1.5).translate(0.4 * ring * Math.cos(angle), 0, 0.4 * ring * Math.sin(angle)));
            }
        }
        pit = pit.subtract(cylinder(0.4, 1.5));
        assertThat(height(Field.of(pit.shape().offset(0.8)), 0, 0)).isCloseTo(-0.7, within(0.1));
    }

    @Test
    void theFieldKeepsRisingWhereTheGroundWasDugAway() {
        // A pit of radius 4, whose brush barely stands out of the ground. Small strokes dig it, since each sees only
        // its own part.
        Clay pit = Clay.of(GROUND, 0.2);
        for (int i = 0; i < 6; i++) {
            pit = pit.subtract(
                    cylinder(2, 2.5).translate(1.9 * Math.cos(i * Math.PI / 3), -2.4, 1.9 * Math.sin(i * Math.PI / 3)));
        }
        pit = pit.subtract(cylinder(4, 2.5).translate(0, -2.4, 0));
        ToDoubleFunction<Vector3d> distance = p -> Math.hypot(4 - p.x, Math.max(p.y, 0));
        assertRises(pit, new Vector3d(1.5, 0, 0), new Vector3d(3.7, 0, 0), distance);
        assertRises(pit, new Vector3d(2.2, -2, 0), new Vector3d(2.2, 3, 0), distance);
        Field padded = Field.of(pit.shape().offset(1.5));
        assertThat(height(padded, 1, 0)).isCloseTo(-3.4, within(0.1));
        assertThat(height(padded, 4.5, 0)).isCloseTo(1.5, within(0.1));
        assertThat(height(padded, 7, 0)).isCloseTo(1.5, within(0.005));
        assertThat(height(Field.of(pit.shape().shell(2)), 0, 0)).isCloseTo(-3.9, within(0.05));
        assertThat(height(Field.of(pit.shape().noise(1, 0.5, 2)), 0, 0)).isBetween(-6.0, -3.8);
        // The ball lies further from the walls than the blend reaches.
        Field blended = Field.of(pit.shape().union(sphere(0.3), Blend.smooth(1.5)));
        assertThat(height(blended, 0, 0)).isCloseTo(0.3, within(0.001));
    }

    @Test
    void theFieldKeepsRisingWhereRoughGroundWasDugAway() {
        Clay pit = Clay.of(plane(0, 1, 0, 0).noise(0.5, 1, 3), 0.1)
                .subtract(cylinder(3, 2).translate(0, -1.4, 0));
        assertRises(pit, new Vector3d(0, -2.8, 0), new Vector3d(0, -1.6, 0), p -> p.y + 3.4);
        assertThat(height(Field.of(pit.shape().offset(1.5)), 0, 0)).isCloseTo(-1.9, within(0.1));
    }

    @Test
    void underAMoundTheFieldFallsToWhatIsLeftOfTheBase() {
        // The slab's top is built over, and its underside is untouched.
        Clay mound = Clay.of(box(20, 0.6, 20).translate(0, -0.6, 0), 0.1)
                .union(cylinder(3, 2).translate(0, 1.95, 0));
        assertRises(mound, new Vector3d(0, -1.1, 0), new Vector3d(0, 0.6, 0), p -> -1.2 - p.y);
        Hit hit = new Hit();
        assertThat(Field.of(mound.shape().offset(-0.8)).raycast(new Vector3d(0, -5, 0), new Vector3d(0, 1, 0), 9, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(4.6, within(0.1));
    }

    @Test
    void aPieceOfTheBaseThatIsCutAwayLeavesNothing() {
        Clay one = Clay.of(sphere(1).union(sphere(1).translate(9, 0, 0)), 0.1).subtract(sphere(1.2));
        assertRises(one, new Vector3d(-2, 0, 0), new Vector3d(7.5, 0, 0), p -> 8 - p.x);
        Field none =
                Field.of(Clay.of(sphere(1), 0.1).subtract(sphere(1.2)).shape().offset(5));
        assertThat(none.raycast(new Vector3d(0, 50, 0), new Vector3d(0, -1, 0), 100, new Hit()))
                .isFalse();
    }

    @Test
    void aSpeckThatIsLeftIsNotOverlooked() {
        Dice dice = new Dice(1);
        for (int i = 0; i < 5; i++) {
            Vector3d speck = dice.direction().mul(1.9 + 0.6 * i);
            Specimen left = Specimen.of(Clay.of(sphere(1).union(sphere(0.01).translate(speck)), 0.1)
                    .subtract(sphere(1.2))
                    .shape());
            for (double gap = 0.001; gap < 12; gap *= 1.002) {
                // Rays divide the field by that much.
                assertThat(left.at(dice.direction().mul(0.01 + gap).add(speck)).field())
                        .isBetween(0.5 * gap, Clearing.EXCESS * gap);
            }
        }
    }
}

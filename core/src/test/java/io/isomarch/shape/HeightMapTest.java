package io.isomarch.shape;

import static io.isomarch.shape.Shapes.heightMap;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class HeightMapTest {
    private static float[] grid(int columns, int rows, DoubleBinaryOperator height) {
        float[] heights = new float[columns * rows];
        for (int i = 0; i < heights.length; i++) {
            heights[i] = (float) height.applyAsDouble(i % columns, Math.floorDiv(i, columns));
        }
        return heights;
    }

    private static double ground(Field field, double x, double z) {
        Hit hit = new Hit();
        return field.raycast(new Vector3d(x, 50, z), new Vector3d(0, -1, 0), 100, hit)
                ? 50 - hit.distance()
                : Double.NaN;
    }

    @Test
    void itPassesThroughItsSamplesAndStaysWithinThem() {
        Dice dice = new Dice(1);
        float[] heights = grid(7, 5, (x, z) -> dice.chance(0.4) ? 1 : dice.between(-2, 3));
        Field field = Field.of(heightMap(heights, 7, 0.5));
        for (int column = 1; column < 6; column++) {
            for (int row = 1; row < 4; row++) {
                int at = column + 7 * row;
                assertThat(ground(field, 0.5 * (column - 3), 0.5 * (row - 2))).isCloseTo(heights[at], within(1e-4));
                DoubleSummaryStatistics corners = DoubleStream.of(
                                heights[at], heights[at + 1], heights[at + 7], heights[at + 8])
                        .summaryStatistics();
                for (int i = 0; i < 20; i++) {
                    assertThat(ground(
                                    field,
                                    0.5 * (column - 3 + dice.between(0, 1)),
                                    0.5 * (row - 2 + dice.between(0, 1))))
                            .isBetween(corners.getMin() - 1e-4, corners.getMax() + 1e-4);
                }
            }
        }
    }

    @Test
    void aRampIsFlatAndEndsAtItsSidesAndFloor() {
        float[] heights = grid(5, 3, (x, z) -> 2 + 0.5 * x - 0.25 * z);
        Shape ramp = heightMap(heights, 5, 2);
        Arrays.fill(heights, 0);
        Field field = Field.of(ramp);
        assertThat(ground(field, -3.3, 1.7)).isCloseTo(2.75 - 0.25 * 3.3 - 0.125 * 1.7, within(1e-5));
        assertThat(ground(field, 4.01, 0)).isNaN();
        assertThat(ground(field, 0, -2.01)).isNaN();
        assertThat(field.distance(0, -1.5, 0)).isCloseTo(1, within(1e-9));
    }

    @Test
    void aCliffShortensOnlyTheStepsNearIt() {
        Field field = Field.of(heightMap(grid(512, 512, (x, z) -> x < 10 ? 20 : 0), 512, 1));
        // The cliff's slope is 30, so one bound for the whole map would give 2/30 everywhere.
        assertThat(field.distance(200, 2, 0)).isBetween(10 * 2.0 / 30, 2.0);
        assertThat(field.distance(-245, 2, 0)).isBetween(0.0, 0.1);
    }

    @Test
    void roughMapsKeepThePromise() {
        for (int seed = 0; seed < 20; seed++) {
            Dice dice = new Dice(seed);
            Specimen map = Specimen.of(heightMap(
                    grid(24, 24, (x, z) -> dice.chance(0.02) ? dice.between(-1, 1) : 0.1 * Math.sin(x * z / 40)),
                    24,
                    0.1));
            assertThat(Promise.tooSteep(map, Promise.pairs(map, dice, 400))).isEmpty();
        }
    }

    @Test
    void badInputIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> heightMap(new float[] {0, 0, Float.NaN, 0}, 2, 1))
                .withMessageContaining("heights[2]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> heightMap(new float[7], 3, 1))
                .withMessageContaining("whole rows");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> heightMap(new float[4], 4, 1))
                .withMessageContaining("columns");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> heightMap(new float[4], 2, 0))
                .withMessageContaining("spacing");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> heightMap(new float[0], 2, 1))
                .withMessageContaining("number of heights");
    }
}

package io.isomarch.clay;

import static io.isomarch.clay.Ground.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.query.Field;
import io.isomarch.shape.Blend;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** Extreme and bad input, and long jobs. */
class ClayLimitsTest {
    @Test
    void aBrushFarLargerThanTheClayCostsNoMore() {
        Clay cube = Clay.of(box(1, 1, 1), 0.1);
        assertColor(cube.paint(sphere(1000), SOIL), 0, 0, 1, 0, 0);
        assertThat(height(Field.of(cube.smooth(sphere(1000), 0.2).shape()), 0, 0))
                .isCloseTo(1, within(0.002));
    }

    @Test
    void strokesWorkAMillionCellsOut() {
        Clay clay =
                Clay.of(GROUND, 0.1).subtract(sphere(0.5)).subtract(sphere(0.7).translate(1e5, 0, -1e5));
        Field field = Field.of(clay.shape());
        assertThat(height(field, 0, 0)).isCloseTo(-0.5, within(0.002));
        assertThat(height(field, 1e5, -1e5)).isCloseTo(-0.7, within(0.002));
        assertThat(height(field, 5e4, -5e4)).isCloseTo(0, within(1e-5));
        assertThat(clay.bytes()).isLessThan(1 << 20);
    }

    private static void assertRefused(String words, Runnable call) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(words);
    }

    @Test
    void badInputIsRefusedByName() {
        Clay clay = Clay.of(GROUND, 0.1);
        for (double cell : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
            assertRefused("cell", () -> Clay.of(GROUND, cell));
        }
        assertRefused("brush is endless", () -> clay.subtract(slab(1)));
        assertRefused("brush is endless", () -> clay.paint(slab(1), SOIL));
        assertRefused("shape is endless", () -> Clay.bake(GROUND, 1));
        assertRefused("clay to offset is endless", () -> clay.offset(1));
        assertRefused("distance", () -> Clay.of(sphere(1), 0.1).offset(Double.NaN));
        assertRefused("radius", () -> clay.smooth(sphere(1), Double.NaN));
        assertRefused("normal", () -> clay.flatten(sphere(1), new Vector3d(), new Vector3d()));
        assertRefused("point", () -> clay.flatten(sphere(1), new Vector3d(Double.NaN), new Vector3d(1)));
        assertRefused("64 cells", () -> clay.union(sphere(1), Blend.smooth(7)));
        assertRefused("6000000 cells", () -> clay.union(sphere(1).translate(1e6, 0, 0)));
        assertRefused("follows a parameter", () -> Clay.of(sphere(Param.of("r", 1, 0.5, 2)), 0.1));
        assertRefused("limit of 192 MiB", () -> clay.union(sphere(1e4)));
        assertRefused("limit of 192 MiB", () -> Clay.of(sphere(1), 0.1).offset(100));
        assertRefused("limit of 192 MiB", () -> Clay.bake(sphere(1), 0.001));
    }

    @Test
    void aLongBakeReportsAndCanBeCancelled() {
        List<Double> reports = new ArrayList<>();
        Clay.bake(sphere(1), 0.02, reports::add);
        assertThat(reports).isSorted().hasSizeGreaterThan(8).endsWith(1.0);
        assertThatExceptionOfType(CancellationException.class)
                .isThrownBy(() -> Clay.bake(sphere(1), 0.02, done -> done < 0.2));
    }
}

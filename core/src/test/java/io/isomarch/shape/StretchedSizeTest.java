package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import io.isomarch.testing.TrueSurface;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Offsets of stretched shapes that have no formula for their distance, against the nearest point of their surface. */
class StretchedSizeTest {
    private static final Shape BLOB = sphere(1).union(sphere(0.7).translate(1.2, 0, 0), Blend.smooth(0.1));

    private static final Map<String, Shape> SOLIDS = Map.of(
            "cone",
            cone(1, 1).rotate(0.6, 1, 2, 3),
            "blob",
            BLOB,
            "cut",
            box(0.8, 0.8, 0.8).rotate(0.6, 1, 2, 3).subtract(sphere(0.7).translate(0.8, 0.3, 0), Blend.smooth(0.1)),
            "hollow",
            box(0.8, 0.8, 0.8).rotate(0.6, 1, 2, 3).subtract(sphere(0.3), Blend.smooth(0.1)),
            "bend",
            box(1.2, 0.4, 0.5).bend(0.7));

    /** The hollow box's cut leaves no edge, which would be mitred with no stretch too. */
    @ParameterizedTest
    @CsvSource({
        "cone, 3, 1, 1, -0.1",
        "cone, 3, 0.375, 3, -0.1",
        "cone, 8, 1, 3, -0.1",
        "cone, 9, 0.3, 9, -0.05",
        "blob, 3, 0.375, 3, -0.1",
        "blob, 8, 1, 3, -0.1",
        "blob, 9, 0.3, 9, 0.1",
        "hollow, 3, 1, 1, 0.1",
        "hollow, 3, 0.375, 3, 0.1",
        "hollow, 9, 0.3, 9, 0.1",
        "hollow, 8, 1, 3, -0.1",
        "bend, 3, 0.375, 3, 0.1",
        "bend, 8, 1, 1, -0.1"
    })
    void anOffsetHasItsSize(String name, double x, double y, double z, double size) {
        Shape solid = SOLIDS.get(name);
        Specimen grown = Specimen.of(solid.scale(x, y, z).offset(size));
        double[] ratios = new TrueSurface(solid, new Vector3d(x, y, z)).ratios(grown, size, 60);
        assertThat(ratios).hasSize(60);
        assertThat(ratios[0]).isGreaterThan(0.95);
        assertThat(ratios[59]).isLessThan(1.05);
    }

    /** The field is held to its slope right at the surface, where random points seldom fall. */
    @ParameterizedTest
    @CsvSource({"cone, 3, 0.375, 3", "cut, 1.1, 1, 1", "cut, 8, 1, 1", "cut, 3, 0.1, 3", "cut, 1, 2, 5", "bend, 3, 1, 2"
    })
    void aShellKeepsThePromise(String name, double x, double y, double z) {
        Specimen shell = Specimen.of(SOLIDS.get(name).scale(x, y, z).shell(0.2));
        TrueSurface surface = new TrueSurface(SOLIDS.get(name), new Vector3d(x, y, z));
        Dice dice = new Dice(1);
        assertThat(Promise.tooSteep(
                        shell,
                        Stream.generate(() -> surface.anyPoint().fma(dice.between(0, 0.3), dice.direction()))
                                .limit(500)
                                .map(p -> Promise.steepest(
                                        shell, p, dice.direction().mul(0.02).add(p)))
                                .toList()))
                .isEmpty();
    }

    /** Beside the fillet the rim is half a circle, with no line along it. */
    @Test
    void aFlattenedBlendHasASmoothRim() {
        Specimen grown = Specimen.of(BLOB.scale(1, 0.01, 1).offset(0.1));
        for (double turn = 0.8; turn < 1.4; turn += 0.05) {
            for (double rise = -0.3; rise < 0.3; rise += 0.01) {
                Vector3d p = new Vector3d(1 + 0.1 * Math.cos(rise), 0.1 * Math.sin(rise), 0).rotateY(turn);
                assertThat(grown.at(p).field()).as("at %s", p).isCloseTo(0, within(2e-4));
            }
        }
    }
}

package io.isomarch.query;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The dearest places that the play test's bot has come to, cut down to a few edits. Costs are in samples of the field. */
class WorstTickTest {
    private static final Shape SLAB = box(14, 5, 14).translate(0, -5, 0);
    private static final Shape BLOCK = box(0.5, 0.25, 0.5);
    private static final Shape BALL = sphere(0.5);
    private static final Blend SOFT = Blend.smooth(0.15);
    private static final double RADIUS = 0.3;
    private static final double HEIGHT = 1.8;

    static Stream<Arguments> burials() {
        return Stream.of(
                Arguments.of(
                        SLAB.union(BLOCK.translate(5, 0.5, 1.5)).union(BLOCK.translate(6.5, 0.75, 2.5)),
                        new Vector3d(5.836588992437245, 0, 1.9769623192390746)),
                Arguments.of(
                        SLAB.subtract(BALL.translate(-3.25, -0.309, 1.641), SOFT)
                                .union(BLOCK.translate(-3.5, 0.25, 2.5))
                                .union(BLOCK.translate(-3.5, 0.75, 1)),
                        new Vector3d(-3.248080210600684, -0.7783383890050908, 1.5341025440370768)));
    }

    @ParameterizedTest
    @MethodSource("burials")
    void aWalkerLeavesBlocksThatAreBuiltIntoItCheaply(Shape shape, Vector3dc feet) {
        Walker walker = Walker.of(Field.of(shape), RADIUS, HEIGHT).position(feet);
        walker.move(new Vector3d());
        assertThat(samples(walker)).isLessThan(50_000);
        assertIsFree(walker);
        assertThat(walker.getPosition(new Vector3d()).distance(feet)).isBetween(0.1, 1.5);
    }

    /** The hole's mouth is a phantom, on which the mound's fillet has grown a film. Contacts with its rim come and go. */
    @Test
    void aSweepDoesNotBisectToRoundingAtTheRimOfAFilm() {
        Shape shape = SLAB.union(BALL.translate(4.123, 0, 2.803), SOFT).subtract(BLOCK.translate(3.5, -0.25, 3));
        Vector3d feet = new Vector3d(3.382546926092401, -0.018996828840927356, 2.6714713284162235);
        Walker walker = Walker.of(Field.of(shape), RADIUS, HEIGHT).position(feet);
        walker.move(new Vector3d());
        walker.move(new Vector3d(0, -0.0033, 1.0 / 15));
        assertThat(samples(walker)).isLessThan(100_000);
        assertIsFree(walker);
        assertThat(walker.getPosition(new Vector3d()).z - feet.z).isGreaterThan(0.05);
    }

    private static long samples(Walker walker) {
        return walker.field().queries().solid.samples;
    }

    private static void assertIsFree(Walker walker) {
        Vector3d low = walker.getPosition(new Vector3d()).add(0, RADIUS, 0);
        Vector3d high = low.add(0, HEIGHT - 2 * RADIUS, 0, new Vector3d());
        assertThat(walker.field().overlapCapsule(low, high, 0.99 * RADIUS, new Hit()))
                .isFalse();
    }
}

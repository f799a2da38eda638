package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Bot;
import io.isomarch.testing.Dice;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An overlap, and a sweep that starts in one, are as deep as a search of the body's whole volume finds. */
class OverlapDepthTest {
    private static final double RADIUS = 0.3;
    private static final Blend SOFT = Blend.smooth(0.15);
    private static final Shape FLAT = Bot.Terrain.FLAT.shape();
    private static final Shape NOISY = Bot.Terrain.NOISY.shape();

    private final Hit hit = new Hit();

    private static Shape ball(double x, double y, double z) {
        return sphere(0.5).translate(x, y, z);
    }

    private static Shape block(double x, double y, double z) {
        return box(0.5, 0.25, 0.5).translate(x, y, z);
    }

    /** As in a game, the edits make one list. */
    private static Field edited(Shape ground) {
        Scene scene = Scene.of();
        scene.add(sphere(1)).shape(ground);
        return Field.of(scene);
    }

    static Stream<Arguments> places() {
        return Stream.of(
                arguments(
                        "a rim in ground whose field is steep",
                        NOISY.subtract(block(0.5, 0.5, 0)),
                        new Vector3d(0.614935, 0.85625, -0.356564),
                        1.2),
                arguments(
                        "a crater's rim there",
                        NOISY.subtract(ball(-1.791728, 0.87632, -1.670353)),
                        new Vector3d(-1.931179, 0.856185, -1.893273),
                        1.2),
                arguments(
                        "a tip beside the axis, where the ball at the end gets lost",
                        FLAT.subtract(ball(-3.181675, 0, -3.070492), SOFT)
                                .union(block(-3.5, -0.25, -3.5))
                                .subtract(block(-3.5, -0.25, -3.5))
                                .union(block(-2.5, 0.75, -3.5))
                                .subtract(ball(-2.648668, 1, -3.063068), SOFT),
                        new Vector3d(-3.140689, 0.32239, -2.84457),
                        1.2),
                arguments(
                        "an edge that only brushes a capsule",
                        FLAT.union(ball(3.548188, 1.25, -3.493326), SOFT).subtract(block(3, 1.5, -3.5)),
                        new Vector3d(3.258925, 1.909266, -3.510538),
                        1.2),
                arguments(
                        "an edge that is a little deeper in a ball than another",
                        FLAT.union(ball(-4.070596, 0, 1.29374), SOFT)
                                .subtract(block(-4.5, 0.25, 1.5))
                                .subtract(ball(-3.75149, 0.310632, 1.521071), SOFT),
                        new Vector3d(-4.028463, 0.589728, 1.159344),
                        0),
                arguments(
                        "an edge that stays outside nine tenths of a capsule",
                        NOISY.union(ball(3.411293, 0.453956, -3.429526), SOFT).subtract(block(3, 0.75, -3)),
                        new Vector3d(3.376173, 1.233052, -3.423196),
                        1.2),
                arguments(
                        "a block's edge that a smooth dig has taken",
                        FLAT.union(block(0.5, 0.25, 3)).subtract(ball(0.144836, 0.108893, 2.182061), SOFT),
                        new Vector3d(0.419372, 0.72028, 2.340497),
                        1.2));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("places")
    void whereTheFieldMisleads(String name, Shape ground, Vector3d low, double axis) {
        assertThat(assertAsDeep(edited(ground), low, axis, 1e-3 * RADIUS, 1e-3 * RADIUS, new Dice(1)))
                .as(name)
                .isGreaterThan(RADIUS / 100);
    }

    /** Among so many rims, the tips of edges brush a body. */
    @ParameterizedTest
    @CsvSource({"1, 6", "2, 6", "3, 6", "4, 6", "1, 12", "3, 12", "7, 12"})
    void amongDigsInNoise(int seed, int digs) {
        Dice dice = new Dice(seed);
        Field field = edited(dug(digs, dice));
        int overlaps = 0;
        for (int i = 0; i < 300; i++) {
            Vector3d low = above(field, dice, RADIUS).fma(dice.between(0, RADIUS / 4), dice.direction());
            overlaps += assertAsDeep(field, low, i % 2 * 1.2, RADIUS / 100, RADIUS / 32, dice) > 0 ? 1 : 0;
        }
        assertThat(overlaps).isGreaterThan(100);
    }

    static Stream<Arguments> sharpEdges() {
        return Stream.of(4, 10, 12, 17, 18, 32).flatMap(seed -> {
            Dice dice = new Dice(seed);
            Shape box = box(0.6, 0.5, 0.4).rotate(dice.between(0, 3), Axis.X);
            double turn = dice.between(0, 3);
            return Stream.of(
                    arguments(seed, dug(12, new Dice(seed)), 16),
                    arguments(seed, box.twist(1.5).rotate(turn, Axis.Z), 8),
                    arguments(seed, box.taper(1.4, 0.3, 1).bend(0.4).rotate(turn, Axis.Z), 8));
        });
    }

    /** Bodies slide over the rims of cuts and the edges of warped boxes. All but a few moves keep to the usual tolerance. */
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("sharpEdges")
    void aSweepBrushesATipOnlySlightly(int seed, Shape ground, int partsOfRadius) {
        Field field = edited(ground);
        Dice dice = new Dice(seed);
        int moves = 0;
        int brushes = 0;
        for (int i = 0; i < 16; i++) {
            double axis = i % 2 * 1.2;
            Vector3d from = dice.point(0.3);
            Slider slider = new Slider(field, RADIUS, axis).dropFrom(from.x, 5, from.z);
            Vector3d move = dice.direction().setComponent(1, 0).normalize(0.1).sub(0, 0.05, 0);
            for (int tick = 0; tick < 10; tick++, moves++) {
                slider.slide(move);
                Vector3d low = slider.position;
                double depth =
                        field.overlapCapsule(low, low.add(0, axis, 0, new Vector3d()), RADIUS, hit) ? hit.depth() : 0;
                assertThat(depth).as("at %s", low).isLessThan(RADIUS / partsOfRadius);
                brushes += depth > RADIUS / 100 ? 1 : 0;
            }
        }
        assertThat(brushes).isLessThan(moves / 50);
    }

    private static Shape dug(int digs, Dice dice) {
        Shape ground = NOISY;
        for (int i = 0; i < digs; i++) {
            Vector3d spot = above(edited(ground), dice, 0);
            ground = ground.subtract(i % 2 == 0 ? ball(spot.x, spot.y + 0.3, spot.z) : block(spot.x, spot.y, spot.z));
        }
        return ground;
    }

    /** Where a ball that is dropped near the origin comes to rest. */
    private static Vector3d above(Field field, Dice dice, double radius) {
        Hit hit = new Hit();
        Vector3d from = dice.point(1).setComponent(1, 5);
        field.sweep(from, new Vector3d(0, -1, 0), radius, 9, hit);
        return from.sub(0, hit.distance(), 0);
    }

    /** A sweep that sees no overlap may be grazing a tip. */
    private double assertAsDeep(Field field, Vector3dc low, double axis, double tolerance, double graze, Dice dice) {
        Vector3d high = low.add(0, axis, 0, new Vector3d());
        double depth = field.queries().at("a", low).to("b", high).nearest(RADIUS, hit) ? RADIUS - hit.distance() : 0;
        assertThat(field.overlapCapsule(low, high, RADIUS, hit) ? hit.depth() : 0)
                .as("the overlap at %s", low)
                .isCloseTo(depth, within(tolerance));
        double swept = field.sweepCapsule(low, high, dice.direction(), RADIUS, 0.05, hit) ? hit.depth() : 0;
        assertThat(swept).as("the sweep from %s", low).isCloseTo(depth, within(swept == 0 ? graze : tolerance));
        // The signs of the distance know nothing of any search.
        for (int i = 0; i < 100; i++) {
            Vector3d inside = dice.direction().mul(RADIUS - tolerance - depth).add(low);
            assertThat(field.distance(inside)).as("at %s", inside).isGreaterThan(-1e-6);
        }
        return depth;
    }
}

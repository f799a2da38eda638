package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Bot;
import io.isomarch.testing.Dice;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Among cuts, the field at a body's axis may tell of anything but what reaches into the body. */
class HiddenContactTest {
    private static final Blend SOFT = Blend.smooth(0.15);
    private static final double RADIUS = 0.3;

    private final Hit hit = new Hit();

    private static Shape ball(double x, double y, double z) {
        return sphere(0.5).translate(x, y, z);
    }

    private static Shape block(double x, double y, double z) {
        return box(0.5, 0.25, 0.5).translate(x, y, z);
    }

    /** Each is a place that a {@link Bot} came to, with the few edits that matter there. */
    static Stream<Arguments> hiddenFeatures() {
        Shape blended = Bot.Terrain.BLENDED.shape();
        return Stream.of(
                arguments(
                        "a block's corner across a crack",
                        blended.subtract(ball(-1.3152, 0, 5.1416), SOFT)
                                .union(ball(-1.3693, -0.4966, 5.1197), SOFT)
                                .subtract(ball(-1.973, 0, 5.5241), SOFT)
                                .subtract(ball(-0.9371, 0.248, 5.2215), SOFT)
                                .subtract(ball(-1.7396, -0.5, 5.2877), SOFT)
                                .union(block(-2, -0.25, 6)),
                        new Vector3d(-1.4281812491016306, -0.12349390217841778, 5.373081732034755)),
                arguments(
                        "what a cut has left of a mound's top",
                        blended.union(ball(-3.506, 0.5952, -5.9152), SOFT).subtract(block(-3.5, 1.25, -5.5)),
                        new Vector3d(-3.5371572530686097, 0.9999999940395354, -5.892749525927624)),
                arguments(
                        "a flake that a blend has grown on a phantom",
                        Bot.Terrain.NOISY
                                .shape()
                                .union(block(0.5, 0.75, -1))
                                .subtract(ball(0.4901, 1, -1.4075), SOFT)
                                .subtract(ball(0.1527, 0.6506, -1.587), SOFT)
                                .union(ball(-0.1831, 0.5065, -1.1076), SOFT)
                                .subtract(block(0, 0.75, -1)),
                        new Vector3d(0.00384, 0.75013, -1.32083)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("hiddenFeatures")
    void anOverlapIsAsDeepAsTheNearestPointMakesIt(String name, Shape ground, Vector3d feet) {
        Scene scene = Scene.of();
        // As in a game, the edits make one list.
        scene.add(sphere(1)).shape(ground);
        Field field = Field.of(scene);
        Vector3d low = feet.add(0, RADIUS, 0, new Vector3d());
        field.nearest(low, 1, hit);
        double depth = RADIUS - hit.distance();
        assertThat(depth).as(name).isGreaterThan(RADIUS / 8);
        assertThat(field.overlapCapsule(low, low.add(0, 1.2, 0, new Vector3d()), RADIUS, hit))
                .isTrue();
        assertThat(hit.depth()).isCloseTo(depth, within(1e-3));
    }

    /** A smooth dig has eaten the sponge's swelling away, but for specks in a wide trough of the field. */
    @ParameterizedTest
    @ValueSource(doubles = {0.25, 0.5, 1})
    void aSpeckOfAFractalThatStopsASweepIsAnOverlapFurtherOn(double share) {
        Scene scene = Scene.of();
        scene.add(sphere(1))
                .shape(Bot.Terrain.FRACTAL
                        .shape()
                        .subtract(block(-4.5, -0.25, 3.5))
                        .subtract(box(0.5, 0.55, 0.5).translate(-4.5, 0.05, 3.5))
                        .subtract(ball(-4.113236268, -0.5, 3.095021593), SOFT)
                        .subtract(ball(-4.307262955, -0.25, 2.01665898), SOFT));
        Field field = Field.of(scene);
        Vector3d low = new Vector3d(-4.4174, -0.2, 3.3);
        Vector3d way = new Vector3d(0, 0, -1);
        assertThat(field.sweepCapsule(low, low.add(0, 1.2, 0, new Vector3d()), way, RADIUS, 1, hit))
                .isTrue();
        assertThat(hit.position().distance(-4.46f, 0, 3)).isLessThan(0.03f);
        low.fma(hit.distance() + share / 15, way);

        assertThat(field.overlapCapsule(low, low.add(0, 1.2, 0, new Vector3d()), RADIUS, hit))
                .isTrue();
        assertThat(hit.depth()).isCloseTo(share / 15, within(RADIUS / 128));
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("caves", 8));
    }

    /** The cubes' own geometry is the oracle. Every face, edge and corner of the cave has phantoms standing on it. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aBodyInACaveOfVoxelsStopsWhereItTouchesOne(int seed) {
        explore(seed, box(0.5, 0.5, 0.5));
    }

    /** Cubes that are not known for boxes are left to the descents. */
    @ParameterizedTest
    @MethodSource("seeds")
    void soDoesOneInACaveOfOtherCubes(int seed) {
        explore(seed, roundedBox(0.5, 0.5, 0.5, 0));
    }

    private void explore(int seed, Shape cube) {
        Dice dice = new Dice(seed);
        boolean[] dug = new boolean[64];
        Shape rock = box(9, 9, 9);
        for (int i = 0; i < dug.length; i++) {
            dug[i] = dice.chance(0.75);
            rock = dug[i] ? rock.subtract(cube.translate(i % 4 + 0.5, (i >> 2) % 4 + 0.5, (i >> 4) + 0.5)) : rock;
        }
        Field field = Field.of(Scene.of(rock));
        for (int i = 0; i < 60; i++) {
            double axis = i % 3 == 0 ? 1.2 : 0;
            // Every second one starts on a seam and moves along an axis.
            Vector3d from = i % 2 == 0
                    ? new Vector3d(dice.count(2, 14), dice.count(2, 14), dice.count(2, 14)).div(4)
                    : dice.point(1.6).add(2, 2, 2);
            Vector3d way = i % 2 == 0
                    ? new Vector3d().setComponent(dice.count(0, 2), dice.chance(0.5) ? 1 : -1)
                    : dice.direction();
            if (room(dug, from, axis) <= RADIUS) {
                continue;
            }
            assertThat(field.sweepCapsule(from, from.add(0, axis, 0, new Vector3d()), way, RADIUS, 9, hit))
                    .isTrue();
            assertThat(room(dug, from.fma(hit.distance(), way, new Vector3d()), axis))
                    .as("the room at the end, from %s along %s", from, way)
                    .isCloseTo(RADIUS, within(1e-4 * RADIUS));
            for (double t = 0; t < hit.distance(); t += 0.02) {
                assertThat(room(dug, from.fma(t, way, new Vector3d()), axis))
                        .as("the room after %s, from %s along %s", t, from, way)
                        .isGreaterThan(0.97 * RADIUS);
            }
        }
    }

    /** The distance to the rock from an upright axis that begins at a point. */
    private static double room(boolean[] dug, Vector3d p, double axis) {
        double room = Math.min(Math.min(Math.min(p.x, 4 - p.x), Math.min(p.z, 4 - p.z)), Math.min(p.y, 4 - axis - p.y));
        for (int i = 0; i < dug.length; i++) {
            double gap = Vector3d.length(gap(p.x, p.x, i % 4), gap(p.y, p.y + axis, i / 4 % 4), gap(p.z, p.z, i / 16));
            room = dug[i] ? room : Math.min(room, gap);
        }
        return room;
    }

    private static double gap(double low, double high, int cell) {
        return Math.max(0, Math.max(cell - high, low - cell - 1));
    }
}

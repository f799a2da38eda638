package io.isomarch.query;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Bot;
import io.isomarch.testing.Dice;
import java.util.stream.Stream;
import org.joml.Matrix4d;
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

    /** The hole's mouth is a phantom, on which the mound's fillet has grown a film. */
    private static final Shape FILM =
            SLAB.union(BALL.translate(4.123, 0, 2.803), SOFT).subtract(BLOCK.translate(3.5, -0.25, 3));

    /** A smooth dig has warped the phantoms of a block that was dug away. */
    private static final Shape WARPED = SLAB.union(BLOCK.translate(0, 0.25, 0))
            .subtract(BALL.translate(0.5, 0.5, 0.3), SOFT)
            .subtract(BLOCK.translate(0, 0.25, 0));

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
        assertThat(samples(walker)).isLessThan(25_000);
        assertIsFree(walker);
        assertThat(walker.getPosition(new Vector3d()).distance(feet)).isBetween(0.1, 1.5);
    }

    /** Contacts with the rim come and go. */
    @Test
    void aSweepDoesNotBisectToRoundingAtTheRimOfAFilm() {
        Vector3d feet = new Vector3d(3.382546926092401, -0.018996828840927356, 2.6714713284162235);
        Walker walker = Walker.of(Field.of(FILM), RADIUS, HEIGHT).position(feet);
        walker.move(new Vector3d());
        walker.move(new Vector3d(0, -0.0033, 1.0 / 15));
        assertThat(samples(walker)).isLessThan(25_000);
        assertIsFree(walker);
        assertThat(walker.getPosition(new Vector3d()).z - feet.z).isGreaterThan(0.05);
    }

    @Test
    void aBodyThatMovesAlongAWarpedPhantomSearchesItOnce() {
        Field kept = Field.of(WARPED);
        long anew = 0;
        for (int i = 0; i < 20; i++) {
            Vector3d centre = new Vector3d(0.45, 0.5, -0.15 + 0.002 * i);
            Field fresh = Field.of(WARPED);
            assertThat(kept.overlap(centre, RADIUS, new Hit())).isFalse();
            assertThat(fresh.overlap(centre, RADIUS, new Hit())).isFalse();
            anew += fresh.queries().solid.samples;
        }
        assertThat(kept.queries().solid.samples).isBetween(1000L, anew / 2);
    }

    /** With a table each, a thousand walkers would take 600 MiB. */
    @Test
    void viewsShareWhatTheyHaveReadOfAPhantom() {
        Field whole = Field.of(WARPED);
        Field first = whole.without();
        Field second = whole.layers(-1);
        Vector3d centre = new Vector3d(0.45, 0.5, -0.15);
        assertThat(first.overlap(centre, RADIUS, new Hit())).isFalse();
        assertThat(second.overlap(centre, RADIUS, new Hit())).isFalse();
        assertThat(second.queries().solid.samples).isBetween(1L, first.queries().solid.samples / 2);
    }

    /** What one query has learnt of a phantom must not outlive any change of the scene, nor alter another's last digit. */
    @Test
    void anAnswerAmongPhantomsDoesNotDependOnWhatWasAskedBefore() {
        Param lift = Param.of("lift", 0, 0, 0.2);
        Scalar zero = Scalar.of(0);
        Scene scene = Scene.of();
        SceneObject land = scene.add(SLAB);
        land.shape(WARPED);
        Field whole = Field.of(scene);
        Field view = whole.without();
        Hit hit = new Hit();
        Dice dice = new Dice(1);
        int hits = 0;
        for (int i = 0; i < 240; i++) {
            switch (i) {
                case 30 ->
                    land.shape(SLAB.union(BLOCK.translate(0, 0.25, 0))
                            .union(BALL.translate(0.9, 0.5, 0.3).translate(zero, lift, zero), SOFT)
                            .subtract(BLOCK.translate(0, 0.25, 0)));
                case 60 -> scene.set(lift, 0.2);
                case 90 -> land.pose(new Matrix4d().rotationY(0.1));
                case 120 -> land.pose(new Matrix4d().translation(0.05, 0, 0).rotateY(0.1));
                case 150 -> land.pose(new Matrix4d().rotationY(0.1).scale(1.1));
                case 180 -> land.set(lift, 0.05);
                case 210 -> {
                    scene.remove(land);
                    scene.add(land.shape()).pose(new Matrix4d().rotationY(0.1).scale(1.1));
                }
                default -> {}
            }
            Vector3d from = dice.point(0.1).add(0.1, 0.55, -0.2);
            Vector3d way = dice.point(0.5).add(1, 0, 0.5);
            Field used = i % 2 == 0 ? whole : view;
            double radius = i % 3 == 0 ? 0.31 : RADIUS;
            double first = used.sweep(from, way, radius, 0.3, hit) ? hit.distance() - hit.depth() : 9;
            double second = Field.of(scene).sweep(from, way, radius, 0.3, hit) ? hit.distance() - hit.depth() : 9;
            assertThat(first).as("sweep %d", i).isEqualTo(second);
            hits += first < 9 ? 1 : 0;
        }
        assertThat(hits).isGreaterThan(50);
    }

    @Test
    void noTickOfTwoMinutesAmongBlocksAndDigsIsAHitch() {
        Bot bot = new Bot(Bot.Terrain.FLAT, 1);
        int ticks = 120 * Bot.TICKS_PER_SECOND;
        for (int i = 0; i < ticks; i++) {
            long before = samples(bot.walker());
            bot.tick();
            assertThat(samples(bot.walker()) - before).as("tick %d", i).isLessThan(100_000);
        }
        assertThat(samples(bot.walker()) / ticks).isBetween(20L, 700L);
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

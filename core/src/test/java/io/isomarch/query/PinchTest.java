package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Ways along x that are, at x = 0, exactly as wide or as high as the walker. */
class PinchTest {
    private static final double RADIUS = 0.3;
    private static final double HEIGHT = 1.8;
    private static final double PACE = 0.05;
    private static final Shape FLOOR = box(9, 1, 9).translate(0, -1, 0);
    private static final Shape BLOCK = box(1, 3, 4).translate(0, 3, 0);
    private static final Shape POST = cylinder(0.5, 3).translate(0, 3, 0);
    private static final Shape LINTEL = box(1, 1, 4).translate(0, HEIGHT + 1, 0);
    private static final Shape ROLLER = cylinder(0.5, 4).rotate(Math.PI / 2, Axis.X);

    private static Shape onBothSides(Shape shape, double z) {
        return shape.translate(0, 0, z).union(shape.translate(0, 0, -z));
    }

    enum Pinch {
        WALLS(true, onBothSides(BLOCK, 4 + RADIUS)),
        POSTS(true, onBothSides(POST, 0.5 + RADIUS)),
        BALLS(true, onBothSides(sphere(0.5).translate(0, 1, 0), 0.5 + RADIUS)),
        BALLS_AT_THE_FEET(true, onBothSides(sphere(0.5).translate(0, RADIUS, 0), 0.5 + RADIUS)),
        EDGES(true, onBothSides(box(1, 3, 1).rotate(Math.PI / 4, Axis.Y), Math.sqrt(2) + RADIUS)),
        POST_AND_WALL(true, POST.translate(0, 0, 0.5 + RADIUS).union(BLOCK.translate(0, 0, -4 - RADIUS))),
        CEILING(true, LINTEL),
        ROUND_CEILING(true, ROLLER.translate(0, HEIGHT + 0.5, 0)),
        FRAME(true, onBothSides(BLOCK, 4 + RADIUS).union(LINTEL)),
        DOORWAY(true, BLOCK.subtract(box(1, HEIGHT / 2, RADIUS).translate(0, HEIGHT / 2, 0))),
        DOORWAY_OF_TWO_CUTS(
                true,
                BLOCK.subtract(roundedBox(0.5, HEIGHT / 2, RADIUS, 0).translate(-0.5, HEIGHT / 2, 0))
                        .subtract(roundedBox(0.5, HEIGHT / 2, RADIUS, 0).translate(0.5, HEIGHT / 2, 0))),
        ITS_OWN_OUTLINE(
                true,
                BLOCK.subtract(
                        capsule(0, RADIUS, 0, 0, HEIGHT - RADIUS, 0, RADIUS).elongate(2, 0, 0))),
        BORE(
                true,
                BLOCK.subtract(
                        cylinder(HEIGHT / 2, 1).rotate(Math.PI / 2, Axis.Z).translate(0, HEIGHT / 2, 0))),
        WEDGE(
                false,
                box(2, 3, 1).translate(0, 0, 1 + RADIUS).rotate(0.1, Axis.Y).mirror(Axis.Z)),
        FINE_WEDGE(
                false,
                box(2, 3, 1).translate(0, 0, 1 + RADIUS).rotate(0.002, Axis.Y).mirror(Axis.Z)),
        SLOPING_CEILING(false, LINTEL.rotate(-0.1, Axis.Z)),
        BARELY_SLOPING_CEILING(false, LINTEL.rotate(-0.002, Axis.Z)),
        BLIND_END(
                false,
                BLOCK.subtract(capsule(0, RADIUS, 0, 0, HEIGHT - RADIUS, 0, RADIUS)
                        .elongate(1, 0, 0)
                        .translate(-1, 0, 0)));

        final boolean passable;

        @SuppressWarnings("ImmutableEnumChecker")
        final Shape shape;

        Pinch(boolean passable, Shape shape) {
            this.passable = passable;
            this.shape = shape;
        }
    }

    enum Build {
        APART,
        EDITED,
        BLENDED
    }

    static Stream<Arguments> pinches() {
        return Stream.of(Pinch.values())
                .flatMap(pinch -> Stream.of(Build.values()).map(build -> Arguments.of(pinch, build)));
    }

    private static Field field(Pinch pinch, Build build) {
        Scene scene = Scene.of();
        Shape far = sphere(0.5).translate(8, 0, 8);
        scene.add(FLOOR)
                .shape(
                        switch (build) {
                            case APART -> FLOOR.union(pinch.shape);
                            case EDITED -> FLOOR.union(pinch.shape).subtract(far);
                            case BLENDED -> FLOOR.union(pinch.shape).union(far, Blend.smooth(0.1));
                        });
        return Field.of(scene);
    }

    @ParameterizedTest
    @MethodSource("pinches")
    void itWalksStraightThroughIfItFitsAndBackAgain(Pinch pinch, Build build) {
        Field field = field(pinch, build);
        Walker walker = Walker.of(field, RADIUS, HEIGHT).position(new Vector3d(-2.5, 0, 0));
        Vector3d feet = walk(field, walker, new Vector3d(PACE, -0.01, 0), 100);
        assertThat(feet.x).isBetween(pinch.passable ? 2.3 : -0.5, pinch.passable ? 2.501 : 0.5);
        assertThat(walk(field, walker, new Vector3d(-PACE, -0.01, 0), 110).x).isLessThan(-2.4);
    }

    @ParameterizedTest
    @MethodSource("pinches")
    void howeverItStrugglesInThereItCanLeave(Pinch pinch, Build build) {
        Field field = field(pinch, build);
        Walker walker = Walker.of(field, RADIUS, HEIGHT);
        Dice dice = new Dice(1);
        for (int round = 0; round < Integer.getInteger("rounds", 6); round++) {
            walker.position(new Vector3d(pinch.passable ? 0 : -0.05, 0, 0));
            for (int i = 0; i < 4; i++) {
                double heading = dice.chance(0.5) ? dice.count(0, 7) * Math.PI / 4 : dice.between(0, 2 * Math.PI);
                walk(
                        field,
                        walker,
                        new Vector3d(Math.cos(heading), dice.chance(0.3) ? 0.5 : -0.5, Math.sin(heading)).mul(PACE),
                        2);
            }
            double x = walker.getPosition(new Vector3d()).x;
            double out = pinch.passable && x > 0 ? 1 : -1;
            Vector3d feet = walk(field, walker, new Vector3d(out * PACE, -0.02, 0), 10);
            assertThat(out * (feet.x - x))
                    .as("round %d, from x = %s to %s", round, x, feet)
                    .isGreaterThan(7 * PACE);
        }
    }

    @ParameterizedTest
    @MethodSource("pinches")
    void itDoesNotStopWithTheWayFreeWhenItComesALittleAskew(Pinch pinch, Build build) {
        Field field = field(pinch, build);
        Walker walker = Walker.of(field, RADIUS, HEIGHT);
        Dice dice = new Dice(build.name().length());
        for (int round = 0; round < Integer.getInteger("rounds", pinch == Pinch.BLIND_END ? 14 : 6); round++) {
            Vector3d feet = new Vector3d(
                    dice.chance(0.5) ? -1.35 : -0.4, dice.chance(0.7) ? 0 : dice.between(0, 1), tiny(dice) / 10);
            walker.position(feet).move(new Vector3d());
            walker.getPosition(feet);
            Vector3d level = new Vector3d(PACE, 0, 0).rotateY(tiny(dice));
            int stalls = 0;
            for (int tick = 0; tick < 16; tick++) {
                Vector3d before = feet;
                feet = walk(field, walker, new Vector3d(level.x, -0.04, level.z), 1);
                stalls = feet.distance(before) < PACE / 10 && isFree(field, before, level) ? stalls + 1 : 0;
                assertThat(stalls).as("at %s by %s", before, level).isLessThan(2);
            }
            if (feet.x < 0.01) {
                assertThat(walk(field, walker, new Vector3d(-PACE, -0.02, 0), 6).x)
                        .as("back from %s", feet)
                        .isLessThan(feet.x - 3 * PACE);
            }
        }
    }

    /** In a hollow of just its shape, contacts face every way. */
    @ParameterizedTest
    @EnumSource(Build.class)
    void noSlideLeadsIntoTheSurfaceThatWasHit(Build build) {
        Field field = field(Pinch.ITS_OWN_OUTLINE, build);
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        int hits = 0;
        for (int i = 0; i < 100; i++) {
            Vector3d low = new Vector3d(dice.between(-1.002, -0.999), RADIUS, dice.between(-1e-5, 1e-5));
            Vector3d high = low.add(0, HEIGHT - 2 * RADIUS, 0, new Vector3d());
            if (field.sweepCapsule(low, high, new Vector3d(1, 0, dice.between(-0.1, 0.1)), RADIUS, PACE, hit)) {
                assertThat(hit.normal(new Vector3d()).dot(hit.surfaceNormal()))
                        .as("from %s", low)
                        .isPositive();
                hits++;
            }
        }
        assertThat(hits).isGreaterThan(50);
    }

    private static double tiny(Dice dice) {
        return dice.chance(0.3) ? 0 : Math.pow(10, dice.between(-6, 0));
    }

    private static boolean isFree(Field field, Vector3dc feet, Vector3dc level) {
        return DoubleStream.of(1, 0.5, 0.25).noneMatch(share -> {
            Vector3d low = feet.fma(share, level, new Vector3d()).add(0, RADIUS, 0);
            return field.overlapCapsule(low, low.add(0, HEIGHT - 2 * RADIUS, 0, new Vector3d()), RADIUS, new Hit());
        });
    }

    /** No tick takes it much farther than it was asked, or into a solid. */
    private static Vector3d walk(Field field, Walker walker, Vector3dc move, int ticks) {
        Dice dice = new Dice(ticks);
        Vector3d feet = walker.getPosition(new Vector3d());
        for (int tick = 0; tick < ticks; tick++) {
            Vector3d before = new Vector3d(feet);
            walker.move(move);
            walker.getPosition(feet);
            assertThat(Math.hypot(feet.x - before.x, feet.z - before.z))
                    .as("from %s by %s to %s", before, move, feet)
                    .isLessThan(1.5 * PACE);
            double least = 1;
            for (int i = 0; i < 15; i++) {
                Vector3d p = dice.direction().mul(0.995 * RADIUS);
                p.add(feet)
                        .add(
                                0,
                                i % 3 == 0
                                        ? dice.between(RADIUS, HEIGHT - RADIUS)
                                        : i % 3 == 1 ? RADIUS : HEIGHT - RADIUS,
                                0);
                least = Math.min(least, field.distance(p));
            }
            assertThat(least).as("from %s by %s to %s", before, move, feet).isGreaterThan(-1e-6);
        }
        return feet;
    }
}

package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WalkerTest {
    private static final Shape FLOOR = box(30, 1, 30).translate(0, -1, 0);
    private static final double GRAVITY = -0.03;

    private final Scene scene = Scene.of();
    private final Field field = Field.of(scene);
    private final Vector3d feet = new Vector3d();
    private Walker walker = Walker.of(field, 0.3, 1.8);

    private void add(Shape... shapes) {
        Stream.of(shapes).forEach(scene::add);
    }

    /** Returns in how many of the ticks it was on the ground. */
    private int walk(int ticks, double x, double y, double z) {
        int grounded = 0;
        for (int i = 0; i < ticks; i++) {
            walker.move(new Vector3d(x, y, z));
            walker.getPosition(feet);
            grounded += walker.isGrounded() ? 1 : 0;
            assertThat(field.overlapCapsule(
                            feet.add(0, 0.3, 0, new Vector3d()), feet.add(0, 1.5, 0, new Vector3d()), 0.299, new Hit()))
                    .as("an overlap at %s", feet)
                    .isFalse();
        }
        return grounded;
    }

    private void assertAt(double x, double y, double z) {
        assertThat(feet.distance(x, y, z)).as("%s", feet).isLessThan(1e-3);
    }

    /** It rises towards +x from x = 1. */
    private static Shape ramp(double degrees) {
        double angle = Math.toRadians(degrees);
        return plane(-Math.sin(angle), Math.cos(angle), 0, 0).translate(1, 0, 0);
    }

    @Test
    void itFallsLandsAndWalks() {
        add(FLOOR);
        walker.position(new Vector3d(0, 1, 0));

        assertThat(walk(30, 0.04, GRAVITY, 0)).isZero();
        assertThat(walk(70, 0.04, GRAVITY, 0)).isEqualTo(67);
        assertAt(4, 0, 0);
    }

    @Test
    void withoutGravityItStillFindsTheGroundThatItIsOn() {
        add(FLOOR);

        assertThat(walk(10, 0.1, 0, 0)).isEqualTo(10);
        assertAt(1, 0, 0);
    }

    @Test
    void aJumpLeavesTheGroundAndStopsAtTheCeiling() {
        add(FLOOR, box(5, 0.5, 5).translate(0, 3, 0));
        walk(1, 0, GRAVITY, 0);

        assertThat(walk(20, 0.01, 0.1, 0)).isZero();
        assertAt(0.2, 0.7, 0);
    }

    @Test
    void itSlidesAlongAWallAndStopsInACorner() {
        add(FLOOR, box(1, 3, 9).translate(2, 0, 0), box(9, 3, 1).translate(0, 0, 5));

        assertThat(walk(50, 0.04, GRAVITY, 0.04)).isEqualTo(50);
        assertAt(0.7, 0, 2);
        walk(100, 0.04, GRAVITY, 0.04);
        assertAt(0.7, 0, 3.7);
    }

    @Test
    void itRunsRoundTheInsideOfACurvedWall() {
        add(FLOOR.union(cylinder(4, 3).subtract(cylinder(2.3, 4))));
        walker.position(feet.set(2, 0, 0));
        double turned = 0;
        for (int i = 0; i < 200; i++) {
            Vector3d outwards = new Vector3d(feet).normalize();
            walk(1, 0.02 * outwards.x - 0.05 * outwards.z, GRAVITY, 0.02 * outwards.z + 0.05 * outwards.x);
            turned += outwards.angle(feet);
        }
        assertThat(turned).isCloseTo(200 * 0.05 / 2, withinPercentage(5));
    }

    @Test
    void itFitsThroughAPassageOfJustItsSize() {
        add(box(1, 2, 2).translate(3, 1, 0).subtract(box(1, 0.9, 0.3).translate(3, 0.9, 0)), FLOOR);

        assertThat(walk(150, 0.04, GRAVITY, 0)).isEqualTo(150);
        assertAt(6, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "0.3, 0.1, true",
        "0.3, 0.3, true",
        "0.3, 0.31, false",
        "0.6, 0.6, true",
        "0.05, 0.1, false",
        "0, 0.02, false"
    })
    void itClimbsAStepUpToItsStepHeight(double stepHeight, double height, boolean climbs) {
        add(FLOOR, box(5, height / 2, 5).translate(6, height / 2, 0));
        walker.stepHeight(stepHeight);
        for (double pace : new double[] {0.004, 0.04, 0.5}) {
            walker.position(new Vector3d());
            int ticks = (int) Math.round(2 / pace);

            assertThat(walk(ticks, pace, GRAVITY, 0)).isEqualTo(ticks);
            assertThat(feet.y).isCloseTo(climbs ? height : 0, within(1e-3));
            assertThat(feet.x).isBetween(climbs ? 1.99 : 0.699, climbs ? 2.01 : 1);
        }
    }

    static Stream<Shape> stairs() {
        Shape cut = box(8, 1, 2).translate(9, 1, 0);
        Shape built = FLOOR;
        Shape rounded = FLOOR;
        for (int i = 0; i < 8; i++) {
            cut = cut.subtract(box(0.15, 1, 2).translate(1.15 + 0.3 * i, 1.25 + 0.25 * i, 0));
            built = built.union(box(6, 0.125, 2).translate(7 + 0.3 * i, 0.125 + 0.25 * i, 0));
            rounded =
                    rounded.union(roundedBox(6, 0.25, 2, 0.05).translate(7 + 0.3 * i, 0.25 * i, 0), Blend.smooth(0.01));
        }
        return Stream.of(cut.union(FLOOR), built, rounded);
    }

    @ParameterizedTest
    @MethodSource("stairs")
    void itGoesUpAndDownStairsWithoutLeavingThem(Shape stairs) {
        add(stairs);

        assertThat(walk(125, 0.04, GRAVITY, 0.005)).isEqualTo(125);
        assertThat(feet.distance(5, 2, 0.625)).isLessThan(0.01);
        assertThat(walk(125, -0.04, GRAVITY, -0.005)).isEqualTo(125);
        assertThat(feet.length()).isLessThan(0.01);
    }

    @Test
    void aLowCeilingBarsAStep() {
        add(FLOOR, box(5, 0.1, 5).translate(6, 0.1, 0), box(9, 0.5, 5).translate(0, 2.4, 0));

        walk(100, 0.04, GRAVITY, 0);
        assertThat(feet.x).isBetween(0.7, 0.8);
    }

    @ParameterizedTest
    @ValueSource(doubles = {3, 30, 50})
    void itWalksUpAndDownASlopeAtFullPaceAndStandsStillOnIt(double degrees) {
        add(FLOOR, ramp(degrees));

        assertThat(walk(100, 0.04, GRAVITY, 0)).isEqualTo(100);
        assertThat(feet.x).isCloseTo(4, within(1e-3));
        Vector3d top = new Vector3d(feet);
        walk(100, 0, GRAVITY, 0);
        assertAt(top.x, top.y, top.z);
        assertThat(walk(20, -0.2, -1e-4, 0)).isEqualTo(20);
        assertAt(0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"50, 53", "50, 80", "20, 25"})
    void itCannotClimbASteeperSlopeAndSlidesDownIt(double limit, double degrees) {
        add(FLOOR, ramp(degrees));
        walker.maxSlope(Math.toRadians(limit));

        assertThat(walk(100, 0.04, GRAVITY, 0.01)).isEqualTo(100);
        assertAt(1 - 0.3 * Math.tan(Math.toRadians(degrees) / 2), 0, 1);

        walker.position(new Vector3d(1 + 2 / Math.tan(Math.toRadians(degrees)), 4, 0));
        assertThat(walk(25, 0.04, -0.1, 0)).isZero();
        walk(200, 0.04, -0.1, 0);
        assertThat(feet.y).isCloseTo(0, within(1e-3));
    }

    @Test
    void itComesToRestWhereABowlGetsTooSteep() {
        add(FLOOR.translate(0, 0.5, 0).scale(4).subtract(sphere(2.3).translate(0, 2.3, 0)));
        walk(100, 0.04, GRAVITY, 0);
        Vector3d rest = new Vector3d(feet);

        assertThat(Math.toDegrees(Math.asin(feet.x / 2))).isBetween(47.0, 51.0);
        assertThat(walk(100, 0.04, GRAVITY, 0)).isEqualTo(100);
        assertThat(feet.distance(rest)).isLessThan(5e-3);
    }

    @Test
    void itStandsAndWalksInAGrooveBetweenSteepFaces() {
        add(plane(2, 1, 0, 0), plane(-2, 1, 0, 0));
        walker.position(new Vector3d(0.2, 2, 0));
        walk(100, 0, -0.1, 0);

        assertThat(walk(50, 0, GRAVITY, 0.04)).isEqualTo(50);
        assertAt(0, 0.3 * Math.sqrt(5) - 0.3, 2);
    }

    @Test
    void itFallsOffAnEdge() {
        add(box(1, 1, 1).translate(0, -1, 0));

        assertThat(walk(100, 0.04, GRAVITY, 0)).isBetween(25, 33);
        assertThat(feet.x).isCloseTo(4, within(0.02));
        assertThat(feet.y).isLessThan(-2);
    }

    @Test
    void noMoveIsLongEnoughToGoThroughAThinWall() {
        add(box(1e4, 1e-4, 1e4), box(1e-4, 9, 9).translate(500, 0, 0));
        walker.position(new Vector3d(0, 1e4, 0));

        walk(1, 0, -1e9, 0);
        walk(1, 1e9, GRAVITY, 0);
        assertAt(499.7, 0, 0);
    }

    @Test
    void itRidesOnWhatItStandsOn() {
        SceneObject platform = scene.add(box(3, 0.5, 3).translate(0, -0.5, 0));
        walker.position(new Vector3d(2, 0, 0));
        walk(1, 0, GRAVITY, 0);
        for (int i = 1; i <= 100; i++) {
            // It goes up and down faster than a step a tick.
            platform.pose(new Matrix4d()
                    .translation(0.1 * i, 0.5 * Math.min(i, 100 - i), 0)
                    .rotateY(Math.PI * i / 200));
            assertThat(walk(1, 0, GRAVITY, 0)).isOne();
        }
        assertAt(10, 0, -2);
    }

    @Test
    void itRidesOnAShapeThatAParameterMovesUntilAWallScrapesItOff() {
        Param shift = Param.of("shift", 0, 0, 10);
        add(
                box(1, 0.5, 1).translate(shift, Scalar.of(-0.5), Scalar.of(0)),
                box(1, 1, 5).translate(4, 1.5, 0));
        walk(1, 0, GRAVITY, 0);
        for (int i = 1; i <= 35; i++) {
            scene.set(shift, 0.1 * i);
            walk(1, 0, GRAVITY, 0);
            assertAt(Math.min(0.1 * i, 2.7), 0, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 25.0 / 60, 2})
    void aWallOfThePlatformsOwnShapeScrapesItOffAtAnySpeed(double pace) {
        Param shift = Param.of("shift", 0, 0, 10);
        Shape deck = box(12, 0.5, 1).translate(shift, Scalar.of(-0.5), Scalar.of(0));
        add(deck.union(box(0.02, 1, 5).translate(3.02, 1.1, 0)));
        walk(1, 0, GRAVITY, 0);
        for (int i = 1; i * pace < 10; i++) {
            scene.set(shift, pace * i);
            walk(1, 0, GRAVITY, 0);
            assertAt(Math.min(pace * i, 2.7), 0, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRailThatMovesWithThePlatformIsNotInItsWay(boolean byPose) {
        Param shift = Param.of("shift", 0, 0, 10);
        Shape cart = box(1, 0.5, 1).translate(0, -0.5, 0).union(box(0.02, 1, 1).translate(-0.5, 1, 0));
        SceneObject object = scene.add(cart.translate(shift, Scalar.of(0), Scalar.of(0)));
        walk(1, 0, GRAVITY, 0);
        for (int i = 1; i <= 10; i++) {
            if (byPose) {
                object.pose(new Matrix4d().translation(i, 0, 0));
            } else {
                scene.set(shift, i);
            }
            walk(1, 0, GRAVITY, 0);
            assertAt(i, 0, 0);
        }
    }

    @Test
    void itSlidesDownAWallIntoALevelGrooveAndWalksAlongThat() {
        add(plane(1, 0, 0, -0.3), plane(-0.8, 0.6, 0, 0));
        walker.position(new Vector3d(0, 1, 0));
        walk(60, 0, GRAVITY, 0.05);
        assertThat(walker.isGrounded()).isTrue();
        assertAt(0, 0.2, 3);
    }

    @Test
    void aMovingWallPushesIt() {
        add(FLOOR);
        SceneObject wall = scene.add(box(0.5, 2, 2));
        for (int i = 0; i <= 30; i++) {
            wall.pose(new Matrix4d().translation(0.1 * i - 1, 0, 0));
            assertThat(walk(1, 0, GRAVITY, 0)).isOne();
        }
        assertAt(2.8, 0, 0);
    }

    static Stream<Shape> traps() {
        return Stream.of(
                box(0.5, 0.5, 0.5).translate(0, 0.5, 0),
                box(3, 3, 3).translate(0, 3, 0),
                box(2, 0.01, 2).translate(0, 0.9, 0),
                box(2, 1, 2).translate(0, 2.7, 0),
                sphere(0.5).translate(0, 1.8, 0),
                sphere(0.05).translate(0, 1, 0),
                box(1, 2, 1).translate(1.2, 2, 0).union(box(1, 2, 1).translate(-1.2, 2, 0)));
    }

    @ParameterizedTest
    @MethodSource("traps")
    void itLeavesASolidThatAppearsAroundItAndNotThroughTheFloor(Shape trap) {
        Shape thinFloor = box(30, 0.01, 30).translate(0, -0.01, 0);
        SceneObject land = scene.add(thinFloor);
        walk(1, 0, GRAVITY, 0);
        land.shape(thinFloor.union(trap));

        walk(1, 0, 0, 0);
        assertThat(feet.y).isGreaterThan(-1e-3);
        assertThat(feet.length()).isLessThan(3.4);
    }

    @Test
    void itDigsItselfAShaftAndWalksWhereBlocksWereBuiltAndDug() {
        SceneObject land = scene.add(box(9, 9, 9).translate(0, -9, 0));
        Shape block = box(0.5, 1, 0.5).translate(1, 1, 0);
        land.shape(land.shape().union(block).subtract(block));
        assertThat(walk(50, 0.04, GRAVITY, 0)).isEqualTo(50);
        assertAt(2, 0, 0);
        for (int i = 0; i < 60; i++) {
            land.shape(land.shape().subtract(sphere(0.5).translate(2, 0.45 + feet.y, 0)));
            assertThat(walk(1, 0, GRAVITY, 0)).isOne();
        }
        assertAt(2, -3, 0);
    }

    @Test
    void itMayBeABallAndOfAnySize() {
        add(plane(0, 1, 0, 0).noise(0.3, 0.3, 2));
        for (double radius : new double[] {0.01, 0.3, 5}) {
            walker = Walker.of(field, radius, 2 * radius).position(new Vector3d(0, 1, 0));
            walker.move(new Vector3d(0, -9, 0));
            walker.move(new Vector3d(3, GRAVITY, 0));

            assertThat(walker.isGrounded()).isTrue();
            assertThat(walker.getPosition(feet).x).isCloseTo(3, within(1e-3));
        }
    }

    @Test
    void itMakesNoGarbage() {
        Shape ground = FLOOR.noise(0.3, 0.5, 2);
        for (int i = 0; i < 8; i++) {
            ground = ground.subtract(sphere(0.5).translate(0.4 * i - 1, 0.3, 0), Blend.smooth(0.15));
        }
        add(
                ground,
                box(1, 0.4, 1).translate(3, 0, 0),
                box(1, 2, 1).translate(-3, 0, 0).rotate(0.1, Axis.Y));
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Vector3d move = new Vector3d();
        // The first rounds compile and load, and the JIT itself allocates now and then.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10 && least > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            walker.position(feet.set(-3, 0, 0));
            for (int tick = 0; tick < 300; tick++) {
                walker.move(move.set(tick < 150 ? 0.05 : -0.05, tick % 50 < 5 ? 0.1 : -0.05, 0));
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    @Test
    void badArgumentsAreNamed() {
        assertRefused("field", () -> Walker.of(null, 0.3, 1.8));
        assertRefused("radius", () -> Walker.of(field, 0, 1.8));
        assertRefused("height must be at least twice the radius", () -> Walker.of(field, 0.3, 0.5));
        assertRefused("feet must be finite", () -> walker.position(new Vector3d(Double.NaN)));
        assertRefused("displacement must be finite", () -> walker.move(new Vector3d(Double.POSITIVE_INFINITY)));
        assertRefused("stepHeight", () -> walker.stepHeight(-1));
        assertRefused("maxSlope, in radians", () -> walker.maxSlope(45));
    }

    private static void assertRefused(String words, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
    }

    @Test
    void itTellsOfACeilingOnlyInTheMoveThatMeetsIt() {
        add(FLOOR, box(3, 0.1, 3).translate(0, 2, 0));
        walk(1, 0, 0.06, 0);
        assertThat(walker.hitCeiling()).isFalse();
        walk(1, 0, 0.06, 0);
        assertThat(walker.hitCeiling()).isTrue();
        walk(1, 0.01, GRAVITY, 0);
        assertThat(walker.hitCeiling()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.2, 0.38, 0.45, 1.15, 2})
    void aBlockBuiltAtItsFeetInATunnelMovesItAlongTheTunnel(double heading) {
        add(plane(0, 1, 0, 0).subtract(box(20, 1, 0.5).rotate(heading, Axis.Y).translate(0, -19, 0)));
        walker.position(new Vector3d(0, -20, 0));
        walk(3, 0, GRAVITY, 0);
        add(box(0.2, 0.2, 0.2).translate(0, -19.8, 0));
        walk(1, 0, GRAVITY, 0);
        assertThat(feet.distance(0, -20, 0)).isLessThan(1);
    }

    @Test
    void anObjectThatHasBeenRemovedCarriesItNowhere() {
        SceneObject platform = scene.add(box(1, 0.5, 1).translate(0, -0.5, 0));
        walk(3, 0, GRAVITY, 0);
        platform.shape(sphere(0.1));
        platform.pose(new Matrix4d().translation(30, 0, 0));
        scene.remove(platform);
        walk(1, 0, GRAVITY, 0);
        assertAt(0, GRAVITY, 0);
    }
}

package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Fold;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Vocabulary;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A walker rides whatever parameters move under it, and what they leave behind stops it. */
class RideTest {
    private static final Param SHIFT = Param.of("shift", 0, 0, 100);
    private static final Scalar ZERO = Scalar.of(0);
    private static final Vector3dc FALL = new Vector3d(0, -0.03, 0);
    private static final Shape DECK = box(1, 0.5, 1).translate(0, -0.5, 0);
    private static final Shape RAIL = box(0.02, 1, 1).translate(-0.5, 1, 0);
    private static final Param SMALL = Param.of("small", 0, 0, 0.1);
    private static final Shape MOVING = sphere(0.5).translate(SMALL, SMALL.mul(0.5), ZERO);
    private static final Param SLIDE = Param.of("slide", 0, 0, 1);
    private static final Shape DOOR = RAIL.translate(ZERO, ZERO, SLIDE);
    private static final Shape KNOB = box(0.1, 0.1, 0.1).translate(0, 0, 0.9);
    private static final Shape FAR_DIG = sphere(0.3).translate(0, 0, 1);
    private static final Set<String> RELIEFS = Set.of("ripple", "noise", "displace");
    private static final Set<String> FRACTALS = Set.of("sphere fold", "fold with its start", "inversion");

    private final Scene scene = Scene.of();
    private final Walker walker = Walker.of(Field.of(scene), 0.3, 1.8);

    private static Shape shifted(Shape shape) {
        return shape.translate(SHIFT, ZERO, ZERO);
    }

    private Vector3d tick(double shift) {
        scene.set(SHIFT, shift);
        walker.move(FALL);
        assertThat(walker.isGrounded()).isTrue();
        return walker.getPosition(new Vector3d());
    }

    private static void assertAt(Vector3dc feet, double x, double y, double z) {
        assertThat(feet.distance(x, y, z)).as("%s", feet).isLessThan(1e-3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 2})
    void itRidesAPlatformThatIsEditedAllTheWhile(double pace) {
        SceneObject platform = scene.add(shifted(DECK.union(RAIL)));
        tick(0);
        for (int i = 1; i <= 20; i++) {
            Shape shape = platform.shape();
            platform.shape(
                    switch (i % 3) {
                        case 0 -> shape.subtract(FAR_DIG.translate(pace * i, 0, 0));
                        case 1 -> shape.union(shifted(box(0.02, 0.1, 0.2).translate(-0.35, 0.1 * i, 0)));
                        default -> shape.union(sphere(0.2).translate(pace * i, 0, -1), Blend.smooth(0.05));
                    });
            assertAt(tick(pace * i), pace * i, 0, 0);
        }
    }

    static Stream<Arguments> platforms() {
        Shape deck = shifted(DECK);
        Shape floor = box(30, 1, 30).translate(0, -1, 0);
        return Stream.of(
                arguments("cut", deck.subtract(FAR_DIG), 1),
                arguments("blended", sphere(1).translate(0, 0, 5).union(deck, Blend.smooth(0.1)), 1),
                arguments("in a trench", floor.subtract(box(9, 2, 1)).union(deck, Blend.smooth(0.01)), 1),
                arguments("flush with the floor", floor.union(deck).subtract(FAR_DIG), 1),
                arguments("moved twice", shifted(deck.subtract(FAR_DIG)), 2),
                arguments("grown", deck.translate(0, -0.1, 0).offset(0.1), 1),
                arguments("stretched", deck.scale(3, 1, 1), 3),
                arguments("mirrored", deck.translate(5, 0, 0).mirror(Axis.X).translate(5, 0, 0), -1),
                arguments("repeated", deck.translate(0, 0, 0.7).repeat(Axis.Z, 3), 1),
                arguments("first of an xor", deck.xor(sphere(1).translate(0, 0, 5)), 1),
                arguments("second of an xor", sphere(1).translate(0, 0, 5).xor(deck), 1),
                arguments("still in an xor", deck.translate(0, 0, 5).xor(DECK), 0),
                arguments("end of a morph", DECK.translate(0, -1, 0).morph(deck, 1), 1),
                arguments(
                        "folded",
                        fold(List.of(Fold.abs()), 2, deck.translate(3, 1, 0)).translate(3, -1, 0),
                        -1),
                arguments(
                        "folded and shrunk",
                        fold(
                                        List.of(Fold.abs(), Fold.scale(2)),
                                        2,
                                        shifted(box(4, 1, 4)).translate(12, 3, 0))
                                .translate(-3, -1, 0),
                        0.25),
                arguments(
                        "conveyor",
                        shifted(box(0.5, 0.1, 1).translate(0, -0.1, 0))
                                .union(shifted(KNOB))
                                .repeat(Axis.X, 1),
                        1),
                arguments(
                        "in a row with posts",
                        deck.union(KNOB.translate(0, 0, 2)).repeat(Axis.X, 3, 5),
                        1),
                arguments("elongated", deck.elongate(0, 0, 1), 1),
                arguments("twisted", deck.twist(0.2), 1),
                arguments(
                        "beside the platform",
                        floor.union(deck.translate(0, 0.1, 2)).subtract(FAR_DIG),
                        0));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("platforms")
    void itRidesWhateverLiesAboveTheMove(String name, Shape shape, double gain) {
        scene.add(shape);
        tick(0);
        for (int i = 1; i <= 10; i++) {
            assertAt(tick(0.2 * i), gain * 0.2 * i, 0, 0);
        }
    }

    @Test
    void itRidesRoundAndUpOnAnEditedTurntableThatIsPosedToo() {
        SceneObject table = scene.add(cylinder(3, 0.5).rotate(SHIFT, Axis.Y).translate(ZERO, SHIFT.sub(0.5), ZERO));
        table.shape(table.shape().subtract(cylinder(0.5, 9)).union(cylinder(0.2, 9)));
        walker.position(new Vector3d(2, 0, 0));
        tick(0);
        for (int i = 1; i <= 10; i++) {
            table.pose(new Matrix4d().translation(0, 0, 0.1 * i));
            assertAt(tick(0.6 * i), 2 * Math.cos(0.6 * i), 0.6 * i, 0.1 * i - 2 * Math.sin(0.6 * i));
        }
    }

    @ParameterizedTest
    @CsvSource({"0.1, false", "2, false", "9, false", "0.1, true", "9, true"})
    void aWallThatIsBuiltIntoThePlatformsShapeStopsItUnlessADoorIsCut(double pace, boolean door) {
        SceneObject object = scene.add(shifted(box(12, 0.5, 1).translate(0, -0.5, 0)));
        object.shape(object.shape().union(box(0.02, 2, 5).translate(3.02, 2.1, 0)));
        if (door) {
            object.shape(object.shape().subtract(box(1, 1, 0.5).translate(3, 1.05, 0)));
        }
        tick(0);
        for (int i = 1; i * pace < 10; i++) {
            assertAt(tick(pace * i), Math.min(pace * i, door ? 99 : 2.7), 0, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJumpOfAnyLengthTakesThePlatformsFarWallAlong(boolean edited) {
        Shape ship = box(30, 0.5, 1).translate(0, -0.5, 0).union(RAIL.translate(-25, 0, 0));
        SceneObject object = scene.add(shifted(ship).union(RAIL.translate(60.5, 0.1, 0)));
        if (edited) {
            object.shape(object.shape().subtract(FAR_DIG));
        }
        tick(0);
        assertAt(tick(40), 40, 0, 0);
        assertAt(tick(70), 59.68, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.6, 1, 9})
    void aDoorThatSlidesOnTheVehicleStaysBehindIt(double pace) {
        SceneObject posed = scene.add(DECK.union(DOOR, Blend.smooth(0.01)));
        scene.add(shifted(DECK.union(DOOR)).translate(0, 0, 10));
        scene.add(shifted(DECK).union(shifted(DOOR), Blend.smooth(0.01)).translate(0, 0, 20));
        for (int z = 0; z <= 20; z += 10) {
            walker.position(new Vector3d(0, 0, z));
            for (int i = 0; i <= 5; i++) {
                posed.position(pace * i, 0, 0);
                scene.set(SLIDE, 0.01 * i);
                assertAt(tick(pace * i), pace * i, 0, z);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0.6, false", "9, false", "0.6, true", "9, true"})
    void soDoesOneThatIsAnObjectOfItsOwn(double pace, boolean posed) {
        SceneObject deck = scene.add(posed ? DECK : shifted(DECK));
        SceneObject door = scene.add(posed ? RAIL : shifted(DOOR));
        for (int i = 0; i <= 5; i++) {
            deck.position(posed ? pace * i : 0, 0, 0);
            door.position(posed ? pace * i : 0, 0, 0.01 * i);
            assertAt(tick(pace * i), pace * i, 0, 0);
        }
    }

    @Test
    void aLiftsRoofStaysAboveItWhileTheHatchSlides() {
        scene.add(
                DECK.union(box(1, 0.05, 1).translate(SLIDE, Scalar.of(2), ZERO)).translate(ZERO, SHIFT.negate(), ZERO));
        for (int i = 0; i <= 5; i++) {
            scene.set(SLIDE, 0.01 * i);
            assertAt(tick(0.5 * i), 0, -0.5 * i, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.5, 2, 9})
    void theSideOfACutThatStandsStillStopsIt(double pace) {
        Shape pit = box(1, 1, 1).translate(0, 1, 0);
        scene.add(shifted(box(50, 2, 3).translate(0, -0.5, 0)).subtract(pit).subtract(pit.translate(2.02, 0, 0)));
        walker.position(new Vector3d(0.6, 0, 0));
        for (int i = 0; i <= 4; i++) {
            assertAt(tick(pace * i), Math.min(0.7, 0.6 + pace * i), 0, 0);
        }
    }

    /** Each arm reaches into its neighbours' tiles. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itRidesItsOwnCopyOfAnArmThatTurns(boolean around) {
        Shape arm = box(0.4, 0.1, 0.4).translate(3, -0.1, 0).rotate(SHIFT, Axis.Y);
        Shape one = arm.union(sphere(0.1).translate(0, -3, 0)).translate(0, 0, 4);
        scene.add(around ? one.repeatAround(Axis.Y, 8) : one.repeat(Axis.X, 2));
        walker.position(new Vector3d(3, 0, 4));
        for (int i = 0; i <= 10; i++) {
            assertAt(tick(0.15 * i), 3 * Math.cos(0.15 * i), 0, 4 - 3 * Math.sin(0.15 * i));
        }
    }

    static Stream<Named<Vocabulary.Word>> operators() {
        return Vocabulary.OPERATORS.stream()
                .filter(word -> ((Node) word.make().apply(new Dice(1), () -> MOVING)).moves())
                .map(word -> Named.of(word.name(), word));
    }

    @ParameterizedTest
    @MethodSource("operators")
    void aPointThatIsCarriedStaysOnTheSurfaceUnderAnOperator(Vocabulary.Word word) {
        Node shape = (Node) word.make().apply(new Dice(1), () -> MOVING);
        scene.add(shape);
        Field field = Field.of(scene);
        Hit hit = new Hit();
        field.nearest(new Vector3d(1.3, 0.4, 0.2), 9, hit);
        Vector3d from = hit.position(new Vector3d());
        boolean swells = FRACTALS.contains(word.name());
        // A ray of no width finds a fractal itself, under its swelling. The inversion is cut off at a radius of 2.
        Dice dice = new Dice(1);
        for (int i = 0; swells && i < 100; i++) {
            boolean met = field.raycast(dice.point(1), dice.direction(), 9, 0, hit);
            if (met && hit.distance() > 0 && hit.position(from).length() < 1.9) {
                break;
            }
        }
        Values values = new Values(scene);
        values.record((ObjectState) scene.objects().get(0));
        Motion motion = new Rig(values).of(shape).motionAt(from, 0.1);
        scene.set(SMALL, 0.05);
        Vector3d to = motion.carry(from, 0.1, new Vector3d(from));
        if (RELIEFS.contains(word.name())) {
            // The pattern stays behind, and the point goes with the shape under it.
            assertThat(to.distance(from.add(0.05, 0.025, 0))).isLessThan(1e-5);
            return;
        }
        field.nearest(to, 9, hit);
        double off = swells ? field.queries().at("point", to).sampler.field(0, 0, 0, 0, 9) : hit.distance();
        assertThat(to.distance(from)).isBetween(0.01, word.name().equals("inversion") ? 0.25 : 0.1);
        assertThat(Math.abs(off)).isLessThan(1e-5);
    }

    @ParameterizedTest
    @CsvSource({"0.02, 100", "0.5, 4"})
    void aRideMakesNoGarbage(double pace, int period) {
        SceneObject object = scene.add(shifted(DECK.union(RAIL)));
        object.shape(object.shape().union(sphere(0.2).translate(0, 0, 1)).subtract(FAR_DIG));
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        // The first rounds compile and load, and the JIT itself allocates now and then.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10 && least > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int tick = 0; tick < 100; tick++) {
                scene.set(SHIFT, pace * Math.min(tick % period, period - tick % period));
                walker.move(FALL);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
        assertAt(tick(1), 1, 0, 0);
    }
}

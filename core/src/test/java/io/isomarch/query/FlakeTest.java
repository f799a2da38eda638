package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A body meets a flake in the phantom between two cutters just as it meets that flake alone. */
class FlakeTest {
    private static final double RADIUS = 0.3;
    private static final Vector3dc ALONG = new Vector3d(1, 0, 0);
    private static final Shape ROCK = box(9, 9, 9);
    private static final Shape BORE = cylinder(1.5, 2).rotate(Math.PI / 2, Axis.Z);
    private static final Shape TUNNEL = ROCK.subtract(BORE.translate(-2, 0, 0)).subtract(BORE.translate(2, 0, 0));

    /** It keeps a union before it from becoming a part of its own. */
    private static final Shape FAR_DIG = sphere(1).translate(0, 7, 0);

    static Stream<Shape> flakes() {
        return Stream.of(0.002, 0.02, 0.07)
                .flatMap(half -> Stream.of(
                        sphere(half), box(5e-4, half, half), box(5e-4, half, 3), capsule(0, -2, -2, 0, 2, 2, half)));
    }

    private static Field edited(Shape shape) {
        Scene scene = Scene.of();
        scene.add(ROCK).shape(shape);
        return Field.of(scene);
    }

    @ParameterizedTest
    @MethodSource("flakes")
    void aSolidThatIsAddedInAPhantomStopsABody(Shape flake) {
        Shape shape = TUNNEL.union(flake).subtract(FAR_DIG);
        assertMeets(Field.of(shape), flake);
        assertMeets(edited(shape), flake);
    }

    /** The other cutter takes half of it. */
    @ParameterizedTest
    @ValueSource(doubles = {0.003, 0.02, 0.07})
    void soDoesWhatADentInACutterLeavesFromEitherSide(double half) {
        for (double side : new double[] {-1, 1}) {
            Shape dented = BORE.subtract(box(half, half, half).translate(-2 * side, 0, 0));
            Shape shape = ROCK.subtract(dented.translate(2 * side, 0, 0)).subtract(BORE.translate(-2 * side, 0, 0));
            Shape flake = box(half / 2, half, half).translate(side * half / 2, 0, 0);
            assertMeets(Field.of(shape), flake);
            assertMeets(edited(shape), flake);
        }
    }

    /** A ball is added or left, and all of it is cut away but a cap that is 0.1 across. */
    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.13, 0.5})
    void soDoesTheCapOfABall(double radius) {
        for (double side : new double[] {-1, 1}) {
            double sunk = Math.sqrt(radius * radius - 0.0025);
            Shape ball = sphere(radius).translate(-side * sunk, 0, 0);
            Shape first = BORE.translate(2 * side, 0, 0);
            Shape second = BORE.translate(-2 * side, 0, 0);
            ToDoubleFunction<Vector3d> cap = p -> {
                double height = side * p.x;
                double across = Math.hypot(p.y, p.z);
                return height > 0 && (height + sunk) * 0.05 > across * sunk
                        ? Math.hypot(height + sunk, across) - radius
                        : Math.hypot(height, Math.max(0, across - 0.05));
            };
            assertMeets(Field.of(ROCK.subtract(first.subtract(ball)).subtract(second)), cap);
            assertMeets(edited(ROCK.subtract(first).union(ball).subtract(second)), cap);
        }
    }

    @Test
    void soDoesOneInAMirroredChain() {
        Shape flake = sphere(0.02);
        assertMeets(
                Field.of(TUNNEL.union(flake)
                        .subtract(FAR_DIG)
                        .translate(0, 0, 20)
                        .mirror(Axis.Z)
                        .translate(0, 0, 20)),
                flake);
    }

    @Test
    void soDoesOneThatAParameterMovesThere() {
        Param lift = Param.of("lift", 1, 0, 1);
        Scene scene = Scene.of(TUNNEL.union(sphere(0.01).translate(Scalar.of(0), lift, Scalar.of(0)))
                .subtract(FAR_DIG));
        Field field = Field.of(scene);
        assertThat(field.overlap(new Vector3d(0.05, 0.1, 0), RADIUS, new Hit())).isFalse();
        scene.set(lift, 0);
        assertMeets(field, sphere(0.01));
    }

    @Test
    void soDoesWhatBoxesLeaveOfTheRock() {
        // Four cutters frame a plate that is 0.004 across, and a fifth clears the way behind it.
        Shape rock = ROCK.subtract(box(2, 2, 2).translate(-2, 0, 0));
        for (double side : new double[] {-1.002, 1.002}) {
            rock = rock.subtract(box(2, 1, 2).translate(2, side, 0))
                    .subtract(box(2, 2, 1).translate(2, 0, side));
        }
        assertMeets(
                edited(rock.subtract(box(2, 2, 2).translate(2.001, 0, 0))),
                box(5e-4, 0.002, 0.002).translate(5e-4, 0, 0));
    }

    /** A fillet swells a block's side by 3e-4, and the block is dug away. That leaves half a disc of radius 0.11. */
    @Test
    void aBodyOverlapsTheFilmThatIsLeftOfAFillet() {
        Shape block = box(0.5, 0.25, 0.5).translate(1, 0.5, 3);
        Shape ground = box(14, 5, 14).translate(0, -5, 0);
        Scene scene = Scene.of();
        scene.add(ground)
                .shape(ground.union(block)
                        .union(sphere(0.5).translate(0.863, 0.75, 3.203), Blend.smooth(0.15))
                        .subtract(block.translate(0, 0.25, 0)));
        Field field = Field.of(scene);
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        for (int i = 0; i < 40; i++) {
            Vector3d low = dice.point(0.01).add(1.571, 0.834, 2.877);
            double depth = RADIUS - low.distance(1.5, 0.75, 3.091);
            assertThat(field.overlapCapsule(low, low.add(0, 1.2, 0, new Vector3d()), RADIUS, hit))
                    .as("an overlap at %s", low)
                    .isTrue();
            assertThat(hit.depth()).isCloseTo(depth, within(RADIUS / 16));
        }
    }

    /** Two plates lie 0.8 apart. One end of a capsule is just clear of the one, and its other end touches the other. */
    @Test
    void aPlateThatIsOutOfReachHidesNoOther() {
        Shape rock = ROCK.subtract(BORE.translate(-2, 0, 0))
                .subtract(cylinder(1.5, 0.399).rotate(Math.PI / 2, Axis.Z).translate(0.401, 0, 0))
                .subtract(BORE.translate(2.802, 0, 0));
        for (int i = 0; i < 3; i++) {
            rock = rock.subtract(box(3, 2, 4).translate(0, 2.03, 0).rotate(i * 2 * Math.PI / 3, Axis.X));
        }
        Field field = Field.of(rock);
        for (int i = 0; i < 200; i++) {
            double nearEnd = 0.8 * (i % 2);
            Vector3d near = new Vector3d(nearEnd, 0.6 * RADIUS, 0).rotateX(i);
            Vector3d far = new Vector3d(0.8 - nearEnd, 1.3 * RADIUS + 0.03, 0).rotateX(i);
            assertThat(field.overlapCapsule(near, far, RADIUS, new Hit()))
                    .as("a capsule from %s to %s", near, far)
                    .isTrue();
        }
    }

    private static Shape lengthened(Shape chain) {
        Shape longer = chain;
        for (int i = 0; i < 6; i++) {
            longer = longer.subtract(FAR_DIG.translate(i, 0, 0));
        }
        return longer;
    }

    /** Three cutters leave a gap of three corners along the X axis, and a fourth leaves only a plate of that. */
    private static Shape gap(Shape cutter, double thickness) {
        Shape rock = ROCK.subtract(BORE.translate(-2, 0, 0));
        for (int i = 0; i < 3; i++) {
            rock = rock.subtract(cutter.rotate(i * 2 * Math.PI / 3, Axis.X));
        }
        return rock.subtract(BORE.translate(2 + thickness, 0, 0));
    }

    /** The same on a curved phantom: three cutters take all of a shape but a needle, and a fourth its core. */
    private static Shape curvedGap(Shape shape, double half) {
        Shape rest = shape;
        for (int i = 0; i < 3; i++) {
            rest = rest.subtract(
                    shape.intersect(box(9, 4, 9).translate(0, 4 + half, 0).rotate(i * 2 * Math.PI / 3, Axis.X)));
        }
        return rest.subtract(shape.offset(-1e-3));
    }

    /** Each has a flake at the origin, that reaches a few times the half width from it. */
    static Stream<Arguments> hidingPlaces() {
        return Stream.of(0.004, 0.03).flatMap(half -> {
            Shape chain = TUNNEL.union(box(5e-4, half, half)).subtract(FAR_DIG);
            Shape before = ROCK.subtract(BORE.translate(-2, 0, 0));
            Shape after = BORE.translate(2, 0, 0);
            Shape askew = box(2, 2, 4).translate(2, 2 + half, 0);
            double crest = Math.PI / 12;
            Shape rippled = after.translate(crest, crest, crest).ripple(0.02, 6).translate(-crest, -crest, -crest);
            Shape overlapping = BORE.translate(0.02 * Math.cos(6 * (half + 0.02)) - 2, 0, 0);
            return Stream.of(
                    arguments("under a twist", chain.twist(0.05)),
                    arguments("under a bend", chain.bend(0.02)),
                    arguments("under a taper", chain.taper(1.2, 0.8, 9)),
                    arguments("under a stretch", chain.scale(1, 1.5, 1)),
                    arguments("under an offset", chain.offset(1e-3)),
                    arguments("under noise", chain.noise(2e-4, 1, 1)),
                    arguments("in a long chain under a twist", lengthened(chain).twist(0.05)),
                    arguments(
                            "in a long chain that is intersected", box(8, 8, 8).intersect(lengthened(chain))),
                    arguments(
                            "in a long chain that is added",
                            sphere(1)
                                    .union(lengthened(chain).translate(0, 0, 20))
                                    .subtract(FAR_DIG)
                                    .translate(0, 0, -20)),
                    arguments(
                            "from a groove on a cutter",
                            before.subtract(after.groove(cylinder(half, 9).rotate(Math.PI / 2, Axis.Z), 1e-3, half))),
                    arguments(
                            "from a relief on a cutter",
                            ROCK.subtract(overlapping).subtract(rippled)),
                    arguments(
                            "between round cutters",
                            gap(cylinder(3, 2).rotate(Math.PI / 2, Axis.Z).translate(2, 3 + half, 0), 1e-3)),
                    arguments("between askew cutters", gap(askew, 1e-3)),
                    arguments("between them, under a twist", gap(askew, 1e-3).twist(0.05)),
                    arguments("between them, under a taper", gap(askew, 1e-4).taper(1.2, 0.8, 9)),
                    arguments("in a gap on a cylinder", curvedGap(cylinder(2, 3).translate(2, 0, 0), half)),
                    arguments("in a gap on a torus", curvedGap(torus(3, 1.5).translate(4.5, 0, 0), half)),
                    arguments(
                            "in a gap on an ellipsoid",
                            curvedGap(ellipsoid(2, 1.5, 3).translate(2, 0, 0), half)),
                    arguments("a needle between them", gap(askew, 0.05)));
        });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("hidingPlaces")
    void soDoesOneThatLiesAnywhereElse(String where, Shape shape) {
        Field field = Field.of(shape);
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        for (int i = 0; i < 8; i++) {
            double axis = i % 2 * 0.8;
            Vector3d low = dice.point(0.15).sub(1, dice.between(0, axis), 0);
            assertThat(low.x + firstTouch(field, low, axis, i % 4 < 2 ? 2 : 0.04))
                    .as("where it stops at the flake %s, from %s", where, low)
                    .isBetween(-1.02 * RADIUS, -0.15);
            low.x = dice.between(0.08, 0.12) * (dice.chance(0.5) ? 1 : -1);
            assertThat(field.overlapCapsule(low, low.add(0, axis, 0, new Vector3d()), RADIUS, hit))
                    .as("an overlap with the flake %s, at %s", where, low)
                    .isTrue();
            assertThat(hit.position().length()).isLessThan(0.1f);
        }
    }

    /** Smooth digs from four or six sides take all of a lump but a crumb that is so deep. */
    @ParameterizedTest
    @CsvSource({"4, 1e-4", "4, 2e-3", "6, 1e-4"})
    void soDoesACrumbBetweenSmoothDigs(int digs, double depth) {
        Dice dice = new Dice(digs);
        List<Vector3d> centres = IntStream.range(0, digs)
                .mapToObj(i -> digs == 4
                        ? new Vector3d(1 - i / 2 * 2, 1 - i % 2 * 2, i % 3 == 0 ? 1 : -1)
                        : new Vector3d().setComponent(i / 2, 1 - i % 2 * 2))
                .map(way -> way.normalize().add(dice.point(0.15)).normalize(dice.between(0.5, 0.56)))
                .toList();
        Scene scene = Scene.of();
        SceneObject lump = scene.add(ROCK);
        Field field = Field.of(scene);
        Vector3d crumb = new Vector3d();
        double radius = 0.45;
        for (int round = 0; round < 6; round++) {
            Shape rest = sphere(0.3);
            for (Vector3d c : centres) {
                rest = rest.subtract(sphere(radius).translate(c.x, c.y, c.z), Blend.smooth(0.15));
            }
            lump.shape(rest);
            for (double reach = 0.05; reach > 1e-5; reach *= 0.994) {
                Vector3d trial = dice.point(reach).add(crumb);
                crumb.set(field.distance(trial) < field.distance(crumb) ? trial : crumb);
            }
            radius -= field.distance(crumb) + depth;
        }
        assertStopsShortOf(field, crumb, 80);
    }

    /** A flat cutter takes all that a noisy one leaves, but for the top of one crest. */
    @ParameterizedTest
    @CsvSource({"0.03, 3, 1, 1e-4", "0.01, 3, 3, 1e-4", "0.01, 5, 3, 1e-3"})
    void soDoesOneThatAReliefLeaves(double amplitude, double frequency, int octaves, double thickness) {
        Shape cutter = BORE.noise(amplitude, frequency, octaves).translate(2, 0, 0);
        Field alone = Field.of(cutter);
        Hit hit = new Hit();
        Vector3d crest = new Vector3d(-1, 0, 0);
        for (double y = -1; y < 1; y += 0.02) {
            for (double z = -1; z < 1; z += 0.02) {
                alone.raycast(new Vector3d(-1, y, z), ALONG, 3, hit);
                crest = hit.distance() - 1 > crest.x ? new Vector3d(hit.distance() - 1, y, z) : crest;
            }
        }
        Shape flat = cylinder(3, 2).rotate(Math.PI / 2, Axis.Z).translate(crest.x - thickness - 2, 0, 0);
        assertStopsShortOf(Field.of(ROCK.subtract(flat).subtract(cutter)), crest.sub(thickness / 2, 0, 0), 40);
    }

    /** Under a taper the phantom has no hard face, so nothing but the plate's cone shows the plate. */
    @Test
    void soDoesAPlateWhoseConeLeadsAwayFromTheBody() {
        Shape shape = gap(box(2, 2, 4).translate(2, 2.001, 0), 1e-4).taper(1.2, 0.8, 9);
        assertStopsShortOf(Field.of(shape), new Vector3d(5e-5, 0, 0), 32);
    }

    /** These cutters' fields are so low that the plate has no cone. It just holds a disc of a sixth of the body's radius. */
    @ParameterizedTest
    @CsvSource({"8, 1, 1e-4", "2, 1, 1e-2", "1, 8, 1e-3", "4, 4, 1e-4"})
    void soDoesAWidePlateBetweenTurnedBoxesUnderAStretch(double along, double across, double thickness) {
        Axis axis = along == across ? Axis.Z : Axis.X;
        double depth = along == across ? 1 : across;
        Shape cutter = box(2 / along, 2 / across, 4 / depth)
                .rotate(0.3, axis)
                .scale(along, across, depth)
                .rotate(-0.3, axis)
                .translate(2, 2 + RADIUS / 6, 0);
        assertStopsShortOf(edited(gap(cutter, thickness)), new Vector3d(thickness / 2, 0, 0), 24);
    }

    /** A search samples a phantom at the same points every time, so it matters where the plate lies among them. */
    @Test
    void soDoesANarrowOneWhereverItLies() {
        Shape cutter = box(0.5, 2, 4)
                .rotate(0.3, Axis.X)
                .scale(4, 1, 1)
                .rotate(-0.3, Axis.X)
                .translate(2, 2 + RADIUS / 20, 0);
        Dice dice = new Dice(1);
        for (int i = 0; i < 16; i++) {
            Vector3d place = dice.point(1);
            Shape rock = ROCK.subtract(BORE.translate(-2, 0, 0).translate(place));
            for (int side = 0; side < 3; side++) {
                rock = rock.subtract(
                        cutter.rotate(side * 2 * Math.PI / 3, Axis.X).translate(place));
            }
            Field field = edited(rock.subtract(BORE.translate(2.001, 0, 0).translate(place)));
            assertThat(field.sweep(place.add(-0.6, 0.1, 0.1, new Vector3d()), ALONG, RADIUS, 0.6, new Hit()))
                    .as("at %s", place)
                    .isTrue();
        }
    }

    static Stream<Arguments> platesWithin() {
        BiFunction<Double, Double, Shape> plate =
                (half, thickness) -> gap(box(2, 2, 4).translate(2, 2 + half, 0), thickness);
        return Stream.of(
                arguments(
                        plate.apply(0.006565, 0.003274).taper(1.2, 0.8, 9),
                        new Vector3d(-0.035037, 0.107184, -0.129715),
                        new Vector3d(0.009256, -0.063611, -0.312696),
                        0.446906),
                arguments(
                        plate.apply(0.006835, 0.001502).taper(1.2, 0.8, 9),
                        new Vector3d(0.084984, -0.121217, 0.444271),
                        new Vector3d(0.004167, 0.024559, -0.102728),
                        0.235292),
                arguments(
                        plate.apply(0.001922, 0.000773).bend(0.02),
                        new Vector3d(-0.032288, -0.193956, 0.398723),
                        new Vector3d(-0.009393, -0.078709, -0.222093),
                        0.209565));
    }

    @ParameterizedTest
    @MethodSource("platesWithin")
    void aBodyOverlapsAPlateThatLiesWhollyWithinIt(Shape shape, Vector3d a, Vector3d b, double radius) {
        Hit hit = new Hit();
        assertThat(edited(shape).overlapCapsule(a, b, radius, hit)).isTrue();
        assertThat(hit.position().length()).isLessThan(0.02f);
    }

    /** A point that the sign of the distance puts in the solid is never further in a body than the queries say. */
    private static void assertStopsShortOf(Field field, Vector3dc solid, int trials) {
        assertThat(field.distance(solid)).isNegative();
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        for (int i = 0; i < trials; i++) {
            double axis = i % 2 * 0.8;
            double down = dice.between(0, axis);
            Vector3d low = dice.direction().mul(dice.between(0.1, 0.96) * RADIUS);
            low.add(solid).sub(0, down, 0);
            assertThat(field.overlapCapsule(low, low.add(0, axis, 0, new Vector3d()), RADIUS, hit) ? hit.depth() : 0)
                    .as("the overlap at %s", low)
                    .isGreaterThan(0.99 * RADIUS - room(p -> p.distance(solid), low.x, low, axis));

            dice.direction().setComponent(0, 0).normalize(dice.between(0, 0.85) * RADIUS, low);
            low.add(solid).sub(dice.between(0.8, 0.9), down, 0);
            double x = low.x + firstTouch(field, low, axis, i % 4 < 2 ? 2 : 0.04);
            assertThat(room(p -> p.distance(solid), Math.min(x, solid.x()), low, axis))
                    .as("the room where it stops, from %s", low)
                    .isGreaterThan(0.99 * RADIUS);
        }
    }

    private static void assertMeets(Field field, Shape flake) {
        Field alone = Field.of(flake);
        assertMeets(field, (Vector3d p) -> alone.distance(p));
    }

    private static void assertMeets(Field field, ToDoubleFunction<Vector3d> alone) {
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        for (int i = 0; i < 24; i++) {
            double axis = i % 2 * 0.8;
            Vector3d low = dice.point(0.18).sub(1, dice.between(0, axis), 0);
            Vector3d high = low.add(0, axis, 0, new Vector3d());
            double way = firstTouch(field, low, axis, i % 4 < 2 ? 2 : 0.04);
            assertThat(way).as("the way from %s", low).isLessThan(1);
            // Where it stops, the flake alone touches it.
            double x = low.x + way;
            assertThat(room(alone, x, low, axis)).as("from %s", low).isCloseTo(RADIUS, within(1e-4));

            low.x = dice.between(0.08, 0.12) * (dice.chance(0.5) ? 1 : -1);
            high.x = low.x;
            double depth = RADIUS - room(alone, low.x, low, axis);
            assertThat(field.overlapCapsule(low, high, RADIUS, hit) ? hit.depth() : 0)
                    .as("the overlap at %s", low)
                    .isCloseTo(Math.max(0, depth), within(1e-4));
        }
    }

    private static double room(ToDoubleFunction<Vector3d> alone, double x, Vector3dc low, double axis) {
        double room = 9;
        for (int i = 0; i <= 800; i++) {
            room = Math.min(room, alone.applyAsDouble(new Vector3d(x, low.y() + axis * i / 800, low.z())));
        }
        return room;
    }

    private static double firstTouch(Field field, Vector3dc from, double axis, double pace) {
        Hit hit = new Hit();
        for (double way = 0; way < 2; way += pace) {
            Vector3d low = from.fma(way, ALONG, new Vector3d());
            if (field.sweepCapsule(low, low.add(0, axis, 0, new Vector3d()), ALONG, RADIUS, pace, hit)) {
                return way + hit.distance();
            }
        }
        return 2;
    }
}

package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Offsets of shapes that are stretched far, against geometry: at faces, edges and corners alike. */
class StretchedOffsetTest {
    private static final double SIZE = 0.05;

    /** A solid, and how far it reaches along each direction. */
    private record Body(String name, Shape shape, ToDoubleFunction<Vector3d> support) {
        Body turned() {
            return new Body(
                    "turned " + name,
                    shape.rotate(0.6, 1, 2, 3),
                    n -> support.applyAsDouble(new Vector3d(n)
                            .mulTranspose(new Matrix3d().rotation(0.6, new Vector3d(1, 2, 3).normalize()))));
        }

        Body scaled(double x, double y, double z) {
            return new Body(
                    name + " by " + List.of(x, y, z),
                    shape.scale(x, y, z),
                    n -> support.applyAsDouble(new Vector3d(n).mul(x, y, z)));
        }

        /** With three different singular values, and a reflection. */
        Body sheared() {
            Matrix3d matrix = new Matrix3d(1, 0, 0.3, 1.5, 1, 0, 0, 0.5, -1);
            return new Body(
                    "sheared " + name,
                    shape.transform(new Matrix4d().set(matrix)),
                    n -> support.applyAsDouble(new Vector3d(n).mulTranspose(matrix)));
        }

        /** Where the support plane touches. */
        Vector3d foot(Vector3d normal) {
            Vector3d foot = new Vector3d();
            for (int axis = 0; axis < 3; axis++) {
                Vector3d step = new Vector3d().setComponent(axis, 1e-7);
                double ahead = support.applyAsDouble(new Vector3d(normal).add(step));
                foot.setComponent(axis, (ahead - support.applyAsDouble(new Vector3d(normal).sub(step))) / 2e-7);
            }
            return foot;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static double sum(Vector3d n) {
        return Math.abs(n.x) + Math.abs(n.y) + Math.abs(n.z);
    }

    private static double across(Vector3d n) {
        return Math.hypot(n.x, n.z);
    }

    private static final Body BOX = new Body("box", box(1, 1, 1), n -> sum(n));
    private static final Body BALL = new Body("ball", sphere(1), Vector3d::length);
    private static final Body ROUNDED_BOX =
            new Body("rounded box", roundedBox(1, 1, 1, 0.3), n -> 0.7 * sum(n) + 0.3 * n.length());
    private static final Body ROUNDED_CYLINDER = new Body(
            "rounded cylinder", roundedCylinder(1, 1, 0.3), n -> 0.7 * (across(n) + Math.abs(n.y)) + 0.3 * n.length());
    private static final Body CONE = new Body("cone", cone(1, 1), n -> Math.max(across(n) - n.y, n.y));
    private static final Body ROUND_CONE = new Body(
            "round cone", roundCone(0.8, 0.3, 1), n -> Math.max(0.8 * n.length() - n.y, 0.3 * n.length() + n.y));
    private static final Body OCTAHEDRON =
            new Body("octahedron", octahedron(1), n -> Math.abs(n.get(n.maxComponent())));

    private static Stream<Body> anyWay(Body body) {
        return Stream.of(body.scaled(1, 1 / 6.0, 1), body.scaled(10, 0.1, 10), body.scaled(0.3, 3, 30));
    }

    static Stream<Body> exactOnBothSides() {
        Stream<Body> boxes = Stream.of(
                ROUNDED_BOX,
                BOX.turned(),
                new Body("grown box", box(1, 1, 1).offset(0.2), n -> sum(n) + 0.2 * n.length()),
                new Body("capsule", capsule(0, 0, 0, 0, 1, 0, 0.5), n -> Math.max(n.y, 0) + 0.5 * n.length()));
        return Stream.concat(
                boxes.flatMap(StretchedOffsetTest::anyWay),
                Stream.of(
                        ROUNDED_CYLINDER.scaled(10, 0.1, 10),
                        new Body(
                                "sheared box",
                                BOX.shape.transform(new Matrix4d().m10(10)),
                                n -> sum(new Vector3d(n.x, n.y + 10 * n.x, n.z))),
                        BALL.sheared(),
                        new Body(
                                        "ellipsoid",
                                        Shapes.ellipsoid(1, 0.5, 2).translate(0.1, 0, 0),
                                        n -> 0.1 * n.x
                                                + new Vector3d(n).mul(1, 0.5, 2).length())
                                .turned()
                                .scaled(0.3, 3, 1),
                        CONE.scaled(3, 0.3, 3)));
    }

    static Stream<Body> exactOutside() {
        Body pyramid = new Body("pyramid", pyramid(1, 1), n -> Math.max(Math.abs(n.x) + Math.abs(n.z) - n.y, n.y));
        Stream<Body> upright = Stream.of(CONE, pyramid, ROUNDED_CYLINDER).flatMap(StretchedOffsetTest::anyWay);
        Stream<Body> alongOneAxis = Stream.of(ROUND_CONE, OCTAHEDRON, ROUNDED_BOX.turned(), CONE.turned())
                .flatMap(body -> Stream.of(body.scaled(1, 0.01, 1), body.scaled(0.2, 1, 1), body.scaled(0.5, 0.5, 50)));
        return Stream.of(
                        exactOnBothSides(),
                        upright,
                        alongOneAxis,
                        overAPlane(),
                        Stream.of(CONE.turned().scaled(0.3, 2, 9)))
                .flatMap(bodies -> bodies);
    }

    static Stream<Body> overAPlane() {
        return Stream.of(ROUNDED_BOX, OCTAHEDRON, CONE, ROUND_CONE)
                .flatMap(body -> Stream.of(body.sheared(), body.turned().scaled(1, 2, 3)));
    }

    /** Just beneath the surface, where no two walls close in. */
    @ParameterizedTest
    @MethodSource("searchedInside")
    void aSearchedInsetHasItsSizeToo(Body body) {
        Specimen shrunk = Specimen.of(body.shape.offset(-0.01));
        Dice dice = new Dice(1);
        for (int i = 0; i < 12; i++) {
            Vector3d p = body.foot(dice.direction()).mul(0.99);
            double depth = depth(body, p, dice);
            assertThat(0.01 - shrunk.at(p).field()).as("at %s", p).isCloseTo(depth, within(0.001 * depth));
        }
        assertThat(Promise.tooSteep(shrunk, Promise.pairs(shrunk, dice, 200))).isEmpty();
    }

    static Stream<Body> searchedInside() {
        return Stream.of(
                ROUNDED_BOX.sheared(),
                ROUND_CONE.turned().scaled(1, 2, 3),
                ROUNDED_BOX.turned().scaled(2, 1, 2));
    }

    @Test
    void aMatrixIsCarriedDownThroughHardBooleans() {
        Shape parts = box(1, 1, 1).union(sphere(0.3).translate(9, 0, 0).material(Material.color(0xff0000)));
        Body body = new Body("parts", parts.subtract(sphere(0.2)), StretchedOffsetTest::sum)
                .turned()
                .sheared();
        Specimen grown = Specimen.of(body.shape.offset(SIZE));
        Dice dice = new Dice(1);
        for (int i = 0; i < 100; i++) {
            Vector3d normal = dice.direction();
            assertThat(grown.at(body.foot(normal).fma(SIZE, normal)).field()).isCloseTo(0, within(1e-3 * SIZE));
        }
    }

    /** Each is the ball near the origin, and other things elsewhere. */
    static Stream<Shape> ballsAmongOthers() {
        return Stream.of(
                sphere(1).repeat(Axis.X, 3, 3),
                sphere(1).repeat(4, 4, 4),
                sphere(0.9).shell(0.2),
                sphere(1).taper(1, 1, 1),
                sphere(1).twist(0));
    }

    @ParameterizedTest
    @MethodSource("ballsAmongOthers")
    void aStretchIsCarriedThroughRepeatsShellsAndWarps(Shape shape) {
        Specimen grown = Specimen.of(shape.scale(20, 0.5, 20).offset(SIZE));
        Body ball = BALL.scaled(20, 0.5, 20);
        Dice dice = new Dice(1);
        for (int i = 0; i < 100; i++) {
            Vector3d normal = normal(dice);
            Vector3d p = ball.foot(normal).fma(SIZE, normal);
            assertThat(grown.at(p).field()).as("at %s", p).isCloseTo(0, within(1e-3 * SIZE));
        }
    }

    @Test
    void andTheSolidStaysTheSame() {
        Shape bar = box(0.6, 0.8, 0.2).translate(0.2, 0, 0);
        for (Shape shape : List.of(
                bar.repeat(Axis.Y, 1.7, 2),
                bar.repeatAround(Axis.Y, 3),
                bar.twist(1.5),
                bar.taper(1, 0.5, 0.6),
                box(0.6, 0.8, 0.4).shell(0.3).rotate(1, Axis.X),
                torus(0.6, 0.3).shell(0.2),
                capsule(0, 0, 0, 0.3, 0.3, 0, 0.5).shell(0.3),
                cylinder(0.6, 0.5).shell(0.3))) {
            Shape stretched = shape.scale(1.2, 0.5, 1.2);
            Specimen written = Specimen.of(stretched);
            Oracles.assertSolid(((Node) stretched.offset(SIZE)).child(), 1.2, p -> written.distance(p) < 0);
        }
    }

    /** Normals that are even in the world lie mostly on edges and corners. The others lie on the broad faces. */
    private static Vector3d normal(Dice dice) {
        Vector3d n = dice.direction();
        return n.mul(
                        Math.pow(100, dice.count(0, 2) / 2.0),
                        Math.pow(100, dice.count(0, 2) / 2.0),
                        Math.pow(100, dice.count(0, 2) / 2.0))
                .normalize();
    }

    @ParameterizedTest
    @MethodSource("exactOutside")
    void anOffsetHasItsSizeAllRound(Body body) {
        Specimen grown = Specimen.of(body.shape.offset(SIZE));
        Dice dice = new Dice(1);
        for (int i = 0; i < 300; i++) {
            Vector3d normal = normal(dice);
            Vector3d p = body.foot(normal).fma(SIZE, normal);
            assertThat(grown.at(p).field()).as("at %s", p).isCloseTo(0, within(1e-3 * SIZE));
            // A ray may step the whole way, however far the shape is stretched.
            assertThat(grown.distance(p.fma(0.01, normal))).isGreaterThan(0.007);
        }
        assertThat(Promise.tooSteep(grown, Promise.pairs(grown, dice, 200))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("exactOnBothSides")
    void soHasAnInset(Body body) {
        Specimen shrunk = Specimen.of(body.shape.offset(-SIZE));
        Dice dice = new Dice(1);
        for (int i = 0; i < 12; i++) {
            Vector3d p = body.foot(normal(dice))
                    .lerp(body.foot(normal(dice)), dice.between(0, 0.2))
                    .mul(dice.between(0.9, 1));
            double depth = depth(body, p, dice);
            assertThat(shrunk.at(p).field())
                    .as("at %s", p)
                    .isCloseTo(SIZE - depth, within(0.02 * Math.max(SIZE, depth)));
        }
    }

    /** The least depth beneath a support plane. */
    private static double depth(Body body, Vector3d p, Dice dice) {
        double least = Double.POSITIVE_INFINITY;
        for (int start = 0; start < 12; start++) {
            Vector3d best = start < 6 ? new Vector3d().setComponent(start / 2, start % 2 * 2 - 1) : normal(dice);
            double depth = body.support.applyAsDouble(best) - best.dot(p);
            for (int round = 0; round < 2000; round++) {
                Vector3d n = normal(dice)
                        .mul(Math.pow(1e-5, dice.between(0, 1)))
                        .add(best)
                        .normalize();
                double next = body.support.applyAsDouble(n) - n.dot(p);
                best = next < depth ? n : best;
                depth = Math.min(depth, next);
            }
            least = Math.min(least, depth);
        }
        return least;
    }

    @ParameterizedTest
    @CsvSource({"2, 1, 1", "1, 1, 0.1", "30, 0.3, 3", "0.5, 1, 50"})
    void anOvalRingGrowsEvenly(double x, double y, double z) {
        Specimen grown = Specimen.of(torus(1, 0.4).scale(x, y, z).offset(SIZE));
        Dice dice = new Dice(1);
        for (int i = 0; i < 60; i++) {
            double u = i % 3 == 0 ? Math.PI / 2 * dice.count(0, 3) + dice.between(-0.02, 0.02) : dice.between(0, 7);
            double v = dice.between(-Math.PI / 2, Math.PI / 2);
            Vector3d normal = new Vector3d(Math.cos(v), Math.sin(v), 0)
                    .rotateY(u)
                    .div(x, y, z)
                    .normalize();
            Vector3d p = ring(u, v).mul(x, y, z).fma(SIZE, normal);
            assertThat(grown.at(p).field()).as("at %s", p).isCloseTo(0, within(1e-3 * SIZE));
        }
    }

    /** Away from the fillet, a blend of two balls is either ball. */
    @ParameterizedTest
    @CsvSource({"1, 0.125, 1", "10, 0.1, 10", "30, 0.3, 3", "50, 0.5, 0.5"})
    void soDoesABlend(double x, double y, double z) {
        Shape blob = sphere(1).union(sphere(0.7).translate(1.2, 0, 0), Blend.smooth(0.1));
        Specimen grown = Specimen.of(blob.scale(x, y, z).offset(SIZE));
        Body ball = BALL.scaled(x, y, z);
        Dice dice = new Dice(1);
        for (int i = 0; i < 300; i++) {
            Vector3d normal = normal(dice);
            Vector3d p = ball.foot(normal).fma(SIZE, normal);
            if (p.x < 0.3 * x) {
                assertThat(grown.at(p).field()).as("at %s", p).isCloseTo(0, within(0.01 * SIZE));
            }
        }
        assertThat(Promise.tooSteep(grown, Promise.pairs(grown, dice, 200))).isEmpty();
    }

    private static Vector3d ring(double u, double v) {
        return new Vector3d(1 + 0.4 * Math.cos(v), 0.4 * Math.sin(v), 0).rotateY(u);
    }

    /** A bend reads its ends in another way under an offset, and a scaling is none. */
    @Test
    void aScaledBendKeepsItsField() {
        Shape bent = box(1, 0.2, 0.3).bend(1);
        Specimen plain = Specimen.of(bent);
        Specimen scaled = Specimen.of(bent.scale(2).intersect(box(50, 50, 50)));
        Dice dice = new Dice(1);
        for (int i = 0; i < 100; i++) {
            Vector3d p = dice.point(2);
            assertThat(scaled.at(new Vector3d(p).mul(2)).field())
                    .isCloseTo(2 * plain.at(p).field(), within(1e-9));
        }
    }

    /** A rod, and a row of beads, of radius 0.3 about a circle of radius 1. */
    @ParameterizedTest
    @CsvSource({"1, false, 0.8", "-1, false, 1.2", "1, true, 0.75"})
    void anOffsetHasItsSizeAtTheCentreOfABend(double rate, boolean beads, double offset) {
        Shape straight = beads ? sphere(0.3).repeat(Axis.X, 0.5, 11) : capsule(-2.5, 0, 0, 2.5, 0, 0, 0.3);
        Specimen grown = Specimen.of(straight.bend(rate).offset(offset));
        Dice dice = new Dice(1);
        for (int i = 0; i < 200; i++) {
            Vector3d p = new Vector3d(dice.between(0, 0.15), 0, 0).rotateZ(rate * dice.between(0, Math.PI));
            p.z = Math.sqrt(Math.pow(0.3 + offset, 2) - Math.pow(1 - p.length(), 2));
            // Between two beads the surface lies a little lower.
            assertThat(grown.at(p.sub(0, rate, 0)).field()).as("at %s", p).isBetween(-0.002, beads ? 0.03 : 0.002);
        }
        assertThat(Promise.tooSteep(grown, Promise.pairs(grown, dice, 1000))).isEmpty();
    }

    /** A bar of half thickness 0.1 about a circle of radius 1. */
    @ParameterizedTest
    @CsvSource({"1, 0.8, 0, 0.85", "-1, 0.8, 2, 0.5", "1, 2, -4, 0.7", "1, 0.3, 0, 1.7", "1, 3, 0, 0.3"})
    void anOffsetHasItsSizePastTheEndsOfABend(double rate, double halfLength, double shift, double offset) {
        Specimen grown = Specimen.of(
                box(halfLength, 0.1, 0.4).translate(shift, 0, 0).bend(rate).offset(offset));
        Dice dice = new Dice(1);
        int count = 0;
        while (count < 200) {
            Vector3d p = dice.point(1.1 + offset);
            double inPlane = Double.POSITIVE_INFINITY;
            for (int i = 0; i <= 1000; i++) {
                double angle = shift + halfLength * (i / 500.0 - 1);
                Vector3d spoke = new Vector3d(Math.sin(angle), rate * Math.cos(angle), 0);
                spoke.mul(Math.max(0.9, Math.min(1.1, spoke.dot(p))));
                inPlane = Math.min(inPlane, Math.hypot(p.x - spoke.x, p.y - spoke.y));
            }
            double height = Math.hypot(inPlane, Math.max(0, Math.abs(p.z) - 0.4)) - offset;
            if (height < 0 && height > -0.1) {
                count++;
                assertThat(grown.at(p.sub(0, rate, 0)).field()).as("at %s", p).isCloseTo(height, within(0.01 * offset));
            } else if (height > 0.01 * offset) {
                assertThat(grown.at(p.sub(0, rate, 0)).field()).as("at %s", p).isPositive();
            }
        }
    }
}

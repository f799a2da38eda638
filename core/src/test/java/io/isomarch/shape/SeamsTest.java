package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import io.isomarch.store.SceneFile;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Copies that abut, and faces that are curved or lie by a fillet, are hollowed, inset and grown as the one solid that they make. */
class SeamsTest {
    private static final Shape BLOCK = box(1, 1, 1);

    private static Shape2D polygon(double... xy) {
        return Shapes2D.polygon(IntStream.range(0, xy.length / 2)
                .mapToObj(i -> new Vector2d(xy[2 * i], xy[2 * i + 1]))
                .toArray(Vector2d[]::new));
    }

    /** Each with the same solid, written with no seam. */
    static Stream<Arguments> joined() {
        Param half = Param.of("half", 1, 0.5, 2);
        Scalar zero = Scalar.of(0);
        Shape bore = cylinder(0.3, 9).translate(0.4, 0, 0);
        Shape2D oval = Shapes2D.ellipse(1, 0.5);
        Shape brick = box(Scalar.of(1), half.mul(0.25), Scalar.of(1));
        return Stream.of(
                arguments(box(0.5, 1, 1).repeat(Axis.X, 1, 3), box(1.5, 1, 1)),
                arguments(box(0.5, 0.5, 1).repeat(Axis.X, 1, 3).repeat(Axis.Y, 1, 2), box(1.5, 1, 1)),
                arguments(box(0.51, 1, 1).repeat(Axis.X, 1, 3), box(1.51, 1, 1)),
                arguments(cylinder(1, 0.5).repeat(Axis.Y, 1), cylinder(1, 9)),
                arguments(box(0.5, 0.5, 1).repeat(1, 1, 9), box(9, 9, 1)),
                arguments(box(half.mul(0.5), half, half).repeat(Axis.X, half, 3), box(1.5, 1, 1)),
                arguments(
                        BLOCK.subtract(bore).repeat(Axis.X, 2, 2),
                        box(2, 1, 1).subtract(bore.translate(1, 0, 0)).subtract(bore.translate(-1, 0, 0))),
                arguments(box(0.5, 1, 1).translate(0.5, 0, 0).mirror(Axis.X), BLOCK),
                arguments(cylinder(1, 0.5).translate(0, 0.5, 0).mirror(Axis.Y), cylinder(1, 1)),
                arguments(
                        box(0.5, 1, 1).translate(0.75, 0, 0).mirror(new Vector3d(1, 0, 0), 0.25),
                        BLOCK.translate(0.25, 0, 0)),
                arguments(box(0.5, 1, 0.5).translate(0.5, 0, 0.5).repeatAround(Axis.Y, 4), BLOCK),
                arguments(
                        box(1.5, 1, 1.5)
                                .subtract(roundedBox(0.5, 2, 0.5, 0.2))
                                .union(roundedBox(0.5, 2, 0.5, 0.2).intersect(slab(1))),
                        box(1.5, 1, 1.5)),
                arguments(box(1.5, 1.5, 1).subtract(oval.extrude(2)).union(oval.extrude(1)), box(1.5, 1.5, 1)),
                arguments(sphere(1).shell(0.4).union(sphere(0.8)), sphere(1.2)),
                arguments(
                        IntStream.range(1, 7)
                                .mapToObj(i -> brick.translate(Scalar.of(i % 2), half.mul(0.5 * i), zero))
                                .reduce(brick, Shape::union),
                        IntStream.range(0, 7)
                                .mapToObj(i -> box(1, 0.25, 1).translate(i % 2, 0.5 * i, 0))
                                .reduce(box(0.5, 1.75, 1).translate(0.5, 1.5, 0), Shape::union)));
    }

    @ParameterizedTest
    @MethodSource("joined")
    void piecesThatAbutAreHollowedAsOne(Shape pieces, Shape whole) {
        assertAlike(pieces.shell(0.1), whole, depth -> Math.abs(depth) - 0.05);
        assertAlike(box(8, 8, 8).subtract(pieces).offset(0.05), whole, depth -> -depth - 0.05);
    }

    static Stream<Arguments> cut() {
        Shape2D oval = Shapes2D.ellipse(1, 0.5);
        Shape egg = ellipsoid(1, 1.5, 1.2);
        Shape boss = box(1.5, 0.25, 1.5).union(cylinder(0.6, 0.5).translate(0, 0.75, 0), Blend.smooth(0.2));
        return Stream.of(
                arguments(
                        oval.extrude(1).subtract(oval.extrude(0.5)),
                        oval.extrude(1).subtract(box(2, 2, 0.5))),
                arguments(egg.subtract(egg.intersect(plane(0, 1, 0, 0))), egg.subtract(plane(0, 1, 0, 0))),
                arguments(
                        box(0.5, 1.5, 0.5).twist(0.3).subtract(box(0.5, 1, 0.5).twist(0.3)),
                        box(0.5, 1.5, 0.5).twist(0.3).subtract(slab(1))),
                arguments(
                        BLOCK.shell(0.4).subtract(cylinder(0.4, 0.2).translate(0, 1, 0)),
                        BLOCK.shell(0.4).subtract(cylinder(0.4, 0.6).translate(0, 1, 0))),
                arguments(boss.subtract(cylinder(0.3, 0.75).translate(0, 0.5, 0)), boss.subtract(cylinder(0.3, 3))));
    }

    @ParameterizedTest
    @MethodSource("cut")
    void aFlushCutGrowsAsOneThatGoesThrough(Shape flush, Shape through) {
        assertAlike(flush.offset(0.05), through, distance -> distance - 0.05);
    }

    /** On a grid, so that many points lie in seams. Close to the new surface, where edges may be mitred, either side will do. */
    private static void assertAlike(Shape actual, Shape reference, DoubleUnaryOperator level) {
        Specimen got = Specimen.of(actual);
        Specimen wanted = Specimen.of(reference);
        Dice dice = new Dice(1);
        for (int i = 0; i < 20_000; i++) {
            Vector3d p = dice.point(1.8);
            int axis = i % 3;
            p.setComponent(axis, i % 2 == 0 ? p.get(axis) : Math.round(4 * p.get(axis)) / 4.0);
            double field = level.applyAsDouble(wanted.at(p).field());
            if (Math.abs(field) > 0.025) {
                assertThat(got.distance(p) < 0).as(() -> actual + " at " + p).isEqualTo(field < 0);
            }
        }
        assertThat(Promise.tooSteep(got, Promise.pairs(got, dice, 300))).isEmpty();
    }

    /** Each with a point of the shared face that is far from any solid, and one just outside what is left. */
    static Stream<Arguments> skins() {
        double corner = 0.8 + 0.2 * Math.sqrt(0.5);
        return Stream.of(
                arguments(
                        roundedBox(1, 1, 1, 0.2)
                                .subtract(roundedBox(1, 0.5, 1, 0.2).translate(0, 0.5, 0)),
                        new Vector3d(corner, 0.6, corner),
                        new Vector3d(0, 0.04, 0)),
                arguments(
                        roundedCylinder(1, 1, 0.2)
                                .subtract(roundedCylinder(1, 0.5, 0.2).translate(0, 0.5, 0)),
                        new Vector3d(corner, corner, 0),
                        new Vector3d(0, 0.04, 0)),
                arguments(
                        torus(1, 0.3).subtract(cappedTorus(1, 0.3, 1)),
                        new Vector3d(0, 0, 1.3),
                        new Vector3d(0, 0, -1.34)),
                arguments(
                        BLOCK.subtract(cylinder(0.4, 1), Blend.smooth(0.1)),
                        new Vector3d(0, 1, 0),
                        new Vector3d(0.7, 1.04, 0)));
    }

    @ParameterizedTest
    @MethodSource("skins")
    void aSharedFaceGrowsNoSkin(Shape cut, Vector3d empty, Vector3d grown) {
        Specimen specimen = Specimen.of(cut.offset(0.05));
        assertThat(specimen.distance(empty)).isGreaterThan(0.1);
        assertThat(specimen.distance(grown)).isCloseTo(-0.01, within(1e-6));
    }

    /** Each with the radius of its seam, and the height of that at the angle 0. */
    static Stream<Arguments> threads() {
        Shape2D tooth = polygon(0.8, -0.2, 1.2, 0, 0.8, 0.2);
        return Stream.of(
                arguments(Shapes2D.rectangle(0.3, 0.2).translate(1, 0).thread(0.4, 2), 1, 0.2),
                arguments(polygon(0, -0.2, 0.8, -0.2, 1, 0, 0.8, 0.2, 0, 0.2).thread(0.4, 2), 0.5, 0.2),
                arguments(polygon(0, -0.2, 0.8, -0.2, 1, 0, 0.8, 0.2, 0, 0.2).thread(0.4, 2), 0, 0.2),
                arguments(Shapes2D.rectangle(0.5, 0.2).translate(0.5, 0).thread(0.4, 2), 0, 0.2),
                arguments(tooth.thread(0.4, 2).union(cylinder(0.8, 2)), 0.8, 0),
                arguments(cylinder(0.82, 3).union(sphere(1).translate(0, 3, 0)).union(tooth.thread(0.4, 2)), 0.81, 0));
    }

    @ParameterizedTest
    @MethodSource("threads")
    void aThreadIsHollowedAsOneWithItsTurnsAndItsCore(Shape thread, double radius, double height) {
        Specimen shell = Specimen.of(thread.shell(0.1));
        for (int turn = -3; turn < 3; turn++) {
            assertThat(shell.at(new Vector3d(radius, height + 0.4 * turn, 0)).field())
                    .isGreaterThan(0.05);
        }
        Specimen written = Specimen.of(thread);
        Oracles.assertSolid(((Node) thread.shell(0.1)).child(), 2.2, p -> written.distance(p) < 0);
        assertThat(Promise.tooSteep(shell, Promise.pairs(shell, new Dice(1), 300)))
                .isEmpty();
    }

    @Test
    void aRingWithACurvedProfileIsHollowedAsOneWithItsShaft() {
        double[] bead = new double[2 * 201];
        for (int i = 0; i <= 200; i++) {
            bead[2 * i] = 0.8 + 0.4 * Math.sin(Math.PI * i / 200) + (i % 200 == 0 ? 0 : 0.2);
            bead[2 * i + 1] = 0.3 - 0.5 * Math.cos(Math.PI * i / 200);
        }
        bead[2] = bead[2 * 199] = 1;
        bead[3] = bead[1];
        bead[2 * 199 + 1] = bead[2 * 200 + 1];
        Shape wheel = polygon(bead).revolve().union(cylinder(0.8, 2));
        assertThat(Specimen.of(wheel.shell(0.1)).at(new Vector3d(0.8, 0.3, 0)).field())
                .isGreaterThan(0.05);
        Specimen written = Specimen.of(wheel);
        Oracles.assertSolid(((Node) wheel.shell(0.1)).child(), 2.2, p -> written.distance(p) < 0);
    }

    /** The ring is widest at its root, so its sides would go on through both ends of the shaft. */
    @Test
    void aRingWithSlantedSidesDoesNotGrowOutOfAShortShaft() {
        double[] lens = new double[2 * 201];
        for (int i = 0; i <= 200; i++) {
            double y = i / 200.0 - 0.5;
            lens[2 * i] = 0.8 + 1.6 * (0.25 - y * y);
            lens[2 * i + 1] = y;
        }
        Shape wheel = polygon(lens).revolve().union(cylinder(0.8, 0.5));
        Specimen shell = Specimen.of(wheel.shell(0.1));
        assertThat(shell.at(new Vector3d(0.8, 0, 0)).field()).isGreaterThan(0.05);
        for (double y : new double[] {-0.6, 0.6}) {
            assertThat(shell.at(new Vector3d(0.62, y, 0)).field()).isCloseTo(0.05, within(1e-9));
        }
    }

    @Test
    void aScrewHasNoRodOnItsAxisUnderAThinShellOrAThickOne() {
        Shape screw = Shapes2D.rectangle(0.5, 0.2).translate(0.5, 0).thread(0.4, 3);
        for (double thickness : new double[] {0.02, 0.06, 0.12, 0.18}) {
            Specimen shell = Specimen.of(screw.shell(thickness));
            Dice dice = new Dice(1);
            for (int i = 0; i < 1000; i++) {
                Vector3d p = dice.point(1).mul(0.35, 1, 0.35);
                assertThat(shell.distance(p)).as("%s at %s", thickness, p).isPositive();
            }
            assertThat(Promise.tooSteep(shell, Promise.pairs(shell, dice, 300))).isEmpty();
        }
    }

    @Test
    void theRidgeOfAMirroredConeStaysRound() {
        Specimen shell =
                Specimen.of(cone(1, 0.25).translate(0, 0.25, 0).mirror(Axis.Y).shell(0.1));
        assertThat(shell.distance(new Vector3d(1.06, 0, 0))).isCloseTo(0.01, within(1e-9));
        assertThat(shell.distance(new Vector3d())).isGreaterThan(0.1);
    }

    /** With any plane for a mirror, a piece that crosses the plane, and one that hides the ridge within the bounds. */
    static Stream<Shape> ridges() {
        Shape cone = cone(1, 0.25).translate(0, 0.25, 0);
        return Stream.of(
                cone.mirror(new Vector3d(0, 1, 0), 0),
                cone.union(sphere(0.1)).mirror(Axis.Y),
                cone.union(box(2, 0.1, 0.1).translate(0, 0.4, 1.5)).mirror(Axis.Y));
    }

    @ParameterizedTest
    @MethodSource("ridges")
    void soDoesARidgeThatNoPatchCanServe(Shape mirrored) {
        Specimen shell = Specimen.of(mirrored.shell(0.1));
        assertThat(shell.distance(new Vector3d(1.06, 0, 0))).isCloseTo(0.01, within(1e-9));
        assertThat(shell.distance(new Vector3d(0.3, 0, 0))).isGreaterThan(0.1);
        assertThat(Promise.tooSteep(shell, Promise.pairs(shell, new Dice(1), 300)))
                .isEmpty();
    }

    static Stream<Shape> holed() {
        return Stream.of(
                box(0.25, 0.05, 0.5)
                        .subtract(cylinder(0.25, 0.25))
                        .repeat(Axis.Z, 1, 3)
                        .repeat(0.5, 1, 1),
                box(0.25, 0.5, 0.25)
                        .subtract(cone(0.25, 0.05).rotate(-Math.PI / 2, Axis.Z))
                        .subtract(sphere(0.5).translate(0, 0, 0.5))
                        .repeat(1, 1, 0.5),
                box(0.5, 0.5, 0.5)
                        .translate(0.5, 0, 0)
                        .subtract(Shapes2D.ellipse(0.5, 0.3).extrude(0.25))
                        .union(prism(6, 0.5, 0.5))
                        .repeat(Axis.Y, 0.5, 2));
    }

    @ParameterizedTest
    @MethodSource("holed")
    void copiesNeitherFillNorDeepenTheirHoles(Shape copies) {
        Specimen written = Specimen.of(copies);
        Specimen mended = Specimen.of(((Node) copies.shell(0.1)).child());
        Dice dice = new Dice(1);
        for (int i = 0; i < 20_000; i++) {
            Vector3d p = dice.point(0.8);
            assertThat(mended.distance(p) < 0).as("at %s", p).isEqualTo(written.distance(p) < 0);
        }
    }

    @Test
    void thinFlangesThatAbutFillNothingBesideThem() {
        Shape flange = cylinder(1, 0.02).translate(0, 0.48, 0).mirror(Axis.Y);
        Shape spools = cylinder(0.3, 0.5)
                .union(flange)
                .repeat(Axis.Y, 1, 3)
                .union(cylinder(0.3, 0.5).translate(0, 2, 0));
        Specimen written = Specimen.of(spools);
        Oracles.assertSolid(((Node) spools.shell(0.2)).child(), 1.6, p -> written.distance(p) < 0);
    }

    @ParameterizedTest
    @MethodSource("joined")
    void aFileHoldsWhatWasWritten(Shape pieces, Shape whole, @TempDir Path folder) throws IOException {
        Shape shell = pieces.offset(-0.02).shell(0.1);
        assertThat(((Node) shell).child().child()).hasToString(pieces.toString());
        Path file = folder.resolve("shell.isomarch");
        SceneFile.write(Scene.of(shell), file);
        assertThat(SceneFile.read(file).objects().get(0).shape()).hasToString(shell.toString());
    }

    @Test
    void copiesWithAGapKeepTheirWalls() {
        Param spacing = Param.of("spacing", 2, 2, 3);
        Scene scene = Scene.of(BLOCK.repeat(Axis.X, spacing, 2).shell(0.1));
        Field field = Field.of(scene);
        assertThat(field.distance(0, 0, 0)).isGreaterThan(0.1);
        scene.set(spacing, 2.002);
        assertThat(field.distance(0, 0, 0)).isCloseTo(-0.049, within(1e-6));
        assertThat(Oracles.distance(BLOCK.translate(1.001, 0, 0).mirror(Axis.X).shell(0.1), 0, 0, 0))
                .isCloseTo(-0.049, within(1e-6));
    }
}

package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Csg;
import io.isomarch.testing.FalseWalls;
import io.isomarch.testing.Specimen;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where faces coincide and there is no surface, an offset, a shell, a relief or a blend makes none. */
class CoincidentFacesTest {
    private static final Vector2d[] VASE = {
        new Vector2d(0, -1), new Vector2d(0.5, -1), new Vector2d(0.4, 0), new Vector2d(0.48, 1), new Vector2d(0, 1)
    };

    static final Vector2d[] STEP = {
        new Vector2d(-0.8, -1),
        new Vector2d(0.5, -1),
        new Vector2d(0.5, 1),
        new Vector2d(-0.5, 1),
        new Vector2d(-0.5, 3),
        new Vector2d(-0.8, 3)
    };

    static Stream<Shape> boredFlush() {
        Shape block = box(1, 1, 1);
        Shape bore = cylinder(0.4, 1);
        Param half = Param.of("half", 1, 0.5, 2);
        return Stream.of(
                block.subtract(bore),
                block.subtract(cylinder(0.4, 1.01)),
                block.subtract(box(0.4, 0.9, 0.4).translate(0, 0.1, 0)),
                cylinder(1, 1)
                        .subtract(Shapes2D.regularPolygon(6, 0.5).extrude(1).rotate(Math.PI / 2, Axis.X)),
                box(2, 1, 1).subtract(bore.repeat(Axis.X, 1.2, 3)).translate(0, 0.1, 0),
                block.subtract(bore.union(sphere(0.5))).subtract(sphere(0.1).translate(1, 1, 1)),
                box(half, half, half).subtract(cylinder(Scalar.of(0.4), half)),
                // The face is not the highest one.
                block.union(box(0.2, 2, 1).translate(-1.6, 1, 0)).subtract(bore),
                // Counterbores: the second cutter begins where the first ends.
                block.subtract(cylinder(0.5, 0.25).translate(0, 0.75, 0))
                        .subtract(cylinder(0.4, 0.75).translate(0, -0.25, 0)),
                block.subtract(box(0.5, 0.25, 0.5)
                        .translate(0, 0.75, 0)
                        .union(Shapes2D.circle(0.4)
                                .extrude(0.75)
                                .rotate(Math.PI / 2, Axis.X)
                                .translate(0, -0.25, 0))),
                // Cutters whose sides are not straight.
                block.subtract(cappedCone(0.4, 0.5, 1)),
                block.subtract(cappedCone(0.5, 0.45, 1)),
                block.subtract(cappedCone(Scalar.of(0.5), half.mul(0.45), half)),
                block.subtract(prism(6, 0.5, 1)),
                block.subtract(box(0.38, 1, 0.38).twist(0.1)),
                block.subtract(bore.taper(1, 1.2, 1)),
                block.subtract(Shapes2D.polygon(VASE).revolve()),
                block.subtract(Shapes2D.rectangle(0.2, 1).translate(0.2, 0).revolve()),
                block.subtract(
                        Shapes2D.polygon(VASE).translate(-0.2, 0).scale(2, 1).extrude(0.4)),
                block.union(box(0.2, 2, 1).translate(-1.6, 1, 0))
                        .subtract(Shapes2D.polygon(VASE).revolve()),
                block.subtract(cappedCone(0.4, 0.5, 0.5).scale(1.2, 2, 1)),
                // The lower step of an L.
                block.subtract(Shapes2D.polygon(STEP).extrude(0.4)),
                // Counterbores that follow a parameter.
                block.subtract(cylinder(Scalar.of(0.5), half.mul(0.25))
                                .translate(Scalar.of(0), half.mul(-0.25).add(1), Scalar.of(0)))
                        .subtract(cylinder(Scalar.of(0.4), half.mul(-0.25).add(1))
                                .translate(Scalar.of(0), half.mul(-0.25), Scalar.of(0))),
                // A list.
                IntStream.range(0, 10)
                        .mapToObj(i -> sphere(0.05).translate(-1, i * 0.1, 1))
                        .reduce(block.subtract(bore), Shape::subtract),
                block.subtract(prism(6, 0.5, 1).rotate(half, Axis.Y)),
                // Built and dug away.
                block.subtract(bore)
                        .union(sphere(0.5).translate(0, 2, 0).material(Material.color(0xff0000)))
                        .subtract(sphere(0.5).translate(0, 2, 0)));
    }

    @ParameterizedTest
    @MethodSource("boredFlush")
    void aFlushBoreGrowsNoLid(Shape bored) {
        Shape knob = sphere(0.2).translate(0.6, 1, 0);
        for (Shape grown : List.of(
                bored.offset(0.05),
                bored.offset(0.02).offset(0.2),
                bored.shell(0.1),
                bored.ripple(0.03, 10),
                bored.union(knob, Blend.smooth(0.3)))) {
            Field field = Field.of(Scene.of(grown));
            assertThat(field.raycast(new Vector3d(0.12, 3, 0.1), new Vector3d(0, -1, 0), 3, new Hit()))
                    .isFalse();
            assertThat(field.raycast(new Vector3d(0.6, 3, 0.1), new Vector3d(0, -1, 0), 3, new Hit()))
                    .isTrue();
        }
    }

    static Stream<Shape> pits() {
        return Stream.of(
                cutSphere(0.5, 0).translate(0, 1, 0),
                cone(0.5, 0.5).rotate(Math.PI, Axis.X).translate(0, 0.5, 0),
                pyramid(0.5, 0.5).rotate(Math.PI, Axis.X).translate(0, 0.5, 0),
                slab(0.25).translate(0, 0.75, 0));
    }

    @ParameterizedTest
    @MethodSource("pits")
    void aFlushPitIsOpenAndKeepsItsShape(Shape cutter) {
        Specimen pit = Specimen.of(cutter);
        Specimen block = Specimen.of(box(1, 1, 1));
        Shape grown = box(1, 1, 1).subtract(cutter).offset(0.05);
        assertThat(Oracles.distance(grown, 0, 1, 0)).isGreaterThan(0.1);
        Oracles.assertSolid(((Node) grown).child(), 1.2, p -> block.distance(p) < 0 && pit.distance(p) > 0);
    }

    /** Solids, each with the normal of a slanted face and that face's distance from the origin. */
    static Stream<Arguments> slantedFaces() {
        Vector3d turned = new Vector3d(0, 1, 0).rotateZ(0.4).rotateX(0.7);
        Vector3d side = new Vector3d(0, 0, 1).rotateY(Math.PI / 3);
        Vector3d diagonal = new Vector3d(1, 1, 0).normalize();
        return Stream.of(
                arguments(box(1, 1, 1).rotate(0.4, Axis.Z).rotate(0.7, Axis.X), turned, 1),
                arguments(plane(turned, 0.5), turned, 0.5),
                arguments(box(3, 3, 3).intersect(plane(turned, 0.5)), turned, 0.5),
                arguments(prism(6, 2, 1), side, Math.sqrt(3)),
                arguments(octahedron(3), new Vector3d(1, -1, 1).normalize(), Math.sqrt(3)),
                arguments(pyramid(3, 1.5), diagonal, 1.5 / Math.sqrt(2)),
                arguments(
                        Shapes2D.regularPolygon(5, 2).extrude(1),
                        new Vector3d(0, -1, 0).rotateZ(0.4 * Math.PI),
                        2 * Math.cos(Math.PI / 5)),
                arguments(
                        Shapes2D.polygon(new Vector2d(-2, -2), new Vector2d(3, -2), new Vector2d(-2, 3))
                                .extrude(1),
                        diagonal,
                        Math.sqrt(0.5)));
    }

    @ParameterizedTest
    @MethodSource("slantedFaces")
    void aPocketInASlantedFaceHasALidOnlyIfItIsSunk(Shape solid, Vector3d normal, double height) {
        Vector3d axis = new Vector3d(0, 1, 0).cross(normal);
        Shape pocket = box(0.3, 0.2, 0.3).rotate(Math.acos(normal.y), axis.x, axis.y, axis.z);
        Vector3d mouth = normal.mul(height, new Vector3d());
        Shape flush = solid.subtract(pocket.translate(mouth.fma(-0.2, normal, new Vector3d())));
        Shape sunk = solid.subtract(pocket.translate(mouth.fma(-0.202, normal, new Vector3d())));
        assertThat(Specimen.of(flush.offset(0.05)).distance(mouth)).isGreaterThan(0.1);
        assertThat(Specimen.of(sunk.offset(0.05)).distance(mouth.fma(-0.001, normal)))
                .isCloseTo(-0.051, within(1e-6));
    }

    @Test
    void aConeThatIsLengthenedSparesWhatStandsBesideItsMouth() {
        Shape funnel = cappedCone(0.1, 0.9, 0.1).translate(0, 0.9, 0);
        Shape stock = box(2, 1, 2).union(box(0.1, 0.5, 0.1).translate(1.1, 1.5, 0));
        for (Shape cutter : List.of(funnel, funnel.repeat(Axis.Z, 2, 3))) {
            assertThat(Oracles.distance(stock.subtract(cutter).offset(0.05), 1.1, 1.15, 0))
                    .isLessThan(-0.05);
        }
    }

    @Test
    void boxesThatFollowAParameterAreJoinedOnlyWhileTheyMeet() {
        Param half = Param.of("half", 1, 0.5, 2);
        Param gap = Param.of("gap", 0, 0, 1);
        Scalar zero = Scalar.of(0);
        Shape room = box(half, half, half);
        Scene scene = Scene.of(box(9, 9, 9)
                .subtract(room.translate(half.negate(), zero, zero))
                .subtract(room.translate(half.add(gap), zero, zero))
                .offset(0.05));
        Field field = Field.of(scene);
        for (double size : new double[] {0.5, 1.3, 2}) {
            scene.set(half, size);
            scene.set(gap, 0);
            assertThat(field.distance(0, 0, 0)).isGreaterThan(0.1);
            scene.set(gap, 0.002);
            assertThat(field.distance(0.001, 0, 0)).isCloseTo(-0.051, within(1e-6));
        }
    }

    @Test
    void aPlateThatAHugeCutterLeavesIsKept() {
        Shape plate = box(1, 0.05, 1).subtract(box(1e5, 1e5, 1e5).translate(0, -1e5, 0));
        assertThat(Oracles.distance(plate.offset(0.01), 0, 0.025, 0)).isCloseTo(-0.035, within(1e-6));
    }

    @Test
    void aPitOfAbuttingCubesStaysEmptyUnderNoise() {
        Shape ground = plane(0, 1, 0, 0);
        for (int i = 0; i < 8; i++) {
            ground = ground.subtract(box(0.5, 0.5, 0.5).translate(i % 2 - 0.5, -(i >> 1) % 2 - 0.5, (i >> 2) - 0.5));
        }
        Shape rough = ground.noise(0.1, 3, 2).offset(0.05);
        for (double y = 0; y > -1.6; y -= 0.25) {
            assertThat(Oracles.distance(rough, 0, y, 0))
                    .as("on the edge that four share, at %s", y)
                    .isPositive();
            assertThat(Oracles.distance(rough, 0.5, y, 0))
                    .as("on the face that two share, at %s", y)
                    .isPositive();
        }
        assertThat(Oracles.distance(rough, 1.2, -1, 0)).isNegative();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1.05})
    void solidsThatAbutAreHollowedAndInsetAsOne(double half) {
        Shape piece = box(half, 0.5, 0.5).material(Material.color(0xff0000));
        Shape bar = piece.translate(half - 2, 0, 0).union(piece.translate(2 - half, 0, 0));
        for (double x = -0.5; x <= 0.5; x += 0.05) {
            assertThat(Oracles.distance(bar.offset(-0.15), x, 0.34, 0)).isCloseTo(-0.01, within(1e-6));
            assertThat(Oracles.distance(bar.offset(-0.15), x, 0, 0)).isLessThan(-0.14);
            assertThat(Oracles.distance(bar.shell(0.3), x, 0, 0)).isGreaterThan(0.14);
        }
        MaterialSample inner = new MaterialSample();
        Field.of(Scene.of(bar.shell(0.3))).material(new Vector3d(0, 0.34, 0), inner);
        assertThat(new Vector3d(inner.color())).isEqualTo(new Vector3d(1, 0, 0));
    }

    @Test
    void aThinWallBetweenCuttersIsKept() {
        Shape cube = box(0.5, 0.5, 0.5);
        Shape walled = box(2, 2, 2).subtract(cube.translate(-0.5005, 0, 0)).subtract(cube.translate(0.5005, 0, 0));
        assertThat(Oracles.distance(walled.offset(0.05), 0, 0, 0)).isCloseTo(-0.0505, within(1e-6));
    }

    static Stream<Csg> oracles() {
        Csg block = Csg.box(1, 1, 1);
        Csg rod = Csg.cylinder(0.5, 1);
        Csg tube = Csg.cylinder(1, 1).subtract(rod);
        Csg vase = Csg.lathe(0, -1, 1, -1, 0.5, 0, 0.75, 1, 0, 1);
        return Stream.of(
                // Curved faces.
                Csg.cylinder(1, 1).subtract(Csg.cylinder(1, 0.25)),
                tube.union(rod),
                rod.union(tube),
                block.subtract(rod).subtract(Csg.cylinder(0.75, 1).subtract(rod)),
                Csg.sphere(1).subtract(Csg.sphere(0.5)).union(Csg.sphere(0.5)),
                Csg.sphere(1).union(block.translate(1.5, 0, 0)).subtract(Csg.sphere(1)),
                block.subtract(rod).intersect(Csg.cylinder(0.5, 2).union(block.translate(1.5, 0, 0))),
                vase.subtract(vase),
                // A face that is flush in one part, and a real wall in another.
                block.union(block.translate(1, 2, 0)).subtract(rod),
                block.union(Csg.cylinder(0.5, 0.5).translate(0.75, 1.5, 0.75)),
                block.subtract(Csg.cylinder(0.25, 0.5).translate(0, -0.5, 0)).subtract(rod.translate(0.5, 1, 0)),
                // A piece that lies in its cutter, and touches it.
                rod.union(block.translate(2, 0, 0)).subtract(Csg.box(0.5, 1, 0.5)),
                Csg.box(1, 2, 1).subtract(rod).intersect(block),
                block.xor(rod),
                block.xor(block.translate(2, 0, 0)));
    }

    @ParameterizedTest
    @MethodSource("oracles")
    void noWallGrowsWhereTheOracleHasNoSurface(Csg solid) {
        assertThat(FalseWalls.find(solid, 0.25, 0.05, false)).isEmpty();
        assertThat(FalseWalls.find(solid, 0.25, 0.05, true)).isEmpty();
    }

    @Test
    void coaxialConesOfOneSlopeLeaveNoSkin() {
        Shape cut = cappedCone(1, 0.5, 1).subtract(cappedCone(0.875, 0.625, 0.5));
        assertThat(Oracles.distance(cut.offset(0.05), 0.75, 0, 0)).isGreaterThan(0.1);
    }

    @Test
    void piecesOfTwoColoursAreHollowedAsOneAndKeepThem() {
        Shape red = box(1, 1, 1).translate(-1, 0, 0).material(Material.color(0xff0000));
        Shape blue = box(1, 1, 1).translate(1, 0, 0).material(Material.color(0x0000ff));
        Field field = Field.of(Scene.of(red.union(blue).shell(0.2)));
        assertThat(field.distance(0, 0, 0)).isGreaterThan(0.1);
        MaterialSample sample = new MaterialSample();
        for (double x = -0.495; x < 0.5; x += 0.01) {
            field.material(new Vector3d(x, 1.1, 0), sample);
            assertThat(sample.color().x()).as("at %s", x).isEqualTo(x < 0 ? 1 : 0);
        }
    }

    @Test
    void staggeredBricksAreInsetAsOne() {
        Shape brick = box(1, 0.5, 0.5);
        Specimen inset = Specimen.of(brick.union(brick.translate(1, 1, 0)).offset(-0.05));
        // Across the joint, the nearest surface is a side or a step. So the field is the true depth as far as the inset
        // reads it.
        for (double x = 0.01; x < 1; x += 0.07) {
            for (double z = -0.49; z < 0.5; z += 0.07) {
                double depth = Math.min(Math.min(x, 1 - x), 0.5 - Math.abs(z));
                assertThat(inset.distance(new Vector3d(x, 0.5, z)))
                        .as("at %s, %s", x, z)
                        .isBetween(0.05 - depth - 1e-6, 0.05 - Math.min(depth, 0.16) + 1e-6);
            }
        }
        assertThat(inset.distance(new Vector3d(0.5, 0.5, 0))).isCloseTo(-0.17, within(1e-6));
    }
}

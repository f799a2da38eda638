package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Regulariser;
import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.FalseWalls;
import io.isomarch.testing.RandomCsg;
import io.isomarch.testing.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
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

    private static final Vector2d[] STEP = {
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

    /** Cubes along a path that winds, and crosses itself. */
    private static List<Vector3d> burrow(int cubes) {
        Dice dice = new Dice(1);
        List<Vector3d> path = new ArrayList<>();
        Vector3d at = new Vector3d();
        while (path.size() < cubes) {
            if (!path.contains(at)) {
                path.add(new Vector3d(at));
            }
            int axis = dice.count(0, 2);
            at.setComponent(axis, Math.max(-3, Math.min(axis == 1 ? 0 : 3, at.get(axis) + dice.pick(List.of(-1, 1)))));
        }
        return path;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLongChainIsMendedToo(boolean blended) {
        List<Vector3d> path = burrow(120);
        Shape ground = box(10, 5, 10).translate(0, -4.5, 0);
        for (int i = 0; i < path.size(); i++) {
            ground = ground.subtract(box(0.5, 0.5, 0.5).translate(path.get(i)));
            ground = blended && i % 40 == 39
                    ? ground.union(sphere(0.3).translate(9, 0.5, 0), Blend.smooth(0.1))
                    : ground;
        }
        Specimen grown = Specimen.of(ground.offset(0.1));
        // The middles of cubes, faces and edges, and the corners, about which every cube is dug.
        for (Vector3d cube : path) {
            for (int way = 0; way < 8; way++) {
                int ways = way;
                IntFunction<Vector3d> step = i -> new Vector3d(i & ways & 1, (i & ways) >> 1 & 1, (i & ways) >> 2);
                if (IntStream.range(0, 8)
                        .mapToObj(i -> step.apply(i).add(cube))
                        .allMatch(p -> p.y > 0 || path.contains(p))) {
                    Vector3d p = step.apply(7).mul(0.5).add(cube);
                    if (!blended) {
                        assertThat(grown.distance(p)).as("at %s", p).isGreaterThan(0.1);
                    } else if (way > 0 && path.indexOf(cube) % 4 == 0) {
                        // A ball whose blend reaches the place grows no web there.
                        Shape ball = sphere(0.1).translate(p.x + 0.08, p.y + 0.08, p.z + 0.08);
                        assertThat(Oracles.distance(ground.union(ball, Blend.smooth(0.2)), p.x, p.y, p.z))
                                .as("at %s", p)
                                .isGreaterThan(0.02);
                    }
                }
            }
        }
    }

    @Test
    void anEditToALongChainAddsOnlyItsOwnLinksAndNoKind() {
        Shape ground = box(10, 5, 10)
                .translate(0, -4.5, 0)
                .subtract(cylinder(0.25, 0.5).translate(8, 0, 0));
        Scene scene = Scene.of(ground);
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        Node former = (Node) ground;
        long code = 0;
        List<Vector3d> path = burrow(90);
        for (int i = 0; i < path.size(); i++) {
            ground = ground.subtract((i % 5 == 0 ? cylinder(0.25, 0.5) : box(0.5, 0.5, 0.5)).translate(path.get(i)));
            Node grown = (Node) ground.offset(0.1);
            if (i >= 70) {
                scene.objects().get(0).shape(grown);
                plan.update();
                code = i == 70 ? plan.codeVersion() : code;
                assertThat(plan.codeVersion()).isEqualTo(code);
                List<Chain.Edit> known = Chain.edits(former.child());
                assertThat(Chain.editsAfter(grown.child(), at -> at < known.size() ? known.get(at) : null))
                        .hasSizeLessThan(10)
                        .hasSize(grown.child().links() - former.child().links());
            }
            former = grown;
        }
    }

    @Test
    void patchesNestNoMoreListsThanAShaderHolds() {
        Shape solid = box(1, 1, 1);
        for (int i = 1; i < 9; i++) {
            solid = solid.xor(box(1, 1, 1).translate(0.25 * i, 0, 0.5 * (i % 2)));
        }
        Plan plan = new Plan(Scene.of(solid.shell(0.05)), ShaderTarget.GLSL);
        plan.update();
        assertThat(plan.objects().kinds()).hasSize(1);
    }

    @Test
    void aRewriteStandsForWhatWasWritten() {
        Shape bored = box(1, 1, 1).union(box(1, 1, 1).translate(1, 2, 0)).subtract(cylinder(0.5, 1));
        Shape stretched = bored.union(torus(1, 0.2)).scale(2, 1, 1);
        for (Shape shape : List.of(bored, stretched, bored.shell(0.1).subtract(sphere(1)))) {
            Node rewrite = ((Node) shape.offset(0.1)).child();
            assertThat(rewrite).isNotEqualTo(shape).hasToString(shape.toString());
            assertThat(rewrite.origin()).isSameAs(shape);
        }
    }

    @ParameterizedTest
    @MethodSource("oracles")
    void noPatchMakesAnEdgeStandOutFurther(Csg solid) {
        Specimen written = Specimen.of(solid.shape());
        // A last cut keeps it one part, as an offset would.
        Specimen mended = Specimen.of(new Regulariser(Scalar.of(0.1), true, true)
                .apply((Node) solid.shape())
                .subtract(sphere(1).translate(0, 99, 0)));
        Dice dice = new Dice(1);
        for (int i = 0; i < 5000; i++) {
            Vector3d p = dice.point(1.5);
            assertThat(Math.abs(mended.distance(p))).isGreaterThan(Math.min(Math.abs(written.distance(p)), 0.1) - 1e-9);
        }
    }

    @Test
    void theSolidIsStillTheOracles() {
        for (int seed = 0; seed < 150; seed++) {
            RandomCsg random = new RandomCsg(seed);
            Csg solid = random.solid();
            Node regular = new Regulariser(Scalar.of(0.3 * random.step()), true, true).apply((Node) solid.shape());
            Specimen specimen = Specimen.of(regular);
            Dice dice = new Dice(seed);
            for (int i = 0; i < 500; i++) {
                Vector3d p = dice.point(6 * random.step());
                assertThat(specimen.distance(p) < 0)
                        .as(() -> solid + " at " + p)
                        .isEqualTo(solid.contains(p));
            }
        }
    }

    @Test
    void theRewriteKeepsAnySolidOnAGrid() {
        assertKeepsSolids(0, 25);
    }

    @Test
    @Tag("long")
    void andManyMore() {
        assertKeepsSolids(25, 300);
    }

    private static void assertKeepsSolids(int firstSeed, int lastSeed) {
        for (int seed = firstSeed; seed < lastSeed; seed++) {
            Dice dice = new Dice(seed);
            Shape solid = onGrid(dice, 1);
            for (int i = dice.count(1, 6); i > 0; i--) {
                solid = switch (dice.count(0, 9)) {
                    case 0, 1, 2 -> solid.union(onGrid(dice, 1));
                    case 3 -> dice.chance(0.5) ? solid.xor(onGrid(dice, 1)) : solid.intersect(onGrid(dice, 1));
                    case 4 -> solid.subtract(onGrid(dice, 1).subtract(onGrid(dice, 0.5)));
                    default -> solid.subtract(onGrid(dice, 0.5));
                };
            }
            Shape written = solid;
            Specimen before = Specimen.of(written);
            Specimen after = Specimen.of(new Regulariser(Scalar.of(0.1), true, true).apply((Node) written));
            for (int i = 0; i < 2000; i++) {
                Vector3d p = dice.point(2);
                assertThat(after.distance(p) < 0).as(() -> written + " at " + p).isEqualTo(before.distance(p) < 0);
            }
        }
    }

    private static Shape onGrid(Dice dice, double unit) {
        double a = unit * dice.count(1, 2);
        double b = unit * dice.count(1, 2);
        Scalar live = Param.of("size", a, unit, 2 * unit);
        Shape2D outline = Shapes2D.polygon(
                new Vector2d(0, -b),
                new Vector2d(a, -b),
                new Vector2d(unit / 2, 0),
                new Vector2d(b, b),
                new Vector2d(0, b));
        Shape shape = dice.pick(List.of(
                box(a, b, unit),
                box(live, live, Scalar.of(b)),
                cylinder(live, Scalar.of(b)),
                cappedCone(a, unit * dice.count(0, 2), b),
                cone(a, b).repeat(Axis.X, 1.5, 2),
                prism(6, a, b),
                pyramid(a, b),
                cutSphere(a, 0),
                sphere(a),
                cylinder(a, b),
                box(b, a, b).rotate(Math.PI / 4, Axis.Y),
                slab(unit / 2),
                plane(0, 1, 0, 0),
                outline.revolve(),
                outline.extrude(a),
                Shapes2D.polygon(STEP).extrude(b),
                box(a, b, unit).twist(1)));
        return shape.rotate(dice.count(0, 3) * Math.PI / 2, dice.axis())
                .translate(dice.count(-2, 2) * 0.5, dice.count(-2, 2) * 0.5, dice.count(-2, 2) * 0.5);
    }

    @Test
    void theRewriteAddsNoLinkAndFollowsNoNumberInItsStructure() {
        Param size = Param.of("size", 1, 0.5, 2);
        Shape pit = box(10, 5, 10).translate(0, -4.5, 0);
        for (int i = 0; i < 60; i++) {
            pit = pit.subtract(box(0.5, 0.5, 0.5).translate(i % 4, -(i >> 4), (i >> 2) % 4));
        }
        Node rough = ((Node) pit.offset(size.mul(0.1))).child();
        assertThat(rough.links()).isEqualTo(60);
        assertThat(Chain.edits(rough))
                .allMatch(edit -> ((Term) edit.operand().box().max()).isLiteral());

        Shape cube = box(0.5, 0.5, 0.5);
        Scene scene = Scene.of();
        for (double x : new double[] {0.2, 0.9, 1, 1.5}) {
            scene.add(cube.union(cube.translate(x, 0, 0))
                    .subtract(cylinder(0.1, x / 2))
                    .noise(0.05, 3, 2));
        }
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        assertThat(plan.objects().kinds()).hasSize(1);
    }

    @Test
    void aWindingTunnelOfUnequalBoxesHasNoWallAtAnyJoint() {
        for (int seed = 0; seed < 12; seed++) {
            Dice dice = new Dice(seed);
            Shape rock = box(60, 60, 60);
            List<Vector3d> joints = new ArrayList<>();
            Vector3d at = new Vector3d();
            for (int i = 0; i < 25; i++) {
                rock = rock.subtract(box(1, 1, 1).translate(at));
                int axis = dice.count(0, 2);
                // Every other seed shifts each box sideways, so that faces meet only in part.
                Vector3d step = new Vector3d()
                        .setComponent(axis, dice.chance(0.5) ? 2 : -2)
                        .setComponent((axis + 1) % 3, 0.5 * (seed % 2));
                joints.add(at.fma(0.5, step, new Vector3d()));
                at = at.add(step, new Vector3d());
            }
            Specimen grown = Specimen.of(rock.offset(0.05));
            assertThat(joints.subList(0, 24)).allMatch(joint -> grown.distance(joint) > 0.04);
        }
    }

    @Test
    void staggeredBricksAreInsetAsOne() {
        Shape brick = box(1, 0.5, 0.5);
        assertThat(Oracles.distance(brick.union(brick.translate(1, 1, 0)).offset(-0.05), 0.5, 0.5, 0))
                .isBetween(-0.45, -0.15);
    }
}

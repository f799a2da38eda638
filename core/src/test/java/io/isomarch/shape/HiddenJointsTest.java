package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.store.SceneFile;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Sculptor;
import io.isomarch.testing.Specimen;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No wall grows at a joint that lies in a varied repeat, beside a blend, beneath a warp, in a thread, or where a parameter takes it. */
class HiddenJointsTest {
    private static final Scalar ZERO = Scalar.of(0);
    private static final Scalar HALF = Scalar.of(0.5);
    private static final Shape GROUND = plane(0, 1, 0, 0);
    private static final Blend SMOOTH = Blend.smooth(0.1);
    private static final Function<Cell, Shape> COLUMN =
            cell -> box(HALF, cell.random(0).add(1), HALF);

    /** A list of far craters, with no hard boolean. */
    private static Shape dug(int craters) {
        return IntStream.range(0, craters)
                .mapToObj(i -> sphere(0.3).translate(i, 0, 9))
                .reduce(GROUND, (ground, crater) -> ground.subtract(crater, SMOOTH));
    }

    /** It stands on the ground, or with a way of −1 is sunk in it. */
    private static Shape post(Cell cell, int way) {
        Scalar half = cell.random(0).add(1);
        return box(HALF, half, HALF).translate(ZERO, half.mul(way), ZERO);
    }

    private static Arguments joint(Shape solid, double x, double y, double z) {
        return arguments(solid, new Vector3d(x, y, z));
    }

    /** Each with a point where faces coincide, and that is at least 0.25 from any surface. */
    static Stream<Arguments> joints() {
        Shape left = box(1, 2, 2).translate(-1, 0, 0);
        Shape house = box(1, 1, 1).translate(0, 1, 0);
        Shape hatch = box(0.5, 0.5, 0.5).translate(0, 1.5, 0);
        Shape slots = box(0.25, 2, 2).repeat(Axis.X, 1.5, 2).translate(0.5, 0, 0);
        Shape stub = box(0.5, 1, 0.5);
        return Stream.of(
                joint(tile(1, 0, 1, COLUMN), 0.5, 0, 0),
                joint(tile(1, 0, 1, COLUMN), 0.5, 0, 0.5),
                joint(tile(1, 0, 1, COLUMN.andThen(column -> column.translate(0.5, 0, 0.5))), 0, 0, 0),
                joint(repeat(Axis.X, 1, 4, COLUMN), 1, 0, 0),
                joint(box(9, 9, 9).subtract(tile(1, 0, 1, COLUMN)), 0.5, 0, 0.5),
                joint(GROUND.union(tile(2, 0, 2, cell -> post(cell, 1))), 0, 0, 0),
                joint(GROUND.subtract(tile(2, 0, 2, cell -> post(cell, -1))), 0, 0, 0),
                // Mirrors.
                joint(sphere(1).subtract(left).mirror(Axis.X), 0, 0, 0),
                joint(sphere(1).subtract(plane(1, 0, 0, 0)).mirror(Axis.X), 0, 0, 0),
                joint(box(2, 1, 1).subtract(slots).mirror(Axis.X), 0, 0, 0),
                joint(box(2, 1, 1).subtract(slots).mirror(new Vector3d(1, 0, 0), 0), 0, 0, 0),
                joint(sphere(1).xor(left).mirror(Axis.X), 0, 0, 0),
                joint(
                        box(1, 1, 1)
                                .subtract(left.union(box(1, 0.2, 2).translate(0, 1, 0)))
                                .mirror(Axis.X),
                        0,
                        0,
                        0),
                joint(
                        box(0.25, 0.25, 0.5)
                                .translate(0.25, 0.25, 0)
                                .mirror(Axis.X)
                                .mirror(Axis.Y)
                                .repeat(1, 1, 9),
                        0.5,
                        0.5,
                        0),
                // Blends in lists.
                joint(dug(8).subtract(house.translate(0, -2, 0), SMOOTH), 0, 0, 0),
                joint(dug(8).union(house, SMOOTH), 0, 0, 0),
                joint(dug(8).union(sphere(1), SMOOTH).subtract(sphere(1), SMOOTH), 0, 1, 0),
                joint(dug(40).union(house, SMOOTH).subtract(hatch), 0, 2, 0),
                joint(
                        dug(8).subtract(box(4, 2, 4).translate(0, -2, 0))
                                .union(house.translate(0, -4, 0), SMOOTH)
                                .subtract(hatch.translate(0, -4, 0)),
                        0,
                        -2,
                        0),
                // Warps.
                joint(box(0.5, 1.5, 1).twist(0.5).subtract(stub.twist(0.5)), 0.5, 0, 0),
                joint(box(2, 0.5, 1).bend(0.3).subtract(box(0.5, 0.5, 0.5).bend(0.3)), 0, 0.5, 0),
                joint(box(1, 1, 1).taper(1, 0.5, 1).subtract(box(1, 0.5, 0.5).taper(1, 0.5, 1)), 0.75, 0, 0),
                joint(
                        stub.translate(0.5, 0, 0)
                                .twist(0.5)
                                .union(stub.translate(-0.5, 0, 0).twist(0.5)),
                        0,
                        0,
                        0),
                joint(
                        cappedCone(1, 0.5, 1)
                                .scale(2, 1, 1)
                                .subtract(cappedCone(0.75, 0.5, 0.5)
                                        .scale(2, 1, 1)
                                        .translate(0, 0.5, 0)),
                        0,
                        0.5,
                        0.625));
    }

    @ParameterizedTest
    @MethodSource("joints")
    void aShellHasNoWallThereAndKeepsTheSolid(Shape solid, Vector3d joint, @TempDir Path folder) throws IOException {
        Shape shell = solid.shell(0.1);
        Specimen hollow = Specimen.of(shell);
        assertThat(hollow.at(joint).field()).isGreaterThan(0.05);
        Specimen written = Specimen.of(solid);
        Specimen mended = Specimen.of(((Node) shell).child());
        Dice dice = new Dice(1);
        for (int i = 0; i < 5000; i++) {
            Vector3d p = dice.point(2.2).add(joint);
            assertThat(mended.distance(p) < 0).as("at %s", p).isEqualTo(written.distance(p) < 0);
        }
        assertThat(Promise.tooSteep(hollow, Promise.pairs(hollow, dice, 200))).isEmpty();
        SceneFile.write(Scene.of(shell), folder.resolve("shell.isomarch"));
        assertThat(SceneFile.read(folder.resolve("shell.isomarch"))
                        .objects()
                        .get(0)
                        .shape())
                .hasToString(shell.toString());
    }

    @Test
    void twistedPiecesOfThreeColoursAreHollowedAsOneAndKeepThem() {
        Shape bar = Stream.of(-1, 1, 0)
                .map(x -> box(0.5, 1, 0.5)
                        .translate(x, 0, 0)
                        .twist(0.5)
                        .material(Material.color(0xff0000 >> (8 * (x + 1)))))
                .reduce(Shape::union)
                .orElseThrow();
        Field field = Field.of(Scene.of(bar.shell(0.1)));
        assertThat(field.distance(-0.5, 0, 0)).isGreaterThan(0.05);
        assertThat(field.distance(0.5, 0, 0)).isGreaterThan(0.05);
        MaterialSample sample = new MaterialSample();
        for (double x = -1.45; x < 1.5; x += 0.1) {
            field.material(new Vector3d(x, 0, 0.55), sample);
            assertThat(sample.color().get((int) Math.round(x) + 1))
                    .as("at %s", x)
                    .isEqualTo(1);
        }
    }

    private static Shape twisted(Shape shape, int color) {
        return shape.twist(0.5).material(Material.color(color));
    }

    private static float red(Field field, double x, double y, double z) {
        MaterialSample sample = new MaterialSample();
        field.material(new Vector3d(x, y, z), sample);
        return sample.color().x();
    }

    @Test
    void aTwistedPlugKeepsItsColourInTheSlotThatItFills() {
        Shape plugged = twisted(box(2, 1, 1), 0x0000ff)
                .subtract(box(1, 2, 2).twist(0.5))
                .union(twisted(box(1, 0.5, 0.5), 0xff0000));
        Field field = Field.of(Scene.of(plugged.shell(0.1)));
        assertThat(field.distance(1, 0, 0)).isGreaterThan(0.05);
        for (double x = -0.8; x < 0.9; x += 0.2) {
            assertThat(red(field, x, 0, 0.55)).as("at %s", x).isEqualTo(1);
        }
    }

    @Test
    void aCutAcrossTwistedPiecesShowsEachInItsOwnColour() {
        Shape bar = twisted(box(1, 1, 1).translate(-1, 0, 0), 0x0000ff)
                .union(twisted(box(1, 1, 1).translate(1, 0, 0), 0xff0000));
        Shape flush = box(3, 1, 1).translate(0, 0, 1).twist(0.5);
        for (Shape cutter : new Shape[] {box(5, 5, 2).translate(0, 0, 2), flush}) {
            Field field = Field.of(Scene.of(bar.subtract(cutter).shell(0.1)));
            assertThat(field.distance(0, 0, -0.5)).isGreaterThan(0.05);
            for (double x = 0.4; x < 2; x += 0.3) {
                assertThat(red(field, x, 0, 0.05)).as("at %s", x).isEqualTo(1);
                assertThat(red(field, -x, 0, 0.05)).as("at %s", -x).isZero();
            }
        }
        Specimen open = Specimen.of(bar.subtract(flush).shell(0.1));
        assertThat(IntStream.of(-1, 0, 1)).allMatch(x -> open.distance(new Vector3d(x, 0, 1)) > 0.05);
    }

    @Test
    void stretchedBrushesThatShareNoFaceStayAsTheyAre() {
        Dice dice = new Dice(1);
        Shape brush = torus(0.5, 0.2).scale(2, 1, 1);
        Shape ground = GROUND;
        for (int i = 0; i < 12; i++) {
            ground = ground.subtract(brush.translate(dice.point(1)));
        }
        assertThat(Chain.edits(((Node) ground.offset(0.05)).child()))
                .allMatch(edit -> edit.operand().origin().toString().split("torus").length <= 2);
    }

    @Test
    void aStepBetweenColumnsKeepsItsWall() {
        Shape stairs = repeat(Axis.X, 1, 2, cell -> box(HALF, cell.index().x().add(1), HALF));
        Specimen shell = Specimen.of(stairs.shell(0.1));
        assertThat(shell.distance(new Vector3d(0.02, 1.5, 0))).isCloseTo(-0.03, within(1e-9));
        assertThat(shell.distance(new Vector3d(0, 0.9, 0))).isCloseTo(0.05, within(1e-9));
        assertThat(shell.distance(new Vector3d(0.98, 0, 0))).isCloseTo(-0.03, within(1e-9));
    }

    @Test
    void aBlendGrowsNoWebOverASmoothPit() {
        Shape pit = dug(8).subtract(box(1, 1, 1).translate(0, -1, 0), SMOOTH);
        Shape ball = sphere(0.1).translate(0, 0.16, 0);
        assertThat(Oracles.distance(pit.union(ball, Blend.smooth(0.3)), 0, 0, 0))
                .isCloseTo(0.06, within(1e-9));
    }

    @Test
    void aThickShellOfAScrewIsHollowAsFarAsItsRoot() {
        Param half = Param.of("half", 0.5, 0.4, 1);
        Shape vee = Shapes2D.polygon(
                        new Vector2d(0, -0.2),
                        new Vector2d(1, -0.2),
                        new Vector2d(1.2, 0),
                        new Vector2d(1, 0.2),
                        new Vector2d(0, 0.2))
                .thread(0.4, 3);
        Shape square =
                Shapes2D.rectangle(half, Scalar.of(0.2)).translate(half, ZERO).thread(0.4, 3);
        for (Shape screw : new Shape[] {vee, square}) {
            Specimen shell = Specimen.of(screw.shell(0.6));
            Dice dice = new Dice(1);
            for (int i = 0; i < 1000; i++) {
                Vector3d p = dice.point(1).mul(0.47, 1, 0.47);
                assertThat(shell.distance(p)).as("at %s", p).isPositive();
            }
            assertThat(shell.distance(new Vector3d(0.8, 0.2, 0))).isNegative();
            assertThat(Promise.tooSteep(shell, Promise.pairs(shell, dice, 300))).isEmpty();
        }
        Shape tube = Shapes2D.rectangle(0.6, 0.1).translate(1, 0).thread(0.2, 3);
        assertThat(Specimen.of(tube.shell(0.6)).at(new Vector3d(1, 0.1, 0)).field())
                .isCloseTo(0.3, within(0.01));
    }

    /** A tower comes to stand over a part of a bore's mouth, when the parameter is 1. */
    static Stream<Function<Scalar, Shape>> moving() {
        Shape block = box(3, 1, 1);
        Shape tower = box(0.5, 1, 0.5).translate(0.7, 2, 0);
        return Stream.of(
                t -> block.union(tower)
                        .subtract(cylinder(0.4, 1).translate(t.sub(1).mul(2), ZERO, ZERO)),
                t -> block.union(tower.translate(t.sub(1).mul(-2), ZERO, ZERO)).subtract(cylinder(0.4, 1)),
                t -> block.union(tower)
                        .subtract(cylinder(Scalar.of(0.4), t.add(1).mul(0.5))));
    }

    @ParameterizedTest
    @MethodSource("moving")
    void aFaceThatComesToBeFlushInPartIsOpenThere(Function<Scalar, Shape> bored) {
        Param t = Param.of("t", 0, 0, 1);
        Scene scene = Scene.of(bored.apply(t).offset(0.05));
        scene.set(t, 1);
        assertThat(Field.of(scene).distance(-0.1, 1, 0)).isGreaterThan(0.05);
        assertThat(Field.of(scene).distance(0.3, 1.02, 0)).isNegative();
    }

    @Test
    void boresThatSlideOverOneAnotherAreAllOpen() {
        Scalar slide = Param.of("slide", 0, -12, 12);
        Shape plate = IntStream.range(0, 12)
                .mapToObj(i -> cylinder(0.4, 1).translate(slide.add(i), ZERO, ZERO))
                .reduce(box(30, 1, 1), Shape::subtract);
        Specimen grown = Specimen.of(plate.offset(0.05));
        assertThat(IntStream.range(0, 12)).allMatch(i -> grown.distance(new Vector3d(i, 1, 0)) > 0.1);
    }

    @Test
    void aBlendedCutLeavesNoGrooveWhereItsCutterWasCutFlush() {
        Shape cube = box(0.5, 0.5, 0.5);
        Shape half = cube.subtract(cube.translate(0.5, 0, 0)).translate(0, 1, 0);
        Field field = Field.of(box(2, 1, 2).subtract(half, Blend.smooth(0.2)));
        assertThat(field.distance(0.35, 0.95, 0.5)).isLessThan(-0.049);
        assertThat(field.distance(-0.25, 0.95, 0)).isPositive();
    }

    @Test
    void aBlendedCutOpensNoSlitWherePiecesAbut() {
        Shape cube = box(0.5, 0.5, 0.5);
        Shape right = cube.translate(0.5, 0, 0);
        Shape ball = sphere(0.3).translate(0, 0.5, 0);
        Shape below = plane(0, 1, 0, 0.2);
        Blend blend = Blend.smooth(0.2);
        for (Shape bar :
                List.of(right.union(cube.translate(-0.5, 0, 0)), right.mirror(Axis.X), cube.repeat(Axis.X, 1, 2))) {
            for (Shape cut : List.of(
                    bar.subtract(ball, blend),
                    bar.subtract(ball, blend).subtract(ball.translate(0.8, 0, 0), blend),
                    bar.intersect(below, blend),
                    below.intersect(bar, blend))) {
                Field field = Field.of(cut);
                assertThat(field.distance(0, 0.17, 0)).as("%s", cut).isNegative();
                assertThat(field.distance(0, 0.21, 0)).as("%s", cut).isPositive();
            }
        }
    }

    @Test
    void blendedCutsJoinAFloorOfCopiesOnlyOnce() {
        Shape tile = box(0.5, 0.5, 0.5).union(sphere(0.4).translate(0.1, 0.5, 0));
        Shape floor = tile.repeat(Axis.X, 1, 8).repeat(Axis.Z, 1, 8);
        Shape ball = sphere(0.3).translate(0, -0.5, 0.5);
        Blend blend = Blend.smooth(0.2);
        floor = floor.subtract(ball, blend);
        assertThat(Field.of(floor).distance(0, -0.17, 0.5)).isNegative();
        int size = ((Node) floor).size();
        for (int i = 1; i < 5; i++) {
            floor = floor.subtract(ball.translate(i, 0, 0), blend);
            assertThat(((Node) floor).size()).isEqualTo(size + i * (1 + ((Node) ball).size()));
        }
    }

    @Test
    void aBlendedCutDoesNotRewriteALargeTreeOfShortChains() {
        Shape block = box(0.5, 0.5, 0.5);
        for (int i = 0; i < 9; i++) {
            int step = 1 << (i / 3);
            block = block.union(block.translate(i % 3 == 0 ? step : 0, i % 3 == 1 ? step : 0, i % 3 == 2 ? step : 0))
                    .translate(0.25, 0, 0);
        }
        assertThat(((Node) block.subtract(sphere(0.4), Blend.smooth(0.2))).child())
                .isSameAs(block);
    }

    /** In these models a blend comes near a turned box that follows a parameter, and that has dozens of neighbours. */
    @ParameterizedTest
    @ValueSource(ints = {6, 16, 22, 28})
    void aMovingCutterInACrowdKeepsShortFormulas(int seed) {
        Node model = (Node) Sculptor.plain(new Dice(seed)).edited(sphere(1), 40);
        assertThat(model.links()).isLessThanOrEqualTo(40 + 2);
        List<Term> numbers = new ArrayList<>();
        Chain.edits(model).forEach(edit -> gather(edit.operand(), numbers));
        assertThat(Graph.postOrder(numbers, Term::args)).hasSizeLessThan(4000);
    }

    /** They are worked out from those of the faces' moves, and not from the parameter each time. */
    @Test
    void aMovingCuttersNumbersHaveTheRangesOfTheirWholeFormulas() {
        Param x = Param.of("x", 0, -2, 2);
        Shape wall = IntStream.range(-2, 3)
                .mapToObj(i -> box(0.25, 0.5, 0.5).translate(i, 1, 0.5))
                .reduce(box(3, 1, 1), Shape::union);
        Node grown = (Node) wall.subtract(box(0.4, 0.5, 1).translate(x, Scalar.of(0.5), ZERO))
                .offset(0.05);
        List<Term> numbers = new ArrayList<>();
        gather(grown, numbers);
        assertThat(Graph.postOrder(numbers, Term::args).size()).isGreaterThan(100);
        for (Term number : numbers) {
            assertThat(Ranges.of((Scalar) number))
                    .isEqualTo(Ranges.enclosure((Scalar) number).apply(Map.of((Term) x, Ranges.of(x))));
        }
    }

    private static void gather(Node node, List<Term> numbers) {
        node.numbers().forEach(number -> numbers.add((Term) number));
        node.children().forEach(child -> gather(child, numbers));
    }

    @Test
    void aMovingCutterInACrowdIsOpenWhereItIsFlushInPart() {
        Param x = Param.of("x", 0, -6, 6);
        Shape wall = IntStream.range(-30, 30)
                .mapToObj(i -> box(0.05, 0.1, 0.1).translate(0.2 * i, 0, 0.9))
                .reduce(box(8, 1, 1).union(box(8, 0.5, 0.2).translate(0, 1.5, 0)), Shape::subtract);
        Shape cutter = box(0.6, 0.5, 1).translate(x, Scalar.of(0.5), ZERO);
        Scene scene = Scene.of(wall.subtract(cutter).offset(0.05));
        Field field = Field.of(scene);
        for (double at : new double[] {0, 2.2, -4.9}) {
            scene.set(x, at);
            assertThat(field.distance(at, 1, 0.6)).isGreaterThan(0.1);
            assertThat(field.distance(at, 1.2, 0)).isNegative();
        }
    }
}

package io.isomarch.shape;

import static io.isomarch.shape.Oracles.assertSolid;
import static io.isomarch.shape.Oracles.assertSound;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.mesh.Mesh;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.query.Walker;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Parameters;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Specimen;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;

/** A varied repeat is the union of its copies, each made from the numbers of its own cell. */
class VariedRepeatTest {
    private static final Scalar ZERO = Scalar.of(0);

    /** What a copy reads of its cell. */
    private record Values(Vec3 index, IntFunction<Scalar> random) {
        static Values of(Cell cell) {
            return new Values(cell.index(), cell::random);
        }

        static Values at(int x, int y, int z) {
            CellScope scope = new CellScope();
            Vec3 index = Vec3.of(x, y, z);
            return new Values(index, stream ->
                    (Scalar) scope.bind(Terms.list(scope.random(stream)), index).get(0));
        }

        Scalar between(int stream, double low, double high) {
            return random.apply(stream).mul(high - low).add(low);
        }
    }

    private static Shape beads(Function<Integer, Scalar> radius) {
        return union(
                IntStream.range(0, 9)
                        .mapToObj(i -> sphere(radius.apply(i)).translate(0.1 * i - 0.4, 0.3 * (i % 2), 0))
                        .toList(),
                Blend.smooth(0.1));
    }

    private static final List<Function<Values, Shape>> COPIES = List.of(
            v -> sphere(v.between(0, 0.1, 0.45)),
            v -> box(v.between(0, 0.2, 1.1), v.between(1, 0.2, 0.8), Scalar.of(0.1))
                    .rotate(v.between(2, 0, 6), Axis.Y)
                    .translate(v.between(3, -0.2, 0.9), ZERO, ZERO),
            v -> cone(0.4, 0.6)
                    .scale(v.between(0, 0.5, 1.5))
                    .rotate(v.index.x(), Axis.Z)
                    .translate(0, 0, 0.3),
            v -> sphere(v.index.mul(0.4).noise(2).mul(0.2).add(0.3)),
            v -> sphere(0.4).morph(box(0.3, 0.3, 0.3), v.random.apply(0).round()),
            v -> sphere(0.4).offset(v.random.apply(0).lessThan(0.3).select(Scalar.of(-1), ZERO)),
            v -> beads(i -> v.between(i % 3, 0.1, 0.25)),
            v -> beads(i -> Scalar.of(0.2)).scale(v.between(0, 0.5, 1.2)));

    private static void assertCopies(Shape repeated, List<Shape> copies) {
        Specimen union = Specimen.of(union(copies));
        Map<Vector3d, Double> known = new HashMap<>();
        ToDoubleFunction<Vector3d> field =
                p -> known.computeIfAbsent(p, key -> union.at(key).field());
        assertSolid(repeated, 1.6, p -> field.applyAsDouble(p) < 0);
        assertSolid(repeated.offset(0.2), 1.6, p -> field.applyAsDouble(p) < 0.2);
        assertSound(repeated);
    }

    @Test
    void tiles() {
        for (Function<Values, Shape> copy : COPIES) {
            List<Shape> copies = IntStream.range(0, 49)
                    .mapToObj(i -> copy.apply(Values.at(i % 7 - 3, 0, i / 7 - 3))
                            .translate(1.2 * (i % 7 - 3), 0, 1.1 * (Math.floorDiv(i, 7) - 3)))
                    .toList();
            assertCopies(tile(1.2, 0, 1.1, cell -> copy.apply(Values.of(cell))), copies);
        }
    }

    @Test
    void rowsAndRings() {
        for (Function<Values, Shape> copy : COPIES.subList(0, 4)) {
            assertCopies(
                    repeat(Axis.Z, 0.6, 4, cell -> copy.apply(Values.of(cell))),
                    IntStream.range(0, 4)
                            .mapToObj(i -> copy.apply(Values.at(i, i, i)).translate(0, 0, 0.6 * (i - 1.5)))
                            .toList());
            assertCopies(
                    repeatAround(
                            Axis.Y,
                            11,
                            cell -> copy.apply(Values.of(cell)).scale(0.5).translate(-1.2, 0, 0.2)),
                    IntStream.range(0, 11)
                            .mapToObj(i -> copy.apply(Values.at(i, i, i))
                                    .scale(0.5)
                                    .translate(-1.2, 0, 0.2)
                                    .rotate(2 * Math.PI * i / 11, Axis.Y))
                            .toList());
        }
    }

    @Test
    void anInnerRepeatReadsBothCells() {
        BiFunction<Values, Values, Shape> bead =
                (outer, inner) -> sphere(outer.between(0, 0.1, 0.2).add(inner.between(0, 0, 0.2)));
        Shape nested =
                tile(1, 0, 0, outer -> repeat(Axis.Y, 0.7, 3, inner -> bead.apply(Values.of(outer), Values.of(inner))));
        assertCopies(
                nested,
                IntStream.range(0, 15)
                        .mapToObj(i -> bead.apply(Values.at(i / 3 - 2, 0, 0), Values.at(i % 3, i % 3, i % 3))
                                .translate(Math.floorDiv(i, 3) - 2, 0.7 * (i % 3 - 1), 0))
                        .toList());
        assertThat(nested.toString())
                .startsWith("tile(1, 0, 0, cell2 -> repeat(Axis.Y, 0.7, 3, cell -> sphere(cell2.random(0)");
    }

    @Test
    void materialsReadTheCellAndRandomNumbersAreEvenAndIndependent() {
        Field field = Field.of(tile(
                1,
                1,
                1,
                cell -> sphere(0.3)
                        .material(Material.color(Vec3.of(cell.random(0), cell.random(1), cell.random(-7)))
                                .roughness(cell.index()
                                        .y()
                                        .mod(2)
                                        .add(Patterns.position().x().mul(0))))));
        MaterialSample sample = new MaterialSample();
        int[] octants = new int[8];
        for (int i = 0; i < 4000; i++) {
            int y = i / 400 - 5;
            field.material(new Vector3d(i % 20 + 0.31, y, Math.floorDiv(i, 20) % 20 - 1e3), sample);
            Vector3fc color = sample.color();
            octants[(int) (2 * color.x()) + 2 * (int) (2 * color.y()) + 4 * (int) (2 * color.z())]++;
            assertThat(sample.roughness()).isEqualTo(Math.floorMod(y, 2));
        }
        assertThat(IntStream.of(octants)).allMatch(count -> Math.abs(count - 500) < 80);
    }

    @Test
    void itFollowsParametersWithOneKindAndHasNoneOfItsOwn() {
        Param size = Param.of("size", 0.2, 0.1, 4);
        Function<Double, Shape> row = spacing -> repeat(
                Axis.X, spacing, 9, cell -> sphere(size.mul(cell.random(0).add(1))));
        Scene scene = Scene.of(row.apply(1.0), row.apply(2.0));
        Plan plan = new Plan(scene);
        double radius = 1 + Interpreter.initially(Values.at(4, 4, 4).random.apply(0));
        for (double value : new double[] {0.2, 0.1, 3}) {
            scene.set(size, value);
            assertThat(scene.bounds().max().y()).isBetween(2 * value, 4.1 * value + 0.1);
            assertSound(new Specimen(plan, scene.objects().get(0)));
        }
        assertThat(plan.objects().kinds()).hasSize(1);
        assertThat(Parameters.leavesOf(List.of((Node) row.apply(1.0)))).containsExactly((Term) size);

        scene.objects().get(1).set(size, 0.3);
        scene.remove(scene.objects().get(0));
        assertThat(Field.of(scene).distance(0, 0, 0)).isCloseTo(-0.3 * radius, within(1e-12));
    }

    @Test
    void shapesBuiltAlikeAreEqualAndOneThatIgnoresItsCellIsAPlainRepeat() {
        Function<Integer, Shape> tiled = stream -> tile(2, 0, 2, cell -> sphere(cell.random(stream)));
        assertThat(tiled.apply(0))
                .isEqualTo(tiled.apply(0))
                .hasSameHashCodeAs(tiled.apply(0))
                .isNotEqualTo(tiled.apply(1));
        assertThat(((Node) tiled.apply(0)).isLive()).isFalse();
        assertThat(tile(1, 2, 3, cell -> sphere(0.2))).isEqualTo(sphere(0.2).repeat(1, 2, 3));
        assertThat(repeatAround(Axis.Y, 5, cell -> cone(1, 1)))
                .isEqualTo(cone(1, 1).repeatAround(Axis.Y, 5));
        assertThat(Oracles.distance(tile(0, 0, 0, cell -> sphere(cell.random(0))), 9, 0, 0))
                .isCloseTo(9 - Interpreter.initially(Values.at(0, 0, 0).random.apply(0)), within(1e-12));
    }

    @Test
    void aTreeThatIsTurnedAtRandomKeepsItsOwnWidth() {
        Shape tree = cone(1, 1).union(sphere(0.5).translate(0, 1, 0), Blend.smooth(0.1));
        Aabb bounds = tile(
                        3,
                        0,
                        0,
                        cell -> tree.scale(cell.random(0).add(0.5))
                                .rotate(cell.random(1).mul(7), Axis.Y))
                .bounds();
        assertThat(bounds.max().z()).isBetween(1.5, 1.6);
    }

    @Test
    void aCopyThatTumblesOrOrbitsStaysInItsBall() {
        Shape moons = tile(
                0,
                0,
                2,
                cell -> sphere(0.1)
                        .translate(0.5, 0, 0)
                        .rotate(cell.index().z().add(Scalar.time()), Axis.Y)
                        .rotate(cell.random(0).mul(6), Axis.Z));
        assertThat(moons.bounds().max().x()).isBetween(0.6, 0.7);
        assertSound(moons);

        Shape rocks = tile(
                0,
                0,
                2,
                cell -> box(0.5, 0.2, 0.3)
                        .rotate(cell.random(0).mul(6).add(Scalar.time()), Axis.X)
                        .rotate(cell.random(1).mul(6), Axis.Y)
                        .rotate(cell.random(2).mul(6), Axis.Z));
        double radius = Vector3d.length(0.5, 0.2, 0.3);
        assertThat(rocks.bounds().max().x()).isBetween(0.99 * radius, 1.02 * radius);
        assertThat(rocks.offset(0.1).bounds().min().y()).isBetween(-radius - 0.2, -radius - 0.1);
        assertSound(rocks.offset(0.1));
    }

    @Test
    void steepCopiesKeepAUsefulSlopeUnderABlend() {
        for (Function<Cell, Shape> blade : List.<Function<Cell, Shape>>of(
                cell -> box(0.6, 0.05, 0.1).bend(cell.random(0).sub(0.5)),
                cell -> box(0.3, 0.6, 0.1)
                        .twist(cell.random(0).mul(3))
                        .scale(cell.random(1).add(0.5)),
                cell -> torus(0.4, 0.1).scale(Scalar.of(1), cell.random(0).add(1), Scalar.of(1)),
                cell -> sphere(0.4)
                        .displace(p -> p.y().mul(9)
                                .add(cell.random(0))
                                .sin()
                                .mul(cell.random(1))
                                .mul(0.1)))) {
            Shape lawn = tile(2, 0, 2, blade).union(plane(0, 1, 0, -0.1), Blend.smooth(0.1));
            assertThat(Parts.of(new Plan(Scene.of(lawn)), null)
                            .get(0)
                            .instance()
                            .slope())
                    .as("%s", lawn)
                    .isLessThan(10);
            assertSound(lawn);
        }
        assertSound(
                tile(2, 2, 2, cell -> sphere(cell.random(0))).morph(box(1, 1, 1).scale(1, 2, 1), 0.5));
    }

    @Test
    void itIsMeshedAndMadeIntoClay() {
        Shape steps = repeat(
                Axis.X,
                1,
                3,
                cell -> box(Scalar.of(0.4), cell.index().x().add(1).mul(0.25), Scalar.of(0.5)));
        assertThat(Mesh.of(steps, 0.07).volume()).isCloseTo(0.8 * 3, within(0.02));
        assertThat(Field.of(Clay.of(steps, 0.1).subtract(sphere(0.3)).shape()).distance(1, 1, 0))
                .isBetween(0.1, 0.26);
    }

    @Test
    void aWalkerRidesItsOwnCopy() {
        Param shift = Param.of("shift", 0, 0, 1);
        Scene scene = Scene.of(tile(
                6,
                0,
                0,
                cell -> box(1, 0.5, 1)
                        .translate(
                                ZERO, Scalar.of(-0.5), shift.mul(cell.random(0).add(1)))));
        Walker walker = Walker.of(Field.of(scene), 0.3, 1.8);
        walker.position(new Vector3d(12, 0.01, 0));
        for (int tick = -2; tick <= 20; tick++) {
            scene.set(shift, Math.max(0, tick / 20.0));
            walker.move(new Vector3d(0, -0.03, 0));
        }
        assertThat(walker.getPosition(new Vector3d()).z)
                .isCloseTo(1 + Interpreter.initially(Values.at(2, 0, 0).random.apply(0)), within(1e-3));
    }

    private static void refused(String cause, Runnable call) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
    }

    @Test
    void badInputIsRefused() {
        refused("spacing sy", () -> tile(1, -1, 1, cell -> sphere(1)));
        refused("spacing x", () -> tile(Double.NaN, 0, 1, cell -> sphere(1)));
        refused("copy must not be null", () -> tile(1, 1, 1, null));
        refused("the result of copy", () -> tile(1, 1, 1, cell -> null));
        refused("count", () -> repeat(Axis.X, 1, 0, cell -> sphere(1)));
        refused(
                "radius must not be negative, but is cell.index().x()",
                () -> tile(1, 0, 0, cell -> sphere(cell.index().x())));
        refused(
                "overlapping copies",
                () -> tile(1, 0, 0, cell -> sphere(cell.index().x().abs())));
        refused("endless", () -> repeatAround(Axis.Y, 3, cell -> slab(cell.random(0))));
        refused(
                "generated code size",
                () -> tile(9, 0, 0, cell -> union(Collections.nCopies(600, sphere(cell.random(0))))));

        List<Scalar> leaked = new ArrayList<>();
        Shape first = tile(1, 0, 0, cell -> {
            leaked.add(cell.random(0));
            return sphere(leaked.get(0));
        });
        refused("outside the repeat", () -> Scene.of(first.offset(leaked.get(0))));
        refused(
                "outside the repeat",
                () -> Scene.of(tile(1, 0, 0, cell -> sphere(leaked.get(0).add(cell.random(0))))));
    }
}

package io.isomarch.gl;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Planted;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Promise.Pair;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Reading;
import io.isomarch.testing.Specimen;
import io.isomarch.testing.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The generated GLSL, on a real driver, agrees with the CPU and is itself a distance bound. */
class GeneratedFieldTest {
    /** Float rounding, as a share of the point's distance from the origin. */
    private static final double SLOPE_SLACK = 1e-5;

    private static final double AGREEMENT = 5e-5;

    private static final String OUT_OF_ROUNDS = ", once the driver had run out of rounds";

    /** All the shapes share one shader, since a link costs far more than a draw. */
    static List<String> faults(List<Shape> shapes, Dice dice) {
        TestGl.makeCurrent();
        Scene scene = Scene.of(shapes.toArray(Shape[]::new));
        dice.shuffle(scene);
        Plan plan = new Plan(scene);
        List<String> faults = new ArrayList<>();
        try (FieldProbe probe = new FieldProbe(scene)) {
            for (SceneObject object : scene.objects()) {
                Specimen cpu = new Specimen(plan, object);
                List<Pair> pairs = Promise.pairs(cpu, dice, 96);
                List<Reading> gpu = probe.read(
                        object,
                        pairs.stream()
                                .flatMap(pair -> Stream.of(pair.a(), pair.b()))
                                .toList());
                IntStream.range(0, pairs.size())
                        .boxed()
                        .flatMap(i -> Stream.concat(
                                Promise.tooSteep(pairs.get(i), gpu.get(2 * i), gpu.get(2 * i + 1), SLOPE_SLACK),
                                disagreement(cpu, pairs.get(i).a(), gpu.get(2 * i))))
                        .findFirst()
                        .ifPresent(fault -> faults.add(RandomShapes.describe(object.shape()) + ": " + fault
                                + (probe.ranOutOfRounds() ? OUT_OF_ROUNDS : "")));
            }
        }
        return faults;
    }

    /** A steep field magnifies rounding, so it is compared by its share of its size too. A fractal's is chaotic. */
    private static Stream<String> disagreement(Specimen cpu, Vector3d point, Reading gpu) {
        Reading expected = cpu.at(point);
        // An empty shape is 1e15 away, where floats are further apart than the agreement.
        double slack = Math.max(AGREEMENT * Math.max(1, point.length()), Math.ulp((float) expected.distance()));
        boolean sameField = cpu.isFractal()
                ? Double.isFinite(gpu.field())
                : Math.abs(gpu.field() - expected.field()) <= slack * (4 + Math.abs(expected.field()));
        return Promise.fault(
                sameField && Math.abs(gpu.distance() - expected.distance()) <= slack,
                () -> "the GPU has " + gpu + " for " + expected + " at " + point);
    }

    static List<String> faults(long seed, int trees) {
        Dice dice = new Dice(seed);
        return faults(
                        Stream.generate(() -> RandomShapes.tree(dice, dice.count(1, 3)))
                                .limit(trees)
                                .toList(),
                        dice)
                .stream()
                .map(fault -> "seed " + seed + ", " + fault)
                .toList();
    }

    @Test
    void everyPrimitive() {
        Dice dice = new Dice(1);
        assertThat(faults(
                        Vocabulary.PRIMITIVES.stream()
                                .map(word -> word.make().apply(dice, () -> Shapes.sphere(1)))
                                .toList(),
                        dice))
                .isEmpty();
    }

    @Test
    void fillingsOfVariedRepeatsAndOfThreads() {
        Param half = Param.of("half", 0.5, 0.4, 1);
        Shape screw = Shapes2D.rectangle(half, Scalar.of(0.2))
                .translate(half, Scalar.of(0))
                .thread(0.4, 2);
        assertThat(faults(List.of(RandomShapes.abutting(0), RandomShapes.abutting(1), screw.shell(0.6)), new Dice(1)))
                .isEmpty();
    }

    @Test
    void patchesAsCodeAndInAList() {
        Shape bored = Shapes.box(1, 1, 1)
                .union(Shapes.cappedCone(0.8, 0.5, 0.5).translate(0.7, 1.5, 0))
                .subtract(Shapes.cylinder(0.5, 1));
        Shape list = IntStream.range(0, 6)
                .mapToObj(i -> Shapes.cylinder(0.2, 1).translate(0.3 * i - 0.7, 0, 0.7))
                .reduce(bored, Shape::subtract);
        assertThat(faults(List.of(bored.shell(0.1), list.shell(0.1)), new Dice(3)))
                .isEmpty();
    }

    @Test
    void everyOperator() {
        Dice dice = new Dice(2);
        Supplier<Shape> operand = () -> Shapes.box(dice.size(), dice.size(), dice.size());
        assertThat(faults(
                        Vocabulary.OPERATORS.stream()
                                .map(word -> word.make().apply(dice, operand))
                                .toList(),
                        dice))
                .isEmpty();
    }

    @Test
    void clayWhoseBaseIsLargelyGone() {
        Shape hollow = Clay.of(Shapes.box(1.5, 0.5, 1.5), 0.05)
                .subtract(Shapes.box(1.2, 0.6, 1.2))
                .shape();
        Shape half = Clay.of(Shapes.box(2, 0.3, 0.3), 0.05)
                .subtract(Shapes.box(1.5, 0.4, 0.4).translate(0.6, 0, 0))
                .shape();
        assertThat(faults(List.of(hollow, half, hollow.offset(0.5)), new Dice(1)))
                .isEmpty();
    }

    @Test
    void everyWayToMendAStretch() {
        Shape blob = Shapes.sphere(0.8).union(Shapes.sphere(0.7).translate(0.9, 0.3, 0), Blend.smooth(0.1));
        Stream<Shape> flat = Stream.of(
                Shapes.roundedBox(1, 1, 1, 0.3),
                Shapes.box(1, 1, 1).rotate(0.6, 1, 2, 3),
                Shapes.roundCone(0.8, 0.3, 1),
                Shapes.octahedron(1),
                blob);
        Stream<Shape> stretched = Stream.concat(
                flat.map(shape -> shape.scale(1, 0.25, 1)),
                Stream.of(
                        Shapes.torus(1, 0.4).scale(3, 0.5, 1),
                        blob.scale(1, 0.5, 1)
                                .union(Shapes.box(0.3, 1, 0.3), Blend.smooth(0.1))
                                .scale(2, 1, 1),
                        Shapes.cone(1, 1).rotate(0.6, 1, 2, 3).scale(0.5, 1, 2)));
        assertThat(faults(stretched.map(shape -> shape.shell(0.1)).toList(), new Dice(1)))
                .isEmpty();
    }

    @Property(tries = 4, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void randomTrees(@ForAll long seed) {
        assertThat(faults(seed, 8)).isEmpty();
    }

    @Test
    @Tag("long")
    void aThousandRandomTrees() {
        assertThat(IntStream.range(0, 200).boxed().flatMap(seed -> faults(seed, 5).stream()))
                .as("two of them slice a stretched path in a repeat, which takes more rounds than Mesa 22.3 runs")
                .hasSizeLessThanOrEqualTo(2)
                .allMatch(fault -> fault.endsWith(OUT_OF_ROUNDS));
    }

    @Test
    void plantedWrongShapesAreCaught() {
        List<String> faults = faults(
                List.of(Planted.naiveTwist(), Planted.naiveRepeat(), Planted.ballThatDiffersOnTheGpu()), new Dice(1));
        assertThat(faults).hasSize(3);
        assertThat(faults.subList(0, 2)).allMatch(fault -> fault.contains("too steep"));
        assertThat(faults.get(2)).contains("the GPU has");
    }
}

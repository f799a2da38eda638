package io.isomarch.shape;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.shape.custom.Unsloped;
import io.isomarch.shape.fractal.FoldStep;
import io.isomarch.shape.fractal.Folded;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Lifted;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Seam;
import io.isomarch.shape.patch.Patch;
import io.isomarch.shape.primitive.Polyhedron;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Planted;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Promise.Pair;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Specimen;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The promise, on the CPU, over random trees of the whole vocabulary. */
class DistanceBoundTest {
    private static final double LEVEL = 0.2;
    private static final int FLUSH_TREES = 16;

    /** What is wrong with the tree of a seed, after its parameters have been moved. */
    static List<String> faults(long seed, int pairCount) {
        Dice dice = new Dice(seed);
        return faults(seed, RandomShapes.tree(dice, dice.count(0, 4)), dice, pairCount);
    }

    private static List<String> faults(long seed, Shape shape, Dice dice, int pairCount) {
        Scene scene = Scene.of(shape);
        Plan plan = new Plan(scene);
        plan.update();
        dice.shuffle(scene);
        Specimen specimen = new Specimen(plan, scene.objects().get(0));
        List<Pair> pairs = Promise.pairs(specimen, dice, pairCount);
        Stream<String> levels =
                specimen.isFractal() ? Stream.empty() : levelFaults(specimen, new Written(shape, scene), pairs);
        return Stream.of(
                        Promise.tooSteep(specimen, pairs),
                        Promise.wrongSign(specimen, pairs),
                        Promise.outsideBounds(specimen, pairs),
                        levels)
                .flatMap(faults -> faults.limit(1))
                .map(fault -> "seed " + seed + ", " + RandomShapes.describe(shape) + ": " + fault)
                .toList();
    }

    /** Offsets and blends rest on a field that is the same at every level that covers it, and on its bounds there. */
    private static Stream<String> levelFaults(Specimen planned, Written written, List<Pair> pairs) {
        return pairs.stream().map(Pair::a).flatMap(point -> {
            double higher = written.field(point, 2 * LEVEL);
            double field = written.field(point, LEVEL);
            boolean near = Math.abs(field) < LEVEL - 1e-9;
            return Stream.of(
                            Promise.fault(
                                    !near || written.gap() < 1e-9,
                                    () -> "field " + field + " outside the bounds of its level at " + point),
                            Promise.fault(
                                    Math.abs(Math.max(-LEVEL, Math.min(LEVEL, higher))
                                                    - Math.max(-LEVEL, Math.min(LEVEL, field)))
                                            < 1e-9,
                                    () -> "field " + field + " is " + higher + " at a higher level at " + point),
                            Promise.fault(
                                    planned.at(point).field() * field > -1e-12,
                                    () -> "field " + field + " is " + planned.at(point) + " once planned at " + point))
                    .flatMap(faults -> faults);
        });
    }

    @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void everyTreeIsASignedBoundInsideItsBox(@ForAll long seed) {
        assertThat(faults(seed, 48)).isEmpty();
    }

    @Test
    void aBendsFieldIsTheSameAtLevelsThatDoAndDoNotReachItsCentre() {
        assertThat(Stream.of(69_990, 76_304).flatMap(seed -> faults(seed, 48).stream()))
                .isEmpty();
    }

    @Test
    void aMorphWithAnEmptyShapeKeepsThePromise() {
        assertThat(faults(79_515, 48)).isEmpty();
    }

    @Test
    @Tag("long")
    void soAreAHundredThousand() {
        assertThat(IntStream.range(0, 100_000)
                        .parallel()
                        .boxed()
                        .flatMap(seed -> faults(seed, 48).stream())
                        .limit(10))
                .isEmpty();
    }

    @Test
    void soIsEveryTreeWhoseFacesCoincide() {
        for (int seed = 0; seed < FLUSH_TREES; seed++) {
            assertThat(faults(seed, RandomShapes.flush(seed), new Dice(seed), 200))
                    .isEmpty();
        }
    }

    @Test
    void soIsEveryVariedRepeatWhoseCopiesAbut() {
        for (int seed = 0; seed < 8; seed++) {
            assertThat(faults(seed, RandomShapes.abutting(seed), new Dice(seed), 200))
                    .isEmpty();
        }
    }

    @Test
    void soIsEveryStretchedOffset() {
        for (int seed = 0; seed < 24; seed++) {
            assertThat(faults(seed, RandomShapes.stretched(seed), new Dice(seed), 48))
                    .isEmpty();
        }
    }

    @Test
    void soIsEveryOffsetOfAFewStretchedPieces() {
        for (int seed = 0; seed < 8; seed++) {
            assertThat(faults(seed, RandomShapes.stretchedPieces(seed).offset(0.1), new Dice(seed), 48))
                    .isEmpty();
        }
    }

    @Test
    void plantedWrongShapesAreCaught() {
        for (Shape steep : List.of(Planted.naiveTwist(), Planted.naiveRepeat())) {
            Specimen specimen = Specimen.of(steep);
            assertThat(Promise.tooSteep(specimen, Promise.pairs(specimen, new Dice(1), 200)))
                    .isNotEmpty();
        }
        Specimen timid = Specimen.of(Planted.fractalWithNoBound());
        assertThat(Promise.wrongSign(timid, Promise.pairs(timid, new Dice(1), 200)))
                .isNotEmpty();
        Specimen leaky = Specimen.of(Planted.ballInTooSmallABox());
        assertThat(Promise.outsideBounds(leaky, Promise.pairs(leaky, new Dice(1), 200)))
                .isNotEmpty();
    }

    @Test
    void theRandomTreesLeaveNothingOut() {
        Set<Object> wanted = new HashSet<>(List.of(FoldStep.Move.values()));
        wanted.addAll(List.of(Polyhedron.Solid.values()));
        new ClassFileImporter()
                .importPackages("io.isomarch.shape").stream()
                        .filter(type -> !type.isInterface()
                                && (type.isAssignableTo(Operator.class) || type.isAssignableTo(Seam.class)))
                        .map(JavaClass::reflect)
                        .forEach(wanted::add);
        // It is no shape, and has its own test.
        assertThat(wanted.remove(Unsloped.class)).isTrue();

        Deque<Node> pending = new ArrayDeque<>();
        IntStream.range(0, FLUSH_TREES).forEach(seed -> pending.add((Node) RandomShapes.flush(seed)));
        pending.add((Node) RandomShapes.abutting(0));
        pending.add((Node) RandomShapes.stretched(0));
        pending.add((Node) RandomShapes.stretchedPieces(1).offset(0.1));
        int seed = 0;
        while (!wanted.isEmpty() && seed < 5000) {
            if (pending.isEmpty()) {
                pending.add((Node) RandomShapes.tree(seed++, 2));
            }
            Operator operator = pending.element().operator();
            // A list holds its patches in this form.
            if (Chain.isLong(pending.element())
                    && Lifted.isPatch(pending.element()
                            .children()
                            .get(pending.element().children().size() - 1))) {
                pending.add(Patch.packed(pending.element().children().get(1)));
            }
            pending.addAll(pending.pop().children());
            wanted.remove(operator.getClass());
            if (operator instanceof Combine link) {
                wanted.remove(link.seam().getClass());
            } else if (operator instanceof Folded folded) {
                folded.moves().forEach(wanted::remove);
            } else if (operator instanceof Polyhedron polyhedron) {
                wanted.remove(polyhedron.solid());
            }
        }
        assertThat(wanted).isEmpty();
    }
}

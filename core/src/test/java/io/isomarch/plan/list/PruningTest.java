package io.isomarch.plan.list;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.ListSite;
import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.row.Instance;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Joint;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pruned list gives what the fold of all its operands gives, however it came to be. */
class PruningTest {
    @Test
    void aLongRunOfStairsIsAsItIsUnpruned() {
        // With one step, each ball lowers the chain by a whole width, so the result follows the first ball alone.
        Shape steps = sphere(0.5);
        for (int i = 1; i <= 200; i++) {
            steps = steps.union(sphere(0.45 + 0.1 * i), Blend.stairs(0.1, 1));
        }
        Plan plan = new Plan(Scene.of(steps), ShaderTarget.GLSL);
        Part part = Parts.of(plan, null).get(0);
        Dice dice = new Dice(1);
        for (int i = 0; i < 100; i++) {
            Vector3d p = dice.direction().mul(dice.between(19, 21));
            assertThat(plan.evaluator(null).bound(part.instance(), p.x, p.y, p.z))
                    .isCloseTo(p.length() - 20.5, within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void throughEditsUndoingAndParameters(int seed) {
        Dice dice = new Dice(seed);
        List<Param> params = IntStream.range(0, 4)
                .mapToObj(i -> Param.of("p" + i, 0.5, 0, 1))
                .toList();
        Scene scene = Scene.of();
        List<Shape> versions = new ArrayList<>(List.of(
                switch (seed / 2 % 3) {
                    case 0 -> plane(0, 1, 0, 0);
                    case 1 -> box(6, 2, 6).translate(0, -2, 0).noise(0.3, 0.5, 2);
                    default -> sphere(1);
                }));
        SceneObject object = scene.add(versions.get(0));
        Plan plan = Parts.plan(scene, seed % 2 == 0);
        for (int frame = 0; frame < 500; frame++) {
            if (dice.chance(0.3)) {
                Param param = dice.pick(params);
                double nudged = Math.min(1, scene.get(param) + 0.01);
                scene.set(param, dice.chance(0.3) ? dice.between(0, 1) : nudged);
            }
            for (int i = dice.chance(0.05) ? dice.count(1, 12) : 0; i > 0 && versions.size() > 2; i--) {
                versions.remove(versions.size() - 1);
            }
            for (int i = frame == 0 ? 2 : dice.count(0, 2); i > 0; i--) {
                versions.add(edited(versions.get(versions.size() - 1), dice, params, 2 + frame / 60.0));
            }
            object.shape(versions.get(versions.size() - 1));
            check(plan, dice, 3 + frame / 60.0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withOperandsThatArePrunedForAllTheirPlaces(boolean forShader) {
        Dice dice = new Dice(7);
        Param slide = Param.of("slide", 0.5, 0, 1);
        Param size = Param.of("size", 0.25, 0.1, 0.4);
        Param cart = Param.of("cart", 0, -100, 100);
        Shape shape = plane(0, 1, 0, 0);
        for (int i = 0; i < 230; i++) {
            Shape brush = switch (i < 200 ? i % 100 : 0) {
                case 10 -> sphere(0.25).translate(slide.mul(0.5), slide.mul(-0.25), Scalar.of(0));
                case 41 -> box(0.3, 0.2, 0.05).rotate(slide.mul(3), Axis.Y);
                case 72 -> sphere(size);
                default ->
                    i == 95 ? sphere(0.2).noise(0.05, 4, 1).translate(cart, Scalar.of(0), Scalar.of(0)) : sphere(0.25);
            };
            brush = brush.translate(dice.point(1.5).mul(1, 0.2, 1));
            shape = i % 3 == 2 ? shape.union(brush, Blend.smooth(0.1)) : shape.subtract(brush, Blend.smooth(0.1));
        }
        Scene scene = Scene.of(shape);
        SceneObject object = scene.objects().get(0);
        Plan plan = Parts.plan(scene, forShader);
        for (int frame = 0; frame < 200; frame++) {
            scene.set(cart, Math.sin(frame / 20.0));
            scene.set(slide, dice.between(0, 1));
            scene.set(size, dice.between(0.1, 0.4));
            // Enough moving operands end the sweeps, and a wider blend raises their level.
            Shape edited = frame % 40 >= 30 ? shape.subtract(sphere(size).translate(0, -1, 0)) : shape;
            object.shape(frame % 17 == 0 ? edited.subtract(sphere(0.2), Blend.smooth(0.3)) : edited);
            check(plan, dice, 2);
            assertThat(plan.store().list(Parts.of(plan, null).get(0).instance(), 0).operands)
                    .filteredOn(operand -> operand.sweep != null)
                    .hasSize(frame % 40 >= 30 ? 0 : 6);
        }
    }

    @Test
    void whileMostOperandsMoveAndOnceTheyStop() {
        Dice dice = new Dice(9);
        List<Param> lifts = IntStream.range(0, 80)
                .mapToObj(i -> Param.of("lift", 0, -0.3, 0.3))
                .toList();
        List<Shape> balls = lifts.stream()
                .map(lift -> sphere(dice.between(0.12, 0.26))
                        .translate(dice.point(2).mul(1, 0.2, 1))
                        .translate(Scalar.of(0), lift, Scalar.of(0)))
                .toList();
        Scene scene = Scene.of(union(balls, Blend.smooth(0.2)));
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        for (int frame = 0; frame < 90; frame++) {
            for (Param lift : frame < 12 ? lifts : lifts.subList(0, 2)) {
                scene.set(lift, 0.3 * Math.sin(frame / 10.0 + lifts.indexOf(lift)));
            }
            check(plan, dice, 2.5);
        }
    }

    @Test
    @Tag("long")
    void throughManyMore() {
        IntStream.range(4, 100).forEach(this::throughEditsUndoingAndParameters);
    }

    private static Shape edited(Shape chain, Dice dice, List<Param> params, double reach) {
        Shape brush = dice.chance(0.8) ? sphere(dice.chance(0.01) ? 3 : 0.25) : box(0.25, 0.125, 0.5);
        brush = brush.translate(
                Math.rint(4 * dice.between(-reach, reach)) / 4, dice.count(-2, 1) / 4.0, dice.between(-reach, reach));
        if (dice.chance(0.03)) {
            brush = brush.translate(dice.pick(params).mul(4), dice.pick(params), Scalar.of(0));
        }
        Blend blend = switch (dice.count(0, 40)) {
            case 0 -> Blend.smooth(dice.pick(params).mul(0.3));
            case 1 -> Blend.stairs(0.1, 3);
            case 2, 3, 4, 5, 6, 7 -> Joint.HARD;
            default -> Blend.smooth(0.1);
        };
        if (dice.chance(0.005)) {
            return chain.intersect(dice.chance(0.5) ? sphere(9) : plane(0, 1, 0, 0.2), blend);
        }
        return dice.chance(0.25) ? chain.union(brush, blend) : chain.subtract(brush, blend);
    }

    private static void check(Plan plan, Dice dice, double reach) {
        Part part = Parts.of(plan, null).get(0);
        EditList list = plan.store().list(part.instance(), 0);
        Evaluator evaluator = plan.evaluator(null);
        for (int i = 0; i < 40; i++) {
            Vector3d p = i % 8 == 0 ? dice.point(4 * reach) : dice.point(reach).mul(1, 0.2, 1);
            double expected = Far.ENDLESS;
            for (Operand operand : list.operands) {
                double value = operand.sign * evaluator.bound(operand.instance, p.x, p.y, p.z);
                expected = operand.join(expected, value, evaluator);
            }
            assertThat(evaluator.bound(part.instance(), p.x, p.y, p.z))
                    .as("at %s", p)
                    .isCloseTo(expected, within(1e-8));
            assertThat(expected > 0 || part.gap(p.x, p.y, p.z) == 0).isTrue();
            if (plan.store().target().readsOnlyTheHeap()) {
                checkTexels(plan, part, list, p, expected);
            }
        }
    }

    private static Vector3d vector(double[] numbers, int at) {
        return new Vector3d(numbers[at], numbers[at + 1], numbers[at + 2]);
    }

    /** Walks the heap and folds what it names, as a shader does. A remote cell names nothing. */
    private static void checkTexels(Plan plan, Part part, EditList list, Vector3d p, double expected) {
        Heap heap = plan.heap();
        double[] arguments = part.instance().arguments();
        double[] site = Arrays.copyOfRange(arguments, part.instance().kind().siteArguments(0), arguments.length);
        TreeCell cell = list.cells.find(p.x, p.y, p.z);
        int texel = (int) site[ListSite.ADDRESS] - 2;
        if (cell != null) {
            Vector3d place = new Vector3d(p)
                    .sub(vector(site, ListSite.ANCHOR))
                    .div(site[ListSite.SIDE])
                    .add(vector(site, ListSite.START))
                    .add(vector(site, ListSite.START_REST));
            Vector3d whole = place.floor(new Vector3d());
            texel += 2 + (int) (whole.x + site[ListSite.SIZE] * (whole.y + site[ListSite.SIZE + 1] * whole.z));
            while (heap.get(texel, 0) < 0) {
                place.sub(whole).mul(2).floor(whole);
                texel = (int) (whole.dot(1, 2, 4) - heap.get(texel, 0));
            }
            if (heap.get(texel, 2) == 0) {
                assertThat(cell.low).isPositive();
                return;
            }
        }
        Map<Integer, Operand> byRow = new HashMap<>();
        list.operands.forEach(operand -> byRow.put(operand.instance.row(), operand));
        Evaluator evaluator = plan.evaluator(null);
        double field = Far.ENDLESS;
        Operand firstOfRun = null;
        List<Operand> named = new ArrayList<>();
        for (int entry = entry(heap, texel, 0); entry != 0; entry = entry(heap, texel, named.size())) {
            Operand operand = Objects.requireNonNull(byRow.get(Math.abs(entry)));
            boolean isInRun = entry > 0 && !named.isEmpty();
            assertThat(operand.isSphere || !isInRun).isTrue();
            Operand header = isInRun && firstOfRun != null ? firstOfRun : operand;
            firstOfRun = operand.isSphere ? header : null;
            field = header.join(field, header.sign * evaluator.bound(operand.instance, p.x, p.y, p.z), evaluator);
            named.add(operand);
        }
        assertThat(field).as("in the heap at %s", p).isCloseTo(expected, within(1e-8));
        assertThat(entry(heap, texel, 0) < 0)
                .isEqualTo(named.size() > 1
                        && named.size() <= HeapCells.MAX_SEARCHED
                        && named.stream().skip(1).allMatch(operand -> operand.cuts));
    }

    private static int entry(Heap heap, int cell, int index) {
        int more = (int) heap.get(cell, 0);
        return (int)
                (index < 2
                        ? heap.get(cell, 2 + index)
                        : more == 0 ? 0 : heap.get(more + (index - 2) / 4, (index - 2) % 4));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void crowdedSpheresAreSiftedToFewerAndFoldTheSame(boolean cuts) {
        Dice dice = new Dice(3);
        Shape shape = box(1.5, 1, 1.5).translate(0, -1, 0);
        for (int i = 0; i < 400; i++) {
            Shape ball =
                    sphere(dice.between(0.1, 0.4)).translate(dice.point(1.5).mul(1, 0.05, 1));
            Blend blend = Blend.smooth(i % 50 < 40 ? 0.05 : 0.1);
            shape = cuts == (i % 20 > 0) ? shape.subtract(ball, blend) : shape.union(ball, blend);
        }
        Plan plan = new Plan(Scene.of(shape), ShaderTarget.GLSL);
        for (int i = 0; i < 100; i++) {
            check(plan, dice, 2);
        }
        EditList list = plan.store().list(Parts.of(plan, null).get(0).instance(), 0);
        Pruner pruner = new Pruner(plan.evaluator(null), true);
        int pruned = 0;
        int sifted = 0;
        for (int i = 0; i < 200; i++) {
            pruner.aim(dice.between(-1, 1), cuts ? -0.3 : 0.3, dice.between(-1, 1), 0.06);
            pruner.prune(list.operands, list.all);
            Entries entries = new Entries();
            entries.set(pruner.kept, pruner.first, pruner.end);
            pruned += entries.size();
            sifted += pruner.sift(list.operands, entries, true).size();
        }
        assertThat(sifted).isLessThan(pruned * 4 / 5);
    }

    @Test
    void largeCellsKeepLimitsForFewOfTheirOperands() {
        Dice dice = new Dice(1);
        Shape ground = box(4, 1, 4);
        for (int i = 0; i < 3000; i++) {
            Shape crater = sphere(dice.between(0.1, 0.4)).translate(dice.between(-4, 4), 1, dice.between(-4, 4));
            ground = ground.subtract(crater, Blend.smooth(0.05));
        }
        Plan plan = new Plan(Scene.of(ground));
        Instance whole = Parts.of(plan, null).get(0).instance();
        List<ForwardList> lists = plan.store()
                .list(whole, 0)
                .cells
                .cells()
                .map(cell -> cell.forward)
                .filter(Objects::nonNull)
                .toList();
        assertThat(lists.stream().mapToInt(list -> list.limits.size()).sum())
                .isBetween(1, lists.stream().mapToInt(ForwardList::size).sum() / 10);
    }
}

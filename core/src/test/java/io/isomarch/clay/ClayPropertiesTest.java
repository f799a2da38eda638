package io.isomarch.clay;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.glsl.Export;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.plan.row.Instance;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Lumps;
import io.isomarch.testing.Promise;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Specimen;
import io.isomarch.testing.Vocabulary;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What holds after any strokes, on any base. */
class ClayPropertiesTest {
    private static final double CELL = 0.1;

    /** The field's claimed slope, the promise, that a stride never reaches the surface, and the shortcut. */
    private static List<String> faults(long seed) {
        Dice dice = new Dice(seed);
        Shape base = RandomShapes.tree(dice, dice.count(0, 2), Vocabulary.Trait.FRACTAL);
        boolean bakes = base.bounds().isFinite()
                && (dice.chance(0.3) || !Export.parameters(Scene.of(base)).isEmpty());
        Clay clay = bakes
                ? Clay.bake(base, CELL)
                : Clay.of(
                        Export.parameters(Scene.of(base)).isEmpty()
                                ? base
                                : plane(0, 1, 0, 0).noise(0.5, 1, 3),
                        CELL);
        for (int strokes = dice.count(1, 8); strokes > 0; strokes--) {
            clay = Lumps.stroke(clay, dice, dice.point(1));
        }
        if (clay.bytes() == 0) {
            return List.of();
        }
        Specimen specimen = Specimen.of(clay.shape());
        List<Promise.Pair> pairs = Promise.pairs(specimen, dice, 2000);
        Sampler sampler = new Sampler(new Plan(Scene.of(clay.shape())), null);
        sampler.update();
        Stream<String> strides = pairs.stream().map(Promise.Pair::a).flatMap(p -> {
            Part part = sampler.plan().parts().get(0);
            double field = sampler.field(part, p.x, p.y, p.z, 0, 0.01);
            double stride = Math.abs(sampler.stride(part));
            Vector3d end = specimen.uphill(p)
                    .mul(-Math.copySign(0.999 * stride, field))
                    .add(p);
            return Promise.fault(
                    specimen.at(end).field() * field >= 0, () -> "a stride of " + stride + " crosses from " + p);
        });
        return Stream.of(
                        Promise.tooSteep(specimen, pairs),
                        Promise.wrongSign(specimen, pairs),
                        Promise.outsideBounds(specimen, pairs),
                        strides,
                        pairs.stream().flatMap(pair -> wrongShortcut(sampler.plan(), specimen, pair.a())))
                .flatMap(faults -> faults.limit(1))
                .map(fault -> "seed " + seed + ", " + RandomShapes.describe(base) + ": " + fault)
                .toList();
    }

    /** The shortcut's field and stride; both 0 if there is none. */
    private static Vector2d shortcut(Plan plan, Vector3d p) {
        Instance instance = plan.parts().get(0).instance();
        if (instance.kind().code(Channel.SHORTCUT).isEmpty()) {
            return new Vector2d();
        }
        Evaluator evaluator = plan.evaluator(null);
        evaluator.in[Kind.HORIZON] = 7 * CELL;
        double field = instance.kind()
                .routine(Channel.SHORTCUT)
                .run(plan.heap().data(), instance.offset(), p.x, p.y, p.z, evaluator);
        return new Vector2d(field, evaluator.out[1]);
    }

    private static Stream<String> wrongShortcut(Plan plan, Specimen specimen, Vector3d p) {
        Vector2d found = shortcut(plan, p);
        double field = specimen.at(p).field();
        Vector3d end = specimen.uphill(p).mul(-0.999 * found.y).add(p);
        boolean holds = found.x * field > 0
                && (Math.abs(found.x) > CELL || Math.abs(found.x - field) < 0.02 * CELL)
                && (field < 0 ? found.y == 0 : specimen.at(end).field() > 0);
        return Promise.fault(
                holds || found.length() == 0,
                () -> "the shortcut is " + found + " at " + p + ", where the field is " + field);
    }

    @Test
    void theShortcutHoldsAmongStrokesAndOutsideTheBasesBox() {
        Plan plan = new Plan(Scene.of(Clay.of(plane(0, 1, 0, 0).noise(1, 0.3, 2), CELL)
                .union(sphere(2))
                .subtract(sphere(1).translate(2, -1, 0))
                .shape()));
        plan.update();
        assertThat(shortcut(plan, new Vector3d(2, -1.9, 0)).x).isCloseTo(0.1, within(0.01));
        assertThat(shortcut(plan, new Vector3d(0, 1.9, 0)).x).isCloseTo(-0.1, within(0.01));
        assertThat(shortcut(plan, new Vector3d(20, 4, 0)).y).isCloseTo(3, within(0.01));
        assertThat(shortcut(plan, new Vector3d(20, 0.9, 0))).isEqualTo(new Vector2d());
    }

    @Test
    void theDistanceIsABound() {
        // At 91 the far field overstates most. The last two have detail that the samples lose at the edge of their
        // region.
        assertThat(IntStream.concat(IntStream.range(0, 10), IntStream.of(91, 251, 304))
                        .boxed()
                        .flatMap(seed -> faults(seed).stream()))
                .isEmpty();
    }

    @Test
    @Tag("long")
    void alsoOnManyBases() {
        assertThat(IntStream.range(12, 400).parallel().boxed().flatMap(seed -> faults(seed).stream()))
                .isEmpty();
    }

    /** Blocks and balls on a grid of round numbers, so that faces abut and coincide all the time. */
    @Test
    void manyStrokesGiveTheSolidOfTheirChain() {
        Dice dice = new Dice(1);
        Shape exact = plane(0, 1, 0, 0);
        Clay clay = Clay.of(exact, CELL);
        for (int i = 0; i < 150; i++) {
            Shape brush = (dice.chance(0.6) ? box(0.5, 0.5, 0.5) : sphere(0.5 * dice.count(1, 2)))
                    .translate(0.5 * dice.count(-4, 4), 0.5 * dice.count(-3, 3), 0.5 * dice.count(-4, 4));
            boolean cuts = dice.chance(0.55);
            clay = cuts ? clay.subtract(brush) : clay.union(brush);
            exact = cuts ? exact.subtract(brush) : exact.union(brush);
        }
        Field chain = Field.of(exact);
        Field sampled = Field.of(clay.shape());
        int judged = 0;
        for (int i = 0; i < 40_000; i++) {
            Vector3d p = dice.point(3.5);
            double known = chain.distance(p);
            if (Math.abs(known) > CELL) {
                judged++;
                assertThat(sampled.distance(p) * known).as("the sign at %s", p).isPositive();
            }
        }
        assertThat(judged).isGreaterThan(25_000);
        assertThat(clay.volume().solid().root().slope()).isLessThan(1.4);
    }

    @Test
    void aLeafsSlopeHoldsItsSplineClosely() {
        Dice dice = new Dice(1);
        for (int brick = 0; brick < 10; brick++) {
            DenseGrid patch = new DenseGrid(new SampleBox(0, 0, 0, Brick.SIDE, Brick.SIDE, Brick.SIDE), 0);
            patch.box.forEach((x, y, z) -> patch.set(x, y, z, dice.between(-1.5, 1.5)));
            Leaf leaf = Leaf.AIR.with(Brick.of(patch.values));
            DenseGrid stored = new DenseGrid(patch.box, leaf.solid().unpack());
            double step = 1e-6;
            double[] steepest = {0};
            new SampleBox(0, 0, 0, 49, 49, 49).forEach((i, j, k) -> {
                Vector3d p = new Vector3d(i, j, k).mul(0.124999).add(0.5, 0.5, 0.5);
                double here = stored.spline(p.x, p.y, p.z);
                double rise = Vector3d.length(
                        stored.spline(p.x + step, p.y, p.z) - here,
                        stored.spline(p.x, p.y + step, p.z) - here,
                        stored.spline(p.x, p.y, p.z + step) - here);
                steepest[0] = Math.max(steepest[0], rise / step);
            });
            assertThat(leaf.slope()).isBetween(steepest[0], 1.03 * steepest[0]);
        }
    }

    @Test
    void aStrokeThatIsRepeatedWearsNothingAway() {
        Shape brush = box(0.5, 0.5, 0.5).rotate(0.3, Axis.Y);
        Clay once = Clay.of(plane(0, 1, 0, 0), CELL)
                .subtract(brush)
                .union(brush.translate(1.1, 0, 0))
                .union(box(0.08, 0.3, 0.08).translate(-0.8, 0.2, 0));
        Clay often = once;
        for (int i = 0; i < 30; i++) {
            often = often.subtract(brush.scale(0.9).translate(0, -0.02 * i, 0));
        }
        Specimen first = Specimen.of(once.shape());
        Specimen last = Specimen.of(often.shape());
        Dice dice = new Dice(1);
        for (int i = 0; i < 20_000; i++) {
            Vector3d p = dice.point(1.5);
            double field = first.at(p).field();
            if (Math.abs(field) < CELL && p.y > 0.1) {
                assertThat(last.at(p).field()).as("at %s", p).isCloseTo(field, within(0.25 * CELL));
            }
        }
    }
}

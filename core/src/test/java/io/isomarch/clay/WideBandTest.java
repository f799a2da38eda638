package io.isomarch.clay;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.joml.Math.clamp;

import com.sun.management.ThreadMXBean;
import io.isomarch.expr.Param;
import io.isomarch.glsl.Export;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.plan.layout.Heap;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.sampled.WideBand;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Lumps;
import io.isomarch.testing.Promise;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Specimen;
import io.isomarch.testing.Vocabulary;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Offsets and blends of a clay's shape, against distances that are worked out by hand. */
class WideBandTest {
    private static final double CELL = 0.1;
    private static final Shape GROUND = plane(0, 1, 0, 0);

    /** The distance to the quadrant where both are negative. */
    private static double corner(double x, double y) {
        return Math.hypot(Math.max(x, 0), Math.max(y, 0)) + Math.min(Math.max(x, y), 0);
    }

    private static double height(Field field, double x, double z) {
        Hit hit = new Hit();
        assertThat(field.raycast(new Vector3d(x, 50, z), new Vector3d(0, -1, 0), 100, hit))
                .isTrue();
        return 50 - hit.distance();
    }

    /** A quarter of the points lie near the Y axis, where these hollows and masses have their middles. */
    private static void assertTrue(Clay clay, double size, ToDoubleFunction<Vector3d> distance, double... offsets) {
        for (double offset : offsets) {
            Specimen moved = Specimen.of(clay.shape().offset(offset));
            double reach = Math.abs(offset);
            Dice dice = new Dice(1);
            double worst = 0;
            double sum = 0;
            int points = 20_000;
            for (int i = 0; i < points; i++) {
                Vector3d p = dice.point(size + reach);
                double truth = distance.applyAsDouble(i % 4 == 0 ? p.mul(0.1, 1, 0.1) : p);
                double field = moved.at(p).field() + offset;
                double error = clamp(-reach, reach, field) - clamp(-reach, reach, truth);
                worst = Math.max(worst, Math.abs(error));
                sum += Math.abs(error);
            }
            assertThat(worst).as("at an offset of %s", offset).isLessThan(Math.max(1.6 * CELL, 0.05 * reach));
            assertThat(sum / points).as("at an offset of %s", offset).isLessThan(Math.max(0.1 * CELL, 0.005 * reach));
        }
    }

    @Test
    void inAndOverTheMiddleOfAHollow() {
        Clay ground = Clay.of(GROUND, CELL);
        assertTrue(
                ground.subtract(sphere(2).translate(0, -3, 0)),
                5,
                p -> Math.max(p.y, 2 - p.distance(0, -3, 0)),
                0.4,
                2.1);
        assertTrue(
                ground.subtract(cylinder(2, 2).translate(0, -1, 0)),
                3,
                p -> {
                    double radius = Math.hypot(p.x, p.z);
                    double above = Math.min(corner(2 - radius, p.y), p.y + 3);
                    return above > 0 ? above : -Math.min(-p.y, corner(radius - 2, -3 - p.y));
                },
                0.5,
                1,
                6);
    }

    @Test
    void inTheMiddleOfAMassAndFarFromIt() {
        assertTrue(Clay.bake(sphere(1.5), CELL), 1.5, p -> p.length() - 1.5, -1.6, 3, 100);
        assertTrue(
                Clay.of(GROUND, CELL).union(cylinder(1, 2).translate(0, 1, 0)),
                3,
                p -> {
                    double radius = Math.hypot(p.x, p.z);
                    double above = Math.min(p.y, corner(radius - 1, p.y - 3));
                    return above > 0 ? above : -Math.min(3 - p.y, corner(1 - radius, -p.y));
                },
                -1.2);
    }

    @Test
    void whereWhatIsLeftOfTheBaseIsNearest() {
        Shape left = box(1, 1, 1).translate(4, 0, 0).union(sphere(0.01).translate(0.3, 2.1, 0));
        assertTrue(
                Clay.of(sphere(1).union(left), CELL).subtract(sphere(1.2)),
                4,
                p -> Math.min(
                        corner(corner(Math.abs(p.x - 4) - 1, Math.abs(p.y) - 1), Math.abs(p.z) - 1),
                        p.distance(0.3, 2.1, 0) - 0.01),
                2,
                8);
    }

    @Test
    void aShellABlendAndAParameterReadItToo() {
        Shape pit = cylinder(1, 2).translate(0, -1, 0);
        Shape dug = Clay.of(GROUND, CELL).subtract(pit).shape();
        // Over the middle, all the rim is as near.
        assertThat(height(Field.of(dug.shell(4)), 0, 0)).isCloseTo(Math.sqrt(3), within(0.7 * CELL));
        assertThat(height(Field.of(dug.offset(Param.of("d", 2, 0, 3))), 0, 0))
                .isCloseTo(Math.sqrt(3), within(0.7 * CELL));
        Shape ball = sphere(0.2).translate(0, -1.2, 0);
        assertThat(height(Field.of(dug.union(ball, Blend.smooth(1.2))), 0, 0))
                .isCloseTo(
                        height(Field.of(GROUND.subtract(pit).union(ball, Blend.smooth(1.2))), 0, 0),
                        within(0.3 * CELL));
    }

    @Test
    void soDoNoiseAndASecondOffset() {
        Shape dug = Clay.of(GROUND, CELL)
                .subtract(cylinder(1, 2).translate(0, -1, 0))
                .shape();
        assertThat(height(Field.of(dug.offset(0.2).offset(1.8)), 0, 0)).isCloseTo(Math.sqrt(3), within(0.7 * CELL));
        // In the pit the field is the distance to its wall, so the two differ by as much whatever the noise adds.
        Specimen rough = Specimen.of(dug.noise(1, 0.5, 2));
        Specimen level = Specimen.of(GROUND.noise(1, 0.5, 2));
        for (double x = 0.2; x < 0.9; x += 0.05) {
            Vector3d p = new Vector3d(x, -0.1, 0);
            assertThat(rough.at(p).field() - level.at(p).field()).isCloseTo(1 - x - p.y, within(0.3 * CELL));
        }
    }

    @Test
    void noLedgeRingsAStroke() {
        Field level =
                Field.of(Clay.of(GROUND, CELL).subtract(sphere(0.8)).shape().offset(1));
        Shape hills = GROUND.noise(0.7, 0.3, 3);
        Field exact = Field.of(hills.offset(2));
        Field rough =
                Field.of(Clay.of(hills, CELL).subtract(sphere(0.8)).shape().offset(2));
        for (int spoke = 0; spoke < 12; spoke++) {
            double before = Double.NaN;
            for (double radius = 1; radius < 6; radius += CELL) {
                double x = radius * Math.cos(spoke);
                double z = radius * Math.sin(spoke);
                assertThat(height(level, x, z)).isCloseTo(1, within(0.05 * CELL));
                // The noise is no distance, so its own offset differs from the true one by several cells.
                double apart = height(rough, x, z) - height(exact, x, z);
                assertThat(Math.abs(apart - before) > 0.8 * CELL)
                        .as("a step of %s at %s, %s", apart - before, x, z)
                        .isFalse();
                before = apart;
            }
            assertThat(before).isCloseTo(0, within(1e-4));
        }
    }

    @Test
    void groundWhoseFieldRisesSlowlyOrHasASeamDoesNotComeBack() {
        Shape rough = GROUND.noise(0.8, 0.5, 2);
        Field padded = Field.of(Clay.of(rough, CELL)
                .subtract(cylinder(3.5, 2).translate(0, -1, 0))
                .shape()
                .offset(0.8));
        Dice dice = new Dice(1);
        for (int i = 0; i < 500; i++) {
            Vector3d p = dice.point(1.6);
            assertThat(height(padded, p.x, p.z)).isCloseTo(-2.2, within(0.1 * CELL));
        }
        Shape halves = box(4.1, 8, 8).translate(-3.9, 0, 0).union(box(4.1, 8, 8).translate(3.9, 0, 0));
        Specimen cave =
                Specimen.of(Clay.of(halves, CELL).subtract(sphere(3)).shape().offset(0.6));
        for (int i = 0; i < 500; i++) {
            assertThat(cave.at(dice.point(1.3)).field()).isPositive();
        }
    }

    private static Stream<String> faults(long seed) {
        Dice dice = new Dice(seed);
        Shape base = RandomShapes.tree(dice, dice.count(0, 2), Vocabulary.Trait.FRACTAL);
        boolean isLive = !Export.parameters(Scene.of(base)).isEmpty();
        Clay clay = Clay.of(isLive ? GROUND.noise(0.5, 1, 3) : base, CELL);
        for (int strokes = dice.count(1, 6); strokes > 0; strokes--) {
            clay = Lumps.stroke(clay, dice, dice.point(1));
        }
        double offset = dice.pick(List.of(0.4, 0.7, 1.2, -0.5, 5.0));
        // The second offset takes the surface back to the clay's own, where the band must give way to the samples.
        Specimen specimen = Specimen.of(clay.shape().offset(offset).offset(dice.chance(0.5) ? -offset : 0));
        List<Promise.Pair> pairs = Promise.pairs(specimen, dice, 3000);
        return Stream.of(
                        Promise.tooSteep(specimen, pairs),
                        Promise.wrongSign(specimen, pairs),
                        Promise.outsideBounds(specimen, pairs))
                .flatMap(faults -> faults.limit(1))
                .map(fault -> "seed " + seed + ", " + RandomShapes.describe(base) + ": " + fault);
    }

    @Test
    void theDistanceIsStillABound() {
        assertThat(IntStream.range(0, 8).boxed().flatMap(WideBandTest::faults)).isEmpty();
    }

    @Test
    @Tag("long")
    void alsoOnManyBases() {
        assertThat(IntStream.range(8, 200).parallel().boxed().flatMap(WideBandTest::faults))
                .isEmpty();
    }

    @Test
    void theBandDoesNotDependOnTheVersionsBefore() {
        Dice dice = new Dice(1);
        Clay clay = Clay.of(GROUND.noise(0.5, 0.5, 2), CELL).subtract(box(2, 0.3, 2));
        Clay kept = clay;
        for (int i = 0; i < 8; i++) {
            kept = i == 5 ? clay : kept;
            clay = Lumps.stroke(clay, dice, dice.point(1).mul(2.5, 0.5, 2.5));
            clay.shape().offset(0.6);
        }
        // An undo, and then a stroke. A clay on another base starts afresh.
        Clay last = kept.subtract(sphere(0.5).translate(2, 0, 0));
        Specimen followed = Specimen.of(last.shape().offset(0.6));
        Clay twin = Clay.of(GROUND.noise(0.5, 0.5, 2).material(Material.color(0)), CELL);
        Specimen fresh = Specimen.of(twin.with(last.volume()).shape().offset(0.6));
        for (int i = 0; i < 20_000; i++) {
            Vector3d p = dice.point(1).mul(4.5, 2, 4.5);
            assertThat(followed.at(p).field())
                    .as("at %s", p)
                    .isCloseTo(fresh.at(p).field(), within(1e-9));
        }
    }

    @Test
    void aBandThatIsTooLargeIsRefusedBeforeAnyIsDerived() {
        Clay clay = Clay.of(GROUND, CELL).subtract(sphere(0.3));
        clay.shape().offset(3.2);
        for (int i = 1; i < 100; i++) {
            clay = clay.subtract(sphere(0.3).translate(30 * i, 0, 0));
        }
        Shape dotted = clay.shape();
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = thread.getCurrentThreadAllocatedBytes();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> dotted.offset(3.2))
                .withMessageMatching(".* would need about [23]\\d\\d MiB .* limit of 192 MiB.*");
        // The survey's garbage is about as much as the limit, and the band would take more than that again.
        assertThat(thread.getCurrentThreadAllocatedBytes() - allocated).isLessThan(2 * WideBand.MAX_BYTES);
    }

    @Test
    void theSizeOfABandIsForeseen() {
        Clay ground = Clay.of(plane(0, 1, 0, 0.01), CELL);
        for (Clay clay :
                List.of(ground.subtract(sphere(0.5)), ground.subtract(box(3, 0.5, 3)), Clay.bake(sphere(3), CELL))) {
            Node plain = (Node) clay.shape();
            WideBand.Job job = WideBand.Job.of(plain.children().isEmpty() ? null : plain.child(), CELL, 20);
            double foreseen = Widener.MAKER.estimate(job, clay.volume().solid());
            WideBand band = Widener.MAKER.make(job, clay.volume().solid());
            assertThat(Widener.MAKER.bound(job, clay.volume().solid())).isGreaterThanOrEqualTo(foreseen);
            assertThat(foreseen
                            / (band.toSamples().bytes()
                                    + band.floor().bytes()
                                    + band.ceiling().bytes()))
                    .isBetween(0.85, 1.5);
        }
    }

    @Test
    void threadsMayOffsetVersionsOfOneClay() {
        Clay start = Clay.of(GROUND, CELL).subtract(box(1, 0.3, 1));
        List<Clay> versions = IntStream.range(0, 12)
                .mapToObj(i -> start.subtract(sphere(0.4).translate(0.3 * i, 0, 1)))
                .toList();
        List<CompletableFuture<Shape>> grown = versions.stream()
                .map(clay ->
                        CompletableFuture.supplyAsync(() -> clay.shape().offset(0.6), job -> new Thread(job).start()))
                .toList();
        Dice dice = new Dice(1);
        for (int i = 0; i < versions.size(); i++) {
            Specimen raced = Specimen.of(grown.get(i).join());
            Clay twin = Clay.of(GROUND.material(Material.color(i)), CELL);
            Specimen alone =
                    Specimen.of(twin.with(versions.get(i).volume()).shape().offset(0.6));
            for (int point = 0; point < 500; point++) {
                Vector3d p = dice.point(1).mul(4, 1, 2);
                assertThat(raced.at(p).field()).isCloseTo(alone.at(p).field(), within(1e-9));
            }
        }
    }

    @Test
    void aStrokeUnderAnOffsetCompilesNothingAndUploadsOnlyItsBricks() {
        Clay clay = Clay.of(GROUND, CELL).subtract(box(30, 0.3, 1));
        Scene scene = Scene.of(clay.shape().offset(0.5));
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        int version = plan.codeVersion();
        for (int i = 0; i < 3; i++) {
            clay = clay.subtract(sphere(0.5).translate(5 * i, 0, 1.2));
            plan.heap().changedPages().clear();
            scene.objects().get(0).shape(clay.shape().offset(0.5));
            plan.update();
            assertThat(plan.heap().changedPages().cardinality() * Heap.PAGE_TEXELS)
                    .isLessThan(plan.heap().usedTexels() / 6);
        }
        assertThat(plan.codeVersion()).isEqualTo(version);
    }
}

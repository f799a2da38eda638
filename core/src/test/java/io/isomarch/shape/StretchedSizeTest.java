package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Plan;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.plan.row.Instance;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Promise;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Specimen;
import io.isomarch.testing.TrueSurface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Offsets of stretched shapes that have no formula for their distance, against the nearest point of their surface. */
class StretchedSizeTest {
    private static final Shape BLOB = sphere(1).union(sphere(0.7).translate(1.2, 0, 0), Blend.smooth(0.1));

    private static final Shape BOXES =
            box(0.7, 0.7, 0.7).rotate(0.6, 1, 2, 3).union(box(0.5, 0.5, 0.5).translate(1, 0, 0), Blend.smooth(0.1));
    private static final Map<String, Shape> SOLIDS = Map.of(
            "cone",
            cone(1, 1).rotate(0.6, 1, 2, 3),
            "blob",
            BLOB,
            "cut",
            box(0.8, 0.8, 0.8).rotate(0.6, 1, 2, 3).subtract(sphere(0.7).translate(0.8, 0.3, 0), Blend.smooth(0.1)),
            "hollow",
            box(0.8, 0.8, 0.8).rotate(0.6, 1, 2, 3).subtract(sphere(0.3), Blend.smooth(0.1)),
            "pebble",
            sphere(1).noise(0.001, 1, 1),
            "small",
            sphere(1).noise(0.001, 1, 1).scale(0.25),
            "boxes",
            BOXES,
            "nested",
            BOXES.scale(1, 0.5, 1.5).rotate(0.5, Axis.Z).union(sphere(0.5).translate(0, 0.7, 0), Blend.smooth(0.1)),
            "stretched",
            cone(1, 1).rotate(0.6, 1, 2, 3).scale(3, 1, 1).rotate(0.5, Axis.Z),
            "bend",
            box(1.2, 0.4, 0.5).bend(0.7));

    /** The hollow box's cut leaves no edge, which would be mitred with no stretch too. */
    @ParameterizedTest
    @CsvSource({
        "cone, 3, 1, 1, -0.1",
        "cone, 3, 0.375, 3, -0.1",
        "cone, 8, 1, 3, -0.1",
        "cone, 9, 0.3, 9, -0.05",
        "blob, 3, 0.375, 3, -0.1",
        "blob, 8, 1, 3, -0.1",
        "blob, 9, 0.3, 9, 0.1",
        "hollow, 3, 1, 1, 0.1",
        "hollow, 3, 0.375, 3, 0.1",
        "hollow, 9, 0.3, 9, 0.1",
        "hollow, 8, 1, 3, -0.1",
        "hollow, 30, 1, 1, 0.1",
        "boxes, 30, 1, 3, 0.1",
        "nested, 3, 1, 1, 0.1",
        "nested, 3, 0.3, 3, 0.1",
        "stretched, 1, 2, 1, 0.1",
        "pebble, 3, 1, 1, 0.1",
        "pebble, 3, 1, 2, -0.1",
        "pebble, 3, 1, 1, 0.25",
        "pebble, 4, 1, 1, 0.1",
        "small, 3, 1, 1, 0.1",
        "bend, 3, 0.375, 3, 0.1",
        "bend, 8, 1, 1, -0.1"
    })
    void anOffsetHasItsSize(String name, double x, double y, double z, double size) {
        Shape solid = SOLIDS.get(name);
        Specimen grown = Specimen.of(solid.scale(x, y, z).offset(size));
        double[] ratios = new TrueSurface(solid, new Vector3d(x, y, z)).ratios(grown, size, 60);
        assertThat(ratios).hasSize(60);
        assertThat(ratios[0]).isGreaterThan(0.95);
        assertThat(ratios[59]).isLessThan(1.05);
    }

    /** The walls' own depths have formulas, which unlike {@link TrueSurface} never miss the nearest face. */
    @Test
    void anInsetOfAVeryFlatHollowBoxIsExact() {
        Shape hollow = SOLIDS.get("hollow");
        Specimen inset = Specimen.of(hollow.scale(9, 0.3, 9).offset(-0.05));
        Specimen outer = Specimen.of(
                box(0.8, 0.8, 0.8).rotate(0.6, 1, 2, 3).scale(9, 0.3, 9).offset(-0.05));
        Specimen cavity = Specimen.of(ellipsoid(2.7, 0.09, 2.7));
        TrueSurface surface = new TrueSurface(hollow, new Vector3d(9, 0.3, 9));
        Dice dice = new Dice(1);
        int checked = 0;
        for (int i = 0; i < 1000; i++) {
            Vector3d p = surface.anyPoint().fma(0.05, dice.direction());
            double exact = Math.max(outer.at(p).field(), 0.05 - cavity.at(p).field());
            if (exact < 0.01) {
                assertThat(inset.at(p).field()).as("at %s", p).isCloseTo(exact, within(2e-4));
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(50);
    }

    /** The field is held to its slope right at the surface, where random points seldom fall. */
    @ParameterizedTest
    @CsvSource({"cone, 3, 0.375, 3", "cut, 1.1, 1, 1", "cut, 8, 1, 1", "cut, 3, 0.1, 3", "cut, 1, 2, 5", "bend, 3, 1, 2"
    })
    void aShellKeepsThePromise(String name, double x, double y, double z) {
        Specimen shell = Specimen.of(SOLIDS.get(name).scale(x, y, z).shell(0.2));
        TrueSurface surface = new TrueSurface(SOLIDS.get(name), new Vector3d(x, y, z));
        Dice dice = new Dice(1);
        assertThat(Promise.tooSteep(
                        shell,
                        Stream.generate(() -> surface.anyPoint().fma(dice.between(0, 0.3), dice.direction()))
                                .limit(500)
                                .map(p -> Promise.steepest(
                                        shell, p, dice.direction().mul(0.02).add(p)))
                                .toList()))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 6, 7, 8, 9, 11})
    void anyFewPiecesKeepTheirSolidAndThePromise(int seed) {
        Dice dice = new Dice(seed);
        Shape solid = RandomShapes.stretchedPieces(seed);
        Specimen written = Specimen.of(solid);
        Node hollowed = (Node) solid.shell(0.1);
        Specimen shell = Specimen.of(hollowed);
        Specimen mended = Specimen.of(hollowed.child());
        List<Promise.Pair> pairs = new ArrayList<>();
        for (int i = 0; i < 3000 && pairs.size() < 60; i++) {
            Vector3d p = written.randomPoint(dice);
            double field = written.at(p).field();
            if (Math.abs(field) > 1e-9 && Math.abs(field) < 0.05) {
                assertThat(mended.at(p).field() * field).as("at %s", p).isPositive();
                pairs.add(Promise.steepest(
                        i % 2 == 0 ? mended : shell,
                        p,
                        dice.direction().mul(0.1).add(p)));
            }
        }
        assertThat(pairs.size()).isGreaterThan(20);
        assertThat(Promise.tooSteep(mended, pairs)).isEmpty();
        assertThat(Promise.tooSteep(shell, pairs)).isEmpty();
    }

    /** Each row of points crosses a face that is no surface, half a unit from the nearest wall. */
    @Test
    void aWiderOffsetOnTopFindsNoLedgeWherePiecesAreFlush() {
        Shape half = box(1, 0.5, 1).translate(0, 0.5, 0);
        Shape knob = sphere(0.5).translate(-1, -0.5, 0);
        Shape pit = box(2, 1, 2).subtract(half).union(knob.translate(-1, 0, 0), Blend.smooth(0.05));
        Shape stack = half.union(half.translate(0, -1, 0)).union(knob, Blend.smooth(0.05));
        Specimen grown = Specimen.of(pit.scale(4, 1, 1).offset(0.02).offset(0.3));
        Specimen shrunk = Specimen.of(stack.scale(4, 1, 2).offset(-0.02).offset(-0.3));
        for (double y = -0.2; y < 0.2; y += 0.05) {
            assertThat(grown.at(new Vector3d(3.5, 1 + y, 0)).field()).isCloseTo(0.18, within(0.01));
            assertThat(shrunk.at(new Vector3d(3.5, y, 0)).field()).isCloseTo(-0.18, within(0.01));
        }
    }

    @ParameterizedTest
    @CsvSource({"0.5, -1", "2, 1"})
    void twoStretchesBecomeOneThoughAMoveAndAScaleBetweenThemFollowParameters(double factor, double x) {
        Shape solid = SOLIDS.get("stretched");
        Shape live = solid.scale(Param.of("factor", factor, 0.5, 2))
                .translate(Param.of("x", x, -1, 1), Scalar.of(0), Scalar.of(0));
        Specimen grown = Specimen.of(live.scale(1, 2, 1).offset(0.1));
        Specimen fixed = Specimen.of(
                solid.scale(factor).translate(x, 0, 0).scale(1, 2, 1).offset(0.1));
        Specimen written = Specimen.of(live.scale(1, 2, 1));
        Specimen mended = Specimen.of(((Node) live.scale(1, 2, 1).offset(0.1)).child());
        Dice dice = new Dice(1);
        for (int i = 0; i < 200; i++) {
            Vector3d p = fixed.randomPoint(dice);
            assertThat(grown.at(p).field()).as("at %s", p).isCloseTo(fixed.at(p).field(), within(1e-6));
            assertThat(mended.at(p).field() * written.at(p).field()).isPositive();
        }
    }

    /** Slices would make it ten times as slow to draw, and be no truer than noise is with no stretch. */
    @Test
    void aDrawnOutRockIsNotSliced() {
        Shape rock = sphere(1).noise(0.15, 2, 4).scale(3, 1, 1);
        assertThat(RandomShapes.describe(rock.union(box(5, 0.2, 5), Blend.smooth(0.3))))
                .contains("Renormalised")
                .doesNotContain("Resampled");
    }

    @Test
    void slicesAreReadUpToTheHorizonAndNoFurther() {
        Scene scene = Scene.of(SOLIDS.get("cut").scale(3, 1, 1).offset(0.1));
        Plan plan = new Plan(scene);
        Instance instance = Parts.of(plan, scene.objects().get(0)).get(0).instance();
        Evaluator evaluator = plan.evaluator(null);
        TrueSurface surface = new TrueSurface(SOLIDS.get("cut"), new Vector3d(3, 1, 1));
        Dice dice = new Dice(1);
        int spared = 0;
        for (int i = 0; i < 1000; i++) {
            Vector3d p = surface.anyPoint().fma(dice.between(0, 0.4), dice.direction());
            double whole = evaluator.field(instance, p.x, p.y, p.z, 0, Far.ENDLESS);
            double near = evaluator.field(instance, p.x, p.y, p.z, 0, 0.01);
            if (whole > 0.01) {
                assertThat(near).isBetween(0.01, whole);
                spared += near < whole ? 1 : 0;
            } else if (whole > -0.2) {
                assertThat(near).isEqualTo(whole);
            }
        }
        assertThat(spared).isPositive();
    }

    /** Beside the fillet the rim is half a circle, with no line along it. */
    @Test
    void aFlattenedBlendHasASmoothRim() {
        Specimen grown = Specimen.of(BLOB.scale(1, 0.01, 1).offset(0.1));
        for (double turn = 0.8; turn < 1.4; turn += 0.05) {
            for (double rise = -0.3; rise < 0.3; rise += 0.01) {
                Vector3d p = new Vector3d(1 + 0.1 * Math.cos(rise), 0.1 * Math.sin(rise), 0).rotateY(turn);
                assertThat(grown.at(p).field()).as("at %s", p).isCloseTo(0, within(2e-4));
            }
        }
    }
}

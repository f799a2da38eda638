package io.isomarch.plan;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.kind.Splitter;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Digger;
import io.isomarch.testing.Parts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a plan costs follows from what the scene is, and what a change costs from what it touches. */
class HistoryTest {
    private static final Blend BLEND = Blend.smooth(0.15);

    /** The evaluations that an update spends on pruning. */
    private static long update(Plan plan) {
        long before = plan.store().evaluations();
        plan.update();
        return plan.store().evaluations() - before;
    }

    /** The evaluations for reading the only part at each point; the values go to an array. */
    private static long read(Plan plan, List<Vector3d> points, double[] values) {
        Part part = Parts.of(plan, null).get(0);
        Evaluator evaluator = plan.evaluator(null);
        Arrays.setAll(values, i -> evaluator.bound(part.instance(), points.get(i).x, points.get(i).y, points.get(i).z));
        return evaluator.evaluations();
    }

    private static void assertIsLikeANewPlan(Plan live, List<Vector3d> points) {
        double[] expected = new double[points.size()];
        double[] actual = new double[points.size()];
        long anew = read(new Plan(live.scene(), live.store().target()), points, expected);
        assertThat((double) read(live, points, actual)).isLessThanOrEqualTo(1.25 * anew);
        assertThat(actual).containsExactly(expected, within(1e-8));
    }

    @ParameterizedTest
    @CsvSource({"QUARRY, true", "QUARRY, false", "TRENCH, true", "TRENCH, false", "TUNNEL, true", "TUNNEL, false"})
    void oneEditAFrameEndsLikeANewPlanAndNoEditStandsOut(Digger.Site site, boolean forShader) {
        Digger digger = new Digger(site);
        Plan live = Parts.plan(digger.scene(), forShader);
        Dice dice = new Dice(2);
        long[] evaluations = new long[site == Digger.Site.QUARRY ? 500 : 1500];
        long[] pages = new long[evaluations.length];
        for (int i = 0; i < evaluations.length; i++) {
            digger.stroke();
            evaluations[i] = update(live);
            pages[i] = live.heap().changedPages().cardinality();
            live.heap().changedPages().clear();
            if (i == 20 || i == 150 || i == evaluations.length - 1) {
                assertIsLikeANewPlan(
                        live,
                        IntStream.range(0, 1000)
                                .mapToObj(j -> dice.point(1).add(dice.pick(digger.places())))
                                .toList());
            }
        }
        for (long[] costs : forShader ? List.of(evaluations, pages) : List.of(evaluations)) {
            Arrays.sort(costs);
            assertThat(costs[costs.length - 1]).isLessThanOrEqualTo(10 * costs[costs.length / 2]);
        }
    }

    /** One crater to a unit of area, after one that the parameter moves. */
    private static Shape cratered(Shape ground, Param door, int craters) {
        Dice dice = new Dice(3);
        double half = Math.sqrt(craters) / 2;
        Shape shape = ground.subtract(sphere(0.5).translate(door, Scalar.of(0), Scalar.of(0)));
        for (int i = 0; i < craters; i++) {
            shape = shape.subtract(
                    sphere(0.5).translate(dice.between(-half, half), 0, dice.between(-half, half)), BLEND);
        }
        return shape;
    }

    /** The evaluations for 40 moves of the parameter, and for 20 edits and their undoing. */
    private static long[] costsOfChanges(int craters) {
        // Too wide a range for the cells to allow for all of it.
        Param door = Param.of("door", 0, 0, 100);
        Scene scene = Scene.of();
        Shape shape = cratered(plane(0, 1, 0, 0), door, craters);
        SceneObject ground = scene.add(shape);
        Plan plan = new Plan(scene);
        plan.update();
        long[] costs = new long[2];
        for (int i = 0; i < 40; i++) {
            ground.shape(i % 2 == 1 ? shape : shape.subtract(sphere(0.5).translate(i / 8.0 - 2, 0, 1), BLEND));
            costs[0] += update(plan);
        }
        for (int i = 0; i <= 40; i++) {
            // Too fast for them to allow for the next step.
            scene.set(door, i % 2 / 2.0 + i / 80.0);
            long cost = update(plan);
            costs[1] += i == 0 ? 0 : cost;
        }
        Dice dice = new Dice(4);
        assertIsLikeANewPlan(
                plan, IntStream.range(0, 500).mapToObj(i -> dice.point(2)).toList());
        return costs;
    }

    @Test
    void anEditItsUndoingAndAParameterCostAsMuchInALongChainAsInAShortOne() {
        long[] few = costsOfChanges(100);
        long[] many = costsOfChanges(10_000);
        assertThat(many[0]).isLessThan(3 * few[0]);
        assertThat(many[1]).isLessThan(3 * few[1]);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aParameterWithLittleTravelRewritesItsRowAndNoCell(boolean forShader) {
        Param door = Param.of("door", 0, 0, 1);
        Shape dug = cratered(plane(0, 1, 0, 0), door, 2000);
        Scene scene = Scene.of(dug);
        Plan plan = Parts.plan(scene, forShader);
        plan.update();
        for (int i = 1; i <= 10; i++) {
            plan.heap().changedPages().clear();
            scene.set(door, i / 10.0);
            assertThat(update(plan)).isZero();
            assertThat(plan.heap().changedPages().cardinality()).isBetween(1, 2);
        }
        Dice dice = new Dice(4);
        List<Vector3d> points =
                IntStream.range(0, 500).mapToObj(i -> dice.point(2)).toList();
        double[] expected = new double[points.size()];
        double[] actual = new double[points.size()];
        Scene unswept = Scene.of(cratered(plane(0, 1, 0, 0), Param.of("door", 1, 0, 100), 2000));
        long tight = read(Parts.plan(unswept, forShader), points, expected);
        assertThat((double) read(plan, points, actual)).isLessThan(1.25 * tight);
        assertThat(actual).containsExactly(expected, within(1e-8));
    }

    @Test
    void aParameterThatCanGoFarSeldomChangesACellWhileItGoesSlowly() {
        Param cart = Param.of("door", 0, 0, 100);
        Scene scene = Scene.of(cratered(plane(0, 1, 0, 0), cart, 2000));
        Plan plan = new Plan(scene);
        plan.update();
        int pruned = 0;
        for (int i = 1; i <= 200; i++) {
            scene.set(cart, i / 50.0);
            pruned += update(plan) > 0 ? 1 : 0;
        }
        assertThat(pruned).isBetween(1, 12);
        Dice dice = new Dice(4);
        assertIsLikeANewPlan(
                plan,
                IntStream.range(0, 500)
                        .mapToObj(i -> dice.point(1).add(4, 0, 0))
                        .toList());
    }

    /** The grid widens all along the trench several times, and gets new roots. */
    @Test
    void noEditStandsOutInALongTrench() {
        Digger digger = new Digger(Digger.Site.TRENCH);
        Plan live = new Plan(digger.scene());
        long[] evaluations = new long[4000];
        for (int i = 0; i < evaluations.length; i++) {
            digger.stroke();
            evaluations[i] = update(live);
        }
        Arrays.sort(evaluations);
        assertThat(evaluations[evaluations.length - 1]).isLessThan(4 * evaluations[evaluations.length / 2]);
    }

    /** Each of the first blends grows the hull, and a flat one may then gain a whole layer of cubes. */
    @Test
    void noBlendStandsOutInAWideShallowQuarry() {
        Dice dice = new Dice(3);
        Scene scene = Scene.of(plane(0, 1, 0, 0));
        SceneObject ground = scene.objects().get(0);
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        long[] costs = new long[1504];
        for (int i = 0; i < costs.length; i++) {
            Shape ball = sphere(0.4).translate(dice.between(-12, 12), dice.between(-1.5, 0), dice.between(-12, 12));
            ground.shape(
                    i < 1500 ? ground.shape().subtract(ball) : ground.shape().union(ball, Blend.smooth(0.2)));
            costs[i] = update(plan);
        }
        long[] blends = Arrays.copyOfRange(costs, 1500, costs.length);
        Arrays.sort(costs);
        assertThat(Arrays.stream(blends)).allMatch(cost -> cost < 4 * costs[costs.length / 2]);
    }

    @Test
    void aReaderWalksOnlyTheLinksThatAreNewToIt() {
        Node chain = (Node) cratered(sphere(1), Param.of("door", 0, 0, 1), 1000);
        List<Chain.Edit> known = Chain.edits(chain);
        Node longer = (Node) chain.union(sphere(1)).subtract(sphere(2));
        assertThat(Chain.editsAfter(longer, i -> i < known.size() ? known.get(i) : null))
                .hasSize(2);
        assertThat(Chain.editsAfter(chain.child(), known::get)).isEmpty();
    }

    @Test
    void onlyAnEditThatCanAddToARepeatsWorkIsCheckedAgainstTheWholeChain() {
        Node chain =
                (Node) cratered(box(0.1, 0.2, 0.3).rotate(1, 1, 2, 3).repeat(1, 1, 1), Param.of("door", 0, 0, 1), 10);
        assertThat(Chain.needsNoMoreWork((Node) chain.subtract(sphere(1), BLEND), chain))
                .isTrue();
        assertThat(Chain.needsNoMoreWork(chain.child(), chain)).isTrue();
        SceneObject object = Scene.of().add(chain);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> object.shape(chain.subtract(sphere(1), Blend.smooth(50))))
                .withMessageContaining("overlapping copies");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void farFromCratersTheExactFieldCostsWhatItDoesJustAboveThem(boolean endless) {
        Shape ground = endless ? plane(0, 1, 0, 0) : box(25, 5, 25).translate(0, -5, 0);
        Plan plan = new Plan(Scene.of(cratered(ground, Param.of("door", 0, 0, 1), 2000)));
        for (double height : new double[] {2, 5, 50, 5000}) {
            List<Vector3d> points = IntStream.range(-20, 20)
                    .mapToObj(x -> new Vector3d(x, height, 0))
                    .toList();
            double[] values = new double[points.size()];
            assertThat(read(plan, points, values)).as("at height %s", height).isLessThan(6L * points.size());
            assertThat(values[7]).isCloseTo(height, within(1e-9));
        }
        if (endless) {
            assertThat(read(plan, List.of(new Vector3d(100, -1, 0)), new double[1]))
                    .isLessThan(6);
        }
    }

    @Test
    void operandsThatHaveStoppedMovingGetFineCellsAgain() {
        Param lift = Param.of("lift", 0, 0, 1);
        Dice dice = new Dice(5);
        List<Shape> blobs = IntStream.range(0, 100)
                .mapToObj(i -> sphere(0.25).translate(dice.point(2)).translate(Scalar.of(0), lift, Scalar.of(0)))
                .toList();
        Scene scene = Scene.of(union(blobs, Blend.smooth(0.25)));
        Plan live = new Plan(scene, ShaderTarget.GLSL);
        for (int frame = 0; frame < 80; frame++) {
            scene.set(lift, Math.min(frame, 10) / 10.0);
            live.update();
            live.rest();
        }
        assertIsLikeANewPlan(
                live, IntStream.range(0, 1000).mapToObj(i -> dice.point(2)).toList());
    }

    @Test
    void aUnionAddedToACrowdTouchesNoOtherPiece() {
        Scene scene = Scene.of();
        Shape crowd = union(IntStream.range(0, 3000)
                .mapToObj(i -> sphere(0.4).translate(i % 50, 0, i / 50.0))
                .toList());
        SceneObject object = scene.add(crowd);
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        Shape more = crowd.union(sphere(1).union(sphere(2))).union(sphere(3));
        List<Node> added = new ArrayList<>();
        assertThat(Splitter.changedEnd((Node) crowd.union(sphere(4)), (Node) more, added))
                .isOne();
        assertThat(added).containsExactly((Node) sphere(1), (Node) sphere(2), (Node) sphere(3));
        int code = plan.codeVersion();
        object.shape(more);
        assertThat(Parts.of(plan, null)).hasSize(3003);
        object.shape(crowd);
        assertThat(Parts.of(plan, null)).hasSize(3000);
        assertThat(plan.codeVersion()).isEqualTo(code);
    }

    @Test
    void aMarchedPlaneIsMetByFormulaOnceThereIsRoom() {
        Scene scene = Scene.of();
        IntStream.range(0, Plan.MAX_PLANES + 2).forEach(i -> scene.add(plane(0, 1, 0, -i)));
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        scene.remove(scene.objects().get(0));
        assertThat(Parts.of(plan, null)).hasSize(Plan.MAX_PLANES + 1).doesNotHaveDuplicates();
        assertThat(plan.planes()).hasSize(Plan.MAX_PLANES);
    }
}

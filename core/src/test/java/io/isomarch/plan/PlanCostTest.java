package io.isomarch.plan;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.glsl.text.PlanText;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.layout.BvhChild;
import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Unindexed;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** What changes and queries cost, counted in texels, evaluations and versions of the shader. */
class PlanCostTest {
    private final Dice dice = new Dice(1);

    private static Plan updated(Scene scene) {
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        plan.heap().changedPages().clear();
        return plan;
    }

    private static int changedTexels(Plan plan) {
        plan.update();
        int texels = plan.heap().changedPages().cardinality() * Heap.PAGE_TEXELS;
        plan.heap().changedPages().clear();
        return texels;
    }

    private Shape small(int i) {
        return (i % 2 == 0 ? sphere(0.2) : box(0.1, 0.2, 0.1).rotate(i, 1, 1, 0)).translate(dice.point(30));
    }

    private List<Shape> many(int count) {
        return IntStream.range(0, count).mapToObj(this::small).toList();
    }

    private Shape crater() {
        return sphere(dice.between(0.1, 0.4)).translate(dice.between(-4, 4), 1, dice.between(-4, 4));
    }

    private Shape dug(int craters) {
        Shape ground = box(4, 1, 4);
        for (int i = 0; i < craters; i++) {
            ground = ground.subtract(crater(), Blend.smooth(0.05));
        }
        return ground;
    }

    /** The mean number of functions that run for a point near a place, in the only part of a scene. */
    private double evaluationsNear(Shape shape, Vector3d place, double reach) {
        Plan plan = new Plan(Scene.of(shape));
        Part part = Parts.of(plan, null).get(0);
        Evaluator evaluator = plan.evaluator(null);
        for (int i = 0; i < 1000; i++) {
            Vector3d p = part.pose().toLocal(dice.point(reach).mul(1, 0.1, 1).add(place));
            evaluator.sight(part.instance(), p.x, p.y, p.z, 0, 0.01);
        }
        return evaluator.evaluations() / 1000.0;
    }

    @Test
    void aUnionOfShapesIsPlannedJustAsSeparateObjectsAre() {
        List<Shape> shapes = many(300);
        Plan separate = updated(Scene.of(shapes.toArray(Shape[]::new)));
        Plan joined = updated(Scene.of(union(shapes)));
        assertThat(joined.heap().data()).isEqualTo(separate.heap().data());
        assertThat(PlanText.of(joined, Channel.SIGHT)).isEqualTo(PlanText.of(separate, Channel.SIGHT));
    }

    @Test
    void aLargeSceneHasTheShaderOfASmallOneAndLittleDataForEachObject() {
        Plan large = updated(Scene.of(union(many(20_000))));
        assertThat(PlanText.of(large, Channel.SIGHT))
                .isEqualTo(PlanText.of(updated(Scene.of(union(many(2)))), Channel.SIGHT));
        assertThat(16.0 * large.heap().usedTexels() / 20_000).isLessThan(256);
    }

    @Test
    void eachChangeAmongManyObjectsTouchesLittleDataAndNoCode() {
        Param radius = Param.of("radius", 1, 0.5, 2);
        Scene scene = Scene.of(many(5000).toArray(Shape[]::new));
        SceneObject live = scene.add(sphere(radius));
        Plan plan = updated(scene);
        int code = plan.codeVersion();
        List<Runnable> changes = List.of(
                () -> scene.set(radius, 1.5),
                () -> live.pose(new Matrix4d().translation(20, -5, 9)),
                () -> scene.add(
                        box(1, 2, 3).scale(2).material(Material.color(0x123456)).translate(1, 2, 3)),
                () -> live.shape(box(1, 1, 1)),
                () -> scene.remove(live));
        for (Runnable change : changes) {
            change.run();
            assertThat(changedTexels(plan)).isBetween(1, plan.heap().usedTexels() / 40);
        }
        assertThat(plan.codeVersion()).isEqualTo(code);
    }

    @Test
    void aCraterAndItsUndoingTouchLittleDataAndNoCode() {
        Scene scene = Scene.of(dug(1000));
        SceneObject ground = scene.objects().get(0);
        Plan plan = updated(scene);
        int code = plan.codeVersion();
        Shape before = ground.shape();
        for (Shape shape :
                List.of(before.subtract(crater(), Blend.smooth(0.05)), before, before.union(crater()), before)) {
            ground.shape(shape);
            assertThat(changedTexels(plan)).isBetween(1, plan.heap().usedTexels() / 20);
        }
        assertThat(plan.codeVersion()).isEqualTo(code);
    }

    @Test
    void onlyAnObjectsFirstEditChangesTheCode() {
        Scene scene = Scene.of(box(1, 1, 1).material(Material.color(0x808080)));
        SceneObject block = scene.objects().get(0);
        Shape untouched = block.shape();
        Plan plan = updated(scene);
        block.shape(untouched.subtract(crater()));
        plan.update();
        int code = plan.codeVersion();
        for (int i = 0; i < 100; i++) {
            Shape shape = block.shape();
            block.shape(
                    switch (i % 4) {
                        case 0 -> shape.union(crater().material(Material.color(i)));
                        case 1 -> shape.subtract(box(0.1, 0.1, 0.1), Blend.smooth(0.1));
                        case 2 -> shape.intersect(sphere(9)).material(Material.color(i));
                        default -> i == 51 ? untouched : shape.subtract(crater());
                    });
            plan.update();
        }
        assertThat(plan.codeVersion()).isEqualTo(code);
    }

    @Test
    void memoryStaysFlatOverAHundredThousandAddsAndRemoves() {
        Scene scene = Scene.of();
        Deque<SceneObject> present = new ArrayDeque<>();
        Plan plan = updated(scene);
        int texels = 0;
        for (int i = 0; i < 100_000; i++) {
            present.add(scene.add(
                    sphere(i % 100 == 0 ? Param.of("r", 1, 1, 2) : Scalar.of(1)).translate(i * 0.01, i % 7, 0)));
            if (present.size() > 200) {
                scene.remove(present.remove());
            }
            plan.update();
            texels = i == 1000 ? plan.heap().usedTexels() : texels;
        }
        assertThat(plan.heap().usedTexels()).isEqualTo(texels);
        assertThat(Parts.of(plan, null)).hasSize(200).allMatch(part -> part.number() <= 200);
    }

    @Test
    void objectsAddedInARowLeaveTheTreeShallow() {
        Scene scene = Scene.of();
        Plan plan = updated(scene);
        for (int i = 0; i < 4000; i++) {
            scene.add(sphere(0.4).translate(i, 0, 0));
            plan.update();
        }
        assertThat(sumOfDepths(plan.heap().data(), plan.bvh().rootAddress(), 0) / 4000.0)
                .isLessThan(18);
    }

    private static long sumOfDepths(double[] data, int link, int depth) {
        return link <= 0
                ? depth
                : sumOfDepths(data, BvhChild.link(data, BvhChild.left(link)), depth + 1)
                        + sumOfDepths(data, BvhChild.link(data, BvhChild.right(link)), depth + 1);
    }

    @Test
    void aListIsPrunedAlsoUnderATransformAndARepeat() {
        Shape ground = dug(1000);
        Vector3d top = new Vector3d(0, 0.8, 0);
        assertThat(evaluationsNear(ground, top, 3)).isLessThan(25);
        assertThat(evaluationsNear(ground.rotate(1, Axis.Y).repeat(Axis.X, 12), new Vector3d(24, 0.8, 0), 2))
                .isLessThan(30);
    }

    @Test
    void aDetailedRoomInAHugeWorldIsPrunedAsWell() {
        Shape world = dug(1000)
                .union(sphere(1).translate(1e4, 0, 1e4), Blend.smooth(0.05))
                .subtract(sphere(50).translate(-1e4, 0, 0));
        assertThat(evaluationsNear(world, new Vector3d(0, 0.8, 0), 3)).isLessThan(30);
    }

    @Test
    void aUnionThatGrowsOnItsRightIsAChainToo() {
        Shape row = sphere(0.4);
        for (int i = 1; i < 2000; i++) {
            row = sphere(0.4).translate(i, 0, 0).union(row, Blend.smooth(0.05));
        }
        assertThat(Field.of(Scene.of(row)).distance(1234, 0.5, 0)).isCloseTo(0.1, within(1e-9));
        assertThat(evaluationsNear(row, new Vector3d(1234, 0, 0), 0.5)).isLessThan(25);
    }

    @Test
    void operandsThatAllOverlapAreNotCopiedIntoEveryCell() {
        Plan plan = updated(Scene.of(union(Collections.nCopies(2000, sphere(1)), Blend.smooth(0.1))));
        assertThat(plan.heap().usedTexels()).isLessThan(500_000);
    }

    @Test
    void aPlaneThatIsPlacedAndThenPatternedIsMetByFormulaAndKeepsItsPattern() {
        Material checker = Material.color(Patterns.palette(Patterns.checker(1), 0x000000, 0xffffff));
        Shape tilted = plane(0, 1, 0, 0.5).rotate(0.3, 1, 0, 1).scale(2).translate(0.25, -1, 3);
        for (Shape ground :
                List.of(tilted.material(checker), tilted.material(checker).translate(0.5, 1, 0))) {
            Scene scene = Scene.of(ground);
            Plan plan = updated(scene);
            assertThat(plan.planes()).hasSize(1);
            Unindexed expected = new Unindexed(scene);
            Field field = Field.of(scene);
            for (int i = 0; i < 50; i++) {
                Vector3d p = dice.point(5);
                assertThat(plan.planes().get(0).heightAbove(p.x, p.y, p.z, new Vector3d()))
                        .isCloseTo(expected.field(p), within(1e-9));
                Vector3d normal = new Vector3d();
                p.fma(-plan.planes().get(0).heightAbove(p.x, p.y, p.z, normal), normal);
                Vector3d color = new Vector3d();
                expected.field(p, color);
                MaterialSample shown = new MaterialSample();
                field.material(p, shown);
                assertThat(shown.color().x()).isCloseTo((float) color.x, within(1e-5f));
            }
        }
    }

    @Test
    void cratersInAnEndlessGroundCostNothingFarFromThem() {
        Shape ground = plane(0, 1, 0, 1);
        for (int i = 0; i < 500; i++) {
            ground = ground.subtract(crater());
        }
        assertThat(evaluationsNear(ground, new Vector3d(100, 1, 0), 3)).isLessThan(3);
    }
}

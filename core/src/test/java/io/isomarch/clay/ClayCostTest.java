package io.isomarch.clay;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.plan.layout.Heap;
import io.isomarch.query.Effort;
import io.isomarch.query.Field;
import io.isomarch.query.Walker;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Lumps;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** What clay costs, in counts that are the same on any machine. */
class ClayCostTest {
    private static final Material SOIL = Material.color(0x8a6040);

    private static Clay trench(Clay start, int from, int to) {
        Clay clay = start;
        for (int i = from; i < to; i++) {
            clay = clay.subtract(sphere(0.5).translate(0.4 * i, 0, 0).material(SOIL), Blend.smooth(0.15));
        }
        return clay;
    }

    @Test
    void laterStrokesCompileNothingAndUploadOnlyTheirBricks() {
        Clay clay = trench(Clay.of(plane(0, 1, 0, 0), 0.1), 0, 1);
        Scene scene = Scene.of(clay.shape());
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        int version = plan.codeVersion();
        int[] pages = new int[100];
        Dice dice = new Dice(1);
        for (int i = 1; i < pages.length; i++) {
            clay = trench(clay, i, i + 1);
            plan.heap().changedPages().clear();
            scene.objects().get(0).shape(clay.shape());
            plan.update();
            pages[i] = plan.heap().changedPages().cardinality();
        }
        assertThat(IntStream.of(pages).skip(80).sum())
                .isLessThan(3 * IntStream.of(pages).skip(10).limit(20).sum() / 2);
        assertThat(pages[99] * Heap.PAGE_TEXELS).isLessThan(plan.heap().usedTexels() / 8);
        for (int i = 0; i < 12; i++) {
            clay = Lumps.stroke(clay, dice, dice.point(1).mul(i % 3 == 0 ? 1e4 : 1, 1, 1));
            scene.objects().get(0).shape(clay.shape());
            plan.update();
        }
        assertThat(plan.codeVersion()).isEqualTo(version);
    }

    @Test
    void instancesAndVersionsShareTheirSamplesAndUndoFreesThem() {
        Clay clay = trench(Clay.of(box(9, 1, 2).translate(8, -1, 0), 0.1), 0, 30);
        Scene scene = Scene.of(clay.shape());
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        int one = plan.heap().usedTexels();
        assertThat(16.0 * one).isCloseTo((double) clay.bytes(), withinPercentage(20));
        for (int i = 1; i < 10; i++) {
            scene.add(clay.shape().translate(0, 0, 5 * i));
        }
        for (int i = 0; i < 40; i++) {
            scene.objects().get(0).shape(trench(clay, 30 + i % 3, 31 + i % 3).shape());
            plan.update();
        }
        assertThat(plan.heap().usedTexels()).isLessThan(one * 3 / 2);
    }

    @Test
    void memoryFollowsTheSurfaceAndNotTheVolumeOrTheHistory() {
        long small = Clay.bake(sphere(1), 0.05).bytes();
        assertThat(Clay.bake(sphere(3), 0.05).bytes()).isLessThan(9 * small);
        Clay clay = Clay.bake(box(2, 0.5, 2), 0.1);
        long start = clay.bytes();
        for (int i = 0; i < 6; i++) {
            Shape mound = sphere(1.5).translate(0.1 * i, 0.5, 0).material(SOIL);
            clay = clay.union(mound)
                    .subtract(box(3, 3, 3).translate(0, 3.5, 0))
                    .subtract(box(3, 3, 3).translate(0, -3.5, 0));
        }
        assertThat(clay.volume().solid().bytes()).isLessThan(start * 5 / 4);
        assertThat(clay.subtract(box(1e4, 1e4, 1e4)).bytes()).isZero();
    }

    @Test
    void aWalkOverAWidePitOfFineCellsIsCheap() {
        // The body is 45 cells high, and crosses the level at which the base's surface was.
        Field field = Field.of(
                Clay.of(plane(0, 1, 0, 0), 0.04).subtract(box(2.5, 0.5, 1)).shape());
        Walker walker = Walker.of(field, 0.3, 1.8).position(new Vector3d(-2, -0.5, 0));
        for (int tick = 0; tick < 100; tick++) {
            walker.move(new Vector3d(0.04, -0.03, 0));
        }
        assertThat(walker.getPosition(new Vector3d()).distance(2, -0.5, 0)).isLessThan(0.002);
        assertThat(Effort.evaluations(walker) / 100).isLessThan(200);
    }
}

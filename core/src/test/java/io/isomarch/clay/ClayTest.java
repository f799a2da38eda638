package io.isomarch.clay;

import static io.isomarch.clay.Ground.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Joint;
import io.isomarch.testing.Dice;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** Strokes against geometry that is worked out by hand. */
class ClayTest {
    @Test
    void aCraterAndAMoundHaveTheirBrushesSizeAndNormals() {
        Clay clay = Clay.of(GROUND, 0.1).subtract(sphere(0.8)).union(sphere(0.8).translate(3, 0, 0));
        Field field = Field.of(clay.shape());
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        for (int i = 0; i < 200; i++) {
            Vector3d out = dice.direction().add(0, 1.5, 0).normalize();
            assertThat(field.raycast(new Vector3d(), out.negate(new Vector3d()), 9, hit))
                    .isTrue();
            assertThat(hit.distance()).isCloseTo(0.8, within(0.001));
            assertThat(hit.normal(new Vector3d()).angle(out)).isLessThan(0.01);
            assertThat(field.raycast(new Vector3d(3, 0, 0).fma(2, out), out.negate(new Vector3d()), 9, hit))
                    .isTrue();
            assertThat(hit.distance()).isCloseTo(1.2, within(0.001));
            assertThat(hit.normal(new Vector3d()).angle(out)).isLessThan(0.01);
        }
    }

    @Test
    void theBaseStaysExactFromFiveCellsPastTheBrushAndItsBlend() {
        Shape hills =
                plane(0, 1, 0, 0).noise(0.5, 2, 4).union(box(0.01, 2, 0.01).translate(1.4, 0, 0));
        Field exact = Field.of(hills);
        Field dug = Field.of(
                Clay.of(hills, 0.1).subtract(sphere(0.6), Blend.smooth(0.2)).shape());
        assertThat(height(dug, 1.4, 0)).isCloseTo(2, within(1e-5));
        for (double radius : new double[] {1.35, 1.7, 3, 1000}) {
            for (int i = 0; i < 40; i++) {
                double x = radius * Math.cos(i);
                double z = radius * Math.sin(i);
                assertThat(height(dug, x, z)).isCloseTo(height(exact, x, z), within(2e-5));
            }
        }
        assertThat(dug.distance(30, 2, 40)).isEqualTo(exact.distance(30, 2, 40));
    }

    @Test
    void untouchedClayIsItsBaseAndHoldsNothing() {
        Clay clay = Clay.of(GROUND, 0.1);
        assertThat(clay.shape()).isSameAs(GROUND);
        assertThat(clay.bytes()).isZero();
        assertThat(clay.subtract(sphere(1).translate(0, 9, 0)).bytes()).isZero();
    }

    @Test
    void theOldValueIsTheUndoAndThreadsCanSculptOneClay() {
        Clay first = Clay.of(GROUND, 0.1).subtract(sphere(0.5));
        List<Clay> branches = IntStream.range(0, 8)
                .parallel()
                .mapToObj(i -> first.subtract(sphere(0.6 + 0.05 * i)))
                .toList();
        for (int i = 0; i < 8; i++) {
            assertThat(height(Field.of(branches.get(i).shape()), 0, 0)).isCloseTo(-0.6 - 0.05 * i, within(0.002));
        }
        assertThat(height(Field.of(first.shape()), 0, 0)).isCloseTo(-0.5, within(0.002));
    }

    @Test
    void everyBlendGivesTheFilletOfAnExactShape() {
        Shape ball = sphere(0.7).translate(0, 0.3, 0);
        for (Blend blend : List.of(
                Blend.smooth(0.08), Blend.smooth(0.4), Blend.round(0.3), Blend.chamfer(0.3), Blend.stairs(0.6, 2))) {
            Clay clay = Clay.of(GROUND, 0.04);
            for (List<Shape> pair : List.of(
                    List.of(clay.union(ball, blend).shape(), GROUND.union(ball, blend)),
                    List.of(clay.subtract(ball, blend).shape(), GROUND.subtract(ball, blend)))) {
                Field sampled = Field.of(pair.get(0));
                Field exact = Field.of(pair.get(1));
                for (double x = 0; x < 1.6; x += 0.013) {
                    // Only the creases of a chamfer or of stairs are rounded by that much.
                    assertThat(exact.distance(x, height(sampled, x, 0), 0))
                            .as("%s at %s", blend, x)
                            .isCloseTo(0, within(0.4 * 0.04));
                }
            }
        }
    }

    @Test
    void seamsInTheBaseAndBetweenStrokesLeaveNoMark() {
        Shape halves = box(1, 1, 2).translate(-1, -1, 0).union(box(1, 1, 2).translate(1, -1, 0));
        Field seamed = Field.of(
                Clay.of(halves, 0.05).subtract(sphere(0.6), Blend.smooth(0.15)).shape());
        Field whole = Field.of(Clay.of(box(2, 1, 2).translate(0, -1, 0), 0.05)
                .subtract(sphere(0.6), Blend.smooth(0.15))
                .shape());
        Clay blocks = Clay.of(GROUND, 0.1);
        for (int x = -1; x <= 1; x++) {
            blocks = blocks.subtract(box(0.5, 0.5, 0.5).translate(x, -0.5, 0))
                    .union(box(0.5, 0.5, 0.5).translate(x, 0.5, 3));
        }
        Field mined = Field.of(blocks.shape());
        for (double t = -1; t <= 1; t += 0.01) {
            assertThat(height(seamed, 0.001, t)).isCloseTo(height(whole, 0.001, t), within(0.002));
            assertThat(height(mined, t, 0)).isCloseTo(-1, within(0.005));
            assertThat(height(mined, t, 3)).isCloseTo(1, within(0.005));
        }
        // Where two cutters met there is open air.
        assertThat(mined.distance(0.5, -0.5, 0)).isGreaterThan(0.2);
        assertThat(mined.overlap(new Vector3d(0.5, -0.5, 0), 0.45, new Hit())).isFalse();
    }

    @Test
    void anOffsetIsTrueOverSeamsAndAtEdges() {
        Shape bar = box(1.05, 0.5, 0.5)
                .translate(-0.95, 0, 0)
                .union(box(1.05, 0.5, 0.5).translate(0.95, 0, 0));
        Clay clay = Clay.of(bar.material(SOIL), 0.05);
        Field shrunk = Field.of(clay.offset(-0.15).shape());
        for (double x = -1.7; x < 1.7; x += 0.01) {
            assertThat(height(shrunk, x, 0)).isCloseTo(0.35, within(0.002));
        }
        assertThat(shrunk.distance(0, 0, 0)).isLessThan(-0.1);
        // A long offset takes two steps, and a stretch's field is no distance.
        Clay egg = Clay.of(
                        sphere(0.5)
                                .union(box(0.2, 0.2, 0.2), Blend.smooth(0.01))
                                .scale(2, 1, 1),
                        0.05)
                .offset(1);
        assertThat(height(Field.of(egg.shape().rotate(Math.PI / 2, Axis.Z)), 0, 0))
                .isCloseTo(2, within(0.01));
        Clay grown = clay.offset(0.3);
        assertThat(height(Field.of(grown.shape()), 0, 0.7)).isCloseTo(0.5 + Math.sqrt(0.05), within(0.004));
        assertColor(grown, 0, 0, 1, 0, 0);
        assertThat(Field.of(clay.offset(-0.6).shape())
                        .raycast(new Vector3d(0, 5, 0), new Vector3d(0, -1, 0), 9, new Hit()))
                .isFalse();
    }

    @Test
    void theBoundsShrinkAfterACut() {
        Clay ball = Clay.bake(sphere(1), 0.05);
        Aabb cap = ball.union(sphere(0.3).translate(40, 0, 0))
                .subtract(box(2, 1, 2).translate(0, -0.2, 0))
                .subtract(sphere(0.5).translate(40, 0, 0))
                .shape()
                .bounds();
        assertThat(cap.min().distance(-0.6, 0.8, -0.6)).isLessThan(0.2);
        assertThat(cap.max().distance(0.6, 1, 0.6)).isLessThan(0.2);
    }

    @Test
    void noLedgeStandsWhereTheSamplesMeetTheBase() {
        Shape rough = plane(0, 1, 0, 0).noise(0.2, 2, 3);
        Field exact = Field.of(rough);
        Field dug = Field.of(Clay.of(rough, 0.1).subtract(sphere(0.5)).shape());
        for (int spoke = 0; spoke < 4; spoke++) {
            double before = Double.NaN;
            for (double radius = 0.8; radius < 1.2; radius += 0.0002) {
                double x = radius * Math.cos(spoke);
                double z = radius * Math.sin(spoke);
                double error = height(dug, x, z) - height(exact, x, z);
                assertThat(Math.abs(error - before) > 4e-4)
                        .as("a step at %s, %s", x, z)
                        .isFalse();
                before = error;
            }
        }
    }

    @Test
    void theWallOfATerraceIsRound() {
        Hit hit = new Hit();
        for (Blend blend : List.of(Joint.HARD, Blend.smooth(0.4))) {
            Field field = Field.of(Clay.of(GROUND, 0.1)
                    .flatten(cylinder(1.2, 3), new Vector3d(0, 1, 0), new Vector3d(0, 1, 0), blend)
                    .shape());
            DoubleSummaryStatistics radii = IntStream.range(0, 200)
                    .mapToDouble(i -> {
                        Vector3d out = new Vector3d(Math.cos(i), 0, Math.sin(i));
                        field.raycast(new Vector3d(0, 0.5, 0).fma(3, out), out.negate(), 3, hit);
                        return 3 - hit.distance();
                    })
                    .summaryStatistics();
            assertThat(radii.getMax() - radii.getMin()).as("%s", blend).isLessThan(0.004);
            assertThat(radii.getMin()).isBetween(1.19, 1.5);
        }
    }

    @Test
    void flatteningLevelsAndSmoothingTakesOutBumps() {
        Shape rough = plane(0, 1, 0, 0).ripple(0.1, 12).translate(0, 0.13, 0);
        Clay clay = Clay.of(rough, 0.04);
        Field flat =
                Field.of(clay.flatten(sphere(0.8), new Vector3d(0, 0.3, 0), new Vector3d(0, 2, 0), Blend.smooth(0.2))
                        .shape());
        Field before = Field.of(plane(0, 1, 0, 0).noise(0.15, 8, 1));
        Field after = Field.of(Clay.of(plane(0, 1, 0, 0).noise(0.15, 8, 1), 0.04)
                .smooth(sphere(0.9), 0.3)
                .shape());
        double bumps = 0;
        double left = 0;
        for (double x = -0.5; x <= 0.5; x += 0.01) {
            assertThat(height(flat, x, 0.1)).isCloseTo(0.3, within(0.001));
            bumps += Math.abs(height(before, x + 0.01, 0.1) - height(before, x, 0.1));
            left += Math.abs(height(after, x + 0.01, 0.1) - height(after, x, 0.1));
        }
        assertThat(left).isLessThan(bumps / 3);
        assertThat(height(after, 2, 0)).isCloseTo(height(before, 2, 0), within(1e-5));
    }

    @Test
    void fractalsServeAsBasesAndBrushes() {
        assertThat(height(Field.of(Clay.of(GROUND, 0.05).union(menger(1)).shape()), 0.7, 0.7))
                .isCloseTo(1, within(0.002));
        Shape bulb = mandelbulb(8, 4);
        Field carved = Field.of(Clay.of(bulb, 0.04)
                .subtract(box(0.3, 1, 0.3).translate(0, 1.2, 0))
                .shape());
        assertThat(height(carved, 0.01, 0.01)).isCloseTo(0.2, within(0.002));
    }
}

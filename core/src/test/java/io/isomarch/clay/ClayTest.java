package io.isomarch.clay;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Vec3;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.sampled.Clearing;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Reading;
import io.isomarch.testing.Specimen;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Strokes against geometry that is worked out by hand. */
class ClayTest {
    private static final Material GRASS = Material.color(0x00ff00);
    private static final Material SOIL = Material.color(0xff0000).roughness(0.1).metalness(1);
    private static final Shape GROUND = plane(0, 1, 0, 0).material(GRASS);

    private static double height(Field field, double x, double z) {
        Hit hit = new Hit();
        assertThat(field.raycast(new Vector3d(x, 50, z), new Vector3d(0, -1, 0), 100, hit))
                .isTrue();
        return 50 - hit.distance();
    }

    private static MaterialSample material(Shape shape, double x, double z) {
        Field field = Field.of(shape);
        MaterialSample sample = new MaterialSample();
        field.material(new Vector3d(x, height(field, x, z), z), sample);
        return sample;
    }

    private static void assertColor(Clay clay, double x, double z, float red, float green, float blue) {
        assertColor(clay.shape(), x, z, red, green, blue);
    }

    private static void assertColor(Shape shape, double x, double z, float red, float green, float blue) {
        assertThat(material(shape, x, z).color().distance(red, green, blue))
                .as("the colour's error at %s, %s", x, z)
                .isLessThan(0.02f);
    }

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
    void theFieldIsAboutTheDistanceFarFromTheSamples() {
        Specimen ball = Specimen.of(Clay.bake(sphere(1), 0.02).shape());
        Dice dice = new Dice(1);
        for (int i = 0; i < 2000; i++) {
            double gap = dice.between(-0.4, 0.5);
            Reading reading = ball.at(dice.direction().mul(1 + gap));
            assertThat(reading.field()).isCloseTo(gap, within(0.001 + 0.12 * Math.abs(gap)));
            assertThat(reading.distance() * Math.signum(gap))
                    .isBetween(0.45 * Math.abs(gap) - 1e-3, Math.abs(gap) + 1e-3);
        }
    }

    /** The field is the distance, to the share that the coarse levels keep, along a line. */
    private static void assertRises(Clay clay, Vector3d from, Vector3d to, ToDoubleFunction<Vector3d> distance) {
        Specimen specimen = Specimen.of(clay.shape());
        for (double t = 0; t <= 1; t += 0.01) {
            Vector3d p = from.lerp(to, t, new Vector3d());
            assertThat(specimen.at(p).field())
                    .as("at %s", p)
                    .isCloseTo(distance.applyAsDouble(p), withinPercentage(17));
        }
        Dice dice = new Dice(1);
        assertThat(Promise.tooSteep(specimen, Promise.pairs(specimen, dice, 3000)))
                .isEmpty();
    }

    @Test
    void aSmallDigNeedsNoClearingUntilOthersWidenIt() {
        Clay pit = Clay.of(GROUND, 0.1).subtract(sphere(0.5));
        assertThat(pit.volume().clearing().top()).isZero();
        // From the outside in, so that the last strokes take away no more of the base's surface than the region had.
        for (int ring = 3; ring > 0; ring--) {
            for (int i = 0; i < 8 * ring; i++) {
                double angle = Math.PI * i / (4 * ring);
                pit = pit.subtract(
                        cylinder(0.4, 1.5).translate(0.4 * ring * Math.cos(angle), 0, 0.4 * ring * Math.sin(angle)));
            }
        }
        pit = pit.subtract(cylinder(0.4, 1.5));
        assertThat(height(Field.of(pit.shape().offset(0.8)), 0, 0)).isCloseTo(-0.7, within(0.1));
    }

    @Test
    void theFieldKeepsRisingWhereTheGroundWasDugAway() {
        // A pit of radius 4, whose brush barely stands out of the ground. Small strokes dig it, since each sees only
        // its own part.
        Clay pit = Clay.of(GROUND, 0.2);
        for (int i = 0; i < 6; i++) {
            pit = pit.subtract(
                    cylinder(2, 2.5).translate(1.9 * Math.cos(i * Math.PI / 3), -2.4, 1.9 * Math.sin(i * Math.PI / 3)));
        }
        pit = pit.subtract(cylinder(4, 2.5).translate(0, -2.4, 0));
        ToDoubleFunction<Vector3d> distance = p -> Math.hypot(4 - p.x, Math.max(p.y, 0));
        assertRises(pit, new Vector3d(1.5, 0, 0), new Vector3d(3.7, 0, 0), distance);
        assertRises(pit, new Vector3d(2.2, -2, 0), new Vector3d(2.2, 3, 0), distance);
        Field padded = Field.of(pit.shape().offset(1.5));
        assertThat(height(padded, 1, 0)).isCloseTo(-3.4, within(0.1));
        assertThat(height(padded, 4.5, 0)).isCloseTo(1.5, within(0.1));
        assertThat(height(padded, 7, 0)).isCloseTo(1.5, within(0.005));
        assertThat(height(Field.of(pit.shape().shell(2)), 0, 0)).isCloseTo(-3.9, within(0.05));
        assertThat(height(Field.of(pit.shape().noise(1, 0.5, 2)), 0, 0)).isBetween(-6.0, -3.8);
        // The ball lies further from the walls than the blend reaches.
        Field blended = Field.of(pit.shape().union(sphere(0.3), Blend.smooth(1.5)));
        assertThat(height(blended, 0, 0)).isCloseTo(0.3, within(0.001));
    }

    @Test
    void anOffsetLiftsThePaintWithTheSurface() {
        Shape shape = Clay.of(GROUND, 0.1)
                .subtract(sphere(2.5).material(SOIL))
                .paint(sphere(1).translate(6, 0, 0), SOIL)
                .shape();
        for (double distance : new double[] {0.2, 1.5}) {
            assertColor(shape.offset(distance), 0, 0, 1, 0, 0);
            assertColor(shape.offset(distance), 0.4, 0.3, 1, 0, 0);
            assertColor(shape.offset(distance), 4.2, 0, 0, 1, 0);
            assertColor(shape.offset(distance), 6, 0, 1, 0, 0);
        }
    }

    @Test
    void andWhereRoughGroundWas() {
        Clay pit = Clay.of(plane(0, 1, 0, 0).noise(0.5, 1, 3), 0.1)
                .subtract(cylinder(3, 2).translate(0, -1.4, 0));
        assertRises(pit, new Vector3d(0, -2.8, 0), new Vector3d(0, -1.6, 0), p -> p.y + 3.4);
        assertThat(height(Field.of(pit.shape().offset(1.5)), 0, 0)).isCloseTo(-1.9, within(0.1));
    }

    @Test
    void underAMoundTheFieldFallsToWhatIsLeftOfTheBase() {
        // The slab's top is built over, and its underside is untouched.
        Clay mound = Clay.of(box(20, 0.6, 20).translate(0, -0.6, 0), 0.1)
                .union(cylinder(3, 2).translate(0, 1.95, 0));
        assertRises(mound, new Vector3d(0, -1.1, 0), new Vector3d(0, 0.6, 0), p -> -1.2 - p.y);
        Hit hit = new Hit();
        assertThat(Field.of(mound.shape().offset(-0.8)).raycast(new Vector3d(0, -5, 0), new Vector3d(0, 1, 0), 9, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(4.6, within(0.1));
    }

    @Test
    void aPieceOfTheBaseThatIsCutAwayLeavesNothing() {
        Clay one = Clay.of(sphere(1).union(sphere(1).translate(9, 0, 0)), 0.1).subtract(sphere(1.2));
        assertRises(one, new Vector3d(-2, 0, 0), new Vector3d(7.5, 0, 0), p -> 8 - p.x);
        Field none =
                Field.of(Clay.of(sphere(1), 0.1).subtract(sphere(1.2)).shape().offset(5));
        assertThat(none.raycast(new Vector3d(0, 50, 0), new Vector3d(0, -1, 0), 100, new Hit()))
                .isFalse();
    }

    @Test
    void butASpeckThatIsLeftIsNotOverlooked() {
        Dice dice = new Dice(1);
        for (int i = 0; i < 5; i++) {
            Vector3d speck = dice.direction().mul(1.9 + 0.6 * i);
            Specimen left = Specimen.of(Clay.of(sphere(1).union(sphere(0.01).translate(speck)), 0.1)
                    .subtract(sphere(1.2))
                    .shape());
            for (double gap = 0.001; gap < 12; gap *= 1.002) {
                // Rays divide the field by that much.
                assertThat(left.at(dice.direction().mul(0.01 + gap).add(speck)).field())
                        .isBetween(0.5 * gap, Clearing.EXCESS * gap);
            }
        }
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
    void aCutShowsItsBrushesMaterialAndWhatIsAddedKeepsItsOwn() {
        Clay dug = Clay.of(GROUND, 0.1).subtract(sphere(1).material(SOIL));
        assertColor(dug, 0, 0, 1, 0, 0);
        assertColor(dug, 0.85, 0, 1, 0, 0);
        assertColor(dug, 1.3, 0, 0, 1, 0);
        assertThat(material(dug.shape(), 0, 0).metalness()).isCloseTo(1, within(0.02));
        assertColor(dug.subtract(sphere(1).material(GRASS)), 0, 0, 0, 1, 0);
        Shape crate = box(0.5, 0.5, 0.5).translate(0, 0.5, 0);
        assertColor(Clay.of(GROUND, 0.1).union(crate.material(SOIL)).subtract(crate), 0, 0, 0, 1, 0);
        Clay block = Clay.of(GROUND, 0.1)
                .union(box(2, 2, 2).material(SOIL))
                .subtract(cylinder(0.5, 2).translate(0, 2.5, 0));
        assertColor(block, 0, 0, 1, 0, 0);
        assertColor(block, 2.5, 0, 0, 1, 0);
    }

    @Test
    void newSolidWithNoMaterialTakesThatOfTheClayBesideIt() {
        Clay pit = Clay.of(GROUND, 0.1).subtract(sphere(2).material(SOIL));
        assertColor(pit.union(sphere(0.8).translate(0, -1.8, 0)), 0, 0, 1, 0, 0);
        assertColor(pit.union(sphere(0.8).translate(4, 0, 0)), 4, 0, 0, 1, 0);
        assertColor(
                pit.flatten(sphere(1.5).translate(0, -2, 0), new Vector3d(0, -1.5, 0), new Vector3d(0, 1, 0)),
                0,
                0,
                1,
                0,
                0);
        Shape ball = sphere(0.6).translate(0, 3, 0).material(SOIL);
        assertColor(
                pit.union(ball.translate(-0.6, 0, 0)).union(ball.translate(0.6, 0, 0), Blend.smooth(0.5)),
                0,
                0,
                1,
                0,
                0);
        assertColor(pit.union(ball).smooth(sphere(1).translate(0, 3.5, 0), 0.3), 0, 0, 1, 0, 0);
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
    void aBrushFarLargerThanTheClayCostsNoMore() {
        Clay cube = Clay.of(box(1, 1, 1), 0.1);
        assertColor(cube.paint(sphere(1000), SOIL), 0, 0, 1, 0, 0);
        assertThat(height(Field.of(cube.smooth(sphere(1000), 0.2).shape()), 0, 0))
                .isCloseTo(1, within(0.002));
    }

    @Test
    void paintFillsItsBrushAndLeavesTheBaseExact() {
        Shape ridge = box(1, 1, 1).rotate(Math.PI / 4, Axis.Z).material(GRASS);
        Material halves =
                Material.color(Patterns.position().z().greaterThan(0).select(Vec3.of(0, 0, 1), Vec3.of(1, 1, 0)));
        Clay clay = Clay.of(ridge, 0.05).paint(sphere(0.6).translate(0, 1.3, 0), halves);
        assertThat(height(Field.of(clay.shape()), 0, 0)).isCloseTo(Math.sqrt(2), within(1e-5));
        assertColor(clay, 0, 0.3, 0, 0, 1);
        assertColor(clay, 0, -0.3, 1, 1, 0);
        assertColor(clay, 0, 0.8, 0, 1, 0);
        assertColor(clay.subtract(sphere(0.4).translate(0, 1.4, 0.15)), 0, 0.15, 0, 0, 1);
        assertColor(Clay.of(GROUND, 0.1).paint(sphere(1), SOIL, Blend.smooth(0.5)), 1, 0, 0.5f, 0.5f, 0);
        Shape repainted = clay.shape().repaint(SOIL);
        MaterialSample sample = new MaterialSample();
        Field.of(repainted).material(new Vector3d(0, 1.42, 0.3), sample);
        assertThat(sample.color()).isEqualTo(new Vector3f(1, 0, 0));
    }

    @Test
    void aBakedShapeKeepsItsMaterials() {
        Clay two = Clay.bake(
                sphere(0.5).material(GRASS).union(sphere(0.5).material(SOIL).translate(0.8, 0, 0)), 0.05);
        assertColor(two, -0.1, 0, 0, 1, 0);
        assertColor(two, 0.9, 0, 1, 0, 0);
        assertColor(two.subtract(sphere(0.5).translate(0.8, 0.5, 0)), 0.8, 0, 1, 0, 0);
        assertColor(two.offset(0.1), -0.1, 0, 0, 1, 0);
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

    @Test
    void strokesWorkAMillionCellsOut() {
        Clay clay =
                Clay.of(GROUND, 0.1).subtract(sphere(0.5)).subtract(sphere(0.7).translate(1e5, 0, -1e5));
        Field field = Field.of(clay.shape());
        assertThat(height(field, 0, 0)).isCloseTo(-0.5, within(0.002));
        assertThat(height(field, 1e5, -1e5)).isCloseTo(-0.7, within(0.002));
        assertThat(height(field, 5e4, -5e4)).isCloseTo(0, within(1e-5));
        assertThat(clay.bytes()).isLessThan(1 << 20);
    }

    private static void assertRefused(String words, Runnable call) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(words);
    }

    @Test
    void badInputIsRefusedByName() {
        Clay clay = Clay.of(GROUND, 0.1);
        for (double cell : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
            assertRefused("cell", () -> Clay.of(GROUND, cell));
        }
        assertRefused("brush is endless", () -> clay.subtract(slab(1)));
        assertRefused("brush is endless", () -> clay.paint(slab(1), SOIL));
        assertRefused("shape is endless", () -> Clay.bake(GROUND, 1));
        assertRefused("clay to offset is endless", () -> clay.offset(1));
        assertRefused("distance", () -> Clay.of(sphere(1), 0.1).offset(Double.NaN));
        assertRefused("radius", () -> clay.smooth(sphere(1), Double.NaN));
        assertRefused("normal", () -> clay.flatten(sphere(1), new Vector3d(), new Vector3d()));
        assertRefused("point", () -> clay.flatten(sphere(1), new Vector3d(Double.NaN), new Vector3d(1)));
        assertRefused("64 cells", () -> clay.union(sphere(1), Blend.smooth(7)));
        assertRefused("6000000 cells", () -> clay.union(sphere(1).translate(1e6, 0, 0)));
        assertRefused("follows a parameter", () -> Clay.of(sphere(Param.of("r", 1, 0.5, 2)), 0.1));
        assertRefused("limit of 192 MiB", () -> clay.union(sphere(1e4)));
        assertRefused("limit of 192 MiB", () -> Clay.of(sphere(1), 0.1).offset(100));
        assertRefused("limit of 192 MiB", () -> Clay.bake(sphere(1), 0.001));
    }

    @Test
    void aLongBakeReportsAndCanBeCancelled() {
        List<Double> reports = new ArrayList<>();
        Clay.bake(sphere(1), 0.02, reports::add);
        assertThat(reports).isSorted().hasSizeGreaterThan(8).endsWith(1.0);
        assertThatExceptionOfType(CancellationException.class)
                .isThrownBy(() -> Clay.bake(sphere(1), 0.02, done -> done < 0.2));
    }
}

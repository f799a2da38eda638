package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Joint;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Specimen;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BooleanTest {
    /** Their fields are x and y. */
    private static final Shape WALL = plane(1, 0, 0, 0);

    private static final Shape FLOOR = plane(0, 1, 0, 0);

    /** Each blend of width 1, and the solid that it adds in the corner x, y > 0. */
    private static final Map<Blend, Predicate<Vector3d>> FILLINGS = Map.of(
            Blend.smooth(1), p -> Math.min(p.x, p.y) < Math.pow(Math.max(1 - Math.abs(p.x - p.y), 0), 2) / 4,
            Blend.round(1), p -> p.x < 1 && p.y < 1 && Math.hypot(1 - p.x, 1 - p.y) > 1,
            Blend.chamfer(1), p -> p.x + p.y < 1,
            Blend.stairs(1, 1), p -> p.x < 1 && p.y < 1,
            Blend.stairs(1, 4), p -> Math.floor(4 * p.x) + Math.floor(4 * p.y) < 4);

    @Test
    void oneBlendServesAllThreeBooleans() {
        FILLINGS.forEach((blend, filling) -> {
            Predicate<Vector3d> union = p -> p.x < 0 || p.y < 0 || filling.test(p);
            assertSolid(WALL.union(FLOOR, blend), 1.5, union);
            assertSolid(WALL.intersect(FLOOR, blend), 1.5, p -> !union.test(p.negate()));
            assertSolid(WALL.subtract(FLOOR, blend), 1.5, p -> !union.test(p.mul(-1, 1, 1)));
        });
    }

    @Test
    void everySeamKeepsTheConditionsThatBoundsAndPruningRestOn() {
        Dice dice = new Dice(1);
        for (Blend blend : List.of(
                Blend.smooth(1),
                Blend.round(1),
                Blend.chamfer(1),
                Blend.stairs(1, 1),
                Blend.stairs(1, 2),
                Blend.stairs(1, 3))) {
            Joint joint = (Joint) blend;
            java.util.function.DoubleBinaryOperator seam =
                    (a, b) -> ((Term) joint.union(Scalar.of(a), Scalar.of(b))).value();
            for (int i = 0; i < 300; i++) {
                double a = dice.between(-1, 1);
                double b = dice.between(-1, 1);
                double rise = dice.between(0, 0.3);
                double value = seam.applyAsDouble(a, b);
                assertThat(seam.applyAsDouble(a + rise, b) - value).isBetween(-1e-12, rise + 1e-12);
                assertThat(seam.applyAsDouble(a + rise, b + rise) - value).isCloseTo(rise, within(1e-12));
                assertThat(Math.min(a, b) - value)
                        .isBetween(0.0, Math.abs(a - b) < 1 ? joint.seam().depth() + 1e-12 : 1e-12);
            }
        }
    }

    @Test
    void aBoxLessABox() {
        Shape notched = box(1, 1, 1).subtract(box(1, 1, 1).translate(0.5, 0.5, 0.5));
        assertThat(distance(notched, 0.25, 0.25, 0.25)).isCloseTo(0.75, within(1e-12));
        assertThat(distance(notched, -0.75, -0.75, -0.75)).isCloseTo(-0.25, within(1e-12));
    }

    @Test
    void aSphereBlendedWithItselfGrowsWithinItsBounds() {
        assertSolid(sphere(1).union(sphere(1), Blend.smooth(0.5)), 1.3, p -> p.length() < 1.125);
        for (Blend none : List.of(Blend.smooth(0), Blend.round(0), Blend.chamfer(0), Blend.stairs(0, 3))) {
            assertDistances(sphere(1).union(sphere(1), none), p -> p.length() - 1, 1e-12);
        }
    }

    @Test
    void xorGrooveEngraveAndMorph() {
        assertSolid(WALL.xor(FLOOR), 1, p -> p.x * p.y < 0);
        assertSolid(FLOOR.groove(WALL, 0.5, 0.4), 1, p -> p.y < (Math.abs(p.x) < 0.2 ? -0.5 : 0));
        assertSolid(FLOOR.engrave(WALL, 0.5), 1, p -> p.y < Math.min(0, Math.abs(p.x) - 0.5));
        assertSolid(sphere(1).morph(sphere(2), 0.25), 2, p -> p.length() < 1.25);
    }

    @Test
    void aMorphReadsAWarpsTrueFieldFarFromIt() {
        Specimen bar = Specimen.of(box(0.4, 1, 0.1));
        assertSolid(
                box(0.4, 1, 0.1).twist(2).morph(sphere(2), 0.5),
                2,
                p -> p.length() - 2 + bar.distance(p.rotateY(-2 * p.y)) < 0);
    }

    @Test
    void aMorphOfEndlessShapesReadsTheTrueFieldOfWhatTheyRepeat() {
        Shape eggs = sphere(0.3).scale(1, 2, 1).repeat(2, 2, 2);
        Specimen egg = Specimen.of(ellipsoid(0.3, 0.6, 0.3));
        assertSolid(eggs.morph(plane(0, 1, 0, 0.5), 0.5), 1, p -> p.y - 0.5 + egg.distance(p) < 0);
    }

    static Stream<Shape> smallWarps() {
        Shape ball = sphere(0.2);
        Shape twisted = ball.twist(2);
        return Stream.of(
                twisted,
                ball.taper(1, 1, 0.2),
                roundedBox(0.1, 0.2, 0.2, 0.1).scale(2, 1, 1),
                twisted.repeat(100, 100, 100),
                twisted.union(plane(0, 1, 0, -60), Blend.smooth(0.02)));
    }

    /** Halfway to a plane, a small ball becomes a paraboloid, of which it is the focus. */
    @ParameterizedTest
    @MethodSource("smallWarps")
    void aMorphWithAnEndlessShapeReadsTheDistanceFarFromAWarp(Shape ball) {
        Specimen dome = Specimen.of(ball.morph(plane(0, 1, 0, 2), 0.5));
        Dice dice = new Dice(1);
        for (int i = 0; i < 300; i++) {
            Vector3d p = dice.direction().mul(dice.between(0.3, 12));
            double toBall = 2 * dome.at(p).field() - (p.y - 2);
            assertThat(toBall).as("at %s", p).isCloseTo(p.length() - 0.2, within(0.3));
        }
    }

    @Test
    void anOffsetDoesNotChangeWhatAnEndlessMorphReads() {
        Shape dome = box(0.1, 0.2, 0.05).twist(2).morph(plane(0, 1, 0, 1), 0.6);
        Specimen plain = Specimen.of(dome);
        assertSolid(dome.offset(1.5), 8, p -> plain.at(p).field() < 1.5);
    }

    /** The linear red of the material at a point. */
    private static double red(Shape shape, double x, double y, double z) {
        Plan plan = new Plan(Scene.of(shape));
        Part part = Parts.of(plan, null).get(0);
        double[] surface = new double[Evaluator.SURFACE_NUMBERS];
        plan.evaluator(null).surface(part.instance(), x, y, z, new Vector3d(0, 1, 0), new Vector3d(), surface);
        return surface[0];
    }

    @Test
    void materialsBlendAcrossASeamAndACutKeepsItsOwn() {
        Shape white = WALL.material(Material.color(0xffffff));
        Shape black = FLOOR.material(Material.color(0));
        for (Blend blend : FILLINGS.keySet()) {
            Shape both = white.union(black, blend);
            assertThat(red(both, 0, 2, 0)).isCloseTo(1, within(1e-9));
            assertThat(red(both, 0.3, 0.3, 0)).isCloseTo(0.5, within(1e-9));
            assertThat(red(both, 2, 0, 0)).isCloseTo(0, within(1e-9));
        }
        assertThat(red(white.morph(black, 0.25), 0, 0, 0)).isCloseTo(0.75, within(1e-9));
        assertThat(red(white.subtract(black), -1, 0, 0)).isCloseTo(1, within(1e-9));
        assertThat(red(white.xor(black), 0, -1, 0)).isCloseTo(0, within(1e-9));
    }
}

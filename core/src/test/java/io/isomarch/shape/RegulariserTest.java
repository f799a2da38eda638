package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.operator.Offset;
import io.isomarch.shape.regular.Regulariser;
import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomCsg;
import io.isomarch.testing.Specimen;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rewrite beneath an offset keeps the solid, what was written, and the code. */
class RegulariserTest {
    @Test
    void patchesNestNoMoreListsThanAShaderHolds() {
        Shape solid = box(1, 1, 1);
        for (int i = 1; i < 9; i++) {
            solid = solid.xor(box(1, 1, 1).translate(0.25 * i, 0, 0.5 * (i % 2)));
        }
        Plan plan = new Plan(Scene.of(solid.shell(0.05)), ShaderTarget.GLSL);
        plan.update();
        assertThat(plan.objects().kinds()).hasSize(1);
    }

    @Test
    void aRewriteStandsForWhatWasWritten() {
        Shape bored = box(1, 1, 1).union(box(1, 1, 1).translate(1, 2, 0)).subtract(cylinder(0.5, 1));
        Shape stretched = bored.union(torus(1, 0.2)).scale(2, 1, 1);
        for (Shape shape : List.of(bored, stretched, bored.shell(0.1).subtract(sphere(1)))) {
            Node rewrite = ((Node) shape.offset(0.1)).child();
            assertThat(rewrite).isNotEqualTo(shape).hasToString(shape.toString());
            assertThat(rewrite.origin()).isSameAs(shape);
        }
    }

    @ParameterizedTest
    @MethodSource("io.isomarch.shape.CoincidentFacesTest#oracles")
    void noPatchMakesAnEdgeStandOutFurther(Csg solid) {
        // Under an offset, even of 0, a shape is one part. A plan would take the patches of a bare union for pieces.
        Specimen written = Specimen.of(Node.of(new Offset(false), solid.shape(), Scalar.of(0)));
        Node regular = new Regulariser(Scalar.of(0.1), true, true).apply((Node) solid.shape());
        Specimen mended = Specimen.of(Node.of(new Offset(false), regular, Scalar.of(0)));
        Dice dice = new Dice(1);
        for (int i = 0; i < 5000; i++) {
            Vector3d p = dice.point(1.5);
            assertThat(Math.abs(mended.distance(p))).isGreaterThan(Math.min(Math.abs(written.distance(p)), 0.1) - 1e-9);
        }
    }

    @Test
    void theSolidIsStillTheOracles() {
        for (int seed = 0; seed < 150; seed++) {
            RandomCsg random = new RandomCsg(seed);
            Csg solid = random.solid();
            Node regular = new Regulariser(Scalar.of(0.3 * random.step()), true, true).apply((Node) solid.shape());
            Specimen specimen = Specimen.of(regular);
            Dice dice = new Dice(seed);
            for (int i = 0; i < 500; i++) {
                Vector3d p = dice.point(6 * random.step());
                assertThat(specimen.distance(p) < 0)
                        .as(() -> solid + " at " + p)
                        .isEqualTo(solid.contains(p));
            }
        }
    }

    @Test
    void theRewriteKeepsAnySolidOnAGrid() {
        assertKeepsSolids(0, 25);
    }

    @Test
    @Tag("long")
    void andManyMore() {
        assertKeepsSolids(25, 300);
    }

    private static void assertKeepsSolids(int firstSeed, int lastSeed) {
        for (int seed = firstSeed; seed < lastSeed; seed++) {
            Dice dice = new Dice(seed);
            Shape solid = onGrid(dice, 1);
            for (int i = dice.count(1, 6); i > 0; i--) {
                solid = switch (dice.count(0, 9)) {
                    case 0, 1, 2 -> solid.union(onGrid(dice, 1));
                    case 3 -> dice.chance(0.5) ? solid.xor(onGrid(dice, 1)) : solid.intersect(onGrid(dice, 1));
                    case 4 -> solid.subtract(onGrid(dice, 1).subtract(onGrid(dice, 0.5)));
                    default -> solid.subtract(onGrid(dice, 0.5));
                };
            }
            Shape written = solid;
            Specimen before = Specimen.of(written);
            Specimen after = Specimen.of(new Regulariser(Scalar.of(0.1), true, true).apply((Node) written));
            for (int i = 0; i < 2000; i++) {
                Vector3d p = dice.point(2);
                assertThat(after.distance(p) < 0).as(() -> written + " at " + p).isEqualTo(before.distance(p) < 0);
            }
        }
    }

    private static Shape onGrid(Dice dice, double unit) {
        double a = unit * dice.count(1, 2);
        double b = unit * dice.count(1, 2);
        Scalar live = Param.of("size", a, unit, 2 * unit);
        Shape2D outline = Shapes2D.polygon(
                new Vector2d(0, -b),
                new Vector2d(a, -b),
                new Vector2d(unit / 2, 0),
                new Vector2d(b, b),
                new Vector2d(0, b));
        Shape shape = dice.pick(List.of(
                box(a, b, unit),
                box(live, live, Scalar.of(b)),
                cylinder(live, Scalar.of(b)),
                cappedCone(a, unit * dice.count(0, 2), b),
                cone(a, b).repeat(Axis.X, 1.5, 2),
                prism(6, a, b),
                pyramid(a, b),
                cutSphere(a, 0),
                sphere(a),
                cylinder(a, b),
                box(b, a, b).rotate(Math.PI / 4, Axis.Y),
                slab(unit / 2),
                plane(0, 1, 0, 0),
                outline.revolve(),
                outline.extrude(a),
                Shapes2D.polygon(CoincidentFacesTest.STEP).extrude(b),
                roundedBox(a, b, unit, unit / 4),
                roundedCylinder(a, b, unit / 4),
                Shapes2D.ellipse(unit, unit / 2).extrude(b),
                torus(1, 0.5),
                cappedTorus(1, 0.5, a),
                box(a, b, unit).shell(unit / 2),
                box(0.5, b, a).repeat(Axis.X, 1, 3),
                cappedCone(a, b, 0.5).repeat(Axis.Y, 1, 2),
                cylinder(a, b).translate(0, b, 0).mirror(Axis.Y),
                box(a, b, a).translate(a, 0, a).repeatAround(Axis.Y, 4),
                box(a, b, unit).twist(1)));
        return shape.rotate(dice.count(0, 3) * Math.PI / 2, dice.axis())
                .translate(dice.count(-2, 2) * 0.5, dice.count(-2, 2) * 0.5, dice.count(-2, 2) * 0.5);
    }

    @Test
    void theRewriteAddsNoLinkAndFollowsNoNumberInItsStructure() {
        Param size = Param.of("size", 1, 0.5, 2);
        Shape pit = box(10, 5, 10).translate(0, -4.5, 0);
        for (int i = 0; i < 60; i++) {
            pit = pit.subtract(box(0.5, 0.5, 0.5).translate(i % 4, -(i >> 4), (i >> 2) % 4));
        }
        Node rough = ((Node) pit.offset(size.mul(0.1))).child();
        assertThat(rough.links()).isEqualTo(60);
        assertThat(Chain.edits(rough))
                .allMatch(edit -> ((Term) edit.operand().box().max()).isLiteral());

        Shape cube = box(0.5, 0.5, 0.5);
        Scene scene = Scene.of();
        for (double x : new double[] {0.2, 0.9, 1, 1.5}) {
            scene.add(cube.union(cube.translate(x, 0, 0))
                    .subtract(cylinder(0.1, x / 2))
                    .noise(0.05, 3, 2));
        }
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        assertThat(plan.objects().kinds()).hasSize(1);
    }
}

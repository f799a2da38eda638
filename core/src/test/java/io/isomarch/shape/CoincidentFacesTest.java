package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Regulariser;
import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomCsg;
import io.isomarch.testing.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where faces coincide and there is no surface, an offset, a shell, a relief or a blend makes none. */
class CoincidentFacesTest {
    static Stream<Shape> boredFlush() {
        Shape block = box(1, 1, 1);
        Shape bore = cylinder(0.4, 1);
        Param half = Param.of("half", 1, 0.5, 2);
        return Stream.of(
                block.subtract(bore),
                block.subtract(cylinder(0.4, 1.01)),
                block.subtract(box(0.4, 0.9, 0.4).translate(0, 0.1, 0)),
                cylinder(1, 1)
                        .subtract(Shapes2D.regularPolygon(6, 0.5).extrude(1).rotate(Math.PI / 2, Axis.X)),
                box(2, 1, 1).subtract(bore.repeat(Axis.X, 1.2, 3)).translate(0, 0.1, 0),
                block.subtract(bore.union(sphere(0.5))).subtract(sphere(0.1).translate(1, 1, 1)),
                box(half, half, half).subtract(cylinder(Scalar.of(0.4), half)),
                // The face is not the highest one.
                block.union(box(0.2, 2, 1).translate(-1.6, 1, 0)).subtract(bore),
                // Counterbores: the second cutter begins where the first ends.
                block.subtract(cylinder(0.5, 0.25).translate(0, 0.75, 0))
                        .subtract(cylinder(0.4, 0.75).translate(0, -0.25, 0)),
                block.subtract(box(0.5, 0.25, 0.5)
                        .translate(0, 0.75, 0)
                        .union(Shapes2D.circle(0.4)
                                .extrude(0.75)
                                .rotate(Math.PI / 2, Axis.X)
                                .translate(0, -0.25, 0))),
                // Built and dug away.
                block.subtract(bore)
                        .union(sphere(0.5).translate(0, 2, 0).material(Material.color(0xff0000)))
                        .subtract(sphere(0.5).translate(0, 2, 0)));
    }

    @ParameterizedTest
    @MethodSource("boredFlush")
    void aFlushBoreGrowsNoLid(Shape bored) {
        Shape knob = sphere(0.2).translate(0.6, 1, 0);
        for (Shape grown : List.of(
                bored.offset(0.05),
                bored.offset(0.02).offset(0.2),
                bored.shell(0.1),
                bored.ripple(0.03, 10),
                bored.union(knob, Blend.smooth(0.3)))) {
            Field field = Field.of(Scene.of(grown));
            assertThat(field.raycast(new Vector3d(0.12, 3, 0.1), new Vector3d(0, -1, 0), 3, new Hit()))
                    .isFalse();
            assertThat(field.raycast(new Vector3d(0.6, 3, 0.1), new Vector3d(0, -1, 0), 3, new Hit()))
                    .isTrue();
        }
    }

    @Test
    void aPlateThatAHugeCutterLeavesIsKept() {
        Shape plate = box(1, 0.05, 1).subtract(box(1e5, 1e5, 1e5).translate(0, -1e5, 0));
        assertThat(Oracles.distance(plate.offset(0.01), 0, 0.025, 0)).isCloseTo(-0.035, within(1e-6));
    }

    @Test
    void aPitOfAbuttingCubesStaysEmptyUnderNoise() {
        Shape ground = plane(0, 1, 0, 0);
        for (int i = 0; i < 8; i++) {
            ground = ground.subtract(box(0.5, 0.5, 0.5).translate(i % 2 - 0.5, -(i >> 1) % 2 - 0.5, (i >> 2) - 0.5));
        }
        Shape rough = ground.noise(0.1, 3, 2).offset(0.05);
        for (double y = 0; y > -1.6; y -= 0.25) {
            assertThat(Oracles.distance(rough, 0, y, 0))
                    .as("on the edge that four share, at %s", y)
                    .isPositive();
            assertThat(Oracles.distance(rough, 0.5, y, 0))
                    .as("on the face that two share, at %s", y)
                    .isPositive();
        }
        assertThat(Oracles.distance(rough, 1.2, -1, 0)).isNegative();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1.05})
    void solidsThatAbutAreHollowedAndInsetAsOne(double half) {
        Shape piece = box(half, 0.5, 0.5).material(Material.color(0xff0000));
        Shape bar = piece.translate(half - 2, 0, 0).union(piece.translate(2 - half, 0, 0));
        for (double x = -0.5; x <= 0.5; x += 0.05) {
            assertThat(Oracles.distance(bar.offset(-0.15), x, 0.34, 0)).isCloseTo(-0.01, within(1e-6));
            assertThat(Oracles.distance(bar.offset(-0.15), x, 0, 0)).isLessThan(-0.14);
            assertThat(Oracles.distance(bar.shell(0.3), x, 0, 0)).isGreaterThan(0.14);
        }
        MaterialSample inner = new MaterialSample();
        Field.of(Scene.of(bar.shell(0.3))).material(new Vector3d(0, 0.34, 0), inner);
        assertThat(new Vector3d(inner.color())).isEqualTo(new Vector3d(1, 0, 0));
    }

    @Test
    void aThinWallBetweenCuttersIsKept() {
        Shape cube = box(0.5, 0.5, 0.5);
        Shape walled = box(2, 2, 2).subtract(cube.translate(-0.5005, 0, 0)).subtract(cube.translate(0.5005, 0, 0));
        assertThat(Oracles.distance(walled.offset(0.05), 0, 0, 0)).isCloseTo(-0.0505, within(1e-6));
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

    @Test
    void aWindingTunnelOfUnequalBoxesHasNoWallAtAnyJoint() {
        for (int seed = 0; seed < 12; seed++) {
            Dice dice = new Dice(seed);
            Shape rock = box(60, 60, 60);
            List<Vector3d> joints = new ArrayList<>();
            Vector3d at = new Vector3d();
            for (int i = 0; i < 25; i++) {
                rock = rock.subtract(box(1, 1, 1).translate(at));
                int axis = dice.count(0, 2);
                // Every other seed shifts each box sideways, so that faces meet only in part.
                Vector3d step = new Vector3d()
                        .setComponent(axis, dice.chance(0.5) ? 2 : -2)
                        .setComponent((axis + 1) % 3, 0.5 * (seed % 2));
                joints.add(at.fma(0.5, step, new Vector3d()));
                at = at.add(step, new Vector3d());
            }
            Specimen grown = Specimen.of(rock.offset(0.05));
            assertThat(joints.subList(0, 24)).allMatch(joint -> grown.distance(joint) > 0.04);
        }
    }

    @Test
    void staggeredBricksAreInsetAsOne() {
        Shape brick = box(1, 0.5, 0.5);
        assertThat(Oracles.distance(brick.union(brick.translate(1, 1, 0)).offset(-0.05), 0.5, 0.5, 0))
                .isCloseTo(-0.15, within(1e-6));
    }
}

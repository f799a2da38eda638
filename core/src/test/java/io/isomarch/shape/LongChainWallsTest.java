package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A list of many cuts that abut grows no wall under an offset, and no web under a blend. */
class LongChainWallsTest {
    /** Cubes along a path that winds, and crosses itself. */
    private static List<Vector3d> burrow(int cubes) {
        Dice dice = new Dice(1);
        List<Vector3d> path = new ArrayList<>();
        Vector3d at = new Vector3d();
        while (path.size() < cubes) {
            if (!path.contains(at)) {
                path.add(new Vector3d(at));
            }
            int axis = dice.count(0, 2);
            at.setComponent(axis, Math.max(-3, Math.min(axis == 1 ? 0 : 3, at.get(axis) + dice.pick(List.of(-1, 1)))));
        }
        return path;
    }

    @Test
    void anEditToALongChainAddsOnlyItsOwnLinksAndNoKind() {
        Shape ground = box(10, 5, 10)
                .translate(0, -4.5, 0)
                .subtract(cylinder(0.25, 0.5).translate(8, 0, 0));
        Scene scene = Scene.of(ground);
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        Node former = (Node) ground;
        long code = 0;
        List<Vector3d> path = burrow(90);
        for (int i = 0; i < path.size(); i++) {
            ground = ground.subtract((i % 5 == 0 ? cylinder(0.25, 0.5) : box(0.5, 0.5, 0.5)).translate(path.get(i)));
            Node grown = (Node) ground.offset(0.1);
            if (i >= 70) {
                scene.objects().get(0).shape(grown);
                plan.update();
                code = i == 70 ? plan.codeVersion() : code;
                assertThat(plan.codeVersion()).isEqualTo(code);
                List<Chain.Edit> known = Chain.edits(former.child());
                assertThat(Chain.editsAfter(grown.child(), at -> at < known.size() ? known.get(at) : null))
                        .hasSizeLessThan(10)
                        .hasSize(grown.child().links() - former.child().links());
            }
            former = grown;
        }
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

    private static Shape dug(List<Vector3d> path, boolean blended) {
        Shape ground = box(10, 5, 10).translate(0, -4.5, 0);
        for (int i = 0; i < path.size(); i++) {
            ground = ground.subtract(box(0.5, 0.5, 0.5).translate(path.get(i)));
            ground = blended && i % 40 == 39
                    ? ground.union(sphere(0.3).translate(9, 0.5, 0), Blend.smooth(0.1))
                    : ground;
        }
        return ground;
    }

    /** The middles of cubes, faces and edges, and the corners, about which every cube is dug. All rock is 0.5 away or more. */
    private static List<Vector3d> joints(List<Vector3d> path) {
        List<Vector3d> joints = new ArrayList<>();
        for (Vector3d cube : path) {
            for (int way = 0; way < 8; way++) {
                int ways = way;
                IntFunction<Vector3d> step = i -> new Vector3d(i & ways & 1, (i & ways) >> 1 & 1, (i & ways) >> 2);
                if (IntStream.range(0, 8)
                        .mapToObj(i -> step.apply(i).add(cube))
                        .allMatch(p -> p.y > 0 || path.contains(p))) {
                    joints.add(step.apply(7).mul(0.5).add(cube));
                }
            }
        }
        assertThat(joints).hasSizeGreaterThan(500);
        return joints;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOffsetIsClearOfEveryJoint(boolean blended) {
        List<Vector3d> path = burrow(120);
        Specimen grown = Specimen.of(dug(path, blended).offset(0.1));
        assertThat(joints(path)).allMatch(p -> grown.distance(p) > 0.1);
    }

    @Test
    void soIsABlendThatReachesThemAll() {
        List<Vector3d> path = burrow(120);
        // Each joint is 0.2 from the eight balls about it.
        Shape balls = sphere(Math.sqrt(3) / 4 - 0.2).translate(0.25, 0.25, 0.25).repeat(0.5, 0.5, 0.5);
        Specimen blended = Specimen.of(dug(path, true).union(balls, Blend.smooth(0.3)));
        assertThat(joints(path)).allMatch(p -> blended.distance(p) > 0.1);
    }

    @Test
    void aBlendedFloorHasNoRidgeAtAnyJoint() {
        List<Vector3d> path = burrow(120);
        Shape floor = box(5, 0.02, 5).translate(0, -1.1, 0);
        Specimen blended = Specimen.of(dug(path, true).union(floor, Blend.smooth(0.2)));
        assertThat(joints(path).stream().filter(p -> p.y == -1))
                .isNotEmpty()
                .allSatisfy(p -> assertThat(blended.distance(p)).isBetween(0.06, 0.08 + 1e-9));
    }

    @Test
    void aSmallBlendGrowsNoWebAtAnyJoint() {
        List<Vector3d> path = burrow(120);
        Shape ground = dug(path, true);
        Scene scene = Scene.of(ground);
        Field field = Field.of(scene);
        for (Vector3d p : joints(path)) {
            Shape ball = sphere(0.1).translate(p.x + 0.08, p.y + 0.08, p.z + 0.08);
            scene.objects().get(0).shape(ground.union(ball, Blend.smooth(0.2)));
            assertThat(field.distance(p)).as("at %s", p).isBetween(0.02, 0.08 * Math.sqrt(3) - 0.1 + 1e-9);
        }
    }

    /** It is a hard union there, whose phantoms keep their field of 0 and are no solid. */
    @Test
    void aFarBlendChangesNothingAtTheJoints() {
        List<Vector3d> path = burrow(120);
        Shape corners = sphere(0.3).translate(9, 2, 9).union(sphere(0.3).translate(-9, -8, -9));
        Field blended = Field.of(Scene.of(dug(path, true).union(corners, Blend.smooth(0.1))));
        Dice dice = new Dice(1);
        for (Vector3d p : joints(path)) {
            Vector3d way = dice.direction();
            assertThat(blended.distance(p)).as("at %s", p).isGreaterThanOrEqualTo(-0.0);
            assertThat(blended.raycast(p.fma(-0.49, way, new Vector3d()), way, 0.98, new Hit()))
                    .as("through %s", p)
                    .isFalse();
        }
    }
}

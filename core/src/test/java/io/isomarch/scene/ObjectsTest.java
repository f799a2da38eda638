package io.isomarch.scene;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.capsule;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.Walker;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Parameters;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class ObjectsTest {
    private final Param size = Param.of("size", 1, 0.1, 3);
    private final Scene scene = Scene.of();
    private final Field field = Field.of(scene);

    @Test
    void idsAreNeverReused() {
        SceneObject first = scene.add(sphere(1));
        scene.remove(first);
        SceneObject second = scene.add(sphere(1));
        assertThat(second.id()).isNotEqualTo(first.id());
        assertThat(scene.object(second.id())).isSameAs(second);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.object(first.id()))
                .withMessageContaining("id " + first.id());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scene.of(sphere(1), sphere(1)).remove(second));
    }

    @Test
    void aHitLeadsToTheTagAndHiddenObjectsCollide() {
        SceneObject ghost = scene.add(sphere(1));
        ghost.tag("ghost");
        ghost.visible(false);
        Hit hit = new Hit();
        assertThat(field.raycast(new Vector3d(0, 0, 5), new Vector3d(0, 0, -1), 9, hit))
                .isTrue();
        assertThat(hit.object().tag()).isEqualTo("ghost");
    }

    @Test
    void layersFilterQueriesAsTheyChange() {
        SceneObject small = scene.add(sphere(1));
        scene.add(sphere(2)).layers(0b100);
        Field view = field.layers(0b011);
        assertThat(view.distance(5, 0, 0)).isEqualTo(4);
        scene.object(2).layers(0b110);
        assertThat(view.distance(5, 0, 0)).isEqualTo(3);
        assertThat(small.layers()).isEqualTo(1);
    }

    @Test
    void anOwnValueOverridesTheScenesAndMakesNoNewKind() {
        Shape ball = sphere(size);
        scene.add(ball);
        Plan plan = new Plan(scene);
        plan.update();
        int code = plan.codeVersion();
        SceneObject other = scene.add(ball);
        other.position(10, 0, 0);
        other.set(size, 2);
        scene.set(size, 0.5);
        assertThat(List.of(field.distance(0, 0, 0), field.distance(10, 0, 0))).containsExactly(-0.5, -2.0);
        assertThat(scene.bounds().max().x()).isEqualTo(12);
        assertThat(other.shape()).isSameAs(ball);
        other.set(size, 3);
        assertThat(field.distance(10, 0, 0)).isEqualTo(-3);
        other.unset(size);
        assertThat(field.distance(10, 0, 0)).isEqualTo(-0.5);
        plan.update();
        assertThat(plan.codeVersion()).isEqualTo(code);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> other.set(size, 4))
                .withMessageContaining("\"size\"");
    }

    @Test
    void ownValuesGiveWhatTheScenesWouldInRandomTrees() {
        for (int seed = 0; seed < 60; seed++) {
            Dice dice = new Dice(seed);
            Shape shape = RandomShapes.tree(dice, 3);
            Scene shared = Scene.of(shape);
            Scene own = Scene.of(shape);
            dice.shuffle(shared);
            List<Term> leaves = Parameters.leavesOf(List.of((Node) shape));
            leaves.forEach(leaf -> own.object(1).set((Param) leaf, shared.get((Param) leaf)));
            if (!leaves.isEmpty()) {
                Vector3d point = dice.point(1);
                assertThat(Field.of(own).distance(point))
                        .as("seed %d", seed)
                        .isCloseTo(Field.of(shared).distance(point), within(1e-12));
            }
        }
    }

    @Test
    void anEditToAChainWithOwnValuesKeepsItsOtherLinks() {
        SceneObject ground = scene.add(box(size, size, size));
        ground.set(size, 2);
        for (int i = 0; i < 20; i++) {
            Node before = ((ObjectState) ground).resolved();
            ground.shape(ground.shape().subtract(sphere(size.mul(0.1)).translate(0.1 * i, 2, 0)));
            assertThat(((ObjectState) ground).resolved().child()).isSameAs(before);
        }
        assertThat(field.distance(1, 2, 0)).isCloseTo(0.2, within(1e-12));
    }

    @Test
    void aFieldSeesEverySetHoweverManyComeBetweenTwoQueries() {
        Param other = Param.of("other", 0, 0, 1);
        scene.add(sphere(size));
        for (int between : new int[] {0, 1, 254, 255, 256, 257, 1_000}) {
            scene.set(size, 1 + between / 1024.0);
            IntStream.range(0, between).forEach(i -> scene.set(other, i % 2));
            assertThat(field.distance(0, 0, 0)).isEqualTo(-1 - between / 1024.0);
        }
    }

    @Test
    void parametersAreFoundByName() {
        scene.add(sphere(size)
                .union(box(1, 1, 1))
                .material(Material.color(Patterns.position().mul(Param.of("tint", 1, 0, 1)))));
        assertThat(scene.param("size")).isSameAs(size);
        assertThat(scene.param("tint").max()).isEqualTo(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.param("speed"))
                .withMessageContaining("no parameter");
        scene.add(sphere(Param.of("size", 1, 0, 1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.param("size"))
                .withMessageContaining("2 parameters");
    }

    @Test
    void aPieceFollowsItsBoneAsIfItHadBeenPlacedThere() {
        Bone elbow = Bone.of("elbow", 2);
        Bone shoulder = Bone.of("shoulder", 2);
        Shape limb = capsule(0, 0, 0, 1, 0, 0, 0.2);
        Blend blend = Blend.smooth(0.2);
        SceneObject figure = scene.add(sphere(0.5).union(limb.follow(elbow).follow(shoulder), blend));
        Dice dice = new Dice(1);
        for (int i = 0; i < 5; i++) {
            Matrix4d inner = new Matrix4d().translate(dice.point(0.5)).rotate(dice.between(-3, 3), dice.direction());
            Matrix4f outer = new Matrix4f().translate(0.25f, 0, 0).rotateY((float) Math.PI * i / 2);
            figure.set(elbow, inner);
            scene.set(shoulder, outer);
            Field placed = Field.of(sphere(0.5).union(limb.transform(new Matrix4d(outer).mul(inner)), blend));
            Vector3d point = dice.point(1);
            assertThat(field.distance(point)).isCloseTo(placed.distance(point), within(1e-5));
        }
    }

    @Test
    void aWalkerRidesABoneAsItGetsAndLosesAnOwnPose() {
        Bone lift = Bone.of("lift", 2);
        SceneObject platform = scene.add(box(2, 0.5, 2).follow(lift));
        Walker walker = Walker.of(field, 0.3, 1.8).position(new Vector3d(0, 0.5, 0));
        Vector3d down = new Vector3d(0, -0.01, 0);
        walker.move(down);
        platform.set(lift, new Matrix4d().translate(0.25, 0, 0));
        walker.move(down);
        assertThat(walker.getPosition(new Vector3d()).x).isCloseTo(0.25, within(1e-6));
        platform.unset(lift);
        walker.move(down);
        assertThat(walker.getPosition(new Vector3d()).x).isCloseTo(0, within(1e-6));
    }

    @Test
    void aBoneRefusesWhatIsNotRigidOrInReach() {
        Bone bone = Bone.of("arm", 1);
        scene.add(sphere(1).follow(bone));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.set(bone, new Matrix4d().scale(2)))
                .withMessageContaining("must not scale");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.set(bone, new Matrix4d().translate(0.5, 0, 3)))
                .withMessageContaining("arm.z");
        assertThat(field.distance(0, 0, 0)).isEqualTo(-1);
    }

    @Test
    void patternsThatDifferInTheirConstantsShareAKind() {
        Plan plan = new Plan(scene);
        Set<Integer> codes = new HashSet<>();
        for (double k : new double[] {0.5, 1, 2, 0.25}) {
            Vec3 p = Patterns.position().mul(k).add(1 - k);
            Scalar t = Patterns.noise(p, 3).mul(Patterns.checker(k)).mul(Patterns.gradient(Axis.Y, 1 - k, 2));
            scene.add(sphere(1).material(Material.color(Patterns.palette(t, k == 1 ? 0 : 0xffffff, (int) (99 * k)))));
            plan.update();
            codes.add(plan.codeVersion());
        }
        assertThat(codes).hasSize(1);
    }
}

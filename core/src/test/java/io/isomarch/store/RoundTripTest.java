package io.isomarch.store;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.fold;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static io.isomarch.shape.Shapes.torus;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Fold;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes2D;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomFormula;
import io.isomarch.testing.RandomShapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
    @TempDir
    Path folder;

    private Scene reloaded(Scene scene) throws IOException {
        Path file = folder.resolve("world.isomarch");
        SceneFile.write(scene, file);
        return SceneFile.read(file);
    }

    /** The copy is made of the same operators and numbers, and saves to the same bytes. */
    private static Scene assertSurvives(Scene scene) {
        Scene copy = Copies.of(scene);
        for (SceneObject object : scene.objects()) {
            assertSameNodes(
                    (Node) object.shape(),
                    scene,
                    (Node) copy.object(object.id()).shape(),
                    copy);
        }
        assertThat(Copies.bytes(Copies.of(copy))).isEqualTo(Copies.bytes(copy));
        return copy;
    }

    private static void assertSameNodes(Node own, Scene scene, Node other, Scene copy) {
        assertThat(other.operator().getClass())
                .as("%s", own)
                .isEqualTo(own.operator().getClass());
        assertThat(other.children()).hasSameSizeAs(own.children());
        assertThat(values(other, copy)).as("%s", own).isEqualTo(values(own, scene));
        for (int i = 0; i < own.children().size(); i++) {
            assertSameNodes(own.children().get(i), scene, other.children().get(i), copy);
        }
    }

    private static List<Double> values(Node node, Scene scene) {
        return node.numbers().stream()
                .filter(number -> ((Term) number).hasRange())
                .map(number -> 0.0
                        + new Interpreter(number)
                                .evaluate(leaf -> leaf instanceof Param param ? scene.get(param) : scene.time()))
                .toList();
    }

    private static void randomTrees(int count, int oneInEvery) {
        for (int seed = 0; seed < count; seed++) {
            Dice dice = new Dice(seed);
            Shape shape = RandomShapes.tree(dice, 1 + seed % 3);
            Scene scene = Scene.of(seed % 7 == 0 ? shape.repaint(Material.color(seed)) : shape);
            dice.shuffle(scene);
            Scene copy = assertSurvives(scene);
            if (seed % oneInEvery == 0) {
                Copies.assertSameSolid(Field.of(scene), Field.of(copy), seed, 10);
            }
        }
    }

    @Test
    void randomTreesSurvive() {
        randomTrees(400, 20);
    }

    @Test
    @Tag("long")
    void manyRandomTreesSurvive() {
        randomTrees(10_000, 20);
    }

    /** The vocabulary holds every operator, which its own test sees to. */
    @Test
    void everyOperatorCanBeSaved() {
        assertSurvives(Everything.scene());
    }

    @Test
    void theSampleSceneUsesEveryNameAndOperation() throws IOException {
        List<Statement> statements = Copies.statements(Copies.bytes(Everything.scene()));
        assertThat(statements.stream().map(Statement::name).distinct())
                .containsAll(Vocabulary.names())
                .containsAll(LightingCodec.NAMES);
        Set<Op> internal = Set.of(Op.CONSTANT, Op.PARAM, Op.DATA, Op.HANDLE, Op.CALL, Op.COPY);
        assertThat(statements.stream()
                        .filter(statement -> statement.name().equals(Expressions.STEPS))
                        .flatMap(statement -> statement.arguments().stream())
                        .flatMap(step -> step instanceof List<?> list ? Stream.<Object>of(list.get(0)) : Stream.of())
                        .distinct())
                .contains("texture", "sample")
                .containsAll(Stream.of(Op.values())
                        .filter(op -> !internal.contains(op))
                        .map(Statement::nameOf)
                        .toList());
    }

    @Test
    void randomFormulasSurvive() {
        for (int seed = 0; seed < 200; seed++) {
            long fixed = seed;
            Function<Vec3, Scalar> formula = p ->
                    RandomFormula.of(fixed, 12, p, new Vector3d(0.3, -0.4, 0.5)).term();
            Scene scene;
            try {
                scene = Scene.of(Custom.shape(formula, 3, new Vector3d(-1), new Vector3d(1))
                        .material(Material.color(0).roughness(formula.apply(Patterns.position()))));
            } catch (IllegalArgumentException refusal) {
                assertThat(refusal).hasMessageMatching(".*(operations in its loops|roughness must be).*");
                continue;
            }
            Scene copy = assertSurvives(scene);
            if (seed % 20 == 0) {
                Copies.assertSameSolid(Field.of(scene), Field.of(copy), seed, 10);
            }
        }
    }

    @Test
    void objectsKeepAllButTheirTags() throws IOException {
        Param size = Param.of("größe 🙂", 1, 0.5, 2);
        Shape ball = sphere(size);
        Scene scene = Scene.of(box(1, 1, 1), ball, ball, box(2, 2, 2));
        scene.remove(scene.object(1));
        scene.remove(scene.object(4));
        SceneObject second = scene.object(3);
        second.pose(new Matrix4d().translate(1e9, 2, 3).rotateY(0.3).scale(1.5));
        second.set(size, 0.75);
        second.visible(false);
        second.castsShadows(false);
        second.layers(-2);
        second.tag("mine");
        scene.set(size, 1.25);
        scene.time(360_000.125);

        Scene loaded = reloaded(scene);
        assertThat(loaded.objects()).extracting(SceneObject::id).containsExactly(2L, 3L);
        SceneObject copy = loaded.object(3);
        Param param = loaded.param("größe 🙂");
        assertThat(copy.shape()).isSameAs(loaded.object(2).shape());
        assertThat(copy.getPose(new Matrix4d())).isEqualTo(second.getPose(new Matrix4d()));
        assertThat(List.of(copy.get(param), loaded.object(2).get(param), loaded.time()))
                .containsExactly(0.75, 1.25, 360_000.125);
        assertThat(List.of(copy.isVisible(), copy.castsShadows(), copy.layers()))
                .isEqualTo(List.of(false, false, -2));
        assertThat(copy.tag()).isNull();
        assertThat(loaded.add(ball).id()).isEqualTo(5);
    }

    @Test
    void theLightingSurvives() throws IOException {
        Scene scene = Scene.of();
        scene.lighting(Everything.lighting());
        assertThat(reloaded(scene).lighting()).usingRecursiveComparison().isEqualTo(scene.lighting());
    }

    @Test
    void aSharedPartIsStoredOnce() throws IOException {
        Shape shape = sphere(1);
        for (int i = 0; i < 8; i++) {
            shape = shape.xor(shape);
        }
        Path file = folder.resolve("asset.isomarch");
        SceneFile.write(shape, file);
        Node loaded = (Node) SceneFile.readShape(file);
        assertThat(loaded).isEqualTo(shape);
        assertThat(loaded.children().get(1)).isSameAs(loaded.child());
        assertThat(Copies.statements(Files.readAllBytes(file)))
                .filteredOn(statement -> statement.name().equals("xor"))
                .hasSize(8);
    }

    @Test
    void aLongChainSurvives() throws IOException {
        Shape chain = box(100, 1, 100);
        for (int i = 0; i < 30_000; i++) {
            chain = chain.subtract(sphere(0.5).translate(i % 200 - 100, 1, i * 0.005), Blend.smooth(0.1));
        }
        assertThat(reloaded(Scene.of(chain)).object(1).shape().equals(chain)).isTrue();
    }

    @Test
    void aShapeThatIsMovedAndPaintedEveryFrameDoesNotGrow() {
        Shape shape = box(1, 2, 3).offset(0.1).material(Material.color(1));
        for (int frame = 0; frame < 1_000; frame++) {
            shape = shape.rotate(0.01, 1, 2, 3).translate(0.01, 0, 0).repaint(Material.color(frame));
        }
        assertThat(Copies.bytes(Scene.of(shape))).hasSizeLessThan(700);
        assertSurvives(Scene.of(shape));
    }

    @Test
    void savingAgainAndAgainChangesNothing() throws IOException {
        Param t = Param.of("t", 0.5, 0.2, 1);
        Vec3 tilt = Vec3.of(t, Scalar.of(1), t.square());
        Scene scene = Scene.of(
                plane(t, Scalar.of(1), t, t)
                        .mirror(tilt, t)
                        .material(Material.color(tilt.mul(Scalar.time().sin().abs()))),
                Custom.distance(p -> p.length().sub(t), tilt.negate().sub(1), tilt.add(1)),
                fold(List.of(Fold.plane(t, t, t, t), Fold.sphere(t, Scalar.of(1))), 2, sphere(1)),
                Shapes2D.arc(Scalar.of(1), t, t).extrude(1),
                torus(0.3, 0.1).rotate(0.4, Axis.X).repeat(Axis.Z, 2, 3).scale(t, Scalar.of(2), t),
                sphere(1)
                        .material(Material.color(
                                Patterns.position().add(Scalar.time()).sin())));
        List<Statement> first = Copies.statements(Copies.bytes(scene));
        for (int i = 0; i < 3; i++) {
            scene = Copies.of(scene);
        }
        assertThat(Copies.statements(Copies.bytes(scene))).containsExactlyElementsOf(first);
    }

    @Test
    void aBoneIsFoundAgainByItsName() throws IOException {
        Bone arm = Bone.of("arm", 3);
        Scene scene = Scene.of(sphere(0.5).follow(arm));
        scene.set(arm, new Matrix4d().translate(2, 0, 0));
        Scene loaded = reloaded(scene);
        Field field = Field.of(loaded);
        assertThat(field.distance(2, 0, 0)).isEqualTo(-0.5);
        loaded.set(loaded.bone("arm"), new Matrix4d().translate(0, 3, 0));
        assertThat(field.distance(0, 3, 0)).isEqualTo(-0.5);
    }
}

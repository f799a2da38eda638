package io.isomarch.plan;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Vec2;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes2D;
import io.isomarch.shape.Solids;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Unindexed;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing that a plan was prepared for changes its code. */
class PreparationTest {
    private static final Blend ROUND = Blend.round(0.1);
    private static final List<UnaryOperator<Shape>> POSES = List.of(
            shape -> shape,
            shape -> shape.translate(1, 0, 1),
            shape -> shape.rotate(1, Axis.Y),
            shape -> shape.scale(0.5).translate(-1, 0, 0),
            shape -> shape.material(Material.color(0xff0000)).rotate(2, 1, 2, 3).scale(2));

    private final Scene scene = Scene.of();
    private final Plan plan = new Plan(scene, ShaderTarget.GLSL);
    private final Dice dice = new Dice(1);

    private int prepare(Shape... shapes) {
        plan.prepare(shapes);
        return plan.codeVersion();
    }

    private int code() {
        plan.update();
        return plan.codeVersion();
    }

    static Stream<Shape> grounds() {
        Shape block = box(9, 1, 9).translate(0, -1, 0);
        return Stream.of(
                block,
                plane(0, 1, 0, 0),
                block.noise(0.3, 0.5, 2),
                block.material(Material.color(0x808080)),
                block.material(Material.color(Patterns.palette(Patterns.checker(1), 0x000000, 0xffffff))));
    }

    @ParameterizedTest
    @MethodSource("grounds")
    void aGroundThatWasShownWithOneDigTakesAnyNumberOfShownBrushesInAnyPose(Shape land) {
        List<Shape> brushes = List.of(box(0.3, 0.3, 0.3), torus(0.4, 0.1), sphere(0.4));
        SceneObject ground = scene.add(land);
        prepare(brushes.get(1));
        prepare(land.subtract(brushes.get(0), ROUND));
        int code = prepare(brushes.get(2));
        for (int i = 0; i < 100; i++) {
            Shape brush = POSES.get(i % POSES.size()).apply(dice.pick(brushes)).translate(dice.point(3));
            Shape before = i == 50 ? land : ground.shape();
            ground.shape(i % 3 == 1 ? before.subtract(brush, ROUND) : before.union(brush));
            assertThat(code()).as("after edit %s", i).isEqualTo(code);
        }
        Part part = Parts.of(plan, null).get(0);
        Unindexed expected = new Unindexed(scene);
        for (int i = 0; i < 200; i++) {
            Vector3d p = dice.point(3);
            assertThat(plan.evaluator(null).bound(part.instance(), p.x, p.y, p.z))
                    .isCloseTo(expected.field(p), within(1e-8));
        }
    }

    static Stream<Shape> groundsOfCopies() {
        Shape cube = box(0.5, 0.5, 0.5);
        return Stream.of(
                box(4, 1, 4).translate(4, -1, 0).mirror(Axis.X),
                cube.repeat(Axis.X, 1),
                cube.repeat(Axis.X, 1).repeat(Axis.Z, 1),
                cube.repeat(Axis.X, 1, 8).repeat(Axis.Z, 1, 8),
                cube.repeat(Axis.X, 1, 8).repeat(Axis.Y, 1, 8).repeat(Axis.Z, 1, 8));
    }

    /** A blended cut joins the copies, and any blocks that were built on them. */
    @ParameterizedTest
    @MethodSource("groundsOfCopies")
    void aGroundOfCopiesTakesItsFirstBlendedDigAtAnyTime(Shape land) {
        Shape block = box(0.5, 0.5, 0.5);
        SceneObject ground = scene.add(land);
        int code = prepare(land.subtract(sphere(0.4), ROUND).union(block));
        for (int blocks = 0; blocks < 4; blocks++) {
            Shape shape = land;
            for (int i = 0; i < 7; i++) {
                shape = i < blocks
                        ? shape.union(block.translate(i / 2 + i % 2 - 1, 0.5, 3))
                        : shape.subtract(sphere(0.4).translate(dice.point(2)), ROUND);
                ground.shape(shape);
                assertThat(code())
                        .as("after edit %s, with %s blocks", i, blocks)
                        .isEqualTo(code);
            }
        }
    }

    /** Blocks that abut in part are joined by patches. */
    @ParameterizedTest
    @MethodSource("grounds")
    void aBlendedDigFollowsBlocksOfABrushThatWasShownAlone(Shape land) {
        Shape block = box(0.5, 0.5, 0.5);
        SceneObject ground = scene.add(land);
        int code = prepare(land.subtract(sphere(0.4), ROUND), block);
        ground.shape(land.union(block.translate(0, 0.5, 0))
                .union(block.translate(0.5, 1.5, 0.5))
                .subtract(sphere(0.4).translate(0.5, 1, 0), ROUND));
        assertThat(code()).isEqualTo(code);
    }

    @Test
    void aChainThatWasShownComesAsANewObjectAtAnyLengthAndInAnyPose() {
        Shape twisted = box(0.2, 0.5, 0.2).twist(1);
        Shape chain = box(1, 1, 1);
        int code = prepare(chain.subtract(sphere(0.5), ROUND).subtract(twisted));
        for (int length = 1; length < 10; length++) {
            chain = chain.subtract(length < 8 ? sphere(0.1 * length) : twisted, ROUND);
            scene.add(POSES.get(length % POSES.size()).apply(chain));
            assertThat(code()).as("at length %s", length).isEqualTo(code);
        }
    }

    private static Shape[] kinds(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(sides ->
                        Solids.prism(3 + sides, 1, 1).twist(1).shell(0.1).noise(0.1, 1, 1 + sides % 12))
                .toArray(Shape[]::new);
    }

    @Test
    void preparedKindsOutlastOtherPreparationsAndOtherKinds() {
        Shape[] first = kinds(0, 12);
        prepare(first);
        assertThat(plan.objects().weight()).isGreaterThan(100);
        prepare(cylinder(1, 1));
        scene.add(torus(1, 0.2));
        int code = code();
        Stream.of(first).forEach(scene::add);
        assertThat(code()).isEqualTo(code);
    }

    @Test
    void aPreparationThatIsRefusedLeavesTheEarlierOnes() {
        prepare(cylinder(1, 1));
        Param size = Param.of("size", 1, 1, 2);
        Shape[] heavy = IntStream.range(200, 256)
                .mapToObj(corners -> Shapes2D.polygon(IntStream.range(0, corners)
                                .mapToObj(i -> Vec2.of(Math.cos(6.0 * i / corners), Math.sin(6.0 * i / corners))
                                        .mul(size))
                                .toArray(Vec2[]::new))
                        .extrude(1))
                .toArray(Shape[]::new);
        assertThatIllegalStateException().isThrownBy(() -> prepare(heavy)).withMessageContaining("too many kinds");
        int code = code();
        scene.add(cylinder(2, 2));
        assertThat(code()).isEqualTo(code);
        assertThat(plan.objects().kinds()).hasSize(1);
    }

    @Test
    void withNothingPreparedOnlyTheFirstOfManyHardUnionsChangesTheCode() {
        SceneObject ground = scene.add(box(50, 1, 50));
        ground.shape(ground.shape().union(sphere(0.5)));
        int code = code();
        for (int i = 0; i < 200; i++) {
            ground.shape(ground.shape()
                    .union(POSES.get(i % POSES.size()).apply(sphere(0.5)).translate(i, 1, 0)));
            assertThat(code()).isEqualTo(code);
        }
    }
}

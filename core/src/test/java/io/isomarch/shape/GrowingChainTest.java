package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.regular.Regulariser;
import io.isomarch.store.SceneFile;
import io.isomarch.testing.Dice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A game digs on a grid, so that faces coincide, and blends or offsets the chain as it grows. */
class GrowingChainTest {
    private static final Shape GROUND = plane(0, 1, 0, 0);
    private static final Shape CUBE = box(0.5, 0.5, 0.5);
    private static final Shape BORE = cylinder(0.5, 0.5);
    private static final Shape BALL = sphere(0.3);
    private static final Blend SMOOTH = Blend.smooth(0.2);

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("games", 4));
    }

    private static Shape onGrid(Shape brush, Dice dice) {
        return brush.translate(0.5 * dice.count(-3, 3), 0.5 * dice.count(-2, 0), 0.5 * dice.count(-3, 3));
    }

    private static List<Chain.Edit> changes(Shape former, Shape next) {
        List<Chain.Edit> known = Chain.edits((Node) former);
        return Chain.editsAfter((Node) next, at -> at < known.size() ? known.get(at) : null);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void digsAndBlendsCompileNothingAfterPrepare(int seed) {
        Dice dice = new Dice(seed);
        List<Shape> cutters = seed % 2 == 0 ? List.of(BORE) : List.of(CUBE, BORE);
        Scene scene = Scene.of(GROUND);
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.prepare(cutters.stream().reduce(GROUND.union(BALL, SMOOTH), Shape::subtract));
        int code = plan.codeVersion();
        Shape ground = GROUND;
        for (int i = 0; i < 30; i++) {
            ground = i % (3 + seed % 4) == 2 + seed % 4
                    ? ground.union(onGrid(BALL, dice), SMOOTH)
                    : ground.subtract(onGrid(dice.pick(cutters), dice));
            scene.objects().get(0).shape(ground);
            plan.update();
            assertThat(plan.codeVersion()).as("%s", ground).isEqualTo(code);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anOffsetCompilesNothingOnceItsChainIsAList(int seed) {
        Dice dice = new Dice(seed);
        Shape ground = GROUND.subtract(CUBE).subtract(BORE).union(CUBE.translate(0, 3, 0));
        Scene scene = Scene.of(ground);
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        int code = 0;
        for (int links = 4; links < 40; links++) {
            ground = dice.chance(0.2)
                    ? ground.union(onGrid(CUBE, dice))
                    : ground.subtract(onGrid(dice.pick(List.of(CUBE, BORE)), dice));
            if (links > Chain.MAX_INLINE_LINKS) {
                scene.objects().get(0).shape(seed % 2 == 0 ? ground.offset(0.1) : ground.shell(0.1));
                plan.update();
                code = code == 0 ? plan.codeVersion() : code;
                assertThat(plan.codeVersion()).as("%s", ground).isEqualTo(code);
            }
        }
    }

    @Test
    void aBlendMendsOnlyTheCutsNearItAndEachOnce() {
        Shape trench = GROUND;
        for (int i = 0; i < 200; i++) {
            trench = trench.subtract(CUBE.translate(i, -0.5, 0));
        }
        Shape built = trench;
        for (int x : new int[] {100, 20}) {
            Shape next = built.union(BALL.translate(x + 0.85, -0.5, 0), SMOOTH);
            assertThat(changes(built, next)).hasSizeLessThan(5);
            assertThat(Oracles.distance(next, x + 0.5, -0.5, 0))
                    .as("on the joint")
                    .isGreaterThan(0.04);
            built = next;
        }
        assertThat(changes(built, built.union(BALL.translate(100.85, -0.4, 0), SMOOTH)))
                .hasSize(1);
    }

    @Test
    void anEditUnderAnOffsetCostsOnlyItselfAtAnyLength() {
        Shape ground = GROUND.union(BORE.rotate(1, Axis.X).scale(2, 1, 1));
        Shape former = ground;
        for (int i = 0; i < 80; i++) {
            Shape block = CUBE.translate(i, 0.5, 3);
            ground = ground.subtract(CUBE.translate(i, -0.5, 0));
            ground = i == 10 ? ground.union(block).subtract(block) : ground;
            Shape next = ((Node) ground.offset(0.1)).child();
            assertThat(i < 6 ? List.of() : changes(former, next)).hasSizeLessThan(5);
            former = next;
        }
    }

    @Test
    void aPieceThatIsDugAwayLeavesNothingInALongChain() {
        Shape ring = torus(1, 0.2).rotate(Math.PI / 2, Axis.X);
        Shape ground = GROUND;
        for (int i = 0; i < 80; i++) {
            ground = (i == 70 ? ground.union(ring) : ground).subtract(BALL.translate(i, 0, 5));
        }
        ground = ground.subtract(ring);
        assertThat(Oracles.distance(ground.offset(0.05), 0, 1.2, 0)).isGreaterThan(0.1);
        assertThat(Oracles.distance(ground.union(BALL.translate(0, 1.53, 0), SMOOTH), 0, 1.2, 0))
                .isGreaterThan(0.02);
    }

    static Stream<Shape> pieces() {
        return Stream.of(CUBE, BORE, roundedBox(0.5, 0.5, 0.5, 0.2), ellipsoid(0.8, 0.5, 0.3));
    }

    @ParameterizedTest
    @MethodSource("pieces")
    void aBlendRewritesNoLinksForAPieceThatWasDugAwayLongAgo(Shape piece) {
        Shape ground = GROUND.subtract(BALL.translate(0, 0, -5))
                .union(piece.translate(0, 1, 0))
                .subtract(piece.translate(0, 1, 0));
        for (int i = 0; i < 200; i++) {
            ground = ground.subtract(BALL.translate(i, 0, 5));
        }
        assertThat(changes(ground, ground.union(BALL.translate(50, 0, 0), SMOOTH)))
                .hasSize(1);
        Shape near = ground.union(BALL.translate(0, 1.83, 0), SMOOTH);
        assertThat(changes(ground, near)).hasSizeLessThan(10);
        for (int i = 0; i < 20; i++) {
            assertThat(Oracles.distance(near, 0.005 * i, 1.5, 0)).isGreaterThan(0.02);
        }
    }

    @Test
    void aWallBetweenCuttersThatCanMoveFarIsKept() {
        Param x = Param.of("x", 0, -1e4, 1e4);
        Shape cube = CUBE.translate(x, x, x);
        Shape walled = box(2, 2, 2).subtract(cube.translate(-0.505, 0, 0)).subtract(cube.translate(0.505, 0, 0));
        assertThat(Oracles.distance(walled.offset(0.05), 0, 0, 0)).isLessThan(-0.05);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatWasAskedOnTheWayDoesNotChangeTheShape(int seed, @TempDir Path folder) throws IOException {
        Dice dice = new Dice(seed);
        Shape ground = GROUND;
        Shape shown = ground;
        for (int i = 0; i < 25; i++) {
            Shape brush =
                    onGrid(dice.pick(List.of(CUBE, BORE, CUBE.rotate(1, Axis.Y).scale(2, 1, 1))), dice);
            ground = dice.chance(0.6)
                    ? ground.subtract(brush)
                    : dice.chance(0.5)
                            ? ground.union(brush, SMOOTH)
                            : ground.union(brush).subtract(brush);
            shown = i % 7 == 6 ? ground.shell(0.3) : ground.offset(0.1);
        }
        Path file = folder.resolve("world.isomarch");
        SceneFile.write(Scene.of(shown), file);
        assertThat(SceneFile.read(file).objects().get(0).shape()).isEqualTo(shown);
    }

    /** With parameters at the ends of their ranges too, and with bones. */
    @ParameterizedTest
    @MethodSource("seeds")
    void theRewritesKeepTheSolidAndItsColours(int seed) {
        Dice dice = new Dice(seed);
        Scene scene = Scene.of();
        Field all = Field.of(scene);
        Param size = Param.of("size", 0.5, 0.25, 1);
        Param way = Param.of("way", 0, -1, 1);
        Bone arm = Bone.of("arm", 100);
        Scalar zero = Scalar.of(0);
        List<Shape> still =
                List.of(CUBE, CUBE, BORE, BORE.rotate(Math.PI / 2, Axis.X), sphere(0.5), prism(6, 0.5, 0.5));
        List<Shape> live = List.of(
                box(size, size, size),
                CUBE.translate(way, zero, zero),
                CUBE.rotate(way.mul(Math.PI / 4), Axis.Y),
                BORE.scale(size.mul(2)),
                CUBE.follow(arm));
        Shape solid = seed % 2 == 0 ? GROUND : box(1.5, 1, 1.5).translate(0, -1, 0);
        List<Field> operands = new ArrayList<>(List.of(all.filter(scene.add(solid)::equals)));
        for (int i = dice.count(3, 20); i > 0; i--) {
            Shape brush = onGrid(dice.pick(dice.chance(0.2) ? live : still), dice);
            Material colour = Material.color(dice.pick(List.of(0xff, 0xff0000)));
            solid = dice.chance(0.6)
                    ? solid.subtract(brush)
                    : solid.union(seed % 3 == 0 ? brush : brush.material(colour));
            operands.add(all.filter(scene.add(brush)::equals));
        }
        Node blended = (Node) solid.union(box(2, 2, 2), SMOOTH);
        Field written = all.filter(scene.add(solid)::equals);
        for (Node rewrite : List.of(blended.child(), new Regulariser(Scalar.of(0.1), true, true).apply((Node) solid))) {
            Field mended = all.filter(scene.add(rewrite)::equals);
            for (int round = 0; round < 3; round++) {
                scene.set(size, dice.pick(List.of(0.25, 0.5, 1.0)));
                scene.set(way, dice.count(-1, 1));
                scene.set(arm, new Matrix4d().translation(0.5 * round, 0, 0).rotateZ(round));
                assertAlike(written, mended, operands, dice);
            }
        }
    }

    private static void assertAlike(Field written, Field mended, List<Field> operands, Dice dice) {
        Hit hit = new Hit();
        MaterialSample before = new MaterialSample();
        MaterialSample after = new MaterialSample();
        for (int i = 0; i < 1500; i++) {
            Vector3d p = dice.point(2).mul(1, 0.6, 1).add(0, -0.4, 0);
            double distance = mended.distance(p);
            assertThat(distance < 0).as("at %s", p).isEqualTo(written.distance(p) < 0);
            Vector3d near = dice.direction().mul(0.999 * distance).add(p);
            assertThat(written.distance(near) < 0).as("at %s", near).isEqualTo(distance < 0);
            if (i % 10 == 0 && distance > 0 && written.nearest(p, 9, hit)) {
                Vector3d at = hit.position(new Vector3d());
                // Where the faces of two operands coincide, rounding decides.
                if (operands.stream()
                                .filter(operand -> Math.abs(operand.distance(at)) < 1e-3)
                                .count()
                        == 1) {
                    written.material(at, before);
                    mended.material(at, after);
                    assertThat(after.color()).as("at %s", at).isEqualTo(before.color());
                }
            }
        }
    }
}

package io.isomarch.plan;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.FixedRow;
import io.isomarch.plan.row.Instance;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class LonePartTest {
    private static Plan plan(Scene scene) {
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        return plan;
    }

    private static List<Term> sight(Shape shape) {
        return Objects.requireNonNull(LonePart.of(plan(Scene.of(shape)))).code(Channel.SIGHT);
    }

    private static long count(List<Term> roots, Op op) {
        return Graph.postOrder(roots, Term::args).stream()
                .filter(term -> term.op() == op)
                .count();
    }

    private static Shape rods(double half, double spacing) {
        return capsule(-half, 0, 0, half, 0, 0, 0.1)
                .union(capsule(0, -half, 0, 0, half, 0, 0.1))
                .repeat(spacing, spacing, spacing);
    }

    private static void assertSameField(Scene scene, Dice dice) {
        Plan plan = plan(scene);
        Instance instance = plan.parts().get(0).instance();
        List<Term> code = instance.kind().code(Channel.SIGHT);
        if (count(code, Op.CALL) > 0 || plan.parts().get(0).isFractal()) {
            return;
        }
        FixedRow row = new FixedRow(
                instance.kind(),
                List.of(instance.formulas()).subList(0, instance.kind().anchorArguments()),
                plan.heap(),
                instance.row());
        dice.shuffle(scene);
        plan.update();
        assertThat(row.matches(plan.heap(), instance.row())).isTrue();
        for (int result = 0; result < 2; result++) {
            Routine general = Bytecode.compile(code.subList(result, result + 1));
            Routine fixed = Bytecode.compile(row.code(Channel.SIGHT).subList(result, result + 1));
            for (int i = 0; i < 40; i++) {
                Vector3d p = dice.point(4);
                double expected = general.run(plan.heap().data(), instance.offset(), p.x, p.y, p.z, new Workspace());
                assertThat(fixed.run(plan.heap().data(), instance.offset(), p.x, p.y, p.z, new Workspace()))
                        .isCloseTo(expected, within(1e-7 * (1 + Math.abs(expected))));
            }
        }
    }

    @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
    void aFieldWithItsConstantsWrittenOutStillFollowsItsParameters(@ForAll long seed) {
        Dice dice = new Dice(seed);
        assertSameField(Scene.of(RandomShapes.tree(dice, dice.count(0, 3))), dice);
    }

    @Test
    void rodsThatRunRightThroughTheirTileLoseTheirEndsAndShareARoot() {
        List<Term> through = sight(rods(0.35, 0.7));
        assertThat(count(through, Op.MAX)).isZero();
        assertThat(count(through, Op.SQRT)).isOne();
        assertThat(count(through, Op.DATA)).isZero();
        assertThat(count(sight(rods(0.34, 0.7)), Op.MAX)).isEqualTo(2);
        assertSameField(Scene.of(rods(0.35, 0.7)), new Dice(1));
        assertSameField(Scene.of(rods(0.34, 0.7)), new Dice(1));
    }

    @Test
    void onlyAFractalOrARepeatThatHasTheIndexToItselfIsWorthAProgram() {
        assertThat(LonePart.of(plan(Scene.of(menger(3), plane(0, 1, 0, 0))))).isNotNull();
        assertThat(LonePart.of(plan(Scene.of(menger(3), sphere(1))))).isNull();
        assertThat(LonePart.of(plan(Scene.of(sphere(1))))).isNull();
    }
}

package io.isomarch.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Noise;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Tape;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomFormula;
import io.isomarch.testing.RandomFormula.Known;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

/** Every way to work out a formula on the CPU, against plain Java. */
class EvaluatorsTest {
    private static final Vec3 POINT = (Vec3) Terms.input(new Argument("p", 0, true), 3);

    private static double run(Scalar formula, Vector3dc at) {
        return Bytecode.compile(Terms.list(formula)).run(new double[0], 0, at.x(), at.y(), at.z(), new Workspace());
    }

    private static Vec3 parameters(Vector3dc at, double reach) {
        Function<Double, Param> near = value -> Param.of("p", value, value - reach, value + reach / 2);
        return Vec3.of(near.apply(at.x()), near.apply(at.y()), near.apply(at.z()));
    }

    private static double interpret(Scalar formula) {
        return new Interpreter(formula).evaluate(leaf -> ((Param) leaf).initial());
    }

    @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
    void bytecodeInterpreterFoldingAndIntervalsAgree(@ForAll long seed) {
        Dice dice = new Dice(seed);
        Vector3d at = dice.point(1.5);
        Known varying = RandomFormula.of(seed, 12, POINT, at);
        Scalar live = RandomFormula.of(seed, 12, parameters(at, Math.pow(1e-3, dice.between(0.3, 1))), at)
                .term();
        assertThat(run(varying.term(), at)).isCloseTo(varying.value(), within(1e-9));
        assertThat(interpret(live)).isCloseTo(varying.value(), within(1e-9));
        assertThat(interpret(RandomFormula.of(seed, 12, Vec3.of(at.x, at.y, at.z), at)
                        .term()))
                .isCloseTo(varying.value(), within(1e-9));
        assertThat(varying.value())
                .isBetween(Ranges.of(live).low() - 1e-9, Ranges.of(live).high() + 1e-9);
    }

    @Property(tries = 5, seed = "1", shrinking = ShrinkingMode.OFF)
    void aFormulaTooLongForOneMethodAgreesToo(@ForAll long seed) {
        Vector3d at = new Dice(seed).point(1.5);
        Known formula = RandomFormula.of(seed, 800, POINT, at);
        assertThat(new Tape(Terms.list(formula.term())).registerCount()).isGreaterThan(8_000);
        assertThat(run(formula.term(), at)).isCloseTo(formula.value(), within(1e-7));
    }

    @Test
    void aLoopWhoseBodyIsTooLongForOneMethod() {
        Loop loop = Loop.times(5);
        Loop.Variable<Scalar> sum = loop.variable(POINT.x());
        IntStream.range(0, 3000).forEach(i -> sum.set(sum.get().add(POINT.y())));
        loop.stopAfter(loop.index().greaterThan(1.5));
        loop.end();
        assertThat(run(sum.get(), new Vector3d(1, 0.5, 0))).isEqualTo(4501);
    }

    @Test
    void aFormulaMayBeAsDeepAsItIsLongAndShareItsParts() {
        Param one = Param.of("one", 1, 0, 1);
        Scalar deep = Stream.iterate((Scalar) one, sum -> sum.add(one))
                .skip(20_000)
                .findFirst()
                .orElseThrow();
        Scalar doubled = Stream.iterate((Scalar) one, sum -> sum.add(sum))
                .skip(60)
                .findFirst()
                .orElseThrow();
        assertThat(interpret(deep)).isEqualTo(20_001);
        assertThat(Ranges.of(doubled)).isEqualTo(new Interval(0, 0x1p60));
    }

    @Test
    void rangesSeePastAParameterThatAppearsTwice() {
        Param t = Param.of("t", 0, 0, 1);
        assertThat(Ranges.stays(t.sub(t.square()), -0.1, 0.3)).isEqualTo(Ranges.Verdict.ALWAYS);
        assertThat(Ranges.stays(t.sub(t.square()), -0.1, 0.2)).isEqualTo(Ranges.Verdict.NOT_ALWAYS);
        assertThat(Ranges.stays(Scalar.of(1).div(t), 0, 1e300)).isNotEqualTo(Ranges.Verdict.ALWAYS);
    }

    @Test
    void noiseIsSmoothAndFillsItsRange() {
        Routine noise = Bytecode.compile(Terms.list(POINT.noise(3)));
        double[] values = IntStream.range(-5000, 5000)
                .mapToDouble(i -> noise.run(new double[0], 0, i * 0.02, 0.3, 0.6, new Workspace()))
                .toArray();
        assertThat(Arrays.stream(values).min().orElseThrow()).isBetween(-1.0, -0.4);
        assertThat(Arrays.stream(values).max().orElseThrow()).isBetween(0.4, 1.0);
        assertThat(IntStream.range(1, values.length))
                .allMatch(i -> Math.abs(values[i] - values[i - 1]) <= 0.02 * Noise.slope(3));
    }

    @Test
    void misuseIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scalar.of(Double.NaN))
                .withMessageContaining("finite");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> POINT.mul(Double.POSITIVE_INFINITY))
                .withMessageContaining("finite");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Param.of("p", 2, 0, 1))
                .withMessageContaining("initial");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Loop.times(Loop.MAX_ROUNDS + 1))
                .withMessageContaining("limit");
        Loop loop = Loop.times(1);
        loop.end();
        assertThatIllegalStateException().isThrownBy(loop::index);
        assertThat(Param.of("p", 0, 0, 1)).isNotEqualTo(Param.of("p", 0, 0, 1));
    }
}

package io.isomarch.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.glsl.text.Printer;
import io.isomarch.glsl.text.Sources;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomFormula;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Printed GLSL, on a real driver, against plain Java. */
class PrinterTest {
    private static final Vec3 POINT = (Vec3) Terms.input(new Argument("p", 0, true), 3);

    private static final Printer.Names NO_NAMES = new Printer.Names() {
        @Override
        public String leaf(Term term) {
            throw new AssertionError(term);
        }

        @Override
        public Printer.Callable callable(Callee callee) {
            throw new AssertionError(callee);
        }
    };

    @BeforeEach
    void makeCurrent() {
        TestGl.makeCurrent();
    }

    private static float[] run(List<Scalar> four, List<Vector3d> points) {
        Printer printer = new Printer(Terms.list(four.toArray()), NO_NAMES);
        return FieldProbe.evaluate(
                Sources.hash("cellHash"),
                printer.statements() + "result = vec4(" + String.join(", ", printer.results()) + ");\n",
                points);
    }

    @Test
    void randomFormulas() {
        Dice dice = new Dice(1);
        List<Vector3d> points = Stream.generate(() -> new Vector3d(new Vector3f().set(dice.point(1.5))))
                .limit(16)
                .toList();
        for (int first : new int[] {0, 4, 8}) {
            float[] results = run(
                    IntStream.range(first, first + 4)
                            .mapToObj(seed -> RandomFormula.of(seed, 25, POINT, new Vector3d())
                                    .term())
                            .toList(),
                    points);
            for (int i = 0; i < 4 * points.size(); i++) {
                // A driver's inverse cosine may be out by 1e-4.
                assertThat((double) results[i])
                        .isCloseTo(
                                RandomFormula.of(first + i % 4, 25, POINT, points.get(i / 4))
                                        .value(),
                                within(2e-3));
            }
        }
    }

    @Test
    void eachLiteralReadsBackAsTheSameFloat() {
        float[] results =
                run(List.of(Scalar.of(1e-7), Scalar.of(1e10), Scalar.of(-3), Scalar.of(1)), List.of(new Vector3d()));
        assertThat(Arrays.copyOf(results, 4)).containsExactly(1e-7f, 1e10f, -3f, 1f);
        assertThat(Float.valueOf(Printer.literal(-0.0))).isEqualTo(Float.valueOf(-0f));
    }
}

package io.isomarch.gl.program;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Scalar;
import io.isomarch.gl.FieldProbe;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.glsl.text.Printer;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class ShaderTextTest {
    private static String text(Shape... shapes) {
        Plan plan = new Plan(Scene.of(shapes), ShaderTarget.GLSL);
        plan.update();
        ProgramKey key = new ProgramKey(
                PassShader.shading("color.frag"),
                ProgramKey.Option.NEEDS_LIGHT.when(true),
                null,
                "out vec4 normal; void writeFragment(Fragment f) { normal = f.normal.xyzz; }",
                null);
        return String.join("", ProgramText.of(key, plan, DebugMode.NONE, null).fragments());
    }

    @Test
    void theTextIsTheSameInEveryLocale() {
        Locale original = Locale.getDefault();
        Set<String> texts = new HashSet<>();
        try {
            for (String tag : List.of("und", "de-DE", "ar-EG", "tr-TR")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                texts.add(text(
                        mandelbox(-1.5, 12),
                        cylinder(0.5, 1.25)
                                .union(box(1, 1, 1), Blend.smooth(0.1))
                                .repeat(4, 4, 4)));
            }
        } finally {
            Locale.setDefault(original);
        }
        assertThat(texts).hasSize(1);
    }

    @Test
    void globalNamesAreFoundAndNoOthers() {
        String glsl = """
                precision highp float;
                #define MACRO float hidden;
                uniform vec4 planes[8],other; // float comment;
                layout(location = 0) out vec4 pixel;
                struct Ray { vec3 origin; };
                const Ray NONE = Ray(vec3(0.0)), NEXT = NONE;
                float lengthOf(Ray ray) { float local = length(ray.origin); return local; }
                """;
        assertThat(GlslNames.declaredIn(glsl))
                .containsOnly("planes", "other", "pixel", "Ray", "NONE", "NEXT", "lengthOf");
    }

    @Test
    void numbersReadBackAsTheSameFloat() {
        TestGl.makeCurrent();
        float[] numbers = {1, -0f, 1e-7f, 1e10f, -3};
        String list = IntStream.range(0, numbers.length)
                .mapToObj(i -> Printer.literal(numbers[i]))
                .collect(Collectors.joining(", "));
        float[] read = FieldProbe.evaluate(
                "const float NUMBERS[5] = float[](" + list + ");\n",
                "result = vec4(NUMBERS[int(p.x)]);\n",
                IntStream.range(0, numbers.length)
                        .mapToObj(i -> new Vector3d(i, 0, 0))
                        .toList());
        for (int i = 0; i < numbers.length; i++) {
            assertThat(Float.floatToIntBits(read[4 * i])).isEqualTo(Float.floatToIntBits(numbers[i]));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> Scalar.of(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> Scalar.of(Double.POSITIVE_INFINITY));
    }

    private static Shape chain(int links, boolean smooth) {
        Shape chain = sphere(0.4);
        for (int i = 1; i < links; i++) {
            int row = i / 100;
            Shape next = sphere(0.4).translate(i % 100, 0, row);
            chain = smooth ? chain.union(next, Blend.smooth(0.1)) : chain.union(next);
        }
        return chain;
    }

    @Test
    void aChainOfTenThousandUnionsHasTheTextOfAShortOne() {
        for (boolean smooth : new boolean[] {false, true}) {
            assertThat(text(chain(10_000, smooth))).isEqualTo(text(chain(100, smooth)));
        }
    }

    @Test
    void aShapeUsedTwiceOnEachOfTwentyLevelsIsNeverExpanded() {
        Throwable refusal = catchThrowable(() -> {
            Shape shape = sphere(1);
            for (int level = 0; level < 20; level++) {
                shape = shape.translate(1, 0, 0).union(shape.rotate(1, 0, 1, 0), Blend.smooth(0.1));
            }
            assertThat(text(shape).length()).isLessThan(200_000);
        });
        if (refusal != null) {
            assertThat(refusal).isInstanceOf(RuntimeException.class).hasMessageContaining("limit");
        }
    }
}

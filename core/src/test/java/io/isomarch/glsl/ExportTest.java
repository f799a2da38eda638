package io.isomarch.glsl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.glsl.text.Sources;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Vocabulary;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** What can be told from the text alone. The backend's tests run it. */
class ExportTest {
    private static final Param MELT = Param.of("melt", 0.2, 0.05, 0.6);
    private static final Shape ROCK = box(1, 1, 1)
            .union(sphere(0.8).translate(0, 1.2, 0), Blend.smooth(MELT))
            .subtract(cylinder(0.3, 3));
    private static final List<Function<Scene, String>> FORMS =
            List.of(scene -> Export.glsl(scene, "a"), Export::shadertoy, Export::webPage);

    private static Shape beads(int count) {
        return union(
                IntStream.range(0, count)
                        .mapToObj(i -> sphere(0.3).translate(i % 100 * 0.5, 0, Math.floor(i / 100.0) * 0.5))
                        .toList(),
                Blend.smooth(0.1));
    }

    @Test
    void aHiddenObjectLeavesNoTraceInAnExport() {
        Scene plain = Scene.of(sphere(1));
        Scene scene = Scene.of(sphere(1));
        scene.add(sphere(Param.of("swell", 1, 0.5, 2)).translate(9, 0, 0)).visible(false);
        scene.add(plane(0, 1, 0, 0)).visible(false);

        assertThat(Export.webPage(scene)).isEqualTo(Export.webPage(plain));
        assertThat(Export.shadertoy(scene)).isEqualTo(Export.shadertoy(plain));
        assertThat(Export.glsl(scene, "a")).isEqualTo(Export.glsl(plain, "a"));
        assertThat(Export.parameters(scene)).isEmpty();
    }

    @Test
    void aLibraryNamesItsPrimitivesAndBlends() {
        assertThat(Export.glsl(Scene.of(ROCK), "rock"))
                .contains("uniform float rockParam0 = 0.2; // melt, from 0.05 to 0.6\n")
                .contains("float rockCuboid(vec3 p, float hx, float hy, float hz) {")
                .contains("rockSmoothMin(cuboid1, length(p - vec3(0.0, 1.2, 0.0)) - 0.8, rockParam0)")
                .doesNotContain("CellHash", "rockTime", "precision");
        assertThat(Export.glsl(Scene.of(sphere(1).repeat(2, 3, 4)), "a"))
                .contains("p - floor(p / vec3(2.0, 3.0, 4.0) + 0.5) * vec3(2.0, 3.0, 4.0)");
    }

    @Test
    void aLibraryDeclaresNothingThatItLeavesUnused() {
        Pattern local = Pattern.compile("^ +(?:float|vec\\d|bool) (\\w+) = ", Pattern.MULTILINE);
        for (int seed = 0; seed < 30; seed++) {
            String text = Export.glsl(Scene.of(RandomShapes.tree(new Dice(seed), 3, Vocabulary.Trait.SAMPLED)), "a");
            assertThat(Pattern.compile("\n}\n").splitAsStream(text))
                    .allSatisfy(function -> assertThat(local.matcher(function).results())
                            .allMatch(name -> Pattern.compile("\\b" + name.group(1) + "\\b")
                                            .matcher(function)
                                            .results()
                                            .count()
                                    > 1));
        }
    }

    @Test
    void aPrefixMustMakeLegalNames() {
        for (String prefix :
                List.of("", "1a", "a b", "a__b", "gl_", "webgl_a", "_a", "\u00e9", "a\n", "a".repeat(65))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Export.glsl(Scene.of(ROCK), prefix))
                    .withMessageContaining("prefix");
        }
    }

    @Test
    void namesStayInsideTheirComments() {
        Scene scene = Scene.of(sphere(Param.of("a\\\n#error */</script>${x}", 1, 0, 2)));
        assertThat(List.of(Export.glsl(scene, "a"), Export.shadertoy(scene)))
                .allSatisfy(text -> assertThat(text).contains("// a???error ????script???x?, from 0.0 to 2.0\n"));
    }

    @Test
    void parametersComeOnceEachInTheOrderOfTheirUse() {
        Param size = Param.of("melt", 1, 0, 2);
        assertThat(Export.parameters(Scene.of(sphere(size).union(ROCK), ROCK))).containsExactly(size, MELT);
    }

    @Test
    void theTextIsTheSameOnEveryRunAndInEveryLocale() {
        Locale original = Locale.getDefault();
        Set<String> texts = new HashSet<>();
        try {
            for (String tag : List.of("und", "de-DE", "ar-EG", "tr-TR")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                Scene scene = Scene.of(ROCK.rotate(Scalar.time(), Axis.Y), beads(8));
                texts.add(FORMS.stream().map(form -> form.apply(scene)).collect(Collectors.joining())
                        + Export.webPage(scene, "\u0130")
                        + Export.tiny(ROCK));
            }
        } finally {
            Locale.setDefault(original);
        }
        assertThat(texts).hasSize(1);
    }

    @Test
    void aLongChainGrowsLinearlyOrIsRefusedWithTheReason() {
        Scene scene = Scene.of(beads(10_000));
        assertThat(Export.glsl(scene, "a").length())
                .isLessThan(12 * Export.glsl(Scene.of(beads(1000)), "a").length());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Export.shadertoy(scene))
                .withMessageContainingAll("too large for Shadertoy", "1024", "web page");
    }

    @Test
    void aShapeUsedTwiceOnManyLevelsIsNeverWrittenOut() {
        Shape shape = sphere(1);
        for (int level = 0; level < 18; level++) {
            shape = shape.union(shape.translate(1, 0, 0));
        }
        Shape doubled = shape;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Export.glsl(Scene.of(doubled), "a"))
                .withMessageContaining("limit of 50000");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Export.tiny(doubled))
                .withMessageContaining("limit of 50000");
    }

    @Test
    void hostTexturesAreRefused() {
        Scene scene = Scene.of(sphere(1).material(Material.color(Patterns.triplanar(0, 1))));
        for (Function<Scene, String> form : FORMS) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> form.apply(scene))
                    .withMessageContaining("host's texture");
        }
    }

    @Test
    void aViewMustBeFiniteAndLookSomewhere() {
        Scene scene = Scene.of(ROCK);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Export.webPage(scene, new Vector3f(1), new Vector3f(1)))
                .withMessageContaining("target must differ from eye");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Export.shadertoy(scene, new Vector3d(0, Double.NaN, 0), new Vector3d()))
                .withMessageContaining("eye y");
    }

    @Test
    void shadertoyGetsTheRenderersOwnMarcherAndNoUniform() {
        String marcher = Sources.read("march");
        int start = marcher.indexOf("void marchPart");
        assertThat(Export.shadertoy(Scene.of(ROCK)))
                .contains(marcher.substring(start, marcher.indexOf("\n}\n", start)))
                .doesNotContainPattern("(?m)^uniform ");
    }

    @Test
    void theTinyMarcherAndPageKeepToTheirBudgets() {
        Shape lattice = sphere(0.5).repeat(2, 2, 2);
        assertThat(Export.tiny(lattice).getBytes(StandardCharsets.UTF_8).length).isLessThanOrEqualTo(1024);
        for (Shape shape : List.of(
                lattice,
                ROCK.scale(1.2345e12),
                ROCK.scale(1.2345e-9),
                ROCK.rotate(Scalar.time(), Axis.Y),
                mandelbox(2, 8))) {
            String shader = Export.tinyShader(shape);
            // The distance function, with any that it calls, runs from the first definition to main.
            int function = shader.indexOf("void main") - (shader.lastIndexOf(';', shader.indexOf('{')) + 1);
            assertThat(shader.length() - function).isLessThanOrEqualTo(200);
        }
    }
}

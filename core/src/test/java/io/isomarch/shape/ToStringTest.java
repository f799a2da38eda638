package io.isomarch.shape;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.cone;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Jvm;
import io.isomarch.testing.Vocabulary;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToStringTest {
    private static final Param K = Param.of("k", 0.3, 0.1, 0.5);

    @TempDir
    Path folder;

    @Test
    void readsLikeTheCodeThatMadeIt() {
        assertThat(box(1, 0.5, 1).subtract(sphere(0.4), Blend.smooth(0.1)).translate(0, 1, 0))
                .hasToString("box(1, 0.5, 1).subtract(sphere(0.4), smooth(0.1)).translate(0, 1, 0)");
        assertThat(cone(1, 2).scale(2).rotate(-0.6, Axis.Z).bend(0.1))
                .hasToString("cone(1, 2).scale(2).rotate(-0.6, Axis.Z).bend(0.1)");
        assertThat(sphere(K).translate(0, 1, 0).rotate(Scalar.time(), Axis.Y).toString())
                .startsWith("sphere(k).rotate(Scalar.time(), Axis.Y).translate(");
        assertThat(Shapes2D.circle(1)
                        .translate(2, 0)
                        .union(Shapes2D.rectangle(1, 2).rotate(0.5)))
                .hasToString("circle(1).translate(2, 0).union(rectangle(1, 2).rotate(0.5))");
        assertThat(sphere(1).material(Material.color(0x0a7f70).roughness(K).metalness(1)))
                .hasToString("sphere(1).material(Material.color(0x0a7f70).roughness(k).metalness(1))");
        assertThat(Material.color(Vec3.of(0.5, 0, 0)).emission(0xffffff, 2))
                .hasToString("Material.color(Vec3.of(0.5, 0, 0)).emission(Vec3.of(2, 2, 2))");
        assertThat(Scalar.of(1).sub(K.square()).mul(Patterns.position().y()))
                .hasToString("Scalar.of(1).sub(k.square()).mul(position().y())");
        assertThat(Implicit.of(p -> p.dot(p).sub(1), new Vector3d(-2), new Vector3d(2), 0.1))
                .hasToString(
                        "Implicit.of(p -> p.dot(p).sub(1), Vec3.of(-2, -2, -2), Vec3.of(2, 2, 2), Scalar.of(0.1))");
    }

    @Test
    void longDeepAndSharedThingsAreCutOff() {
        Scalar doubled = K;
        Scalar nested = K;
        for (int i = 0; i < 100_000; i++) {
            doubled = doubled.add(doubled);
            nested = K.add(nested);
        }
        Shape chain = Shapes.union(Collections.nCopies(999_999, sphere(1)));
        assertThat(chain.toString()).startsWith("sphere(1).union(sphere(1)).union(");
        assertThat(Stream.of(chain, doubled, nested).map(Object::toString))
                .allMatch(text -> text.length() == Code.MAX_LENGTH + 3 && text.endsWith("..."));
    }

    /** The vocabulary has every operator, as {@code DistanceBoundTest} checks. */
    @Test
    void theTextOfEveryOperatorCompilesToTheSameSolid() throws Exception {
        List<Shape> shapes = new ArrayList<>();
        List<Param> params = new ArrayList<>();
        Dice dice = new Dice(1);
        for (Vocabulary.Word word : Stream.concat(Vocabulary.PRIMITIVES.stream(), Vocabulary.OPERATORS.stream())
                .toList()) {
            // No text could hold a clay's samples.
            int wanted = shapes.size()
                    + (word.name().equals("clay") ? 0 : word.name().contains("extrude") ? 40 : 5);
            for (int tries = 0; shapes.size() < wanted; tries++) {
                assertThat(tries).as("tries at a short %s", word.name()).isLessThan(200);
                Shape shape = word.make()
                        .apply(
                                dice,
                                () -> box(dice.size(), dice.size(), dice.size())
                                        .scale(0.5)
                                        .translate(dice.point(0.1)));
                if (!shape.toString().endsWith("...")) {
                    shapes.add(shape);
                }
            }
        }
        shapes.forEach(shape -> collect((Node) shape, params));
        List<?> copies = compiled(shapes, params);
        for (int i = 0; i < shapes.size(); i++) {
            Written original = new Written(shapes.get(i), Scene.of());
            Written copy = new Written((Shape) copies.get(i), Scene.of());
            for (int n = 0; n < 100; n++) {
                Vector3d p = dice.point(1.5);
                assertThat(copy.field(p, 10))
                        .as("%s at %s", shapes.get(i), p)
                        .isCloseTo(original.field(p, 10), within(1e-5));
            }
        }
    }

    @Test
    void theTextOfEveryOperationCompilesToTheSameNumber() throws Exception {
        Vec3 v = Vec3.of(K, K.cos(), Scalar.of(2));
        List<Scalar> numbers = List.of(
                K.add(1).sub(K.sin()).mul(3).div(K).negate().abs().sqrt().exp().log(),
                K.min(0.2)
                        .max(K.sign().mul(0.1))
                        .pow(1.5)
                        .pow(K)
                        .acos()
                        .atan2(Scalar.of(2))
                        .add(K.mul(9).floor()),
                K.mix(Scalar.of(2), Scalar.of(0.25)).mix(K.square(), K),
                K.lessThan(1).and(K.greaterThan(1).not()).or(K.lessThan(0)).select(Scalar.of(1e12), Scalar.of(2)),
                v.mul(K).xz().length().add(v.dot(v)).add(v.mul(9).hash()));
        List<?> copies = compiled(numbers, List.of(K));
        for (int i = 0; i < numbers.size(); i++) {
            assertThat(new Interpreter((Scalar) copies.get(i)).evaluate(leaf -> 0.3))
                    .as("%s", numbers.get(i))
                    .isEqualTo(new Interpreter(numbers.get(i)).evaluate(leaf -> 0.3));
        }
    }

    private static void collect(Node node, List<Param> params) {
        Graph.liveLeaves(node.numbers().stream().map(Term.class::cast).toList()).stream()
                .filter(leaf -> leaf.readsScene() && !params.contains((Param) leaf))
                .forEach(leaf -> params.add((Param) leaf));
        node.children().forEach(child -> collect(child, params));
    }

    /** What javac makes of the values' text. */
    private List<?> compiled(List<?> values, List<Param> params) throws Exception {
        StringBuilder source = new StringBuilder("""
                import static io.isomarch.shape.Blend.*; import static io.isomarch.shape.Patterns.*;
                import static io.isomarch.shape.Shapes.*; import static io.isomarch.shape.Shapes2D.*;
                import io.isomarch.expr.*; import io.isomarch.shape.*; import java.util.*; import org.joml.*;
                public class Printed { public static final List<Object> ALL = new ArrayList<>();
                """);
        for (Param p : params) {
            source.append(
                    "static Param %s = Param.of(\"\", %s, %s, %s);%n".formatted(p, p.initial(), p.min(), p.max()));
        }
        for (int i = 0; i < values.size(); i++) {
            source.append("static { ALL.add(value%d()); } static Object value%d() { return %s; }%n"
                    .formatted(i, i, values.get(i)));
        }
        Path file = Files.writeString(folder.resolve("Printed.java"), source + "}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", Jvm.CLASS_PATH, file.toString()))
                .as("javac's status")
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            return (List<?>) loader.loadClass("Printed").getField("ALL").get(null);
        }
    }
}

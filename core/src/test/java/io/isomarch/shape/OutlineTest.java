package io.isomarch.shape;

import static io.isomarch.shape.Oracles.distance;
import static io.isomarch.shape.Shapes2D.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.glsl.Export;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.mesh.Mesh;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.store.SceneFile;
import io.isomarch.testing.Curves;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Jvm;
import io.isomarch.testing.Parts;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import java.awt.Font;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutlineTest {
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);

    /** Java 2D says what is inside, and finds the boundary in its own way. */
    private static void assertExact(java.awt.Shape path, Shape2D shape, double tolerance) {
        List<Line2D> edges = new ArrayList<>();
        double[] n = new double[6];
        Vector2d start = new Vector2d();
        Vector2d at = new Vector2d();
        for (PathIterator it = new Area(path).getPathIterator(null, tolerance / 10); !it.isDone(); it.next()) {
            int verb = it.currentSegment(n);
            Vector2d to = verb == PathIterator.SEG_CLOSE ? start : new Vector2d(n[0], n[1]);
            if (verb == PathIterator.SEG_MOVETO) {
                start = to;
            } else {
                edges.add(new Line2D.Double(at.x, at.y, to.x, to.y));
            }
            at = to;
        }
        Field field = Field.of(shape.extrude(100));
        Dice dice = new Dice(1);
        for (int i = 0; i < 150; i++) {
            Vector3d p = dice.point(i % 10 == 0 ? 9 : 1.1);
            double size = edges.stream()
                    .mapToDouble(edge -> edge.ptSegDist(p.x, p.y))
                    .min()
                    .orElseThrow();
            assertThat(field.distance(p))
                    .as("%s at %s", shape, p)
                    .isCloseTo(path.contains(p.x, p.y) ? -size : size, within(tolerance));
        }
    }

    private static Path2D joined(int rule, java.awt.Shape... parts) {
        Path2D path = new Path2D.Double(rule);
        Stream.of(parts).forEach(part -> path.append(part, false));
        return path;
    }

    private static Vector2d[] ring(int corners, IntToDoubleFunction radius) {
        return IntStream.range(0, corners)
                .mapToObj(i -> new Vector2d(Math.cos(2 * Math.PI * i / corners), Math.sin(2 * Math.PI * i / corners))
                        .mul(radius.applyAsDouble(i)))
                .toArray(Vector2d[]::new);
    }

    @Test
    void pathsThatCrossThemselvesAreExactUnderBothRules() {
        for (int seed = 0; seed < 25; seed++) {
            Path2D path = Curves.path(new Dice(seed));
            assertExact(path, outline(path), 3e-6);
        }
    }

    @Test
    void aStretchedOutlineIsExact() {
        Path2D path = Curves.path(new Dice(3));
        assertExact(
                AffineTransform.getScaleInstance(3, 0.5).createTransformedShape(path),
                outline(path).scale(Param.of("x", 3, 1, 4), Scalar.of(0.5)),
                1e-5);
    }

    @Test
    void subpathsThatOverlapOrAbutLeaveNoEdgeInside() {
        Rectangle2D left = new Rectangle2D.Double(-1, -1, 1, 2);
        Rectangle2D right = new Rectangle2D.Double(0, -0.5, 1, 1);
        Ellipse2D disc = new Ellipse2D.Double(-0.5, -0.5, 1, 1);
        for (int rule = 0; rule < 2; rule++) {
            Shape abutting = outline(joined(rule, left, right)).rotate(0.3).extrude(9);
            assertThat(distance(abutting, 0, 0, 0)).isCloseTo(-0.5, within(1e-9));
            Shape twice = outline(joined(rule, disc, disc, new Rectangle2D.Double(2, -1, 1, 2)))
                    .extrude(9);
            assertThat(distance(twice, 0, 0, 0)).isCloseTo(rule == Path2D.WIND_EVEN_ODD ? 2 : -0.5, within(1e-3));
        }
    }

    @Test
    void pathsOnACoarseGridHaveTheirSignAndNoJump() {
        for (int seed = 0; seed < 60; seed++) {
            Dice dice = new Dice(seed);
            Path2D path = new Path2D.Double(seed % 2);
            for (int i = 0; i < 15; i++) {
                if (i % 5 == 0) {
                    path.moveTo(0.3 * dice.count(-2, 2), 0.3 * dice.count(-2, 2));
                } else {
                    path.lineTo(0.3 * dice.count(-2, 2), 0.3 * dice.count(-2, 2));
                }
            }
            path.transform(AffineTransform.getRotateInstance(0.4 * (seed % 3)));
            Specimen specimen = Specimen.of(outline(path).extrude(3));
            List<Promise.Pair> pairs = Promise.pairs(specimen, dice, 100);
            assertThat(Promise.tooSteep(specimen, pairs)).isEmpty();
            assertThat(Stream.generate(() -> dice.point(0.8)).limit(100))
                    .allMatch(p -> (specimen.distance(p) < 0) == path.contains(p.x, p.y));
        }
    }

    @Test
    void aHundredThousandCornersAreExact() {
        Dice dice = new Dice(1);
        Vector2d[] corners = ring(100_000, i -> dice.between(0.8, 1));
        Path2D path = new Path2D.Double();
        path.moveTo(corners[0].x, corners[0].y);
        Stream.of(corners).skip(1).forEach(corner -> path.lineTo(corner.x, corner.y));
        Field field = Field.of(polygon(corners).extrude(100));
        for (int i = 0; i < 30; i++) {
            Vector3d p = dice.point(1);
            double size = IntStream.range(0, corners.length)
                    .mapToDouble(k -> {
                        Vector2d next = corners[(k + 1) % corners.length];
                        return Line2D.ptSegDist(corners[k].x, corners[k].y, next.x, next.y, p.x, p.y);
                    })
                    .min()
                    .orElseThrow();
            assertThat(field.distance(p)).isCloseTo(path.contains(p.x, p.y) ? -size : size, within(1e-8));
        }
    }

    @Test
    void pastTheHorizonTheFieldIsALowerBoundWithTheSameSign() {
        Plan plan = new Plan(Scene.of(text("Bog", FONT, 1).extrude(9)));
        Part part = Parts.of(plan, null).get(0);
        Dice dice = new Dice(1);
        for (int i = 0; i < 3000; i++) {
            Vector3d p = dice.point(1.5);
            double exact = plan.evaluator(null).bound(part.instance(), p.x, p.y, 0);
            double rough = plan.evaluator(null).distance(part.instance(), p.x, p.y, 0, 0.02);
            assertThat(rough * Math.signum(exact)).isBetween(Math.min(Math.abs(exact), 0.02), Math.abs(exact));
        }
    }

    @Test
    void aNewOutlineOrPolygonIsTheSameKind() {
        List<Shape2D> outlines = List.of(
                polygon(ring(3, i -> 1)),
                polygon(ring(700, i -> 1)),
                text("Hello,\nworld!", FONT, 1),
                outline(new Ellipse2D.Double(2, 0, 1, 1)),
                Curves.outline(new Dice(1)));
        Scene scene = Scene.of(outlines.get(0).extrude(1), outlines.get(0).revolve());
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        int version = plan.codeVersion();
        for (Shape2D outline : outlines) {
            scene.objects().get(0).shape(outline.extrude(0.5));
            scene.objects().get(1).shape(outline.revolve());
            plan.update();
            assertThat(plan.codeVersion()).isEqualTo(version);
        }
    }

    @Test
    void aLatheHasNoEdgeOnItsAxis() {
        Shape can = outline(new Rectangle2D.Double(0, -1, 0.5, 2)).revolve();
        assertThat(distance(can, 0, 0, 0)).isCloseTo(-0.5, within(2e-5));
        assertThat(distance(can, 0, 1.25, 0)).isCloseTo(0.25, within(1e-9));
        assertThat(distance(outline(new Rectangle2D.Double(-0.1, -1, 0.6, 2)).revolve(), 0.01, 0, 0))
                .isCloseTo(-0.49, within(1e-9));
    }

    @Test
    void aFlushCutterLeavesNoWallUnderAnOffset() {
        Path2D cup = new Path2D.Double();
        cup.moveTo(0, 0);
        cup.quadTo(0.7, 0, 0.8, 1);
        cup.lineTo(0, 1);
        Shape bowl = Shapes.box(1, 1, 1).subtract(outline(cup).revolve()).offset(0.05);
        assertThat(distance(bowl, 0.1, 1, 0)).isPositive();
        assertThat(distance(bowl, 0.9, 1, 0)).isNegative();
    }

    @Test
    void textIsUprightCentredAndAsHighAsAsked() {
        Aabb bounds = text("H", FONT, 2).extrude(1).bounds();
        assertThat(bounds.min().distance(-bounds.max().x(), -1, -1)).isLessThan(1e-6);
        assertThat(bounds.max().y()).isCloseTo(1, within(1e-6));
        Shape ell = text("L", FONT, 2).extrude(1);
        double right = ell.bounds().max().x() - 0.02;
        assertThat(distance(ell, right, -0.98, 0)).isNegative();
        assertThat(distance(ell, right, 0.98, 0)).isPositive();
        Mesh lines = Mesh.of(text("O\nO", FONT, 1).extrude(0.1), 0.04);
        assertThat(lines.triangleCount()).as("two rings").isEqualTo(2 * lines.vertexCount());
        assertThat(text("O\nO", FONT, 1).extrude(1).bounds().max().y()).isBetween(1.1, 1.7);
    }

    @Test
    void equalPathsAreEqualAndAPathIsCopied() {
        Path2D path = Curves.path(new Dice(1));
        Shape2D before = outline(path);
        assertThat(outline(Curves.path(new Dice(1)))).isEqualTo(before);
        path.lineTo(5, 5);
        assertThat(outline(path)).isNotEqualTo(before);
        assertThat(outline(new Rectangle2D.Double(0, 0, 1, 2)).scale(2, 1).toString())
                .startsWith("outline(new java.awt.geom.Path2D.Double(1) {{ moveTo(0, 0); lineTo(1, 0); ")
                .endsWith("closePath(); }}).scale(2, 1)");
    }

    @Test
    void exportsWithNoDataTakePolygonsOfUpTo256Corners() {
        Shape2D most = polygon(ring(256, i -> 1 + i % 2));
        for (Shape shape : List.of(most.extrude(1), most.scale(1, 2).revolve())) {
            assertThat(Export.glsl(Scene.of(shape), "a")).contains("aDistance");
            assertThat(Export.tinyShader(shape)).contains("float f(");
            assertThat(Export.shadertoy(Scene.of(shape))).contains("outlineDistance");
        }
        refused("over 256 corners", () -> Export.tiny(polygon(ring(257, i -> 1)).extrude(1)));
        assertThat(Export.webPage(Scene.of(text("Hi", FONT, 1).extrude(1)))).contains("outlineDistance");
    }

    @Test
    void polygonsAndASavedOutlineNeedNoDesktopModule(@TempDir Path folder) throws IOException {
        Shape word = text("Hello, world!", FONT, 1).extrude(0.2);
        Path file = folder.resolve("word.isomarch");
        SceneFile.write(Scene.of(word), file);
        assertThat(Files.size(file)).isLessThan(6_000);
        assertThat(Jvm.output(
                        "--limit-modules",
                        "java.base,java.management",
                        "-cp",
                        Jvm.CLASS_PATH,
                        Server.class.getName(),
                        file.toString()))
                .isEqualToIgnoringNewLines("true " + distance(word, 0.3, 0.1, 0));
    }

    static final class Server {
        private Server() {}

        public static void main(String[] args) throws IOException {
            Scene scene = SceneFile.read(Path.of(args[0]));
            scene.add(triangle(new Vector2d(9, 0), new Vector2d(9, 1), new Vector2d(8, 0))
                    .extrude(1));
            System.out.println(
                    (Field.of(Shapes2D.regularPolygon(5, 1).extrude(1)).distance(0, 0, 0) < 0) + " "
                            + Field.of(scene).distance(0.3, 0.1, 0));
        }
    }

    private static void refused(String reason, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(reason);
    }

    @Test
    void badInputIsRefused() {
        refused("path must not be null", () -> outline((Path2D) null));
        refused("encloses no area", () -> outline(new Path2D.Double()));
        refused("encloses no area", () -> outline(new Line2D.Double(0, 0, 1, 1)));
        refused("each coordinate of the path", () -> outline(new Rectangle2D.Double(0, Double.NaN, 1, 1)));
        refused("something visible", () -> text(" \n", FONT, 1));

        refused("height must be positive", () -> text("a", FONT, 0));
        refused("no glyph for U+10FFFD", () -> text(Character.toString(0x10fffd), FONT, 1));
        refused("limit of 100000", () -> polygon(ring(100_001, i -> 1)));
        Vec2[] live = new Vec2[257];
        java.util.Arrays.fill(live, Vec2.all(Param.of("p", 0, 0, 1)));
        refused("follows a parameter", () -> polygon(live));
    }
}

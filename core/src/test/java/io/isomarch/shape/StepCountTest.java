package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.testing.Reading;
import io.isomarch.testing.Specimen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What safety costs, in steps of a plain sphere tracer. It writes its table to {@code target/steps.md}. */
class StepCountTest {
    private static final Shape BAR = box(0.5, 1, 0.2);
    private static final Shape BALL = sphere(0.6).translate(0.3, 0.3, 0.2);
    private static final int RAYS_ACROSS = 40;
    private static final int MAX_STEPS = 512;
    private static final double FAR = 10;

    /** How many steps a ray took to a field of 1e-3, and where it stopped: at FAR for a miss. */
    record Trace(int steps, double end) {}

    /** One for each ray that meets the shape's bounds: from the eye, or only inside the bounds. */
    private static List<Trace> traces(Specimen shape, Function<Vector3d, Reading> marched, boolean clipped) {
        Vector3d eye = new Vector3d(2, 1.5, 3.5);
        Matrix4d camera = new Matrix4d()
                .lookAt(eye, new Vector3d(), new Vector3d(0, 1, 0))
                .invert();
        List<Trace> traces = new ArrayList<>();
        for (int pixel = 0; pixel < RAYS_ACROSS * RAYS_ACROSS; pixel++) {
            Vector3d direction = new Vector3d(pixel % RAYS_ACROSS + 0.5, Math.floorDiv(pixel, RAYS_ACROSS) + 0.5, 0)
                    .div(RAYS_ACROSS)
                    .sub(0.5, 0.5, 1.2);
            Vector2d span = shape.span(eye, camera.transformDirection(direction).normalize());
            if (span.x > span.y) {
                continue;
            }
            double t = clipped ? span.x : 0;
            int steps = 0;
            while (steps < MAX_STEPS && t <= (clipped ? span.y : FAR)) {
                Reading here = marched.apply(new Vector3d(eye).fma(t, direction));
                steps++;
                if (here.field() < 1e-3) {
                    break;
                }
                t += here.distance();
            }
            traces.add(new Trace(steps, Math.min(t, FAR)));
        }
        return traces;
    }

    private static double meanSteps(List<Trace> traces) {
        return traces.stream().mapToInt(Trace::steps).average().orElseThrow();
    }

    private static Map<String, Shape> operators() {
        Map<String, Shape> all = new LinkedHashMap<>();
        all.put("bar", BAR);
        all.put("bar.union(ball)", BAR.union(BALL));
        all.put("bar.intersect(ball)", BAR.intersect(BALL));
        all.put("bar.subtract(ball)", BAR.subtract(BALL));
        all.put("bar.union(ball, smooth(0.3))", BAR.union(BALL, Blend.smooth(0.3)));
        all.put("bar.union(ball, round(0.3))", BAR.union(BALL, Blend.round(0.3)));
        all.put("bar.union(ball, chamfer(0.3))", BAR.union(BALL, Blend.chamfer(0.3)));
        all.put("bar.union(ball, stairs(0.3, 3))", BAR.union(BALL, Blend.stairs(0.3, 3)));
        all.put("bar.xor(ball)", BAR.xor(BALL));
        all.put("bar.groove(ball, 0.1, 0.1)", BAR.groove(BALL, 0.1, 0.1));
        all.put("bar.engrave(ball, 0.1)", BAR.engrave(BALL, 0.1));
        all.put("bar.morph(ball, 0.5)", BAR.morph(BALL, 0.5));
        all.put("bar.rotate(0.5, Z)", BAR.rotate(0.5, Axis.Z));
        all.put("ball.scale(2, 1, 0.5)", BALL.scale(2, 1, 0.5));
        all.put("bar.transform(shear)", BAR.transform(new Matrix4d().m10(0.7)));
        all.put("ball.mirror(X)", BALL.mirror(Axis.X));
        all.put("ball.elongate(0.5, 0, 0)", BALL.elongate(0.5, 0, 0));
        all.put("bar.offset(0.2)", BAR.offset(0.2));
        all.put("bar.shell(0.1)", BAR.shell(0.1));
        all.put("bar.twist(2)", BAR.twist(2));
        all.put("bar.bend(0.8)", BAR.bend(0.8));
        all.put("bar.taper(1.5, 0.5, 1)", BAR.taper(1.5, 0.5, 1));
        all.put("ball.ripple(0.1, 10)", BALL.ripple(0.1, 10));
        all.put("ball.noise(0.1, 4, 3)", BALL.noise(0.1, 4, 3));
        all.put("bar.repeat(X, 1.5, 3)", BAR.repeat(Axis.X, 1.5, 3));
        all.put("bar.rotate(0.5, Z).repeat(X, 1.5, 3)", BAR.rotate(0.5, Axis.Z).repeat(Axis.X, 1.5, 3));
        all.put(
                "bar.translate(1.5, 0, 0).repeatAround(Y, 6)",
                BAR.translate(1.5, 0, 0).repeatAround(Axis.Y, 6));
        all.put("star.extrude(0.3)", Shapes2D.star(5, 1, 0.5).extrude(0.3));
        all.put("star.revolve()", Shapes2D.star(5, 1, 0.5).revolve());
        all.put("star.loft(circle, 1)", Shapes2D.star(5, 1, 0.5).loft(Shapes2D.circle(0.5), 1));
        all.put(
                "fold([abs, translate(-0.4, -0.4, -0.4), scale(2)], 2, ball)",
                fold(List.of(Fold.abs(), Fold.translate(-0.4, -0.4, -0.4), Fold.scale(2)), 2, BALL));
        return all;
    }

    @Test
    void noOperatorTakesManySteps() throws IOException {
        List<String> table = new ArrayList<>(List.of("| Shape | From the eye | Inside the bounds |", "|---|--:|--:|"));
        operators().forEach((name, shape) -> {
            Specimen specimen = Specimen.of(shape);
            double inside = meanSteps(traces(specimen, specimen::at, true));
            assertThat(inside).as(name).isLessThan(20);
            table.add(String.format(
                    Locale.ROOT,
                    "| `%s` | %.1f | %.1f |",
                    name,
                    meanSteps(traces(specimen, specimen::at, false)),
                    inside));
        });
        Files.write(Files.createDirectories(Path.of("target")).resolve("steps.md"), table);
    }

    static Stream<Rival> usualRivals() {
        return Stream.of(
                twistRival(0.5, 2), rippleRival(0.1), ellipsoidRival(1, 0.5, 0.75), ellipsoidRival(2, 0.2, 0.6));
    }

    @ParameterizedTest
    @MethodSource("usualRivals")
    void safetyTakesAtMostTwiceTheNaiveSteps(Rival rival) {
        assertThat(meanSteps(rival.soundTraces())).isLessThanOrEqualTo(2 * meanSteps(rival.naiveTraces()));
    }

    static Stream<Rival> steepRivals() {
        return Stream.of(twistRival(1, 3), rippleRival(0.2));
    }

    /** A steep naive form saves steps by jumping through the surface, which draws another picture. */
    @ParameterizedTest
    @MethodSource("steepRivals")
    void soItDoesOnSteepShapesWhereTheNaiveRayIsRight(Rival rival) {
        List<Trace> sound = rival.soundTraces();
        List<Trace> naive = rival.naiveTraces();
        List<Integer> right = IntStream.range(0, sound.size())
                .filter(i -> Math.abs(sound.get(i).end - naive.get(i).end) < 0.01)
                .boxed()
                .toList();
        assertThat(meanSteps(sound)).isLessThan(18.5);
        assertThat(right.size() / (double) sound.size()).isBetween(0.4, 0.8);
        assertThat(meanSteps(right.stream().map(sound::get).toList()))
                .isLessThanOrEqualTo(
                        2 * meanSteps(right.stream().map(naive::get).toList()));
    }

    private static Rival twistRival(double halfWidth, double rate) {
        Specimen straight = Specimen.of(box(halfWidth, 1, 0.2));
        return new Rival(
                "box(" + halfWidth + ", 1, 0.2).twist(" + rate + ")",
                box(halfWidth, 1, 0.2).twist(rate),
                p -> straight.distance(p.rotateY(-rate * p.y)));
    }

    private static Rival rippleRival(double amplitude) {
        return new Rival(
                "sphere(1).ripple(" + amplitude + ", 10)",
                sphere(1).ripple(amplitude, 10),
                p -> p.length() - 1 + amplitude * Math.sin(10 * p.x) * Math.sin(10 * p.y) * Math.sin(10 * p.z));
    }

    record Rival(String name, Shape shape, ToDoubleFunction<Vector3d> naive) {
        List<Trace> soundTraces() {
            Specimen specimen = Specimen.of(shape);
            return traces(specimen, specimen::at, false);
        }

        List<Trace> naiveTraces() {
            return traces(
                    Specimen.of(shape),
                    p -> {
                        double value = naive.applyAsDouble(p);
                        return new Reading(value, value);
                    },
                    false);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static Rival ellipsoidRival(double rx, double ry, double rz) {
        return new Rival("ellipsoid(" + rx + ", " + ry + ", " + rz + ")", ellipsoid(rx, ry, rz), p -> {
            double once = p.div(rx, ry, rz).length();
            return once * (once - 1) / p.div(rx, ry, rz).length();
        });
    }

    @Test
    void aSteepShapeDoesNotSlowRaysThatPassFarFromIt() {
        Shape steep = BAR.twist(40).ripple(0.05, 100);
        for (Shape shape : List.of(
                steep,
                steep.union(BALL, Blend.smooth(0.1)),
                steep.subtract(BALL).offset(0.1))) {
            assertThat(Specimen.of(shape).distance(new Vector3d(10, 0, 0))).isGreaterThan(8.5);
        }
    }
}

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
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What safety costs, in steps of a plain sphere tracer. It writes its table to {@code target/steps.md}. */
class StepCountTest {
    private static final Shape BAR = box(0.5, 1, 0.2);
    private static final Shape BALL = sphere(0.6).translate(0.3, 0.3, 0.2);
    private static final int RAYS_ACROSS = 40;
    private static final int MAX_STEPS = 512;
    private static final double FAR = 10;

    /**
     * The mean over the rays that meet a shape's bounds, to a field of 1e-3: from the eye, or only inside the
     * bounds.
     */
    private static double steps(
            Specimen shape, Function<Vector3d, Reading> marched, boolean clipped, boolean finishes) {
        Vector3d eye = new Vector3d(2, 1.5, 3.5);
        Matrix4d camera = new Matrix4d()
                .lookAt(eye, new Vector3d(), new Vector3d(0, 1, 0))
                .invert();
        int rays = 0;
        int steps = 0;
        for (int pixel = 0; pixel < RAYS_ACROSS * RAYS_ACROSS; pixel++) {
            Vector3d direction = new Vector3d(pixel % RAYS_ACROSS + 0.5, Math.floorDiv(pixel, RAYS_ACROSS) + 0.5, 0)
                    .div(RAYS_ACROSS)
                    .sub(0.5, 0.5, 1.2);
            Vector2d span = shape.span(eye, camera.transformDirection(direction).normalize());
            if (span.x > span.y) {
                continue;
            }
            rays++;
            double t = clipped ? span.x : 0;
            double before = t;
            for (int step = 0; step < MAX_STEPS && t <= (clipped ? span.y : FAR); step++) {
                Reading here = marched.apply(new Vector3d(eye).fma(t, direction));
                steps++;
                if (here.field() < 1e-3) {
                    // A ray that has overshot has not found the surface yet. Halving its last step is the sure way
                    // back.
                    steps += finishes ? halvings(marched, eye, direction, before, t, here.field()) : 0;
                    break;
                }
                before = t;
                t += here.distance();
            }
        }
        return steps / (double) rays;
    }

    private static int halvings(
            Function<Vector3d, Reading> marched,
            Vector3d eye,
            Vector3d direction,
            double from,
            double to,
            double field) {
        if (Math.abs(field) < 1e-3 || from == to) {
            return 0;
        }
        double middle = (from + to) / 2;
        double next = marched.apply(new Vector3d(eye).fma(middle, direction)).field();
        return 1 + halvings(marched, eye, direction, next > 0 ? middle : from, next > 0 ? to : middle, next);
    }

    /** From the eye, and inside the bounds. */
    private static Vector2d steps(Shape shape, @Nullable ToDoubleFunction<Vector3d> naive, boolean finishes) {
        Specimen specimen = Specimen.of(shape);
        Function<Vector3d, Reading> marched = naive == null
                ? specimen::at
                : p -> {
                    double value = naive.applyAsDouble(p);
                    return new Reading(value, value);
                };
        return new Vector2d(steps(specimen, marched, false, finishes), steps(specimen, marched, true, finishes));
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

    private static String row(String name, Vector2d steps) {
        return String.format(Locale.ROOT, "| %s | %.1f | %.1f |", name, steps.x, steps.y);
    }

    @Test
    void safetyIsCheap() throws IOException {
        List<String> table = new ArrayList<>(List.of("| Shape | From the eye | Inside the bounds |", "|---|--:|--:|"));
        operators().forEach((name, shape) -> table.add(row("`" + name + "`", steps(shape, null, true))));
        List<Rival> usual = List.of(
                twistRival(0.5, 2), rippleRival(0.1), ellipsoidRival(1, 0.5, 0.75), ellipsoidRival(2, 0.2, 0.6));
        for (Rival rival : Stream.concat(usual.stream(), Stream.of(twistRival(1, 3), rippleRival(0.2)))
                .toList()) {
            // The two steep rivals land far inside the solid, and must go back to its surface to have done the same
            // work.
            Vector2d naive = steps(rival.shape, rival.naive, !usual.contains(rival));
            Vector2d sound = steps(rival.shape, null, true);
            assertThat(sound.x).as(rival.name).isLessThanOrEqualTo(2 * naive.x);
            table.add(row("`" + rival.name + "`", sound));
            table.add(row("the same, naive and unsound", naive));
        }
        Files.write(Files.createDirectories(Path.of("target")).resolve("steps.md"), table);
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

    private record Rival(String name, Shape shape, ToDoubleFunction<Vector3d> naive) {}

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

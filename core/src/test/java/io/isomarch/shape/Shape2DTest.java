package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes2D.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.testing.Specimen;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class Shape2DTest {
    /** Compares with the distance to a closed curve, which is negative where the curve winds about the point. */
    private static void assertOutline(Shape2D shape, DoubleFunction<Vector3d> outline) {
        ToDoubleFunction<Vector3d> size = curve(outline);
        assertFlat(shape, p -> {
            double turned = IntStream.range(0, 3000)
                    .mapToDouble(i -> outline.apply(i / 3000.0)
                            .sub(p)
                            .angleSigned(outline.apply((i + 1) / 3000.0).sub(p), new Vector3d(0, 0, 1)))
                    .sum();
            return size.applyAsDouble(p) * (Math.round(turned / (2 * Math.PI)) % 2 == 0 ? 1 : -1);
        });
    }

    private static void assertFlat(Shape2D shape, ToDoubleFunction<Vector3d> expected) {
        assertDistances(shape.extrude(100), p -> expected.applyAsDouble(new Vector3d(p.x, p.y, 0)));
    }

    private static Vector3d polar(double radius, double fromUp) {
        return new Vector3d(0, radius, 0).rotateZ(fromUp);
    }

    private static DoubleFunction<Vector3d> path(double... xy) {
        return closedPath(IntStream.range(0, xy.length / 2)
                .mapToObj(i -> new Vector3d(xy[2 * i], xy[2 * i + 1], 0))
                .toList());
    }

    @Test
    void polygons() {
        assertOutline(rectangle(1, 0.4), path(1, 0.4, -1, 0.4, -1, -0.4, 1, -0.4));
        assertOutline(triangle(new Vector2f(0, 1), new Vector2f(1, -1), new Vector2f(-1, 0)), path(0, 1, 1, -1, -1, 0));
        assertOutline(
                polygon(List.of(
                        new Vector2f(-1, -1),
                        new Vector2f(1, -1),
                        new Vector2f(0, 0),
                        new Vector2f(1, 1),
                        new Vector2f(-1, 1))),
                path(-1, -1, 1, -1, 0, 0, 1, 1, -1, 1));
        assertOutline(
                polygon(new Vector2d(-1, -1), new Vector2d(1, 1), new Vector2d(1, -1), new Vector2d(-1, 1)),
                path(-1, -1, 1, 1, 1, -1, -1, 1));
        assertOutline(
                regularPolygon(5, 1),
                closedPath(IntStream.range(0, 5)
                        .mapToObj(i -> polar(1, Math.PI * 0.4 * i))
                        .toList()));
        assertOutline(
                star(5, 1, 0.4),
                closedPath(IntStream.range(0, 10)
                        .mapToObj(i -> polar(i % 2 == 0 ? 1 : 0.4, Math.PI * 0.2 * i))
                        .toList()));
    }

    @Test
    void aPolygonIsRightLevelWithItsCorners() {
        Shape diamond = polygon(new Vector2d(1, 0), new Vector2d(0, 1), new Vector2d(-1, 0), new Vector2d(0, -1))
                .extrude(9);
        assertThat(distance(diamond, 0, 0, 0)).isCloseTo(-Math.sqrt(0.5), within(1e-9));
        assertThat(distance(diamond, -2, 0, 0)).isCloseTo(1, within(1e-9));
        assertThat(distance(diamond, -0.5, 1, 0)).isCloseTo(0.5 * Math.sqrt(0.5), within(1e-9));
    }

    @Test
    void roundShapesAndStrokes() {
        assertOutline(circle(0.7), t -> polar(0.7, 2 * Math.PI * t));
        assertFlat(
                roundedRectangle(1, 0.5, 0.2),
                p -> Math.min(Math.max(Math.abs(p.x) - 1, Math.abs(p.y) - 0.5), -0.2)
                        + Math.hypot(Math.max(Math.abs(p.x) - 0.8, 0), Math.max(Math.abs(p.y) - 0.3, 0)));
        for (double half : new double[] {0.6, 2.5}) {
            assertOutline(
                    pie(1, half),
                    t -> polar(Math.min(1, 3 * Math.min(t, 1 - t)), half * Math.max(-1, Math.min(1, 6 * t - 3))));
            assertFlat(arc(1, half, 0.2), grown(curve(t -> polar(1, half * (2 * t - 1))), 0.1));
        }
        assertFlat(
                segment(new Vector2f(0, 0), new Vector2f(1, 2), 0.3),
                grown(curve(t -> new Vector3d(t, 2 * t, 0)), 0.3));
        assertFlat(
                bezier(new Vector2f(-1, 1), new Vector2f(0, -1), new Vector2f(1, 1), 0.3),
                grown(curve(t -> new Vector3d(2 * t - 1, Math.pow(2 * t - 1, 2), 0)), 0.3));
        assertSolid(ellipse(1, 0.4).extrude(9), 1.2, p -> Math.hypot(p.x, p.y / 0.4) < 1);
    }

    @Test
    void booleansAndTransforms() {
        Shape2D bar = rectangle(1, 0.25);
        Predicate<Vector3d> inBar = p -> Math.abs(p.x) < 1 && Math.abs(p.y) < 0.25;
        Predicate<Vector3d> inDisc = p -> Math.hypot(p.x, p.y) < 0.6;
        Map.<Shape2D, Predicate<Vector3d>>of(
                        bar.union(circle(0.6)), inBar.or(inDisc),
                        bar.intersect(circle(0.6)), inBar.and(inDisc),
                        bar.subtract(circle(0.6)), inBar.and(inDisc.negate()),
                        bar.xor(circle(0.6)), p -> inBar.test(p) != inDisc.test(p),
                        bar.rotate(0.5).translate(0.2, 0.4),
                                p -> inBar.test(p.sub(0.2, 0.4, 0).rotateZ(-0.5)),
                        bar.scale(0.5, 2).scale(1.5), p -> inBar.test(p.div(0.75, 3, 1)),
                        circle(0.4).offset(0.1).shell(0.2), p -> inDisc.test(p) && Math.hypot(p.x, p.y) > 0.4,
                        bar.translate(0, 0.5).mirror(Axis.Y),
                                p -> inBar.test(p.absolute().sub(0, 0.5, 0)),
                        bar.repeat(Axis.Y, 1, 2), p -> inBar.test(p.absolute().sub(0, 0.5, 0)),
                        bar.repeatAround(4), p -> inBar.test(p) || inBar.test(p.rotateZ(Math.PI / 2)))
                .forEach((shape, inside) -> assertSolid(shape.extrude(9), 1.2, inside));
    }

    @Test
    void solidsFromOutlines() {
        assertDistances(rectangle(1, 0.5).extrude(0.25), Specimen.of(Shapes.box(1, 0.5, 0.25))::distance, 1e-9);
        assertDistances(
                circle(1).extrude(0.5, 0.2),
                Specimen.of(Shapes.roundedCylinder(1, 0.5, 0.2).rotate(Math.PI / 2, Axis.X))::distance,
                1e-9);
        assertDistances(circle(0.3).translate(1, 0).revolve(), Specimen.of(Shapes.torus(1, 0.3))::distance, 1e-9);
        assertSolid(
                circle(1).loft(circle(0.2), 0.5),
                1.2,
                p -> Math.abs(p.z) < 0.5 && Math.hypot(p.x, p.y) < 0.6 - 0.8 * p.z);
    }

    @Test
    void anOutlineIsNoSolid() {
        assertThat(Shape.class.isAssignableFrom(Shape2D.class) || Shape2D.class.isAssignableFrom(Shape.class))
                .isFalse();
        assertThat((Object) circle(1)).isNotInstanceOf(Shape.class).isEqualTo(circle(1));
    }
}

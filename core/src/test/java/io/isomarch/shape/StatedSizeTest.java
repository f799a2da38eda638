package io.isomarch.shape;

import static io.isomarch.shape.Oracles.assertDistances;
import static io.isomarch.shape.Oracles.convex;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Offsets, shells and blends have the size that they are given, also on shapes that were stretched. */
class StatedSizeTest {
    @ParameterizedTest
    @CsvSource({"1, 1, 1", "1.2, 0.8, 1", "2, 0.2, 0.6", "0.3, 0.02, 0.3", "1, 1, 5"})
    void anEllipsoidIsExactInsideAndOut(double rx, double ry, double rz) {
        assertDistances(
                ellipsoid(rx, ry, rz),
                convex(n -> new Vector3d(n).mul(rx, ry, rz).length()),
                1e-5);
        assertThat(Oracles.distance(ellipsoid(rx, ry, rz), 0, 0, 0))
                .isCloseTo(-Math.min(rx, Math.min(ry, rz)), within(1e-8));
    }

    @Test
    void soAreStretchedBoxesSpheresAndCylinders() {
        assertDistances(
                box(1, 0.5, 1).rotate(Math.PI / 2, Axis.Z).translate(0.1, 0, 0).scale(3, 1, 0.5),
                convex(n -> 0.3 * n.x + 1.5 * Math.abs(n.x) + Math.abs(n.y) + 0.5 * Math.abs(n.z)));
        assertDistances(
                sphere(0.5).rotate(1, 1, 2, 3).scale(3, 1, 2),
                convex(n -> new Vector3d(n).mul(1.5, 0.5, 1).length()));
        assertDistances(
                cylinder(0.5, 1).transform(new Matrix4d().rotationY(Math.PI / 2).scale(3, 0.5, 1)),
                convex(n -> Math.hypot(0.5 * n.x, 1.5 * n.z) + 0.5 * Math.abs(n.y)));
    }

    @ParameterizedTest
    @CsvSource({"1, 0.03", "0.05, 2"})
    void soUnderAnOffsetAreShapesThatAreFlattenedOrDrawnOutAlongTheirAxis(double across, double along) {
        ToDoubleFunction<Vector3d> cone = n -> Math.max(across * Math.hypot(n.x, n.z) - along * n.y, along * n.y);
        Shape lathe = Shapes2D.polygon(new Vector2d(0, -1), new Vector2d(1, -1), new Vector2d(0, 1))
                .revolve();
        for (Shape shape : List.of(cone(1, 1), lathe)) {
            assertDistances(shape.scale(across, along, across).offset(0.1), Oracles.grown(convex(cone), 0.1), 5e-3);
        }
        assertDistances(
                pyramid(1, 1).scale(across, along, across).offset(0.1),
                Oracles.grown(
                        convex(n -> Math.max(across * (Math.abs(n.x) + Math.abs(n.z)) - along * n.y, along * n.y)),
                        0.1),
                5e-3);
        Field ring =
                Field.of(Scene.of(torus(1, 0.5).scale(across, along, across).offset(0.02)));
        Vector3d middle = new Vector3d(across, 0, 0);
        assertThat(reach(ring, middle, new Vector3d(1, 0, 0))).isCloseTo(0.5 * across + 0.02, within(0.0011));
        assertThat(reach(ring, middle, new Vector3d(0, 1, 0))).isCloseTo(0.5 * along + 0.02, within(0.0011));
    }

    static Stream<Arguments> stretched() {
        Shape blob = sphere(0.8).union(sphere(0.7).translate(0.5, 0.5, 0), Blend.smooth(0.1));
        return Stream.of(
                arguments("box", box(1, 1, 1).scale(3, 1, 1)),
                arguments("rounded box", roundedBox(1, 1, 1, 0.3).scale(3, 1, 1)),
                arguments("torus", torus(1.2, 0.6).scale(2, 1, 1)),
                arguments("capsule", capsule(0, -1, 0, 0, 1, 0, 0.8).scale(1, 2, 3)),
                arguments("blob", blob.scale(3, 1, 1.5)),
                arguments("cone", cone(1.5, 1.5).scale(2, 1, 1)),
                arguments("sheared box", box(1, 1, 1).rotate(0.6, Axis.Z).scale(3, 1, 1)),
                arguments("matrix", box(1, 1, 1).transform(new Matrix4d().m10(1.5))),
                arguments("outline", Shapes2D.regularPolygon(6, 1).scale(3, 1).extrude(1)));
    }

    /** The worst third is left out: beside an edge a wall is measured into the next one. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("stretched")
    void aShellHasOneThickness(String name, Shape solid) {
        Field inner = Field.of(Scene.of(solid));
        Field shell = Field.of(Scene.of(solid.shell(0.2)));
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        List<Double> errors = new ArrayList<>();
        while (errors.size() < 200) {
            Vector3d eye = dice.direction().mul(6);
            if (inner.raycast(eye, dice.point(1).sub(eye), 20, hit)) {
                Vector3d normal = hit.normal(new Vector3d());
                Vector3d surface = hit.position(new Vector3d());
                double thickness = reach(shell, surface, normal) + reach(shell, surface, normal.negate());
                errors.add(Math.abs(thickness / 0.2 - 1));
            }
        }
        Collections.sort(errors);
        assertThat(errors.get(2 * errors.size() / 3)).isLessThan(0.05);
    }

    /** How far the solid goes on from a point inside it. */
    private static double reach(Field field, Vector3dc from, Vector3dc direction) {
        double t = 0;
        while (field.distance(from.fma(t, direction, new Vector3d())) < 0) {
            t += 1e-3;
        }
        return t;
    }

    @Test
    void aBlendAtTheEndOfAStretchedShapeIsAsWideAsOnAnExactOne() {
        Shape floor = plane(0, 1, 0, 1);
        Shape exact = box(3, 3, 3).union(floor, Blend.round(0.3));
        Shape stretched = roundedBox(1, 3, 3, 0.1).scale(3, 1, 1).union(floor, Blend.round(0.3));
        double[] heights = Stream.of(exact, stretched)
                .mapToDouble(shape -> reach(Field.of(Scene.of(shape)), new Vector3d(3.1, 0, 0), new Vector3d(0, 1, 0)))
                .toArray();
        assertThat(heights[1]).isGreaterThan(1.05).isCloseTo(heights[0], within(0.003));
    }

    static Stream<Shape2D> profilesWithAnEdgeOnTheAxis() {
        return Stream.of(
                Shapes2D.polygon(new Vector2d(0, -1), new Vector2d(1, -1), new Vector2d(0.8, 1), new Vector2d(0, 1)),
                Shapes2D.rectangle(0.5, 1).translate(0.5, 0),
                Shapes2D.rectangle(1, 0.3).rotate(Math.PI / 2).scale(2).translate(0.59, 0),
                Shapes2D.roundedRectangle(0.5, 1, 0.1).translate(0.5, 0),
                Shapes2D.pie(1, Math.PI / 2).rotate(-Math.PI / 2),
                Shapes2D.pie(1, Math.PI / 2).rotate(-Math.PI / 2).scale(1, 2),
                Shapes2D.rectangle(0.5, 1).translate(0.5, 0).repeat(Axis.Y, 3, 3),
                Shapes2D.regularPolygon(4, Math.sqrt(2)).translate(1, 0),
                Shapes2D.circle(1).intersect(Shapes2D.rectangle(1, 2).translate(1, 0)));
    }

    @ParameterizedTest
    @MethodSource("profilesWithAnEdgeOnTheAxis")
    void aLatheHasNoSurfaceOnItsAxis(Shape2D profile) {
        assertThat(Oracles.distance(profile.revolve(), 0, 0.1, 0)).isLessThan(-0.75);
        assertThat(Oracles.distance(profile.revolve().shell(0.1), 0, 0.1, 0)).isGreaterThan(0.7);
    }

    @Test
    void aProfileThatIsInsetFromTheAxisLeavesABore() {
        Shape tube = Shapes2D.rectangle(0.5, 1).translate(0.5, 0).offset(-0.2).revolve();
        assertThat(Oracles.distance(tube, 0.05, 0, 0)).isCloseTo(0.15, within(1e-6));
    }

    static Stream<Arguments> grownTwice() {
        Shape bar = roundedBox(1, 1, 1, 0.1).scale(3, 1, 1);
        return Stream.of(
                arguments(bar.offset(0.05).offset(0.3), 3.35),
                arguments(
                        bar.union(sphere(0.5).translate(0, 1, 0), Blend.smooth(0.05))
                                .offset(0.3),
                        3.3),
                arguments(bar.morph(box(1, 1, 1), 0.5), 2));
    }

    @ParameterizedTest
    @MethodSource("grownTwice")
    void aLaterOffsetOrAMorphHasItsSizeToo(Shape shape, double end) {
        assertThat(reach(Field.of(Scene.of(shape)), new Vector3d(), new Vector3d(1, 0, 0)))
                .isCloseTo(end, within(0.003));
    }

    @Test
    void stretchesAndBlendsMayAlternate() {
        Shape shape = sphere(1);
        for (int i = 0; i < 5; i++) {
            shape = shape.union(sphere(0.2), Blend.smooth(0.1)).scale(1.2, 1, 1);
        }
        assertThat(reach(Field.of(Scene.of(shape.offset(0.1))), new Vector3d(), new Vector3d(1, 0, 0)))
                .isCloseTo(Math.pow(1.2, 5) + 0.1, within(0.005));
    }
}

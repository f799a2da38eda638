package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.glsl.text.Sources;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrimitiveTest {
    private static final double GOLDEN = (1 + Math.sqrt(5)) / 2;

    private static double[] numbers(Stream<String> words) {
        return words.mapToDouble(Double::parseDouble).toArray();
    }

    private static Shape named(String name, double[] n) {
        return switch (name) {
            case "sphere" -> sphere(n[0]);
            case "box" -> box(n[0], n[1], n[2]);
            case "roundedBox" -> roundedBox(n[0], n[1], n[2], n[3]);
            case "torus" -> torus(n[0], n[1]);
            case "cylinder" -> cylinder(n[0], n[1]);
            case "capsule" -> capsule(n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
            case "cappedCone" -> cappedCone(n[0], n[1], n[2]);
            case "octahedron" -> octahedron(n[0]);
            case "ellipsoid" -> ellipsoid(n[0], n[1], n[2]);
            default -> throw new AssertionError(name);
        };
    }

    @Test
    void matchTheTableOfTrueDistances() {
        List<String> rows = Sources.read(getClass().getResourceAsStream("distances.csv"))
                .strip()
                .lines()
                .skip(1)
                .toList();
        assertThat(rows).hasSize(396);
        Map<Shape, Field> fields = new HashMap<>();
        for (String row : rows) {
            String[] cells = row.split(",", -1);
            double[] at = numbers(Stream.of(cells).skip(2));
            Shape shape = named(cells[0], numbers(Stream.of(cells[1].split(" ", -1))));
            double distance = fields.computeIfAbsent(shape, key -> Field.of(Scene.of(key)))
                    .distance(at[0], at[1], at[2]);
            if (cells[0].equals("ellipsoid") && Math.abs(at[3]) > 1e-6) {
                assertThat(distance / at[3]).as(row).isBetween(0.09, 1 + 1e-6);
            } else {
                assertThat(distance).as(row).isCloseTo(at[3], within(1e-6));
            }
        }
    }

    /** With every choice of signs and every cyclic order of the components, at length 1. */
    private static List<Vector3d> spread(double x, double y, double z) {
        return IntStream.range(0, 8)
                .mapToObj(i -> new Vector3d(i % 2 == 0 ? x : -x, i % 4 < 2 ? y : -y, i < 4 ? z : -z).normalize())
                .flatMap(v -> Stream.of(v, new Vector3d(v.y, v.z, v.x), new Vector3d(v.z, v.x, v.y)))
                .toList();
    }

    @Test
    void polyhedraAreTheHullsOfTheirCorners() {
        assertDistances(
                tetrahedron(1),
                hull(spread(1, 1, 1).stream().filter(v -> v.x * v.y * v.z > 0).toList()));
        assertDistances(icosahedron(1), hull(spread(1, 0, GOLDEN)));
        assertDistances(
                dodecahedron(1),
                hull(Stream.concat(spread(1, 1, 1).stream(), spread(0, 1 / GOLDEN, GOLDEN).stream())
                        .toList()));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5, 6, 7, 17})
    void aPrismIsTheHullOfItsCorners(int sides) {
        assertDistances(
                prism(sides, 1, 0.6),
                hull(IntStream.range(0, 2 * sides)
                        .mapToObj(
                                i -> new Vector3d(0, i < sides ? 0.6 : -0.6, 1).rotateY(Math.PI * (2 * i + 1) / sides))
                        .toList()));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.7, 2})
    void aPyramidIsTheHullOfItsCorners(double half) {
        assertDistances(
                pyramid(0.8, half),
                convex(n -> Math.max(half * n.y, 0.8 * (Math.abs(n.x) + Math.abs(n.z)) - half * n.y)));
    }

    @Test
    void roundSolidsMatchTheirSupportingPlanes() {
        assertDistances(cone(0.7, 1), convex(n -> Math.max(n.y, 0.7 * Math.hypot(n.x, n.z) - n.y)));
        assertDistances(
                roundedCylinder(1, 0.5, 0.2), convex(n -> 0.8 * Math.hypot(n.x, n.z) + 0.3 * Math.abs(n.y) + 0.2));
        assertDistances(roundCone(0.8, 0.3, 0.6), convex(n -> Math.max(0.8 - 0.6 * n.y, 0.3 + 0.6 * n.y)));
        for (double height : new double[] {-0.6, 0, 0.5}) {
            assertDistances(
                    cutSphere(1, height),
                    convex(n -> n.y < height
                            ? 1
                            : height * n.y + Math.sqrt((1 - height * height) * (n.x * n.x + n.z * n.z))));
        }
    }

    @Test
    void aRoundConeWhoseOneBallHoldsTheOtherIsThatBall() {
        assertThat(distance(roundCone(1, 0.1, 0.2), 0, 2, 0)).isCloseTo(1.2, within(1e-9));
        assertThat(distance(roundCone(0.1, 1, 0.2), 0, -0.1, 0)).isCloseTo(-0.7, within(1e-9));
    }

    @Test
    void tubesFollowTheirCurves() {
        for (double half : new double[] {0, 1, 2.5, Math.PI}) {
            assertDistances(
                    cappedTorus(1, 0.2, half),
                    grown(curve(t -> new Vector3d(0, 0, 1).rotateY(half * (2 * t - 1))), 0.2));
        }
        assertThat(distance(cappedTorus(1, 0.2, 0), 0, 0, -1)).isCloseTo(1.8, within(1e-9));
        assertDistances(
                link(0.5, 0.1, 0.4),
                p -> Math.hypot(Math.hypot(Math.max(Math.abs(p.x) - 0.4, 0), p.z) - 0.5, p.y) - 0.1,
                1e-9);
    }

    @Test
    void aBezierTubeFollowsItsCurveHoweverStraightOrSharp() {
        Vector3d start = new Vector3d(-1, 0, 0);
        Vector3d end = new Vector3d(1, 0, 0);
        for (Vector3d control : List.of(
                new Vector3d(0.3, 3, 1), new Vector3d(), new Vector3d(0, 1e-7, 0), new Vector3d(4, 0, 0), start)) {
            for (Vector3d last : List.of(end, start)) {
                assertDistances(
                        bezierTube(start, control, last, 0.1),
                        grown(
                                curve(t -> start.lerp(control, t, new Vector3d())
                                        .lerp(control.lerp(last, t, new Vector3d()), t)),
                                0.1),
                        1e-4);
            }
        }
    }

    @Test
    void aTriangleIsTheHullOfThreeBalls() {
        Vector3d a = new Vector3d(-1, 0, 0.3);
        Vector3d b = new Vector3d(1, 0.5, 0);
        for (Vector3d c : List.of(new Vector3d(0, -1, 1), a.lerp(b, 0.3, new Vector3d()), a)) {
            assertDistances(triangle(a, b, c, 0.2), grown(hull(List.of(a, b, c)), 0.2), 5e-3);
        }
    }

    @Test
    void aBoxFrameIsNearTwoFacesAtOnce() {
        assertSolid(boxFrame(1, 0.8, 0.6, 0.25), 1.1, p -> {
            Vector3d depth = new Vector3d(1, 0.8, 0.6).sub(p.absolute());
            return Math.min(depth.x, Math.min(depth.y, depth.z)) > 0
                    && IntStream.range(0, 3)
                                    .filter(axis -> depth.get(axis) < 0.25)
                                    .count()
                            >= 2;
        });
        assertThat(distance(boxFrame(1, 1, 1, 0.25), 0, 0, 0)).isCloseTo(0.75 * Math.sqrt(2), within(1e-9));
    }

    @Test
    void endlessShapes() {
        assertDistances(slab(0.3), p -> Math.abs(p.y) - 0.3, 1e-9);
        assertDistances(plane(0, 3, 4, 0.5), p -> 0.6 * p.y + 0.8 * p.z - 0.5, 1e-9);
        assertSolid(
                gyroid(2 * Math.PI, 0.4),
                5,
                p -> Math.abs(Math.sin(p.x) * Math.cos(p.y)
                                + Math.sin(p.y) * Math.cos(p.z)
                                + Math.sin(p.z) * Math.cos(p.x))
                        < 0.2 * Math.sqrt(3));
    }

    @Test
    void shapesOfNoSizeGiveNumbers() {
        for (Shape point : List.of(
                sphere(0),
                box(0, 0, 0),
                cappedCone(0, 0, 0),
                prism(5, 0, 0),
                dodecahedron(0),
                cutSphere(0, 0),
                boxFrame(0, 0, 0, 0),
                roundedCylinder(0, 0, 0))) {
            assertThat(distance(point, 3, 0, 4)).as("%s", point).isCloseTo(5, within(1e-9));
            assertThat(distance(point, 0, 0, 0)).as("%s", point).isCloseTo(0, within(1e-9));
        }
    }
}

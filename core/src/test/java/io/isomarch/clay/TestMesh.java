package io.isomarch.clay;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Triangles with no shared vertices, and ways to spoil them. */
record TestMesh(List<Face> faces) {
    record Face(Vector3d a, Vector3d b, Vector3d c) {
        Face flipped() {
            return new Face(a, c, b);
        }
    }

    /** A point for each pair of numbers from 0 to 1. */
    interface Surface {
        Vector3d at(double u, double v);
    }

    static TestMesh of(int columns, int rows, Surface surface) {
        List<Face> faces = new ArrayList<>();
        for (double i = 0; i < columns; i++) {
            for (double j = 0; j < rows; j++) {
                Vector3d first = surface.at(i / columns, j / rows);
                Vector3d third = surface.at((i + 1) / columns, (j + 1) / rows);
                faces.add(new Face(first, surface.at((i + 1) / columns, j / rows), third));
                faces.add(new Face(first, third, surface.at(i / columns, (j + 1) / rows)));
            }
        }
        return new TestMesh(faces);
    }

    /** It faces outwards, and its poles have degenerate triangles. */
    static TestMesh ball(double radius, int rows) {
        return of(
                2 * rows,
                rows,
                (u, v) -> new Vector3d(0, radius, 0).rotateZ(-Math.PI * v).rotateY(-2 * Math.PI * u));
    }

    /** Turns a profile of radii and heights about Y. */
    static TestMesh lathe(int columns, double... profile) {
        int rows = profile.length / 2 - 1;
        return of(columns, rows, (u, v) -> {
            int at = 2 * (int) Math.round(v * rows);
            return new Vector3d(profile[at], profile[at + 1], 0).rotateY(2 * Math.PI * u);
        });
    }

    /** Each side has a grid of its own, so that unequal counts meet in T-junctions. */
    static TestMesh box(double halfX, double halfY, double halfZ, int... counts) {
        TestMesh box = new TestMesh(List.of());
        for (int side = 0; side < 6; side++) {
            int axis = side / 2;
            int sign = 2 * (side % 2) - 1;
            int count = counts[side % counts.length];
            box = box.and(of(
                    count,
                    count,
                    (u, v) -> new Vector3d()
                            .setComponent(axis, sign)
                            .setComponent((axis + 1) % 3, sign * (2 * u - 1))
                            .setComponent((axis + 2) % 3, 2 * v - 1)
                            .mul(halfX, halfY, halfZ)));
        }
        return box;
    }

    TestMesh and(TestMesh other) {
        return new TestMesh(Stream.concat(faces.stream(), other.faces.stream()).toList());
    }

    TestMesh map(UnaryOperator<Vector3d> move) {
        Function<Vector3d, Vector3d> moved = point -> move.apply(new Vector3d(point));
        return new TestMesh(faces.stream()
                .map(f -> new Face(moved.apply(f.a), moved.apply(f.b), moved.apply(f.c)))
                .toList());
    }

    TestMesh at(double x, double y, double z) {
        return map(point -> point.add(x, y, z));
    }

    TestMesh without(Predicate<Face> gone) {
        return new TestMesh(faces.stream().filter(gone.negate()).toList());
    }

    TestMesh flipped(double share) {
        Random random = new Random(1);
        return new TestMesh(faces.stream()
                .map(face -> random.nextDouble() < share ? face.flipped() : face)
                .toList());
    }

    TestMesh punctured(double share) {
        Random random = new Random(2);
        return without(face -> random.nextDouble() < share);
    }

    TestMesh jittered(double size) {
        Random random = new Random(3);
        return map(p -> p.fma(size, new Vector3d(random.nextDouble(), random.nextDouble(), random.nextDouble())));
    }

    float[] positions() {
        return numbers(point -> point);
    }

    /** Three numbers for each vertex. */
    float[] numbers(UnaryOperator<Vector3d> ofPosition) {
        float[] numbers = new float[9 * faces.size()];
        int at = 0;
        for (Face face : faces) {
            for (Vector3d corner : List.of(face.a, face.b, face.c)) {
                Vector3d value = ofPosition.apply(corner);
                for (int axis = 0; axis < 3; axis++) {
                    numbers[at++] = (float) value.get(axis);
                }
            }
        }
        return numbers;
    }

    int[] triangles() {
        return IntStream.range(0, 3 * faces.size()).toArray();
    }

    Clay clay(double cell) {
        return Clay.ofMesh(positions(), triangles(), cell);
    }

    @Override
    public String toString() {
        return faces.size() + " faces";
    }
}

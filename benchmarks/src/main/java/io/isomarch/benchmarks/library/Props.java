package io.isomarch.benchmarks.library;

import static io.isomarch.shape.Shapes.*;
import static io.isomarch.shape.Solids.*;

import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.stream.IntStream;

/** The props of kinds-N. Each is made of three primitives, which give 512 different structures. */
public final class Props {
    private static final int SIDE = 16;

    private Props() {}

    static List<Shape> grid(int kinds) {
        return IntStream.range(0, SIDE * SIDE)
                .mapToObj(i -> at(ofKind(i % kinds), i % SIDE, i / SIDE))
                .toList();
    }

    private static Shape at(Shape prop, int column, int row) {
        return prop.translate(column - (SIDE - 1) / 2.0, 0.35, row - (SIDE - 1) / 2.0);
    }

    /** A prop at the origin. */
    public static Shape ofKind(int kind) {
        return primitive(kind)
                .union(primitive(kind / 8).translate(0.1, 0.2, 0), Blend.smooth(0.08))
                .subtract(primitive(kind / 64 + kind).scale(0.6).translate(0, 0, 0.2));
    }

    private static Shape primitive(int index) {
        return switch (index % 8) {
            case 0 -> sphere(0.25);
            case 1 -> box(0.22, 0.2, 0.24);
            case 2 -> torus(0.2, 0.08);
            case 3 -> cylinder(0.2, 0.25);
            case 4 -> roundedBox(0.24, 0.2, 0.22, 0.06);
            case 5 -> cappedCone(0.25, 0.1, 0.25);
            case 6 -> octahedron(0.3);
            default -> capsule(-0.15, -0.1, 0, 0.15, 0.1, 0, 0.13);
        };
    }
}

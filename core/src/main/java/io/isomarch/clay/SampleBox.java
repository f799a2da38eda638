package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.joml.Vector3d;

/** A box of samples, or of bricks, from the first corner up to but not including the second. */
record SampleBox(int x0, int y0, int z0, int x1, int y1, int z1) {
    static final SampleBox EMPTY = new SampleBox(1 << 29, 1 << 29, 1 << 29, -1 << 29, -1 << 29, -1 << 29);

    /** The longest side of a box that is worked on at once. A larger one spends less on context, and more on empty space. */
    private static final int WINDOW = 48;

    /** Takes one sample's coordinates. */
    interface Visitor {
        void visit(int x, int y, int z);
    }

    /** One cube of a grid of cubes, by its index. */
    static SampleBox cube(int i, int j, int k, int side) {
        return new SampleBox(side * i, side * j, side * k, side * (i + 1), side * (j + 1), side * (k + 1));
    }

    /** All the samples that a cube of bricks stores, with the ring that belongs to its neighbours. */
    static SampleBox ofBricks(int x, int y, int z, int side) {
        int n = Brick.CELLS;
        return new SampleBox(n * x, n * y, n * z, n * (x + side), n * (y + side), n * (z + side)).grown(1);
    }

    boolean isEmpty() {
        return x0 >= x1 || y0 >= y1 || z0 >= z1;
    }

    int low(int axis) {
        return axis == 0 ? x0 : axis == 1 ? y0 : z0;
    }

    int side(int axis) {
        return (axis == 0 ? x1 : axis == 1 ? y1 : z1) - low(axis);
    }

    int longestSide() {
        return Math.max(side(0), Math.max(side(1), side(2)));
    }

    double middle(int axis) {
        return low(axis) + (side(axis) - 1) / 2.0;
    }

    /** From its middle to its furthest sample. */
    double radius() {
        return Vector3d.length(side(0) - 1, side(1) - 1, side(2) - 1) / 2;
    }

    /** A field's value at its middle. */
    double read(ScalarField field) {
        return field.at(middle(0), middle(1), middle(2));
    }

    SampleBox grown(double samples) {
        int by = (int) Math.ceil(samples);
        return new SampleBox(x0 - by, y0 - by, z0 - by, x1 + by, y1 + by, z1 + by);
    }

    SampleBox overlap(SampleBox b) {
        return new SampleBox(
                Math.max(x0, b.x0),
                Math.max(y0, b.y0),
                Math.max(z0, b.z0),
                Math.min(x1, b.x1),
                Math.min(y1, b.y1),
                Math.min(z1, b.z1));
    }

    SampleBox hull(SampleBox b) {
        return new SampleBox(
                Math.min(x0, b.x0),
                Math.min(y0, b.y0),
                Math.min(z0, b.z0),
                Math.max(x1, b.x1),
                Math.max(y1, b.y1),
                Math.max(z1, b.z1));
    }

    /** Its outermost layers at a face, numbered −X, +X, −Y, +Y, −Z, +Z. */
    SampleBox layers(int face, int count) {
        int[] sides = {x0, x1, y0, y1, z0, z1};
        sides[face ^ 1] = sides[face] + (face % 2 == 0 ? count : -count);
        return overlap(new SampleBox(sides[0], sides[2], sides[4], sides[1], sides[3], sides[5]));
    }

    /** This box without those layers. */
    SampleBox peeled(int face, int count) {
        return layers(face ^ 1, side(face / 2) - count);
    }

    boolean meets(SampleBox other) {
        return !overlap(other).isEmpty();
    }

    /** The least distance between their samples. */
    double gap(SampleBox b) {
        SampleBox both = overlap(b);
        return Vector3d.length(
                Math.max(0, 1 - both.side(0)), Math.max(0, 1 - both.side(1)), Math.max(0, 1 - both.side(2)));
    }

    /** The cubes of this side that hold its samples. */
    SampleBox coarsened(int side) {
        return new SampleBox(
                Math.floorDiv(x0, side),
                Math.floorDiv(y0, side),
                Math.floorDiv(z0, side),
                Math.floorDiv(x1 - 1, side) + 1,
                Math.floorDiv(y1 - 1, side) + 1,
                Math.floorDiv(z1 - 1, side) + 1);
    }

    /** The bricks that store any of its samples. */
    SampleBox bricks() {
        return grown(1).coarsened(Brick.CELLS);
    }

    /** This box, cut in two along each side that is longer than one sample. */
    List<SampleBox> halves() {
        List<SampleBox> halves = new ArrayList<>(8);
        int[] xs = {x0, (x0 + x1) / 2, x1};
        int[] ys = {y0, (y0 + y1) / 2, y1};
        int[] zs = {z0, (z0 + z1) / 2, z1};
        new SampleBox(0, 0, 0, 2, 2, 2)
                .forEach((i, j, k) -> halves.add(new SampleBox(xs[i], ys[j], zs[k], xs[i + 1], ys[j + 1], zs[k + 1])));
        halves.removeIf(SampleBox::isEmpty);
        return halves;
    }

    /** Along X, then Y, then Z. */
    void forEach(Visitor visitor) {
        for (int z = z0; z < z1; z++) {
            for (int y = y0; y < y1; y++) {
                for (int x = x0; x < x1; x++) {
                    visitor.visit(x, y, z);
                }
            }
        }
    }

    /** Few boxes, none too large to work on at once, that hold all of many small ones. */
    static List<SampleBox> windows(List<SampleBox> boxes) {
        List<SampleBox> windows = new ArrayList<>();
        split(boxes.stream().filter(box -> !box.isEmpty()).toList(), windows);
        return windows;
    }

    private static void split(List<SampleBox> boxes, List<SampleBox> windows) {
        SampleBox hull = boxes.stream().reduce(EMPTY, SampleBox::hull);
        int longest = hull.longestSide();
        if (longest <= WINDOW) {
            if (!hull.isEmpty()) {
                windows.add(hull);
            }
            return;
        }
        int axis = hull.side(0) == longest ? 0 : hull.side(1) == longest ? 1 : 2;
        double middle = hull.middle(axis);
        boxes.stream()
                .collect(Collectors.partitioningBy(box -> box.middle(axis) < middle))
                .values()
                .forEach(half -> split(half, windows));
    }
}

package io.isomarch.clay;

import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Sculpted;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Where a clay's samples lie in its own space. */
record Lattice(double cell) {
    /** How far from the origin samples may lie, in cells. */
    static final int REACH = 6_000_000;

    /** Of a cell, rounded up. */
    static final double HALF_DIAGONAL = 0.87;

    private static final int ORIGIN = Brick.CELLS * BrickTree.ORIGIN;

    double world(int axis, double sample) {
        return (sample - ORIGIN + 0.5 + Sculpted.SHIFT.get(axis)) * cell;
    }

    Vector3d world(double x, double y, double z) {
        return new Vector3d(world(0, x), world(1, y), world(2, z));
    }

    double sample(int axis, double world) {
        return world / cell + ORIGIN - 0.5 - Sculpted.SHIFT.get(axis);
    }

    ScalarField field(ImplicitSolid solid) {
        return (x, y, z) -> solid.field(world(0, x), world(1, y), world(2, z)) / cell;
    }

    ScalarField bound(ImplicitSolid solid) {
        return (x, y, z) -> solid.bound(world(0, x), world(1, y), world(2, z)) / cell;
    }

    /** The samples in and just around a box, whose owner is named if it reaches too far. */
    SampleBox around(String name, Aabb box) {
        int[] sides = new int[6];
        for (int i = 0; i < 6; i++) {
            double side = (i < 3 ? box.min() : box.max()).get(i % 3);
            if (!(Math.abs(side) <= REACH * cell)) {
                throw new IllegalArgumentException(name + " reaches " + side + " from the origin, past the limit of "
                        + REACH + " cells of " + cell);
            }
            sides[i] = (int) Math.floor(sample(i % 3, side)) + (i < 3 ? 0 : 2);
        }
        return new SampleBox(sides[0], sides[1], sides[2], sides[3], sides[4], sides[5]);
    }

    /** The cells of some samples. */
    Aabb bounds(SampleBox box) {
        return box.isEmpty()
                ? Aabb.EMPTY
                : new Aabb(
                        world(box.x0() - 0.5, box.y0() - 0.5, box.z0() - 0.5),
                        world(box.x1() - 0.5, box.y1() - 0.5, box.z1() - 0.5));
    }

    /** The samples whose cells these are. */
    SampleBox samples(Aabb cells) {
        if (!cells.isFinite()) {
            return SampleBox.EMPTY;
        }
        int[] sides = IntStream.range(0, 6)
                .map(i -> (int) Math.round(sample(i % 3, (i < 3 ? cells.min() : cells.max()).get(i % 3)) + 0.5))
                .toArray();
        return new SampleBox(sides[0], sides[1], sides[2], sides[3], sides[4], sides[5]);
    }

    /** A solid's bound, as if it ended at a box. So a brush far larger than the clay costs no more. */
    ScalarField boundWithin(ImplicitSolid solid, SampleBox box) {
        ScalarField bound = bound(solid);
        double[] sides = {box.x0(), box.y0(), box.z0(), box.x1(), box.y1(), box.z1()};
        return (x, y, z) -> Math.max(bound.at(x, y, z), Bounds.signedDistance(sides, x, y, z));
    }
}

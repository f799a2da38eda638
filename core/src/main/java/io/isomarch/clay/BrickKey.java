package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import org.jspecify.annotations.Nullable;

/** A brick's coordinates in a volume. */
record BrickKey(int x, int y, int z) {
    /** The brick whose cells hold a point of the lattice. */
    static BrickKey at(double x, double y, double z) {
        return new BrickKey((int) Math.floor((x + 0.5) / Brick.CELLS), (int) Math.floor((y + 0.5) / Brick.CELLS), (int)
                Math.floor((z + 0.5) / Brick.CELLS));
    }

    /** Faces are numbered −X, +X, −Y, +Y, −Z, +Z. */
    BrickKey across(int face) {
        int step = face % 2 * 2 - 1;
        return new BrickKey(face / 2 == 0 ? x + step : x, face / 2 == 1 ? y + step : y, face / 2 == 2 ? z + step : z);
    }

    /** The box of bricks that reaches so far from this one. */
    SampleBox around(int bricks) {
        return SampleBox.cube(x, y, z, 1).grown(bricks);
    }

    /** The samples that it stores. */
    SampleBox samples() {
        return SampleBox.ofBricks(x, y, z, 1);
    }

    /** The lattice coordinate of its lower face across an axis. */
    double corner(int axis) {
        return Brick.CELLS * (axis == 0 ? x : axis == 1 ? y : z) - 0.5;
    }

    /** A record's own hash code would be the same for many bricks of one neighbourhood. */
    @Override
    public int hashCode() {
        return x * 0x9E3779B1 + y * 0x85EBCA6B + z * 0xC2B2AE35;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BrickKey that && x == that.x && y == that.y && z == that.z;
    }
}

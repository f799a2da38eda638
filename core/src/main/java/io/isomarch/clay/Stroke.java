package io.isomarch.clay;

import io.isomarch.shape.sampled.Leaf;
import org.jspecify.annotations.Nullable;

/** What one kind of stroke does to the samples. Lengths are in cells. */
interface Stroke {
    /** Half the width of the hardest edge of paint that shows no cells. */
    double PAINT_EDGE = 1;

    /** How far outside the brush it can move the surface. */
    double width();

    /** How far from a sample it reads others. */
    default double context() {
        return 0;
    }

    /** What it leaves deep in the brush, if that does not depend on what was there. */
    default @Nullable Leaf inside() {
        return null;
    }

    /** The new coefficients, in the same box as the old and the brush's. They need be true only near their surface. */
    DenseGrid apply(DenseGrid old, DenseGrid brush);

    /** How much of the brush's material a sample takes, given its old distance and the brush's. */
    double paintShare(double old, double brush);

    /** Whether it can make air solid. */
    default boolean adds() {
        return true;
    }

    /** Half the width over which paints mix, in the difference of two distances, which at a right angle rises by √2. */
    default double paintEdge() {
        return Math.max(width(), Math.sqrt(2) * PAINT_EDGE);
    }
}

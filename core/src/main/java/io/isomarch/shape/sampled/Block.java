package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.BulkData;

/** A piece of a {@link BrickTree}. Blocks are immutable, and versions of a tree share those that they did not change. */
public abstract class Block extends BulkData {
    /** The bytes that it and its parts take on the Java heap. Shared constants count as none. */
    public abstract long bytes();

    /** The greatest slope of the splines in it that define a surface. */
    public double slope() {
        return 0;
    }

    /** How many bricks of paint in it can be seen through. */
    public long transparentBricks() {
        return 0;
    }

    /** Whether it is the same all over, so that it can stand for a cube of any size. */
    public abstract boolean isUniform();

    /** Whether both are uniform, and have the same value. */
    boolean isSameTile(Block other) {
        return isUniform() && equals(other);
    }

    /** A float whose low 30 bits are the word's. The offset keeps it a normal number, which no driver alters. */
    public static float toFloat(int word) {
        return Float.intBitsToFloat(word + (1 << 29));
    }
}

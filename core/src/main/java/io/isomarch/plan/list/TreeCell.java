package io.isomarch.plan.list;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cube of a {@link CellTree}. */
final class TreeCell {
    /** The operands that matter here. An index cell keeps only its {@link #forward} list. */
    final Entries entries = new Entries();
    /** Only the root and the children of cells that pass theirs forward have one. */
    @Nullable
    ForwardList forward;
    /** Eight, by x + 2y + 4z, or none. Those outside the grid may be missing. */
    @Nullable
    TreeCell @Nullable [] children;
    /** Where the children's texels lie. */
    int block;
    /** Limits on the field and the distance over the cell, in floats since there may be millions of cells. */
    float low;

    float high;

    /** Whether it holds so many small operands that a change must not cost a pass over them. */
    boolean isIndex;
    /** Whether its children have forward lists: it is an index cell, or an operand has moved through it. */
    boolean passesForward;
    /** Whether any cell below it is missing. */
    boolean isPartial;

    boolean fresh = true;

    Stream<TreeCell> andBelow() {
        return children == null
                ? Stream.of(this)
                : Stream.concat(
                        Stream.of(this),
                        Arrays.stream(children).filter(Objects::nonNull).flatMap(TreeCell::andBelow));
    }

    /** Takes limits, rounded outwards, and tells whether they are the ones that it had. */
    boolean limit(double least, double most) {
        float below = (float) least > least ? Math.nextDown((float) least) : (float) least;
        float above = (float) most < most ? Math.nextUp((float) most) : (float) most;
        boolean same = below == low && above == high;
        low = below;
        high = above;
        return same;
    }
}

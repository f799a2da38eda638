package io.isomarch.plan;

import org.jspecify.annotations.Nullable;

/** A cube of a {@link CellTree}. */
final class Cell {
    /** The operands that matter here. An index cell keeps only its {@link #forward} list. */
    final Entries entries = new Entries();
    /** Only the root and the children of cells that pass theirs forward have one. */
    @Nullable
    ForwardList forward;
    /** Eight, by x + 2y + 4z, or none. Those outside the grid may be missing. */
    @Nullable
    Cell @Nullable [] children;
    /** Where the children's texels lie. */
    int block;
    /** Limits on the field and the distance over the cell. */
    double low;

    double high;

    /** Whether it holds so many small operands that a change must not cost a pass over them. */
    boolean isIndex;
    /** Whether its children have forward lists: it is an index cell, or an operand has moved through it. */
    boolean passesForward;
    /** How long the edit list was when overridden operands were last dropped from the entries. */
    int prunedAt;
    /** Whether any cell below it is missing. */
    boolean isPartial;

    boolean fresh = true;
}

package io.isomarch.plan;

import org.jspecify.annotations.Nullable;

/** A cube of a {@link CellTree}. */
final class Cell {
    final Entries entries = new Entries();
    /** Eight, by x + 2y + 4z, or none. Above the grid's depth, those outside the grid are missing. */
    @Nullable
    Cell @Nullable [] children;
    /** Where the children's texels lie. */
    int block;
    /** Limits on the field and the distance over the cell. */
    double low;

    double high;

    /** How long the edit list was when this cell was last pruned in full. */
    int prunedAt;

    boolean fresh = true;
}

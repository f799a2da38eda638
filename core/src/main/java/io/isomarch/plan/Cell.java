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
    /** A lower bound for the field and the distance at the centre. */
    double clearance;

    boolean fresh = true;
}

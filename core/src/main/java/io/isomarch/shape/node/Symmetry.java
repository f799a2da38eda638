package io.isomarch.shape.node;

/** How a field behaves along one axis, from weakest to strongest. It lets a repeat look at one copy only. */
public enum Symmetry {
    NONE,
    /** The same at x and −x. */
    MIRRORED,
    /** Mirrored, and never falling as |x| grows, so that the nearest copy wins even where copies overlap. */
    CENTRED;

    public Symmetry and(Symmetry other) {
        return compareTo(other) <= 0 ? this : other;
    }

    public Symmetry unless(boolean broken) {
        return broken ? NONE : this;
    }
}

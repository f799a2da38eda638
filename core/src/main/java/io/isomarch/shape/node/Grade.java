package io.isomarch.shape.node;

/** How much is known of a field's Lipschitz constant, from best to worst. */
public enum Grade {
    /** At most 1: the field is its own distance bound. */
    UNIT,
    /** At most {@link Sample#slope()}. */
    STEEP,
    /** Nothing is proven, as for a fractal. Only {@link Sample#distance()} is a bound. */
    ESTIMATED;

    public Grade or(Grade other) {
        return compareTo(other) >= 0 ? this : other;
    }
}

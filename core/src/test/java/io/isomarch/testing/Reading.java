package io.isomarch.testing;

/** A shape's field and distance at a point. */
public record Reading(double field, double distance) {
    public static final Reading EMPTY = new Reading(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    public Reading union(Reading other) {
        return new Reading(Math.min(field, other.field), Math.min(distance, other.distance));
    }
}

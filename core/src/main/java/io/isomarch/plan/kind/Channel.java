package io.isomarch.plan.kind;

import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Surface;

/** What a kind's function gives. */
public enum Channel {
    /** The field and the stride. */
    SIGHT,
    /** The field of {@link #SIGHT} alone. */
    FIELD,
    /** The field and the stride of an {@link Operator#shortcut}; nothing if the kind has none. */
    SHORTCUT,
    /** The field and the distance. */
    BOUND,
    /** The distance alone, which spares a fractal its second loop. */
    DISTANCE,
    /** The channels of a {@link Surface}. */
    SURFACE
}

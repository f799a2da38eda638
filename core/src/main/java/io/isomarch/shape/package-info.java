/**
 * The modelling vocabulary. Start at {@link io.isomarch.shape.Shapes}.
 *
 * <p>Space is right-handed with Y up, and angles are radians. Shapes are centred on the origin, sizes are radii and
 * half extents, and distances are negative inside. Every number may be a {@link io.isomarch.expr.Scalar} that follows
 * parameters and time; it is checked over its whole range, and a bad one throws {@link IllegalArgumentException}.
 * Its interfaces are not for implementing.
 */
@NullMarked
package io.isomarch.shape;

import org.jspecify.annotations.NullMarked;

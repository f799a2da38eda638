/** Rewrites the booleans beneath an offset, a blend or a relief, so that it finds no surface where faces coincide. Not API. */
@NullMarked
package io.isomarch.shape.regular;

import org.jspecify.annotations.NullMarked;

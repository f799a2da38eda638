/** Solids that are sampled where they are sculpted, so that they cost the same after any number of strokes. */
@NullMarked
package io.isomarch.clay;

import org.jspecify.annotations.NullMarked;

/** Shapes that are made from samples. */
@NullMarked
package io.isomarch.shape.sampled;

import org.jspecify.annotations.NullMarked;

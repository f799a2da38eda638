/** Fractals and the folds that make them. Not API. */
@NullMarked
package io.isomarch.shape.fractal;

import org.jspecify.annotations.NullMarked;

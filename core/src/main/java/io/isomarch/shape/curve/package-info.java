/** Shapes that follow a curve in space. Not API. */
@NullMarked
package io.isomarch.shape.curve;

import org.jspecify.annotations.NullMarked;

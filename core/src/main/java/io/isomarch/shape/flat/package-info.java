/** Shapes of the plane, and the ways to make solids of them. Not API. */
@NullMarked
package io.isomarch.shape.flat;

import org.jspecify.annotations.NullMarked;

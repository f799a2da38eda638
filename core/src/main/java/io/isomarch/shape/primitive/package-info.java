/** The solids that shapes are built from, one to a file. Not API. */
@NullMarked
package io.isomarch.shape.primitive;

import org.jspecify.annotations.NullMarked;

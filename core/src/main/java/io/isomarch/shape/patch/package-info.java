/** Finds where hard booleans leave a low field with no solid near it, and the patches that cover those places. */
@NullMarked
package io.isomarch.shape.patch;

import org.jspecify.annotations.NullMarked;

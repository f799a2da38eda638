/** Shapes and warps that users write as formulas, and the search for a false declaration. Not API. */
@NullMarked
package io.isomarch.shape.custom;

import org.jspecify.annotations.NullMarked;

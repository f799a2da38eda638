/** Shapes and warps that users write as formulas, with slopes that are derived or declared. Not API. */
@NullMarked
package io.isomarch.shape.custom;

import org.jspecify.annotations.NullMarked;

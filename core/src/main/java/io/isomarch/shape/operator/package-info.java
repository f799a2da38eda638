/** Operations that change a shape's space or its field, one to a file. Not API. */
@NullMarked
package io.isomarch.shape.operator;

import org.jspecify.annotations.NullMarked;

/** Proves bounds on a formula's values and slope, by interval arithmetic and branch and bound. Not API. */
@NullMarked
package io.isomarch.expr.bound;

import org.jspecify.annotations.NullMarked;

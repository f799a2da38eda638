/**
 * A small typed language for formulas. A formula is written once and runs both as GLSL and as JVM bytecode.
 *
 * <p>Values are immutable. Every function is defined for every finite input, in the same way on both sides: where
 * GLSL leaves a result undefined, the input is first clamped to the function's domain.
 */
@NullMarked
package io.isomarch.expr;

import org.jspecify.annotations.NullMarked;

/** Writes GLSL: expressions, a plan's kinds, and the hand-written files that march and shade them. Not API. */
@NullMarked
package io.isomarch.glsl.text;

import org.jspecify.annotations.NullMarked;

/** Draws a scene inside a host's OpenGL frame, with a camera for hosts that have none. */
@NullMarked
package io.isomarch.gl;

import org.jspecify.annotations.NullMarked;

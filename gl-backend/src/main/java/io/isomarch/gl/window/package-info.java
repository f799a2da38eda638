/** A window for programs that have no game around them. Needs lwjgl-glfw. */
@NullMarked
package io.isomarch.gl.window;

import org.jspecify.annotations.NullMarked;

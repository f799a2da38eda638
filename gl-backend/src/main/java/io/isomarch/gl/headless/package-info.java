/** Rendering with no window. Needs lwjgl-stb, and lwjgl-egl on Linux or lwjgl-glfw elsewhere. */
@NullMarked
package io.isomarch.gl.headless;

import org.jspecify.annotations.NullMarked;

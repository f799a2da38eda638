/** Turns a scene into triangles, for physics engines, level of detail and printing, and writes them to files. */
@NullMarked
package io.isomarch.mesh;

import org.jspecify.annotations.NullMarked;

/** The optional parts of LWJGL, which only the runners load. Not API. */
@NullMarked
package io.isomarch.gl.platform;

import org.jspecify.annotations.NullMarked;

/** Assembles, links and caches shader programs. Not API. */
@NullMarked
package io.isomarch.gl.program;

import org.jspecify.annotations.NullMarked;

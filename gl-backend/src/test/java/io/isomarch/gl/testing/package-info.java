/** Real GL for tests: a shared context, render targets and a virtual display. */
@NullMarked
package io.isomarch.gl.testing;

import org.jspecify.annotations.NullMarked;

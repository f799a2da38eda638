/** The render passes, one class for each, and the pipeline that runs them. Not API. */
@NullMarked
package io.isomarch.gl.pass;

import org.jspecify.annotations.NullMarked;

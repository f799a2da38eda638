/** What the renderer and the runners ask of the program around them before they call GL. Not API. */
@NullMarked
package io.isomarch.gl.host;

import org.jspecify.annotations.NullMarked;

/** The host's context and GL state: what a draw obeys, and what it saves, sets and restores. Not API. */
@NullMarked
package io.isomarch.gl.host;

import org.jspecify.annotations.NullMarked;

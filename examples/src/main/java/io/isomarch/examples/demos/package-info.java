/** Four classic raymarching demos, on the public API alone. */
@NullMarked
package io.isomarch.examples.demos;

import org.jspecify.annotations.NullMarked;

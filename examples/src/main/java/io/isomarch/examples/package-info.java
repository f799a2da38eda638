/** The launcher. */
@NullMarked
package io.isomarch.examples;

import org.jspecify.annotations.NullMarked;

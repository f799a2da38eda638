/** The launcher, and what it needs of a demo. */
@NullMarked
package io.isomarch.examples;

import org.jspecify.annotations.NullMarked;

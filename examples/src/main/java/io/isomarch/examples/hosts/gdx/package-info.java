/** A game on libGDX. */
@NullMarked
package io.isomarch.examples.hosts.gdx;

import org.jspecify.annotations.NullMarked;

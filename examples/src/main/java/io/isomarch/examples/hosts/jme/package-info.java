/** A game on jMonkeyEngine. */
@NullMarked
package io.isomarch.examples.hosts.jme;

import org.jspecify.annotations.NullMarked;

/** A small game on plain LWJGL, which draws and collides with one and the same scene. */
@NullMarked
package io.isomarch.examples.game;

import org.jspecify.annotations.NullMarked;

/** A small game on plain LWJGL, lit forward or deferred. */
@NullMarked
package io.isomarch.examples.hosts.lwjgl;

import org.jspecify.annotations.NullMarked;

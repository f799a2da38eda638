/** Small games on plain LWJGL: forward, deferred, with cascaded shadows, and with lighting of their own. */
@NullMarked
package io.isomarch.examples.hosts.lwjgl;

import org.jspecify.annotations.NullMarked;

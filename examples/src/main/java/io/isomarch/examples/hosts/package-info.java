/** Games that host the library. Each opens a window; given a file name, it writes a frame there and ends. */
@NullMarked
package io.isomarch.examples.hosts;

import org.jspecify.annotations.NullMarked;

/** Finished scenes that show the range of the library. */
@NullMarked
package io.isomarch.examples.gallery;

import org.jspecify.annotations.NullMarked;

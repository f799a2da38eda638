/** Saves scenes to files, and keeps copies of them in step across threads or a network. */
@NullMarked
package io.isomarch.store;

import org.jspecify.annotations.NullMarked;

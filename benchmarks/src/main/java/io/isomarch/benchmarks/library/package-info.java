/** The benchmark scenes as a user of the library would write and draw them. */
@NullMarked
package io.isomarch.benchmarks.library;

import org.jspecify.annotations.NullMarked;

/** What a user would write by hand instead. Nothing here may use the library. */
@NullMarked
package io.isomarch.benchmarks.baseline;

import org.jspecify.annotations.NullMarked;

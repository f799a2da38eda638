/** The harness that times the library against hand-written baselines. */
@NullMarked
package io.isomarch.benchmarks;

import org.jspecify.annotations.NullMarked;

/** JMH benchmarks of queries and meshing, against trees of lambdas. */
@NullMarked
package io.isomarch.benchmarks.cpu;

import org.jspecify.annotations.NullMarked;

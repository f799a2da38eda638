/** The benchmark scenes as plain numbers, from which every contender builds its own. */
@NullMarked
package io.isomarch.benchmarks.scenes;

import org.jspecify.annotations.NullMarked;

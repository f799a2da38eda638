/** Compiles expressions to JVM bytecode. Not API. */
@NullMarked
package io.isomarch.jvm;

import org.jspecify.annotations.NullMarked;

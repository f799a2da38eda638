/** The representation behind {@code expr}: terms, their rewriting and scheduling, and their evaluation. Not API. */
@NullMarked
package io.isomarch.expr.graph;

import org.jspecify.annotations.NullMarked;

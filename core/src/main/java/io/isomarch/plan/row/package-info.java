/**
 * Instances of kinds: their numbers, kept in step with the parameters, and the rows derived from those. Not API.
 */
@NullMarked
package io.isomarch.plan.row;

import org.jspecify.annotations.NullMarked;

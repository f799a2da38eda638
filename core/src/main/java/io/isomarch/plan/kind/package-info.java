/**
 * Kinds: the code that all shapes of one structure share, and how a shape is matched to its kind. Not API.
 */
@NullMarked
package io.isomarch.plan.kind;

import org.jspecify.annotations.NullMarked;

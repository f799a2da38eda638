/**
 * Keeps kinds, rows, lists and the index up to date with a scene, and evaluates them on the CPU. What a shader needs
 * besides comes from outside, as a {@link io.isomarch.plan.kind.Target}. Not API.
 */
@NullMarked
package io.isomarch.plan;

import org.jspecify.annotations.NullMarked;

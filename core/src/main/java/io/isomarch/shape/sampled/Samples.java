package io.isomarch.shape.sampled;

import io.isomarch.shape.Aabb;

/**
 * All that a clay's shape holds, beside its base.
 *
 * @param top the coarsest level in the tree of the solid
 * @param surface holds the sampled surface; it may be empty
 */
public record Samples(double cell, BrickTree solid, int top, Aabb surface, Clearing clearing, BrickTree paint) {}

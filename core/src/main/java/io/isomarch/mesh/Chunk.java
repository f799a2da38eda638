package io.isomarch.mesh;

/**
 * A cube of a {@link ChunkMesher}'s grid. It reaches from its numbers times the {@link ChunkMesher#side() side} up to the
 * next. Equal chunks have equal hash codes, so they serve as keys.
 *
 * @param x its number along X
 * @param y its number along Y
 * @param z its number along Z
 */
public record Chunk(int x, int y, int z) {}

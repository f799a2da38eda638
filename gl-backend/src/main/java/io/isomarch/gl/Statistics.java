package io.isomarch.gl;

/**
 * What a renderer holds and has done. For the work of its rays, see {@link RayStatistics}.
 *
 * @param gpuBytes the size of the scene's data and of the offscreen buffers
 * @param uploadedBytes what the last draw sent of the scene's data
 * @param programsLinked how many shader programs it has linked since it was created
 */
public record Statistics(long gpuBytes, long uploadedBytes, int programsLinked) {}

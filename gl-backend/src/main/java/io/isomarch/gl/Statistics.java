package io.isomarch.gl;

/**
 * What a renderer holds and has done. For the work of its rays, see {@link RayStatistics}.
 *
 * @param gpuBytes the size of the scene's data and of the offscreen buffers
 * @param uploadedBytes what the last draw sent of the scene's data; {@code drawTransparent} counts with the {@code draw} before it
 * @param programsLinked how many shader programs it has compiled and linked since it was created, which leaves out
 *     those from its {@link Renderer#programCache(java.nio.file.Path) program cache}
 */
public record Statistics(long gpuBytes, long uploadedBytes, int programsLinked) {}

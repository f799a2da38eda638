package io.isomarch.gl;

/**
 * The work of one draw, from {@link Renderer#measure}. The counts do not depend on the machine's speed.
 *
 * @param pixels the pixels of the viewport, within the scissor box
 * @param rays the rays that were traced: fewer where the scene covers part of the view, or the resolution is scaled
 * @param hits the rays that met a surface
 * @param steps the marching steps of those rays, without shadows and occlusion
 * @param evaluations the evaluations of shapes, with normals, shadows and occlusion, but not those of the sky's shadows
 * @param raysOutOfSteps the rays that reached the step cap
 */
public record RayStatistics(long pixels, long rays, long hits, long steps, long evaluations, long raysOutOfSteps) {
    /** {@return the mean number of steps for a pixel} */
    public double stepsPerPixel() {
        return (double) steps / Math.max(1, pixels);
    }

    /** {@return the mean number of evaluations for a pixel} */
    public double evaluationsPerPixel() {
        return (double) evaluations / Math.max(1, pixels);
    }
}

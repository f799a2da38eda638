package io.isomarch.gl;

/** What {@code drawDepth} draws for, which decides whether it has the objects that cast no shadows. */
public enum DepthUse {
    /** A shadow map while there is a {@linkplain Renderer#depthBias bias}, and otherwise a pre-pass. */
    AUTOMATIC,
    /** Only what casts shadows. */
    SHADOW_MAP,
    /** All that {@code draw} shows, at its {@linkplain Renderer#resolutionScale resolution} unless there is a bias. */
    PRE_PASS
}

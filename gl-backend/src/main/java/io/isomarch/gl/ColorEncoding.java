package io.isomarch.gl;

/** What a renderer writes into the colour attachment. */
public enum ColorEncoding {
    /**
     * Found from the target: linear light into a float attachment, or into an sRGB one while
     * {@code GL_FRAMEBUFFER_SRGB} is on; otherwise sRGB values.
     */
    AUTOMATIC,
    /** Linear light, for a host that encodes later. */
    LINEAR,
    /** sRGB values, for a float target that holds encoded colour. */
    SRGB
}

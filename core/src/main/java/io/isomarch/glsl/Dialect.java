package io.isomarch.glsl;

/** The version of GLSL that a library is written in. */
public enum Dialect {
    /** {@code #version 330} and later, for desktop OpenGL. Its uniforms start at the scene's values. */
    GLSL_330,

    /**
     * {@code #version 300 es}, for WebGL 2 and OpenGL ES 3. The library asks for high precision. This language
     * gives uniforms no first values, so the host must set each one.
     */
    GLSL_300_ES
}

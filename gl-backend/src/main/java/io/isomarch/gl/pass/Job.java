package io.isomarch.gl.pass;

/** What a call of the renderer is for. */
public enum Job {
    COLOR,
    TRANSPARENT,
    DEPTH,
    MEASURE
}

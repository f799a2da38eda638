package io.isomarch.gl.program;

/** The debug views. Each but the first is a macro of core's {@code debug.glsl}, with {@code _VIEW} after its name. */
public enum DebugMode {
    NONE,
    NORMALS,
    OBJECTS,
    STEPS,
    DEPTH,
    SLICE
}

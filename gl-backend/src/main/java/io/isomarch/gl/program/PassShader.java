package io.isomarch.gl.program;

/**
 * The shaders of a pass.
 *
 * @param vertex the GLSL file in this package that holds the vertex shader's {@code main}, without the ending
 * @param chunk likewise for the fragment shader
 * @param marches whether it needs the scene's generated code
 * @param shades whether it runs the scene's shading, and so is compiled again when the lighting's features change
 */
public record PassShader(String vertex, String chunk, boolean marches, boolean shades) {
    private static final String FULL_SCREEN = "fullscreen.vert";

    public static PassShader screen(String chunk) {
        return new PassShader(FULL_SCREEN, chunk, false, false);
    }

    public static PassShader marching(String chunk) {
        return new PassShader(FULL_SCREEN, chunk, true, false);
    }

    /** For a pass that is drawn over the parts of a group. */
    public static PassShader overParts(String vertex, String chunk) {
        return new PassShader(vertex, chunk, true, false);
    }

    public static PassShader shading(String chunk) {
        return new PassShader(FULL_SCREEN, chunk, true, true);
    }
}

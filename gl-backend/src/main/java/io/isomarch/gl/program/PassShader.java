package io.isomarch.gl.program;

/**
 * The fragment shader of a pass.
 *
 * @param chunk the GLSL file in this package that holds its {@code main}, without the ending
 * @param marches whether it needs the scene's generated code
 * @param shades whether it runs the scene's shading, and so is compiled again when the lighting's features change
 */
public record PassShader(String chunk, boolean marches, boolean shades) {
    public static PassShader screen(String chunk) {
        return new PassShader(chunk, false, false);
    }

    public static PassShader marching(String chunk) {
        return new PassShader(chunk, true, false);
    }

    public static PassShader shading(String chunk) {
        return new PassShader(chunk, true, true);
    }
}

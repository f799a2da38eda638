package io.isomarch.gl.program;

/**
 * The fragment shader of a pass.
 *
 * @param files its own GLSL files in this package, by their names without the ending, separated by spaces
 * @param marches whether the scene's text and the marcher come before them
 * @param shades whether it runs the scene's shading, and so is compiled again when the lighting's features change
 */
public record PassShader(String files, boolean marches, boolean shades) {
    public static PassShader screen(String files) {
        return new PassShader(files, false, false);
    }

    public static PassShader marching(String files) {
        return new PassShader(files, true, false);
    }

    public static PassShader shading(String files) {
        return new PassShader(files, true, true);
    }
}

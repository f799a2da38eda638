package io.isomarch.gl;

import org.joml.Matrix4dc;

/**
 * What a runner draws in each frame, for a program that mixes meshes of its own with the scene. The default is
 * {@link #scene}. The framebuffer is bound and cleared, and one picture may take several calls, each for a part
 * of it, so a drawing only draws and moves nothing.
 */
@FunctionalInterface
public interface Drawing {
    /**
     * Draws into the bound framebuffer, viewport and scissor box.
     *
     * @param renderer the scene's renderer
     * @param view world to eye
     * @param projection eye to clip
     */
    void draw(Renderer renderer, Matrix4dc view, Matrix4dc projection);

    /**
     * Draws the whole scene: what is opaque, and then what is transparent.
     *
     * @param renderer the scene's renderer
     * @param view world to eye
     * @param projection eye to clip
     */
    static void scene(Renderer renderer, Matrix4dc view, Matrix4dc projection) {
        renderer.draw(view, projection);
        renderer.drawTransparent(view, projection);
    }
}

package io.isomarch.examples;

import io.isomarch.gl.Camera;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.window.Viewer;
import io.isomarch.scene.Scene;
import org.joml.Matrix4dc;

/** A program that the launcher can open in a window or render to files. */
public interface Example {
    Scene scene();

    Camera camera();

    /** Brings whatever does not follow {@code Scalar.time()} by itself up to the scene's time. */
    default void animate() {}

    /** Adds keys and the like. Stills have none. */
    default void control(Viewer viewer) {
        viewer.onFrame(frame -> animate());
    }

    /** Draws one frame, or a part of one. */
    default void draw(Renderer renderer, Matrix4dc view, Matrix4dc projection) {
        renderer.draw(view, projection);
    }

    /** The colour where nothing is drawn, as 0xRRGGBB. */
    default int background() {
        return 0x000000;
    }
}

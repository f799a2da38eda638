package io.isomarch.examples;

import io.isomarch.gl.Camera;
import io.isomarch.gl.Drawing;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.window.Viewer;
import io.isomarch.scene.Scene;
import org.joml.Matrix4dc;
import org.joml.Vector3dc;

/** A scene and a view of it, which the launcher can open in a window or render to files. */
public class Example {
    protected final Scene scene;
    protected final Camera camera = new Camera();

    protected Example(Scene scene) {
        this.scene = scene;
    }

    /** An example with no behaviour of its own. */
    public static Example of(Scene scene, Vector3dc eye, Vector3dc target, double fieldOfViewDegrees) {
        Example example = new Example(scene);
        example.camera.lookAt(eye, target, 0).fieldOfView(Math.toRadians(fieldOfViewDegrees));
        return example;
    }

    public final Scene scene() {
        return scene;
    }

    public final Camera camera() {
        return camera;
    }

    /** Brings whatever does not follow {@code Scalar.time()} by itself up to the scene's time. */
    public void animate() {}

    /** Adds keys and the like. Stills have none. */
    public void control(Viewer viewer) {
        viewer.onFrame(frame -> animate());
    }

    /** Draws one frame, or a part of one. */
    public void draw(Renderer renderer, Matrix4dc view, Matrix4dc projection) {
        Drawing.scene(renderer, view, projection);
    }

    /** The colour where nothing is drawn, as 0xRRGGBB. */
    public int background() {
        return 0x000000;
    }
}

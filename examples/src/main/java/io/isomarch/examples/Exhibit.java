package io.isomarch.examples;

import io.isomarch.gl.Camera;
import io.isomarch.scene.Scene;
import org.joml.Vector3dc;

/** An example that is only a scene and a view of it. */
public record Exhibit(Scene scene, Camera camera) implements Example {
    public static Exhibit of(Scene scene, Vector3dc eye, Vector3dc target, double fieldOfViewDegrees) {
        return new Exhibit(scene, new Camera().lookAt(eye, target, 0).fieldOfView(Math.toRadians(fieldOfViewDegrees)));
    }
}

package io.isomarch.examples.demos;

import static io.isomarch.shape.Patterns.normal;
import static io.isomarch.shape.Shapes.roundedBox;

import io.isomarch.examples.Example;
import io.isomarch.gl.window.Viewer;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import org.joml.Vector3d;

/** One rounded box, coloured by its normals, and a camera that rolls and zooms. */
public final class Starter extends Example {
    private final Vector3d eye = new Vector3d(3, 2.4, 4);
    private final Vector3d target = new Vector3d();

    public Starter() {
        super(Scene.of(roundedBox(1, 1, 1, 0.25)
                .material(Material.color(normal().mul(0.5).add(0.5).square()))));
        scene.lighting().model(ShadingModel.UNLIT);
    }

    public static void main(String[] args) {
        Starter starter = new Starter();
        Viewer.of(starter.scene)
                .camera(starter.camera)
                .onFrame(frame -> starter.animate())
                .show();
    }

    @Override
    public void animate() {
        double t = scene.time();
        camera.lookAt(eye, target, Math.cos(t)).focalLength(2 + 0.8 * Math.sin(0.7 * t));
    }

    @Override
    public int background() {
        return 0x1c1f26;
    }
}

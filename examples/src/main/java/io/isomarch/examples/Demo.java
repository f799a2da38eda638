package io.isomarch.examples;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.window.Viewer;
import io.isomarch.gl.window.Window;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import java.io.IOException;
import java.nio.file.Path;
import org.joml.Vector3d;

/** Opens the showcase, or with no display writes a picture of it. */
public final class Demo {
    private Demo() {}

    public static void main(String[] args) throws IOException {
        Scene scene = Scene.of(
                plane(0, 1, 0, 0),
                mandelbox(-1.5, 12).scale(0.6).translate(-1.5, 1.2, 0).material(Material.color(0xd9a066)),
                box(0.7, 0.7, 0.7)
                        .union(sphere(0.6).translate(0, 0.9, 0), Blend.smooth(0.3))
                        .subtract(cylinder(0.35, 3).rotate(Math.PI / 2, Axis.X), Blend.smooth(0.1))
                        .translate(1.6, 0.7, 0)
                        .material(Material.color(0x3f8fb0)));
        for (int i = 0; i < 300; i++) {
            double radius = 3.2 + 0.012 * i;
            scene.add(sphere(0.12).translate(radius * Math.cos(2.4 * i), 0.12, radius * Math.sin(2.4 * i)));
        }
        Camera camera = new Camera().lookAt(new Vector3d(2, 3, 7), new Vector3d(0, 0.8, 0), 0);
        try {
            if (Window.hasDisplay()) {
                Viewer.show(scene, camera);
            } else {
                Path file = Path.of("target", "demo.png");
                Headless.render(scene, camera, 960, 540).writePng(file);
                System.out.println("There is no display, so the picture is in " + file.toAbsolutePath());
            }
        } catch (IllegalStateException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}

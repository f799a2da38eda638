package io.isomarch.examples.physics;

import static io.isomarch.shape.Shapes.*;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_D;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_K;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_R;

import io.isomarch.clay.Clay;
import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.window.Frame;
import io.isomarch.gl.window.Input;
import io.isomarch.gl.window.Viewer;
import io.isomarch.gl.window.Window;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ode4j.ode.DBody;

/** Forty bodies tumble on dug clay. At the cursor, D digs and K kicks; R drops them all again. */
public final class Tumble {
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);
    private static final Material SOIL = Material.color(0x8a6040).roughness(1);

    private final Scene scene = Scene.of();
    private final Camera camera =
            new Camera().fieldOfView(0.62).lookAt(new Vector3d(0.8, 6.5, 5.5), new Vector3d(0, -0.5, 0.3), 0);
    private final Simulation simulation = new Simulation(scene);
    private final Field terrain = simulation.field().layers(~Simulation.BODIES);
    private final Random random = new Random(1);
    private final Hit hit = new Hit();
    private final SceneObject ground;
    private final List<DBody> bodies;
    private Clay clay;
    private double lag;

    Tumble() {
        scene.lighting(Lighting.daylight());
        clay = Clay.of(
                plane(0, 1, 0, 0)
                        .noise(0.3, 0.15, 3)
                        .material(Material.color(0x5a9a40).roughness(1)),
                0.1);
        ground = scene.add(clay.shape());
        for (int i = 0; i < 70; i++) {
            dig(new Vector3d(7.5 * (random.nextDouble() - 0.5), 10, 5 * (random.nextDouble() - 0.5)), DOWN);
        }
        bodies = Toys.add(simulation);
        drop();
    }

    /** Opens a window. Given a file's name, or with no display, writes a PNG of the bodies after five seconds. */
    public static void main(String[] args) throws IOException {
        Tumble demo = new Tumble();
        if (args.length == 0 && Window.hasDisplay()) {
            Viewer.of(demo.scene)
                    .camera(demo.camera)
                    .title("Isomarch: D digs, K kicks, R drops")
                    .onFrame(demo::play)
                    .show();
            return;
        }
        for (int i = 0; i < 5 / Simulation.STEP; i++) {
            demo.simulation.step();
        }
        Path file = args.length == 0 ? Path.of("target", "physics.png") : Path.of(args[0]);
        Headless.render(demo.scene, demo.camera, 640, 360).writePng(file);
        System.out.println("Wrote " + file.toAbsolutePath());
    }

    Simulation simulation() {
        return simulation;
    }

    List<DBody> bodies() {
        return bodies;
    }

    private void play(Frame frame) {
        Input input = frame.input();
        Vector3d origin = new Vector3d();
        Vector3d direction = new Vector3d();
        camera.ray(
                input.cursorX(),
                input.cursorY(),
                frame.window().width(),
                frame.window().height(),
                origin,
                direction);
        if (input.wasKeyPressed(GLFW_KEY_D)) {
            dig(origin, direction);
        }
        if (input.wasKeyPressed(GLFW_KEY_K)) {
            kick(origin, direction);
        }
        if (input.wasKeyPressed(GLFW_KEY_R)) {
            drop();
        }
        // After a stall the time is dropped, since catching up would stall the next frame too.
        for (lag = Math.min(lag + frame.elapsed(), 0.1); lag >= Simulation.STEP; lag -= Simulation.STEP) {
            simulation.step();
        }
    }

    /** The ray passes through the bodies, so that one can dig under them. */
    void dig(Vector3dc origin, Vector3dc direction) {
        if (terrain.raycast(origin, direction, 100, hit)) {
            clay = clay.subtract(sphere(0.5).translate(hit.localPosition()).material(SOIL), Blend.smooth(0.15));
            ground.shape(clay.shape());
            simulation.wake();
        }
    }

    void kick(Vector3dc origin, Vector3dc direction) {
        if (simulation.field().raycast(origin, direction, 100, hit)
                && hit.object().tag() instanceof DBody body) {
            body.enable();
            body.addLinearVel(2 * direction.x(), 5, 2 * direction.z());
        }
    }

    private void drop() {
        Toys.drop(bodies, 0.9, random);
    }
}

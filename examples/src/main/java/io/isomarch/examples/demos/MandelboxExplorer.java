package io.isomarch.examples.demos;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.mandelbox;
import static org.lwjgl.glfw.GLFW.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Param;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.window.Frame;
import io.isomarch.gl.window.Input;
import io.isomarch.gl.window.Viewer;
import io.isomarch.gl.window.Window;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Material;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Free flight around and into a Mandelbox. Speed, shadows and fog all follow the distance to its surface. */
public final class MandelboxExplorer extends Example {
    private static final String HELP = """
            W A S D   move           Space, C   up, down       Shift   slow
            drag      turn           - and =    scale          P       automatic flight
            R         reset camera   F          full screen    K       screenshot
            H         this help      Escape     quit""";

    static final Param SCALE = Param.of("scale", -2, -3, -1.3);

    private static final double FLIGHT_STEP = 1.0 / 60;

    private final Pilot pilot = new Pilot(scene, camera);
    private final Light headlight = Light.point(0, 0, 0).castsShadows(false);
    private final Path screenshotFolder;
    private boolean flying;
    private double flownUntil;
    private double titledAt = Double.NEGATIVE_INFINITY;

    public MandelboxExplorer() {
        this(Path.of(""));
    }

    MandelboxExplorer(Path screenshotFolder) {
        super(Scene.of(mandelbox(SCALE, 16)
                .material(
                        Material.color(palette(traps().x().mul(0.85), 0x0f3f52, 0x1f8f8a, 0xe8b050, 0xe8dcc8, 0xb8502c))
                                .roughness(0.45))));
        this.screenshotFolder = screenshotFolder;
        scene.lighting(Lighting.daylight());
        scene.lighting().sun().direction(-0.55, 0.65, 0.5).color(0xffe0b8, 2.1);
        scene.lighting().sky().colors(0x6f9fe0, 0x9db8d8, 0x1c2a44, 0.6);
        scene.lighting().add(headlight);
        resetCamera();
    }

    private void resetCamera() {
        camera.lookAt(new Vector3d(1.7, 1, 4.9), new Vector3d(0.5, 0.25, 1.8), 0);
    }

    /** Frames that are rendered to files show the automatic flight. */
    @Override
    public void animate() {
        for (; flownUntil + FLIGHT_STEP <= scene.time(); flownUntil += FLIGHT_STEP) {
            pilot.fly(FLIGHT_STEP);
        }
        fitToRoom();
    }

    /** A fractal has no size of its own, so every length is a multiple of the room around the eye. */
    private void fitToRoom() {
        double room = Math.min(pilot.room(), 1);
        camera.clip(0.1 * room, Double.POSITIVE_INFINITY);
        headlight
                .position(camera.eye().x(), camera.eye().y(), camera.eye().z())
                .color(0xffe8d0, 4 * Math.pow(Math.min(room, 0.4), 2))
                .radius(2.5 * room);
        scene.lighting().shadowReach(30 * room).occlusionReach(0.3 * room).fog().exponential(0.01 / room);
    }

    @Override
    public void control(Viewer viewer) {
        System.out.println(HELP);
        viewer.orbit(false).onFrame(this::step);
    }

    void step(Frame frame) {
        Input input = frame.input();
        double seconds = frame.elapsed()
                * (input.isKeyDown(GLFW_KEY_LEFT_SHIFT) || input.isKeyDown(GLFW_KEY_RIGHT_SHIFT) ? 0.2 : 1);
        if (input.dragX() != 0 || input.dragY() != 0) {
            pilot.turn(-0.004 * input.dragX(), -0.004 * input.dragY());
        }
        pilot.move(
                axis(input, GLFW_KEY_D, GLFW_KEY_A),
                axis(input, GLFW_KEY_SPACE, GLFW_KEY_C),
                axis(input, GLFW_KEY_W, GLFW_KEY_S),
                seconds);
        changeScale(0.2 * seconds * axis(input, GLFW_KEY_EQUAL, GLFW_KEY_MINUS));
        flying ^= input.wasKeyPressed(GLFW_KEY_P);
        if (flying) {
            pilot.fly(seconds);
        }
        if (input.wasKeyPressed(GLFW_KEY_R)) {
            resetCamera();
        }
        fitToRoom();
        if (input.wasKeyPressed(GLFW_KEY_F)) {
            frame.window().toggleFullScreen();
        }
        if (input.wasKeyPressed(GLFW_KEY_H)) {
            System.out.println(HELP);
        }
        if (input.wasKeyPressed(GLFW_KEY_K)) {
            takeScreenshot(frame.window());
        }
        if (scene.time() - titledAt >= 0.5) {
            titledAt = scene.time();
            frame.window()
                    .title(String.format(
                            Locale.ROOT,
                            "Mandelbox Explorer: %.0f fps at %.0f%%, scale %.3f, %.2g from the surface",
                            frame.frameRate(),
                            100 * frame.resolution(),
                            scene.get(SCALE),
                            pilot.room()));
        }
    }

    private static int axis(Input input, int plus, int minus) {
        return (input.isKeyDown(plus) ? 1 : 0) - (input.isKeyDown(minus) ? 1 : 0);
    }

    /** A change that would bury the eye is taken back. */
    void changeScale(double by) {
        if (by != 0) {
            double before = scene.get(SCALE);
            scene.set(SCALE, Math.max(SCALE.min(), Math.min(SCALE.max(), before + by)));
            if (pilot.room() < Pilot.CLEARANCE) {
                scene.set(SCALE, before);
            }
        }
    }

    private void takeScreenshot(Window window) {
        Path file = Stream.iterate(1, n -> n + 1)
                .map(n -> screenshotFolder.resolve("mandelbox-" + n + ".png"))
                .filter(path -> !Files.exists(path))
                .findFirst()
                .orElseThrow();
        try (Headless still = Headless.inCurrentContext(scene)) {
            still.render(camera, window.framebufferWidth(), window.framebufferHeight())
                    .writePng(file);
            System.out.println("Wrote " + file.toAbsolutePath());
        } catch (IOException e) {
            System.err.println("Cannot write the screenshot: " + e);
        }
    }
}

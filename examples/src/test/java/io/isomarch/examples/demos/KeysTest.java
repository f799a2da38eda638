package io.isomarch.examples.demos;

import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.glfw.GLFW.*;

import io.isomarch.gl.Camera;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Xvfb;
import io.isomarch.gl.window.Frame;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import javax.imageio.ImageIO;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
    /** With no window manager, keys go to the window under the pointer. */
    private static final String POINT_AT_WINDOW = "search --sync --name scripted|fps mousemove --window %1 40 30";

    @Test
    void everyKeyOfEveryDemoWorksInARealWindow(@TempDir Path folder) throws IOException {
        ChildJvm.Result result = Xvfb.run(KeysTest.Drive.class, folder.toString());
        assertThat(result.exitCode()).as(result.output()).isZero();
        assertThat(result.output())
                .contains("automatic flight", "Wrote")
                .containsPattern("Mandelbox Explorer: [0-9]+ fps");
        assertThat(ImageIO.read(folder.resolve("mandelbox-1.png").toFile()).getWidth())
                .isEqualTo(96);
    }

    static final class Drive {
        public static void main(String[] args) {
            explorer(Path.of(args[0]));
            lattice();
            volume();
        }

        private static void explorer(Path folder) {
            MandelboxExplorer explorer = new MandelboxExplorer(folder);
            Scene scene = explorer.scene();
            Field field = Field.of(scene);
            Camera camera = explorer.camera();
            Vector3d home = new Vector3d(camera.eye());
            Script script = new Script(explorer).then(POINT_AT_WINDOW, frame -> true);
            Camera before = script.before;
            Vector3d lastEye = new Vector3d(home);

            holding(script, "w", GLFW_KEY_W, frame -> movedAlong(before, camera, before.forward(), 1));
            holding(script, "s", GLFW_KEY_S, frame -> movedAlong(before, camera, before.forward(), -1));
            holding(script, "d", GLFW_KEY_D, frame -> movedAlong(before, camera, before.right(), 1));
            holding(script, "a", GLFW_KEY_A, frame -> movedAlong(before, camera, before.right(), -1));
            holding(script, "space", GLFW_KEY_SPACE, frame -> movedAlong(before, camera, before.up(), 1));
            holding(script, "c", GLFW_KEY_C, frame -> movedAlong(before, camera, before.up(), -1));
            script.then("keydown s", frame -> Math.abs(pace(frame, field, lastEye) - 1.2) < 1e-6);
            holding(
                    script,
                    "Shift_L",
                    GLFW_KEY_LEFT_SHIFT,
                    frame -> Math.abs(pace(frame, field, lastEye) - 0.24) < 1e-6);
            script.then("keyup s", frame -> !frame.input().isKeyDown(GLFW_KEY_S));
            script.then(
                    "mousedown 1 mousemove_relative -- 10 -10 mouseup 1",
                    frame -> camera.forward().dot(before.right()) > 0.02
                            && camera.forward().dot(before.up()) > 0.02);
            script.then("key p", frame -> camera.eye().distance(before.eye()) > 0.01);
            script.then("key p", frame -> pace(frame, field, lastEye) == 0);
            script.then("key r", frame -> camera.eye().equals(home));
            double scale = scene.get(MandelboxExplorer.SCALE);
            holding(script, "equal", GLFW_KEY_EQUAL, frame -> scene.get(MandelboxExplorer.SCALE) > scale);
            holding(script, "minus", GLFW_KEY_MINUS, frame -> scene.get(MandelboxExplorer.SCALE) < scale);
            script.then("key k", frame -> Files.exists(folder.resolve("mandelbox-1.png")));
            script.then("key h", frame -> frame.input().wasKeyPressed(GLFW_KEY_H));
            script.then("search --name fps getwindowname %1", frame -> true);
            script.then("key f", frame -> frame.window().framebufferWidth() == Xvfb.SCREEN_WIDTH);
            script.then("key f", frame -> frame.window().framebufferWidth() == 96);
            script.then("search --name fps mousemove --window %1 40 30", frame -> true);
            script.play(frame -> {
                lastEye.set(camera.eye());
                explorer.step(frame);
            });
        }

        private static void holding(Script script, String key, int code, Predicate<Frame> isDone) {
            script.then("keydown " + key, isDone)
                    .then("keyup " + key, frame -> !frame.input().isKeyDown(code));
        }

        private static boolean movedAlong(Camera before, Camera now, Vector3dc axis, int sign) {
            Vector3d moved = now.eye().sub(before.eye(), new Vector3d());
            return sign * moved.dot(axis) > 0.999 * moved.length();
        }

        /** The last frame's speed, in distances to the surface. */
        private static double pace(Frame frame, Field field, Vector3d lastEye) {
            return frame.camera().eye().distance(lastEye)
                    / frame.elapsed()
                    / field.distance(lastEye.x, lastEye.y, lastEye.z);
        }

        private static void lattice() {
            EndlessLattice lattice = new EndlessLattice();
            Field field = Field.of(lattice.scene());
            Script script = new Script(lattice).then(POINT_AT_WINDOW, frame -> field.distance(2, 0, 0) < 1);
            // Which of these lie inside tells the shapes apart: the centre, a corner of the box, a point past its face.
            List<String> insides = List.of("101", "110", "001", "111", "010", "100");
            for (int i = 0; i < insides.size(); i++) {
                String expected = insides.get(i);
                script.then("key " + (i + 1), frame -> {
                    double size = (Math.cos(lattice.scene().time()) + 2.5) / 2.7;
                    return DoubleStream.of(
                                    field.distance(0, 0, 0),
                                    field.distance(0.29 * size, 0.29 * size, 0.29 * size),
                                    field.distance(0.35 * size, 0, 0))
                            .mapToObj(distance -> distance < 0 ? "1" : "0")
                            .collect(Collectors.joining())
                            .equals(expected);
                });
            }
            script.then("key r", frame -> field.distance(2, 0, 0) > 1).play(lattice::step);
        }

        private static void volume() {
            VolumeInCube volume = new VolumeInCube();
            Field field = Field.of(volume.scene());
            // Only the traced shape has a distance; of the other, just the cube is known.
            new Script(volume)
                    .then(POINT_AT_WINDOW, frame -> field.distance(3, 0, 0) > 2.1)
                    .then("key m", frame -> field.distance(3, 0, 0) < 2.01)
                    .then("key m", frame -> field.distance(3, 0, 0) > 2.1)
                    .play(volume::step);
        }
    }
}

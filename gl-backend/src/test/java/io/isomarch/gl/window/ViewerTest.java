package io.isomarch.gl.window;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Xvfb;
import io.isomarch.scene.Scene;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class ViewerTest {
    @Test
    void showsRefinesOrbitsAndCloses() {
        ChildJvm.Result result = Xvfb.run(Watch.class);
        assertThat(result.exitCode()).as(result.output()).isZero();
    }

    static final class Watch {
        private static final int SIDE = 64;

        private final Scene scene = Scene.of(sphere(1));
        private final Vector3d firstEye = new Vector3d();
        private int stage;

        public static void main(String[] args) {
            Watch watch = new Watch();
            // No machine holds this rate, so the preview is coarse, and a sharp outline can only be the refined
            // picture.
            Viewer.of(watch.scene)
                    .size(SIDE, SIDE)
                    .title("watched")
                    .background(0xff0000)
                    .frameRate(1000)
                    .onFrame(watch::step)
                    .show();
            assertThat(watch.stage).isEqualTo(3);
            assertThat(watch.scene.time()).isPositive();
        }

        private void step(Frame frame) {
            assertThat(scene.time()).as("seconds waited in stage %d", stage).isLessThan(30);
            Vector3dc eye = frame.camera().eye();
            if (stage == 0 && scene.time() > 0 && showsASharpSphere()) {
                firstEye.set(eye);
                act(
                        "search",
                        "--sync",
                        "--name",
                        "watched",
                        "mousemove",
                        "--window",
                        "%1",
                        "40",
                        "30",
                        "mousedown",
                        "1",
                        "mousemove_relative",
                        "--",
                        "-16",
                        "0",
                        "mouseup",
                        "1");
            } else if (stage == 1 && eye.distance(firstEye) > 0.1) {
                assertThat(eye.length()).isCloseTo(firstEye.length(), within(1e-9));
                assertThat(eye.x()).isGreaterThan(firstEye.x);
                act("click", "4");
            } else if (stage == 2 && eye.length() < 0.9 * firstEye.length()) {
                act("key", "Escape");
            }
        }

        private static boolean showsASharpSphere() {
            int[] row = new int[SIDE];
            glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
            // Under Xvfb a swap copies, so the back buffer still holds the last frame.
            glReadPixels(0, SIDE / 2, SIDE, 1, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, row);
            long background =
                    Arrays.stream(row).filter(rgba -> rgba >>> 8 == 0xff0000).count();
            long sphere = Arrays.stream(row)
                    .filter(rgba -> rgba >>> 24 < ((rgba >> 16) & 0xff) + 10)
                    .count();
            return background > 10 && sphere > 20 && background + sphere >= SIDE - 2;
        }

        private void act(String... commands) {
            stage++;
            assertThatNoException().isThrownBy(() -> Xvfb.xdotool(commands));
        }
    }
}

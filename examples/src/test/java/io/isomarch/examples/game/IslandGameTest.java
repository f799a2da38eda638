package io.isomarch.examples.game;

import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL11C.*;

import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Xvfb;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.lwjgl.BufferUtils;

class IslandGameTest {
    @Test
    void aScriptedRunWalksJumpsDigsBuildsAndRollsBalls() {
        ChildJvm.Result result = Xvfb.run(Script.class);
        assertThat(result.exitCode()).as(result.output()).isZero();
    }

    @Test
    void nothingEverSinksIntoAnIslandThatIsDugAndBuiltOn() {
        World world = new World();
        Field ground = Field.of(world.scene).filter(world.terrain::equals);
        Random random = new Random(1);
        Vector3d down = new Vector3d(0, -1, 0);
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 40 == 20) {
                Vector3d above = new Vector3d(world.player.feet).add(random.nextGaussian(), 9, random.nextGaussian());
                world.strike(above, down);
                world.build(above.add(0.7, 0, 0), down);
            }
            world.step(1.0 / 60, 1, tick % 200 < 140 ? 0.1 : 1, tick % 90 == 0);
            assertThat(ground.overlap(world.player.feet.add(0, 0.3, 0, new Vector3d()), 0.29, new Hit()))
                    .as("tick %d", tick)
                    .isFalse();
            assertThat(world.balls).noneMatch(ball -> ground.overlap(ball.position, 0.29, new Hit()));
        }
    }

    @Test
    void holdingForwardNeverFreezesOnTheHills() {
        World world = new World();
        world.balls.forEach(ball -> world.scene.remove(ball.object));
        world.balls.clear();
        for (int tick = 0; tick < 270; tick++) {
            double z = world.player.feet.z;
            world.step(1.0 / 60, 1, 0, false);
            assertThat(z - world.player.feet.z).as("tick %d", tick).isCloseTo(4.0 / 60, within(1e-3));
            assertThat(world.player.walker.isGrounded() || tick < 30).isTrue();
        }
    }

    /** Plays with real key presses and clicks, on a clock of its own. */
    static final class Script {
        private static final int WIDTH = 320;
        private static final int HEIGHT = 180;

        private final IslandGame game;
        private final World world;
        private final Player player;
        private final Field field;

        private Script(IslandGame game) {
            this.game = game;
            world = game.world;
            player = world.player;
            field = Field.of(world.scene).filter(world.terrain::equals);
        }

        public static void main(String[] args) throws Exception {
            try (IslandGame game = new IslandGame(WIDTH, HEIGHT)) {
                Script script = new Script(game);
                script.rollBalls();
                script.digAndBuild();
                script.kick();
                script.walkAndJump();
                script.photograph();
                Xvfb.xdotool("key", "Escape");
                script.await(0, () -> !game.isRunning());
            }
        }

        private void rollBalls() {
            Ball ball = world.balls.get(1);
            play(0.7);
            assertThat(ball.position.y).as("on the hill").isGreaterThan(2);
            play(2);
            assertThat(ball.position.y).as("rolled down").isLessThan(1);
            assertThat(ball.position.z).isGreaterThan(2);
            assertThat(player.walker.isGrounded()).isTrue();
            assertThat(player.feet.y).isCloseTo(0, within(1e-3));
        }

        private void digAndBuild() throws Exception {
            Vector3d spot = new Vector3d(2, 0, 6);
            pointAt(spot);
            float before = depthAt(spot);
            Xvfb.xdotool("click", "1");
            await(0, () -> field.distance(spot) > 0.4);
            await(0, () -> depthAt(spot) > before);
            pointAt(spot.set(3.5, 0, 5));
            Xvfb.xdotool("click", "3");
            await(0, () -> field.distance(spot) < -0.4);
        }

        private void kick() throws Exception {
            pointAt(new Vector3d(1, 0, 8));
            Xvfb.xdotool("key", "b");
            await(0, () -> world.balls.size() == 4);
            play(2);
            Ball ball = world.balls.get(3);
            Shape ground = world.terrain.shape();
            pointAt(ball.position);
            Xvfb.xdotool("click", "1");
            await(0, () -> ball.velocity.length() > 5);
            assertThat(world.terrain.shape()).isSameAs(ground);
        }

        private void walkAndJump() throws Exception {
            Xvfb.xdotool("keydown", "w");
            await(0.01, () -> player.feet.z < 5);
            Xvfb.xdotool("keyup", "w", "key", "space");
            await(0.01, () -> player.feet.y > 0.9 && !player.walker.isGrounded());
            await(0.01, () -> player.walker.isGrounded());
        }

        private void photograph() throws IOException {
            game.draw();
            ByteBuffer row = BufferUtils.createByteBuffer(4 * WIDTH);
            byte[] rgba = new byte[4 * WIDTH * HEIGHT];
            for (int y = 0; y < HEIGHT; y++) {
                glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
                row.get(0, rgba, 4 * WIDTH * y, 4 * WIDTH);
            }
            Picture picture = Picture.of(WIDTH, HEIGHT, rgba);
            picture.writePng(Path.of("target/game.png"));
            int figure = picture.argb(WIDTH / 2, HEIGHT / 2 + 4);
            assertThat(figure & 0xff).as("the blue figure is in the middle").isGreaterThan(30 + (figure >> 16 & 0xff));
        }

        private Vector3d pixelOf(Vector3dc point) {
            Camera camera = world.player.camera;
            return camera.projection((double) WIDTH / HEIGHT, new Matrix4d())
                    .mul(camera.view(new Matrix4d()))
                    .project(point, new int[] {0, 0, WIDTH, HEIGHT}, new Vector3d());
        }

        private void pointAt(Vector3dc point) throws Exception {
            Vector3d pixel = pixelOf(point);
            Xvfb.xdotool(
                    "search",
                    "--sync",
                    "--name",
                    IslandGame.TITLE,
                    "mousemove",
                    "--window",
                    "%1",
                    "" + (int) pixel.x,
                    "" + (int) (HEIGHT - pixel.y));
        }

        private float depthAt(Vector3dc point) {
            game.draw();
            float[] depth = new float[1];
            glReadPixels((int) pixelOf(point).x, (int) pixelOf(point).y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, depth);
            return depth[0];
        }

        private void play(double seconds) {
            for (double played = 0; played < seconds; played += 0.1) {
                game.update(0.1);
            }
        }

        private void await(double secondsPerPoll, BooleanSupplier condition) throws InterruptedException {
            for (int poll = 0; poll < 2000; poll++) {
                game.update(secondsPerPoll);
                if (condition.getAsBoolean()) {
                    return;
                }
                Thread.sleep(2);
            }
            throw new AssertionError("It never happened");
        }
    }
}

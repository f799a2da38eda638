package io.isomarch.examples.game;

import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL11C.*;

import io.isomarch.clay.Piece;
import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Xvfb;
import io.isomarch.mesh.Mesh;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.BufferUtils;

class IslandGameTest {
    @Test
    void aScriptedRunWalksJumpsDigsBuildsRollsBallsAndFellsTheOverhang() {
        ChildJvm.Result result = Xvfb.run(Script.class);
        assertThat(result.exitCode()).as(result.output()).isZero();
    }

    @Test
    void nothingEverSinksIntoGroundThatIsDugAndBuiltOn() {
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

    @Test
    void theOverhangFallsWhenItsNeckIsCutAndComesToRestOnTheGround() {
        World world = new World();
        Field ground = Field.of(world.scene).filter(world.terrain::equals);
        Vector3d slab = new Vector3d(1.1, 2.8, 0);
        assertThat(ground.distance(slab)).isNegative();
        Vector3d before = Landscape.NECK.add(0, 0, 3, new Vector3d());
        for (int blow = 0; blow < 3 && world.boulders.isEmpty(); blow++) {
            world.strike(before, new Vector3d(0, 0, -1));
        }
        assertThat(world.boulders).hasSize(1);
        assertThat(ground.overlap(slab, 1.5, new Hit())).isFalse();
        Boulder boulder = world.boulders.get(0);
        assertThat(boulder.position.distance(slab)).isLessThan(0.3);
        settle(world, ground);
        assertThat(boulder.position.y).isLessThan(1.2);

        // A trench across it leaves two, which lie on the ground too.
        Vector3d middle = new Vector3d(boulder.position);
        for (int blow = 0; blow < 40 && world.boulders.size() == 1; blow++) {
            world.strike(middle.add(0, 3, 0.45 * (blow % 5 - 2), new Vector3d()), new Vector3d(0, -1, 0));
        }
        assertThat(world.boulders).hasSizeGreaterThan(1);
        settle(world, ground);
    }

    private static void fell(World world) {
        for (int blow = 0; blow < 3 && world.boulders.isEmpty(); blow++) {
            world.strike(Landscape.NECK.add(0, 0, 3, new Vector3d()), new Vector3d(0, 0, -1));
        }
        assertThat(world.boulders).hasSize(1);
    }

    @Test
    void undoTakesBackStrokesAndWhatTheyBrokeOff() {
        World world = new World();
        Shape untouched = world.terrain.shape();
        fell(world);
        Piece slab = world.boulders.get(0).piece;
        world.strike(world.boulders.get(0).position.add(0, 3, 0, new Vector3d()), new Vector3d(0, -1, 0));
        assertThat(world.boulders).noneMatch(boulder -> boulder.piece.equals(slab));
        world.undo();
        assertThat(world.boulders).singleElement().matches(boulder -> boulder.piece.equals(slab));
        for (int i = 0; i < 4; i++) {
            world.undo();
        }
        assertThat(world.boulders).isEmpty();
        assertThat(world.terrain.shape()).isSameAs(untouched);
    }

    @Test
    void aSavedGameGoesOnInAnotherWorld(@TempDir Path folder) throws IOException {
        World world = new World();
        fell(world);
        for (int tick = 0; tick < 30; tick++) {
            world.step(1.0 / 60, 1, 1, false);
        }
        world.save(folder.resolve("game"));
        World other = new World();
        other.load(folder.resolve("game"));
        assertThat(other.player.camera.view(new Matrix4d()).equals(world.player.camera.view(new Matrix4d()), 1e-9))
                .isTrue();
        assertThat(other.scene.objects()).hasSameSizeAs(world.scene.objects());
        assertThat(other.boulders.get(0).position.distance(world.boulders.get(0).position))
                .isLessThan(1e-3);
        for (World each : List.of(world, other)) {
            each.strike(new Vector3d(5, 9, 5), new Vector3d(0, -1, 0));
        }
        assertThat(other.groundAt(5, 5)).isEqualTo(world.groundAt(5, 5));
        assertThat(other.groundAt(5, 5).y).isLessThan(new World().groundAt(5, 5).y - 0.4);
    }

    private static void settle(World world, Field ground) {
        for (int tick = 0; tick < 900 && !world.boulders.stream().allMatch(Boulder::isAsleep); tick++) {
            world.step(1.0 / 60, 0, 0, false);
        }
        for (Boulder boulder : world.boulders) {
            assertThat(boulder.isAsleep()).isTrue();
            FloatBuffer skin = Mesh.of(boulder.piece.clay().shape(), 0.1).positions();
            double least = Double.POSITIVE_INFINITY;
            Hit hit = new Hit();
            while (skin.hasRemaining()) {
                Vector3d point = boulder.pose.transformPosition(new Vector3d(skin.get(), skin.get(), skin.get()));
                least = ground.overlap(point, 0.1, hit) ? Math.min(least, 0.1 - hit.depth()) : least;
            }
            assertThat(least).as("the gap under it").isBetween(-0.08, 0.02);
        }
    }

    @Test
    void aDigShowsSoilUnderTheGrassHoweverFarOut() {
        World world = new World();
        Field ground = Field.of(world.scene).filter(world.terrain::equals);
        MaterialSample sample = new MaterialSample();
        ground.material(world.groundAt(2000, -3000), sample);
        assertThat(sample.color().y()).isGreaterThan(sample.color().x());
        world.strike(world.groundAt(2000, -3000).add(0, 1, 0), new Vector3d(0, -1, 0));
        ground.material(world.groundAt(2000, -3000), sample);
        assertThat(sample.color().y()).isLessThan(sample.color().x());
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
                game.draw();
                long shaders = game.renderer.statistics().programsLinked();
                script.rollBalls();
                script.digAndBuild();
                script.kick();
                script.fell();
                script.walkAndJump();
                script.reload();
                script.photograph();
                assertThat(game.renderer.statistics().programsLinked()).isEqualTo(shaders);
                Xvfb.xdotool("key", "Escape");
                script.await(0, () -> !game.isRunning());
            }
        }

        private void rollBalls() {
            Ball ball = world.balls.get(1);
            play(0.7);
            assertThat(ball.position.y).as("on the crag").isGreaterThan(2);
            play(2);
            assertThat(ball.position.y).as("rolled down").isLessThan(1);
            assertThat(ball.position.z).isGreaterThan(2);
            assertThat(player.walker.isGrounded()).isTrue();
            assertThat(field.overlap(player.feet.add(0, 0.3, 0, new Vector3d()), 0.301, new Hit()))
                    .isTrue();
            assertThat(field.overlap(player.feet.add(0, 0.3, 0, new Vector3d()), 0.299, new Hit()))
                    .isFalse();
        }

        private void digAndBuild() throws Exception {
            Vector3d spot = world.groundAt(3, 4);
            pointAt(spot);
            float before = depthAt(spot);
            Xvfb.xdotool("click", "1");
            await(0, () -> depthIn(spot) < -0.4);
            await(0, () -> depthAt(spot) > before);
            pointAt(spot.set(world.groundAt(-3, 4)));
            Xvfb.xdotool("click", "3");
            await(0, () -> depthIn(spot) > 0.4);
        }

        private void kick() throws Exception {
            pointAt(world.groundAt(2.5, 7.5));
            Xvfb.xdotool("key", "b");
            await(0, () -> world.balls.size() == 4);
            play(0.8);
            Ball ball = world.balls.get(3);
            Shape ground = world.terrain.shape();
            pointAt(ball.position);
            Xvfb.xdotool("click", "1");
            await(0, () -> ball.velocity.length() > 5);
            assertThat(world.terrain.shape()).isSameAs(ground);
        }

        private double depthIn(Vector3dc point) {
            Hit hit = new Hit();
            field.nearest(point, 10, hit);
            return -hit.distance();
        }

        private void fell() throws Exception {
            pointAt(Landscape.NECK);
            for (int blow = 0; blow < 3 && world.boulders.isEmpty(); blow++) {
                Shape ground = world.terrain.shape();
                Xvfb.xdotool("click", "1");
                await(0, () -> !world.terrain.shape().equals(ground));
            }
            assertThat(world.boulders).hasSize(1);
            Vector3d slab = new Vector3d(world.boulders.get(0).position);
            float near = depthAt(slab);
            play(1.5);
            assertThat(depthAt(slab))
                    .as("it was drawn where it hung, and has gone from there")
                    .isGreaterThan(near);
            // A piece of another size, with other paint, must need no shader either.
            world.strike(world.boulders.get(0).position.add(0, 3, 0, new Vector3d()), new Vector3d(0, -1, 0));
            Vector3d far = world.groundAt(900, 0);
            for (int i = 0; i < 4; i++) {
                world.build(far.add(0, 9, 0, new Vector3d()), new Vector3d(0, -1, 0));
            }
            for (int i = 0; i < 4 && world.boulders.size() == 1; i++) {
                world.strike(far.add(0, 1, 1, new Vector3d()), new Vector3d(0, 0, -1));
            }
            assertThat(world.boulders).hasSizeGreaterThan(1);
        }

        private void walkAndJump() throws Exception {
            Xvfb.xdotool("keydown", "w");
            await(0.01, () -> player.feet.z < 3);
            Xvfb.xdotool("keyup", "w", "key", "space");
            double start = player.feet.y;
            await(0.01, () -> player.feet.y > start + 0.9 && !player.walker.isGrounded());
            await(0.01, () -> player.walker.isGrounded());
        }

        private void reload() throws IOException {
            world.save(Path.of("target/game.isomarch"));
            world.load(Path.of("target/game.isomarch"));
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

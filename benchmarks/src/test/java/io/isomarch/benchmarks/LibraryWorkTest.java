package io.isomarch.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL30C.GL_RGBA32F;

import io.isomarch.benchmarks.library.LibraryContender;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.Camera;
import io.isomarch.gl.RayStatistics;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A ratio counts only if the picture is right, and speed is held by counts, which do not depend on the machine. */
class LibraryWorkTest {
    private static final int WIDTH = 160;
    private static final int HEIGHT = 90;

    @BeforeEach
    void makeCurrent() {
        TestGl.makeCurrent();
    }

    /** With no index, one step alone would evaluate every piece. */
    @ParameterizedTest
    @CsvSource({
        "scatter-256, 10",
        "scatter-10000, 10",
        "gallery, 4",
        "blobs-256, 60",
        "dig-4096, 70",
        "lattice, 45",
        "hills, 25",
        "mandelbox-close, 12"
    })
    void drawsWhatRayCastsFindWithFewEvaluations(String name, double mostEvaluations) {
        Setting setting = Settings.named(name);
        Scene scene = LibraryScenes.of(setting);
        // The rays start at the eye, so the near plane must not cut the fractal, which comes close to it.
        boolean fractal = setting.contents() instanceof Contents.Mandelbox;
        Camera camera = LibraryContender.camera(setting).clip(fractal ? 0.05 : 0.5, setting.viewDistance());
        Matrix4d view = camera.view(new Matrix4d());
        Matrix4d projection = camera.projection((double) WIDTH / HEIGHT, new Matrix4d());
        try (Target target = Target.of(WIDTH, HEIGHT);
                Renderer renderer = Renderer.create(scene)) {
            RayStatistics work = renderer.measure(view, projection);
            assertThat(work.evaluationsPerPixel()).isBetween(0.5, mostEvaluations);
            assertThat(work.raysOutOfSteps()).isZero();

            renderer.drawDepth(view, projection);

            assertThat(shareOfWrongDepths(
                            target.readDepth(), Field.of(scene), camera, projection.mul(view), fractal ? 1e-3 : 1e-4))
                    .isLessThan(fractal ? 0.05 : 0.01);
        }
    }

    private static double shareOfWrongDepths(
            float[] depth, Field field, Camera camera, Matrix4dc toClip, double tolerance) {
        Vector3d origin = new Vector3d();
        Vector3d direction = new Vector3d();
        Hit hit = new Hit();
        double halfPixel = Math.tan(Setting.FIELD_OF_VIEW / 2) / HEIGHT;
        return IntStream.iterate(0, i -> i < depth.length, i -> i + 7)
                .map(i -> {
                    int row = i / WIDTH;
                    camera.ray(i % WIDTH + 0.5, HEIGHT - row - 0.5, WIDTH, HEIGHT, origin, direction);
                    boolean found = field.raycast(
                            origin, direction, 2 * camera.far(), halfPixel * direction.dot(camera.forward()), hit);
                    double cast = found ? Math.min(1, toClip.transformProject(hit.position(origin)).z / 2 + 0.5) : 1;
                    return Math.abs(depth[i] - cast) > tolerance ? 1 : 0;
                })
                .average()
                .orElseThrow();
    }

    /**
     * The baseline has no index. Both are averaged over blocks, since they differ by a fraction of a pixel at
     * edges.
     */
    @ParameterizedTest
    @CsvSource({"scatter-16", "blobs-16"})
    void looksLikeTheSupersampledBaseline(String name) {
        Setting setting = Settings.named(name);
        try (Offscreen target = Offscreen.create(3 * WIDTH, 3 * HEIGHT);
                Contender plain = Entrant.PLAIN.create(setting);
                Contender library = Entrant.LIBRARY.create(setting)) {
            int[] expected = blockSums(plain, target);
            int[] actual = blockSums(library, target);
            // The top third holds the horizon, which the baseline's view distance curves.
            long off = IntStream.range(0, 2 * expected.length / 3)
                    .map(i -> expected.length - 1 - i)
                    .filter(i -> Math.abs(actual[i] - expected[i]) > 9 * 30)
                    .count();
            assertThat(off).isLessThan(expected.length / 200);
        }
    }

    @Test
    void antialiasingTakesHalfTheGallerysErrorAway() {
        Setting setting = Settings.named("gallery");
        Options.Size size = new Options.Size(2 * WIDTH, 2 * HEIGHT);
        try (LibraryContender library = new LibraryContender(setting, LibraryScenes.of(setting))) {
            float[] fine = light(library, size, 4);
            double aliased = gapBetween(fine, light(library, size, 1));
            library.renderer().antialiasing(true);
            assertThat(gapBetween(fine, light(library, size, 1))).isLessThan(aliased / 2);
        }
    }

    /** Each pixel's linear colour, as the mean of so many rays along each side. */
    private static float[] light(Contender contender, Options.Size size, int side) {
        int width = side * size.width();
        try (Target target = Target.of(width, side * size.height(), GL_RGBA32F)) {
            target.clear(0.35f, 0.45f, 0.65f, 1, 1);
            contender.draw(width, side * size.height());
            float[] rays = target.readFloats(0);
            float[] pixels = new float[4 * size.width() * size.height()];
            for (int i = 0; i < rays.length; i++) {
                pixels[4 * (i / 4 / width / side * size.width() + i / 4 % width / side) + i % 4] +=
                        rays[i] / (side * side);
            }
            return pixels;
        }
    }

    private static double gapBetween(float[] first, float[] second) {
        return IntStream.range(0, first.length)
                .mapToDouble(i -> Math.abs(first[i] - second[i]))
                .sum();
    }

    private static int[] blockSums(Contender contender, Offscreen target) {
        Lane.frame(contender, target, new Options.Size(3 * WIDTH, 3 * HEIGHT));
        Picture picture = target.read();
        int[] sums = new int[WIDTH * HEIGHT];
        for (int y = 0; y < 3 * HEIGHT; y++) {
            for (int x = 0; x < 3 * WIDTH; x++) {
                sums[y / 3 * WIDTH + x / 3] += picture.argb(x, y) >> 8 & 0xff;
            }
        }
        return sums;
    }
}

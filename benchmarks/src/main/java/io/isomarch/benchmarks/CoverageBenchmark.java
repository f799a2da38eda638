package io.isomarch.benchmarks;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.RayStatistics;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Times the Mandelbox when it fills the view, covers a tenth of it, and is off screen:
 * {@code mvn -q -Pframes package -Dmain=io.isomarch.benchmarks.CoverageBenchmark}.
 */
public final class CoverageBenchmark {
    private static final int WARM_UP_FRAMES = 2;

    /** One view's share of the pixels, and its median frame. */
    record Timing(String view, double coverage, double millis) {}

    private CoverageBenchmark() {}

    /** Its one argument, if any, is the number of frames. */
    public static void main(String[] args) {
        try (HeadlessContext context = HeadlessContext.create()) {
            System.out.println(glGetString(GL_RENDERER) + ", 1280x720");
            List<Timing> timings = run(1280, 720, args.length == 0 ? 9 : Integer.parseInt(args[0]));
            for (Timing timing : timings) {
                System.out.printf(
                        Locale.ROOT,
                        "%-10s covers %5.1f%% %10.3f ms %8.3f%% of the full view's time%n",
                        timing.view(),
                        100 * timing.coverage(),
                        timing.millis(),
                        100 * timing.millis() / timings.get(0).millis());
            }
        }
    }

    /** The eye moves along the line of the benchmark's outside view. The views take turns, frame by frame. */
    static List<Timing> run(int width, int height, int frames) {
        Setting setting = Settings.named("mandelbox");
        Vector3d eye =
                new Vector3d(setting.eye().x(), setting.eye().y(), setting.eye().z());
        Matrix4d projection = new Matrix4d()
                .perspective(Setting.FIELD_OF_VIEW, (double) width / height, 0.01, setting.viewDistance());
        List<String> names = List.of("full", "a tenth", "off screen");
        List<Matrix4d> views =
                List.of(from(eye, 3), from(eye, 10.9), from(eye, eye.length()).rotateLocalY(Math.PI / 2));
        double[][] millis = new double[views.size()][frames];
        try (Offscreen target = Offscreen.create(width, height);
                Renderer renderer = Renderer.create(LibraryScenes.of(setting))) {
            for (int frame = -WARM_UP_FRAMES; frame < frames; frame++) {
                for (int i = 0; i < views.size(); i++) {
                    target.clear(Contender.BACKGROUND);
                    glFinish();
                    long start = System.nanoTime();
                    renderer.draw(views.get(i), projection);
                    glFinish();
                    millis[i][Math.max(0, frame)] = (System.nanoTime() - start) / 1e6;
                }
            }
            return IntStream.range(0, views.size())
                    .mapToObj(i -> {
                        Arrays.sort(millis[i]);
                        RayStatistics counts = renderer.measure(views.get(i), projection);
                        return new Timing(
                                names.get(i), (double) counts.hits() / counts.pixels(), millis[i][frames / 2]);
                    })
                    .toList();
        }
    }

    private static Matrix4d from(Vector3dc direction, double distance) {
        return new Matrix4d()
                .lookAt(direction.normalize(distance, new Vector3d()), new Vector3d(), new Vector3d(0, 1, 0));
    }
}

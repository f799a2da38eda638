package io.isomarch.benchmarks;

import io.isomarch.benchmarks.library.ClayQuarry;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.library.Quarry;
import io.isomarch.clay.Clay;
import io.isomarch.gl.Camera;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.Statistics;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;

/**
 * Sculpts the quarry as clay, one stroke a frame, and sets its end against its start:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.ClayBenchmark" "-Dargs=10000"}.
 */
public final class ClayBenchmark {
    private static final Options.Size SIZE = new Options.Size(320, 180);
    private static final int EARLY = 20;

    /** A stroke's time is the median of so many, from the 100th on or up to the last. */
    private static final int STROKES_TIMED = 40;

    private static final int ROUNDS = 7;

    /**
     * One run of strokes.
     *
     * @param early the clay after 20
     * @param links the programs that were linked after the first stroke
     */
    record Run(
            ClayQuarry quarry,
            Clay early,
            double hundredthMillis,
            double lastMillis,
            double lastUpload,
            long gpuBytes,
            int links) {}

    private ClayBenchmark() {}

    /** Takes the number of strokes; with none, 10,000. */
    public static void main(String[] args) throws IOException {
        int strokes = args.length == 0 ? 10_000 : Integer.parseInt(args[0]);
        if (strokes < 100 + STROKES_TIMED) {
            throw new IllegalArgumentException("The count of strokes is at least 140, but is " + strokes);
        }
        try (HeadlessContext context = HeadlessContext.create();
                Offscreen target = Offscreen.create(SIZE.width(), SIZE.height())) {
            // So that the first strokes that count do not run in the interpreter.
            run(new ClayQuarry(strokes, 1, true), 300);
            Run run = run(new ClayQuarry(strokes, 1, true), strokes);
            Clay clay = run.quarry.clay();
            Shape base = ClayQuarry.base(1);
            Clay untouched = Clay.of(base, ClayQuarry.CELL);
            Clay unseen = untouched.subtract(Shapes.sphere(0.5).translate(0, 0, 13));
            double[] underSky =
                    frames(target, Stream.of(run.early.shape(), clay.shape()).map(Scene::of));
            double[] frames = frames(
                    target,
                    Stream.of(base, untouched.shape(), unseen.shape(), run.early.shape(), clay.shape())
                            .map(shape -> LibraryScenes.withoutSkyShadows(Scene.of(shape))));
            target.read().writePng(Path.of("target", "changes", "clay-" + strokes + ".png"));
            report("The frame at the end, against after 20", frames[4], frames[3]);
            report("The same with the sky's shadows", underSky[1], underSky[0]);
            report("Untouched clay, against its base", frames[1], frames[0]);
            report("With one stroke out of sight, likewise", frames[2], frames[0]);
            report("The last stroke with its upload, against the 100th", run.lastMillis, run.hundredthMillis);
            double[] ticks = ticks(run.early.shape(), clay.shape());
            report("A walker's tick at the end, against after 20", ticks[1], ticks[0]);
            double cells = run.quarry.touchedCells();
            System.out.printf(
                    Locale.ROOT,
                    "%.0f cells of touched surface: %.0f bytes each on the heap, %.0f on the GPU; a stroke uploads %.0f KB; %d links%n",
                    cells,
                    clay.bytes() / cells,
                    run.gpuBytes / cells,
                    run.lastUpload / 1000,
                    run.links);
            Run wide = run(new ClayQuarry(strokes, 10, false), strokes);
            report("In 100 times the area, the last stroke against its 100th", wide.lastMillis, wide.hundredthMillis);
            report("The same, against the quarry's 100th", wide.lastMillis, run.hundredthMillis);
            System.out.println("That world holds " + (wide.quarry.clay().bytes() >> 20) + " MiB");
        }
    }

    /** Draws one pixel after each stroke, which uploads it. */
    static Run run(ClayQuarry quarry, int strokes) {
        List<Double> millis = new ArrayList<>();
        List<Double> uploads = new ArrayList<>();
        Clay early = quarry.clay();
        int linked = 0;
        try (Offscreen pixel = Offscreen.create(1, 1);
                Onlooker onlooker = new Onlooker(quarry.scene())) {
            pixel.clear(Contender.BACKGROUND);
            for (int done = 1; done <= strokes; done++) {
                long start = System.nanoTime();
                quarry.stroke();
                Lane.frame(onlooker, pixel, new Options.Size(1, 1));
                millis.add((System.nanoTime() - start) / 1e6);
                uploads.add((double) onlooker.renderer.statistics().uploadedBytes());
                early = done == EARLY ? quarry.clay() : early;
                linked = done == 1 ? onlooker.renderer.statistics().programsLinked() : linked;
            }
            Statistics statistics = onlooker.renderer.statistics();
            return new Run(
                    quarry,
                    early,
                    Result.median(millis.subList(99, 99 + STROKES_TIMED), Double::doubleValue),
                    Result.median(millis.subList(strokes - STROKES_TIMED, strokes), Double::doubleValue),
                    Result.median(uploads.subList(strokes - STROKES_TIMED, strokes), Double::doubleValue),
                    statistics.gpuBytes(),
                    statistics.programsLinked() - linked);
        }
    }

    /** The quarry's view of a scene. */
    private static final class Onlooker implements Contender {
        final Renderer renderer;
        private final Camera camera = Quarry.camera();
        private final Matrix4d view = new Matrix4d();
        private final Matrix4d projection = new Matrix4d();

        Onlooker(Scene scene) {
            renderer = Renderer.create(scene);
        }

        @Override
        public void draw(int width, int height) {
            renderer.draw(camera.view(view), camera.projection((double) width / height, projection));
        }

        @Override
        public void close() {
            renderer.close();
        }
    }

    private static double[] frames(Offscreen target, Stream<Scene> scenes) {
        List<Onlooker> onlookers = scenes.map(Onlooker::new).toList();
        try {
            return byTurns(
                    onlookers, onlooker -> Lane.frame(onlooker, target, SIZE).millis());
        } finally {
            onlookers.forEach(Onlooker::close);
        }
    }

    private static double[] ticks(Shape... shapes) {
        return byTurns(Stream.of(shapes).map(Field::of).toList(), field -> {
            long start = System.nanoTime();
            int ticks = ClayQuarry.walk(field);
            return (System.nanoTime() - start) / 1e6 / ticks;
        });
    }

    /** Each one's median time. */
    private static <T> double[] byTurns(List<T> rivals, ToDoubleFunction<T> millis) {
        List<double[]> rounds = Stream.generate(
                        () -> rivals.stream().mapToDouble(millis).toArray())
                .limit(ROUNDS)
                .toList();
        return IntStream.range(0, rivals.size())
                .mapToDouble(i -> Result.median(rounds, round -> round[i]))
                .toArray();
    }

    private static void report(String what, double millis, double against) {
        System.out.printf(Locale.ROOT, "%-58s %8.3f ms / %8.3f ms = %.2fx%n", what, millis, against, millis / against);
    }
}

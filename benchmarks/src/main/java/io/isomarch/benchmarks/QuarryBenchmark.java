package io.isomarch.benchmarks;

import static io.isomarch.benchmarks.Result.median;

import io.isomarch.benchmarks.library.Quarry;
import io.isomarch.gl.Camera;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.gl.headless.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/**
 * Digs a quarry one stroke a frame, and sets the renderer that watched against a new one:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.QuarryBenchmark" "-Dargs=300 1500"}.
 */
public final class QuarryBenchmark {
    private static final Options.Size SIZE = new Options.Size(320, 180);
    private static final int FRAMES_AT_THE_END = 5;

    /** Frames grow dearer as the quarry deepens, so a hitch is judged against so many frames around it. */
    private static final int NEIGHBOURS = 50;

    /** One renderer's view of the finished quarry. */
    record Look(double millis, double evaluations, Picture picture) {}

    /** The frames while digging, without the first, which compiles; then both renderers. */
    record Run(List<Lane.Frame> frames, int links, Look live, Look fresh) {
        /** How many pixels differ by more than 2 of 255 in any channel. */
        long differingPixels() {
            byte[] watched = live.picture.rgba();
            byte[] anew = fresh.picture.rgba();
            return IntStream.range(0, watched.length)
                    .filter(i -> Math.abs((watched[i] & 255) - (anew[i] & 255)) > 2)
                    .map(i -> i / 4)
                    .distinct()
                    .count();
        }
    }

    /** A renderer of the quarry, which makes a stroke before each of its first frames. */
    private static final class Watcher implements Contender {
        final Renderer renderer;
        final Matrix4d view = new Matrix4d();
        final Matrix4d projection = new Matrix4d();
        private final Camera camera = Quarry.camera();
        private final Quarry quarry;
        private int strokesLeft;

        Watcher(Quarry quarry, int strokes) {
            this.quarry = quarry;
            strokesLeft = strokes;
            renderer = Renderer.create(quarry.scene());
        }

        @Override
        public void draw(int width, int height) {
            if (strokesLeft > 0) {
                strokesLeft--;
                quarry.stroke();
            }
            renderer.draw(camera.view(view), camera.projection((double) width / height, projection));
        }

        @Override
        public void close() {
            renderer.close();
        }
    }

    private QuarryBenchmark() {}

    /** Takes the numbers of strokes; with none, 300 and 1,500. */
    public static void main(String[] args) throws IOException {
        try (HeadlessContext context = HeadlessContext.create();
                Offscreen target = Offscreen.create(SIZE.width(), SIZE.height())) {
            // So that the first frames that count do not run in the interpreter.
            run(100, target, new Options.Size(8, 8));
            for (String count : args.length == 0 ? List.of("300", "1500") : List.of(args)) {
                if (!count.matches("[1-9][0-9]{1,5}")) {
                    throw new IllegalArgumentException("A count of strokes is from 10 to 999999, but is " + count);
                }
                report("quarry-" + count, run(Integer.parseInt(count), target, SIZE));
                target.read().writePng(Path.of("target", "changes", "quarry-" + count + ".png"));
            }
        }
    }

    static Run run(int strokes, Offscreen target, Options.Size size) {
        Quarry quarry = new Quarry(strokes);
        try (Watcher live = new Watcher(quarry, strokes);
                Watcher fresh = new Watcher(quarry, 0)) {
            Lane.frame(live, target, size);
            int linked = live.renderer.statistics().programsLinked();
            List<Lane.Frame> frames = new ArrayList<>();
            while (frames.size() < strokes - 1) {
                frames.add(Lane.frame(live, target, size));
            }
            int links = live.renderer.statistics().programsLinked() - linked;
            Look anew = look(fresh, target, size);
            return new Run(frames, links, look(live, target, size), anew);
        }
    }

    private static Look look(Watcher contender, Offscreen target, Options.Size size) {
        List<Lane.Frame> frames = IntStream.range(0, FRAMES_AT_THE_END)
                .mapToObj(i -> Lane.frame(contender, target, size))
                .toList();
        double evaluations =
                contender.renderer.measure(contender.view, contender.projection).evaluationsPerPixel();
        return new Look(median(frames, Lane.Frame::millis), evaluations, target.read());
    }

    private static void report(String name, Run run) {
        System.out.printf(Locale.ROOT, "%n%s, with %d programs linked after the first stroke%n", name, run.links);
        report("frame", run.frames, Lane.Frame::millis);
        report("of which CPU", run.frames, Lane.Frame::cpuMillis);
        System.out.printf(
                Locale.ROOT,
                "  live %.0f ms and %.1f evaluations a pixel; new %.0f ms and %.1f: %.2fx and %.3fx; %d pixels differ%n",
                run.live.millis,
                run.live.evaluations,
                run.fresh.millis,
                run.fresh.evaluations,
                run.live.millis / run.fresh.millis,
                run.live.evaluations / run.fresh.evaluations,
                run.differingPixels());
    }

    private static void report(String what, List<Lane.Frame> frames, ToDoubleFunction<Lane.Frame> millis) {
        double median = median(frames, millis);
        double worst = frames.stream().mapToDouble(millis).max().orElseThrow();
        double hitch = IntStream.range(0, frames.size())
                .mapToDouble(i -> millis.applyAsDouble(frames.get(i))
                        / median(
                                frames.subList(
                                        Math.max(0, i - NEIGHBOURS / 2), Math.min(frames.size(), i + NEIGHBOURS / 2)),
                                millis))
                .max()
                .orElseThrow();
        System.out.printf(
                Locale.ROOT,
                "  %-13s median %7.1f ms, worst %7.1f ms: %.1fx; against its neighbours, at worst %.1fx%n",
                what,
                median,
                worst,
                worst / median,
                hitch);
    }
}

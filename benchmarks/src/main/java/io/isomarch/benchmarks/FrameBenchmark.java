package io.isomarch.benchmarks;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.benchmarks.Options.Size;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.headless.HeadlessContext;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** Times whole frames of each contender: {@code mvn -q -Pframes package -Dargs="--scenes=gallery --frames=31"}. */
public final class FrameBenchmark {
    private FrameBenchmark() {}

    /** Runs the benchmark, or lists its options if it is given a wrong one. */
    public static void main(String[] args) throws IOException {
        launch(args, FrameBenchmark::run);
    }

    interface Run {
        void with(Options options, PrintStream out) throws IOException;
    }

    static void launch(String[] args, Run run) throws IOException {
        Options options;
        try {
            options = Options.parse(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        try (HeadlessContext context = HeadlessContext.create()) {
            run.with(options, System.out);
        }
    }

    static void warnOfDriverCache(PrintStream out) {
        if (!Boolean.parseBoolean(System.getenv("MESA_SHADER_CACHE_DISABLE"))) {
            out.println("Without MESA_SHADER_CACHE_DISABLE=true, first frames may come from Mesa's disk cache.");
        }
    }

    /** Names the card, and warms the driver up. */
    static void begin(Options options, PrintStream out) {
        out.println(glGetString(GL_RENDERER) + ", " + glGetString(GL_VERSION) + ", "
                + Runtime.getRuntime().availableProcessors() + " cores; medians of " + options.frames() + " frames");
        warnOfDriverCache(out);
        // The driver starts its compiler on the first shader. No contender should pay for that.
        new Race(Settings.named("dig-1"), List.of(Entrant.PLAIN), new Size(8, 8)).close();
    }

    static void run(Options options, PrintStream out) throws IOException {
        begin(options, out);
        Report report = new Report(out, options.folder());
        for (Setting setting : options.settings()) {
            try (Race race =
                    new Race(setting, options.entrants(), options.sizes().get(0))) {
                for (Size size : options.sizes()) {
                    report.add(setting.name() + "-" + size, race.run(size, options.frames()));
                }
            }
        }
        out.println("\nPictures are in " + options.folder().toAbsolutePath());
    }
}

package io.isomarch.benchmarks;

import io.isomarch.benchmarks.Options.Size;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Setting;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every frame scene at 1920x1080, as one Markdown table under the card's name:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.CardBenchmark"}. It takes {@link FrameBenchmark}'s
 * options.
 */
public final class CardBenchmark {
    private static final List<String> DEFAULTS = List.of(
            "--scenes=scatter-1,scatter-4,scatter-16,scatter-64,scatter-256,scatter-1024,blobs-256,dig-256,dig-4096,"
                    + "gallery,mandelbox,mandelbox-close,lattice,hills,kinds-8,kinds-64,kinds-256",
            "--sizes=1920x1080",
            "--contenders=plain,expert,library");

    /** With more lines in its distance function, a baseline's frame is long enough for a system to reset the card. */
    private static final int MOST_UNROLLED = 1024;

    private CardBenchmark() {}

    /** Runs the benchmark, or lists its options if it is given a wrong one. */
    public static void main(String[] args) throws IOException {
        FrameBenchmark.launch(withDefaults(args), CardBenchmark::run);
    }

    static String[] withDefaults(String... args) {
        return Stream.concat(DEFAULTS.stream(), Stream.of(args)).toArray(String[]::new);
    }

    static void run(Options options, PrintStream out) throws IOException {
        FrameBenchmark.begin(options, out);
        out.println();
        out.println("| Scene | Size | Plain, ms | Expert, ms | Isomarch, ms | x plain | x expert | Of which CPU, ms"
                + " | First frame, ms |");
        out.println("|---|---|--:|--:|--:|--:|--:|--:|--:|");
        for (Setting setting : options.settings()) {
            boolean isLong = setting.contents() instanceof Contents.Dig dig
                    && dig.craters().size() > MOST_UNROLLED;
            List<Entrant> entrants = isLong ? List.of(Entrant.LIBRARY) : options.entrants();
            try (Race race = new Race(setting, entrants, options.sizes().get(0))) {
                for (Size size : options.sizes()) {
                    List<Result> results = race.run(size, options.frames());
                    out.println("| " + setting.name() + " | " + size + " | " + cells(results) + " |");
                    for (Result result : results) {
                        result.picture()
                                .writePng(options.folder()
                                        .resolve(setting.name() + "-" + size + "-" + result.entrant() + ".png"));
                    }
                }
            }
        }
        out.println("\nPictures are in " + options.folder().toAbsolutePath());
    }

    private static String cells(List<Result> results) {
        Optional<Double> plain = of(Entrant.PLAIN, results).map(Result::millis);
        Optional<Double> expert = of(Entrant.EXPERT, results).map(Result::millis);
        Optional<Result> library = of(Entrant.LIBRARY, results);
        return String.join(
                " | ",
                cell("%.2f", plain),
                cell("%.2f", expert),
                cell("%.2f", library.map(Result::millis)),
                cell("%.2f", library.flatMap(own -> plain.map(millis -> millis / own.millis()))),
                cell("%.2f", library.flatMap(own -> expert.map(millis -> millis / own.millis()))),
                cell("%.2f", library.map(own -> own.median(Lane.Frame::cpuMillis))),
                cell("%.0f", library.map(Result::firstFrameMillis)));
    }

    private static Optional<Result> of(Entrant entrant, List<Result> results) {
        return results.stream().filter(result -> result.entrant() == entrant).findFirst();
    }

    private static String cell(String format, Optional<Double> value) {
        return value.map(number -> String.format(Locale.ROOT, format, number)).orElse("");
    }
}

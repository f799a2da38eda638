package io.isomarch.benchmarks;

import io.isomarch.benchmarks.Lane.Frame;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Prints the figures of a race, and writes the pictures that show whether they count. */
record Report(PrintStream out, Path folder) {
    void add(String title, List<Result> results) throws IOException {
        out.printf(
                Locale.ROOT,
                "%n%-28s %10s %8s %9s %10s %15s%n",
                title,
                "frame ms",
                "CPU ms",
                "CPU share",
                "garbage B",
                "first frame ms");
        for (Result result : results) {
            double cpu = result.median(Frame::cpuMillis);
            out.printf(
                    Locale.ROOT,
                    "  %-26s %10.2f %8.3f %8.1f%% %10.0f %15.0f   %s%n",
                    result.entrant(),
                    result.millis(),
                    cpu,
                    100 * cpu / result.millis(),
                    result.garbageBytes(),
                    result.firstFrameMillis(),
                    result.work());
            result.picture().writePng(folder.resolve(title + "-" + result.entrant() + ".png"));
        }
        for (int later = 1; later < results.size(); later++) {
            for (Result reference : results.subList(0, later)) {
                compare(title, results.get(later), reference);
            }
        }
    }

    private void compare(String title, Result result, Result reference) throws IOException {
        Difference difference = Difference.between(result.picture(), reference.picture());
        difference
                .picture()
                .writePng(folder.resolve(title + "-" + result.entrant() + "-minus-" + reference.entrant() + ".png"));
        out.printf(
                Locale.ROOT,
                "  %s is %.2fx %s; first frame %.2fx as soon; colours differ by %.1f of 255%n",
                result.entrant(),
                reference.millis() / result.millis(),
                reference.entrant(),
                reference.firstFrameMillis() / result.firstFrameMillis(),
                difference.mean());
    }
}

package io.isomarch.benchmarks.cpu;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.util.Statistics;

/** Runs JMH with the given arguments, such as {@code Distance}, and then prints the ratios that its results give. */
public final class CpuBenchmarks {
    private final Map<String, Double> times = new HashMap<>();
    private final Map<String, Statistics> ticks = new TreeMap<>();
    private final Map<String, Double> bytes = new TreeMap<>();

    private CpuBenchmarks(Collection<RunResult> results) {
        for (RunResult result : results) {
            String name = result.getParams().getBenchmark().replaceAll(".*\\.(\\w+\\.\\w+)", "$1");
            String scene = result.getParams().getParam("scene");
            String body = result.getParams().getParam("body");
            String key = name + (scene == null ? "" : " " + scene) + (body == null ? "" : " " + body);
            if (result.getParams().getMode() == Mode.SampleTime) {
                ticks.put(key, result.getPrimaryResult().getStatistics());
            }
            times.put(key, result.getPrimaryResult().getScore());
            Optional.ofNullable(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                    .ifPresent(allocated -> bytes.put(key, allocated.getScore()));
        }
    }

    public static void main(String[] args) throws RunnerException, CommandLineOptionException {
        new CpuBenchmarks(new Runner(new OptionsBuilder()
                                .parent(new CommandLineOptions(args))
                                .addProfiler(GCProfiler.class)
                                .build())
                        .run())
                .print();
    }

    private void print() {
        System.out.println();
        for (String scene : List.of("gallery", "scatter-1024")) {
            ratio("speed-up of distance, " + scene, times, "Distance.lambdas " + scene, "Distance.library " + scene);
            ratio("  in batches", times, "Distance.lambdas " + scene, "Distance.batch " + scene);
        }
        ratio("speed-up of a ray cast, scatter-1024", times, "BaselineRay.lambdas", "Ray.library scatter-1024");
        ratio(
                "speed of a ray cast, scatter-102400 to 1024",
                times,
                "Ray.library scatter-1024",
                "Ray.library scatter-102400");
        ratio("speed-up of meshing over merely sampling", times, "MeshBenchmark.lambdas", "MeshBenchmark.library");
        ratio("time of meshing at half the cell size", times, "MeshBenchmark.halfCell", "MeshBenchmark.library");
        ratio("  and bytes allocated", bytes, "MeshBenchmark.halfCell", "MeshBenchmark.library");
        bytes.entrySet().stream()
                .filter(entry -> !entry.getKey().matches("Mesh.*|.*lambdas.*|Walk.*\\.(walker|loop).*"))
                .mapToDouble(Map.Entry::getValue)
                .max()
                .ifPresent(most -> line("most bytes per query, JMH's own included", most));
        printTicks();
    }

    private void printTicks() {
        if (!ticks.isEmpty()) {
            System.out.printf(
                    "%n%-36s %10s %10s %10s %14s%n",
                    "one tick of a walk", "median, µs", "99%", "worst", "mean/distance");
        }
        ticks.forEach((key, time) -> System.out.printf(
                Locale.ROOT,
                "%-36s %10.1f %10.1f %10.1f %14.0f%n",
                key.substring(key.indexOf('.') + 1),
                time.getPercentile(50),
                time.getPercentile(99),
                time.getMax(),
                time.getMean() / times.getOrDefault(key.replaceAll("\\.\\w+", ".distance"), Double.NaN)));
    }

    private static void ratio(String label, Map<String, Double> scores, String above, String below) {
        Double numerator = scores.get(above);
        Double denominator = scores.get(below);
        if (numerator != null && denominator != null) {
            line(label, numerator / denominator);
        }
    }

    private static void line(String label, double value) {
        System.out.printf(Locale.ROOT, "%-46s %8.2f%n", label, value);
    }
}

package io.isomarch.benchmarks;

import static io.isomarch.benchmarks.Result.median;

import io.isomarch.benchmarks.library.LibraryContender;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.library.Motions;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.Statistics;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * How the library's costs follow the size of a scene and its changes, each as a ratio in one run:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.ChangeBenchmark"}.
 */
public final class ChangeBenchmark {
    private static final Options.Size SIZE = new Options.Size(320, 180);
    private static final int WARM_UP_FRAMES = 60;
    private static final int FRAMES = 31;

    private final Offscreen target;

    private ChangeBenchmark(Offscreen target) {
        this.target = target;
    }

    /** Takes the names of the parts to run, of growth, building, motion and digging; with none, all. */
    public static void main(String[] args) throws IOException {
        try (HeadlessContext context = HeadlessContext.create();
                Offscreen target = Offscreen.create(SIZE.width(), SIZE.height())) {
            ChangeBenchmark benchmark = new ChangeBenchmark(target);
            for (String part : args.length == 0 ? List.of("growth", "building", "motion", "digging") : List.of(args)) {
                switch (part) {
                    case "growth" -> benchmark.growth();
                    case "building" -> benchmark.building();
                    case "motion" -> benchmark.motion();
                    case "digging" -> benchmark.digging();
                    default ->
                        throw new IllegalArgumentException(
                                "There is no part " + part + ". There are: growth, building, motion, digging");
                }
            }
        }
    }

    private static LibraryContender still(Setting setting) {
        return new LibraryContender(setting, LibraryScenes.of(setting));
    }

    private void growth() throws IOException {
        Setting view = Settings.named("scatter-1024");
        Map<String, LibraryContender> scenes = new LinkedHashMap<>();
        for (int count : new int[] {1024, 16, 64, 256, 10_000, 102_400}) {
            scenes.put(
                    "scatter-" + count,
                    new LibraryContender(view, LibraryScenes.of(Settings.named("scatter-" + count))));
        }
        race("From scatter-1024's camera", scenes, 3, FRAMES);
    }

    private void building() {
        System.out.printf(Locale.ROOT, "%nBuilding, from the numbers to the data on the GPU%n");
        List<double[]> small = new ArrayList<>();
        List<double[]> large = new ArrayList<>();
        for (int round = 0; round < 5; round++) {
            small.add(build(Settings.named("scatter-10000")));
            large.add(build(Settings.named("scatter-102400")));
        }
        for (int i = 0; i < 2; i++) {
            int index = i;
            double few = median(small, costs -> costs[index]);
            double many = median(large, costs -> costs[index]);
            System.out.printf(
                    Locale.ROOT,
                    "  scatter-10000 %.0f, scatter-102400 %.0f %s: %.1fx%n",
                    few,
                    many,
                    i == 0 ? "ms" : "MB of heap",
                    many / few);
        }
    }

    /** The time, less the compile, which is the same for both, and the heap that stays in use. */
    private double[] build(Setting setting) {
        Scene scene = LibraryScenes.of(setting, List.of());
        try (LibraryContender contender = new LibraryContender(setting, scene)) {
            contender
                    .renderer()
                    .prepare(LibraryScenes.shapes(Settings.named("scatter-4").contents())
                            .toArray(Shape[]::new));
            double heap = megabytesInUse();
            long start = System.nanoTime();
            LibraryScenes.shapes(setting.contents()).forEach(scene::add);
            double millis = (System.nanoTime() - start) / 1e6
                    + Lane.frame(contender, target, SIZE).cpuMillis();
            return new double[] {millis, megabytesInUse() - heap};
        }
    }

    private static double megabytesInUse() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    }

    private void motion() throws IOException {
        Setting few = Settings.named("scatter-256");
        race(
                "A parameter and a pose",
                pair("scatter-256", still(few), "changing", Motions.pulsing(few)),
                WARM_UP_FRAMES,
                FRAMES);
        Setting scatter = Settings.named("scatter-1024");
        race(
                "Every pose",
                pair("scatter-1024", still(scatter), "moving", Motions.posedScatter(scatter)),
                WARM_UP_FRAMES,
                FRAMES);
        Setting blobs = Settings.named("blobs-256");
        race(
                "Every operand",
                pair("blobs-256", still(blobs), "bobbing", Motions.bobbingBlobs(blobs)),
                WARM_UP_FRAMES,
                FRAMES);
    }

    private void digging() throws IOException {
        Setting dig = Settings.named("dig-4096");
        race("Craters", pair("dig-256", still(Settings.named("dig-256")), "dig-4096", still(dig)), 3, FRAMES);

        Map<String, LibraryContender> changes =
                pair("all-replaced", Motions.redigging(dig), "one-more", Motions.digging(dig));
        changes.put("one-and-back", Motions.undoing(dig));
        race("Changing dig-4096", changes, 10, 15);
    }

    private static Map<String, LibraryContender> pair(
            String name, LibraryContender first, String otherName, LibraryContender other) {
        Map<String, LibraryContender> pair = new LinkedHashMap<>();
        pair.put(name, first);
        pair.put(otherName, other);
        return pair;
    }

    /** The contenders take turns, are compared with the first, and are closed. */
    private void race(String title, Map<String, LibraryContender> contenders, int warmUp, int frames)
            throws IOException {
        System.out.printf(
                Locale.ROOT,
                "%n%-28s %9s %7s %8s %7s %10s %11s %10s %6s%n",
                title,
                "frame ms",
                "ratio",
                "CPU ms",
                "ratio",
                "garbage B",
                "uploaded B",
                "GPU B",
                "links");
        Map<String, List<Lane.Frame>> times = new LinkedHashMap<>();
        for (int round = -warmUp; round < frames; round++) {
            for (Map.Entry<String, LibraryContender> entry : contenders.entrySet()) {
                Lane.Frame frame = Lane.frame(entry.getValue(), target, SIZE);
                if (round >= 0) {
                    times.computeIfAbsent(entry.getKey(), key -> new ArrayList<>())
                            .add(frame);
                }
                if (round == frames - 1) {
                    target.read().writePng(Path.of("target", "changes", entry.getKey() + ".png"));
                }
            }
        }
        List<Lane.Frame> first = times.values().iterator().next();
        times.forEach((name, own) -> {
            try (LibraryContender contender = Objects.requireNonNull(contenders.get(name))) {
                Statistics held = contender.renderer().statistics();
                double millis = median(own, Lane.Frame::millis);
                double cpu = median(own, Lane.Frame::cpuMillis);
                System.out.printf(
                        Locale.ROOT,
                        "  %-26s %9.2f %7.2f %8.2f %7.3f %10.0f %11d %10d %6d%n",
                        name,
                        millis,
                        millis / median(first, Lane.Frame::millis),
                        cpu,
                        cpu / median(first, Lane.Frame::cpuMillis),
                        own.stream()
                                .mapToLong(Lane.Frame::garbageBytes)
                                .average()
                                .orElseThrow(),
                        held.uploadedBytes(),
                        held.gpuBytes(),
                        held.programsLinked());
            }
        });
    }
}

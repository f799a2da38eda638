package io.isomarch.benchmarks;

import static io.isomarch.benchmarks.Result.median;

import io.isomarch.benchmarks.library.LibraryContender;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.library.Props;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.scene.Scene;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * How a frame, and the stall for one more kind of shape, follow the number of kinds:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.KindsBenchmark"}.
 */
public final class KindsBenchmark {
    private static final Options.Size SIZE = new Options.Size(320, 180);
    private static final int WARM_UP_FRAMES = 3;
    private static final int FRAMES = 9;
    private static final int NEW_KINDS = 3;

    /** No scene has a kind from here on. */
    private static final int FIRST_NEW_KIND = 256;

    /** Milliseconds by the wall clock, and of this thread's CPU time, which a busy machine disturbs less. */
    record Time(double wall, double thread) {
        static Time medianOf(List<Time> times) {
            return new Time(median(times, Time::wall), median(times, Time::thread));
        }
    }

    /** A stall is what the frame that meets a new kind takes beyond a usual one. */
    record Costs(Time frame, Time stall, int links) {}

    private final Offscreen target;
    private final Options.Size size;
    private int nextKind = FIRST_NEW_KIND;

    KindsBenchmark(Offscreen target, Options.Size size) {
        this.target = target;
        this.size = size;
    }

    /** Takes the counts of kinds; with none, 8, 64 and 256. Each is compared with the first. */
    public static void main(String[] args) {
        List<Setting> settings = (args.length == 0 ? Stream.of("8", "64", "256") : Stream.of(args))
                .map(count -> Settings.named("kinds-" + count))
                .toList();
        try (HeadlessContext context = HeadlessContext.create();
                Offscreen target = Offscreen.create(SIZE.width(), SIZE.height())) {
            FrameBenchmark.warnOfDriverCache(System.out);
            System.out.printf(
                    "%-10s %18s %18s %18s %18s %6s%n",
                    "", "frame ms", "in this thread", "stall ms", "in this thread", "links");
            KindsBenchmark benchmark = new KindsBenchmark(target, SIZE);
            List<Costs> all = new ArrayList<>();
            for (Setting setting : settings) {
                Costs costs = benchmark.measure(setting);
                all.add(costs);
                System.out.printf(
                        Locale.ROOT,
                        "%-10s %s %s %6d%n",
                        setting.name(),
                        ratios(costs.frame(), all.get(0).frame()),
                        ratios(costs.stall(), all.get(0).stall()),
                        costs.links());
            }
        }
    }

    private static String ratios(Time time, Time first) {
        return String.format(
                Locale.ROOT,
                "%10.1f %6.2fx %10.1f %6.2fx",
                time.wall(),
                time.wall() / first.wall(),
                time.thread(),
                time.thread() / first.thread());
    }

    /** Each added kind is new to the process too, so that the driver cannot remember its shader. */
    Costs measure(Setting setting) {
        Scene scene = LibraryScenes.of(setting);
        try (LibraryContender contender = new LibraryContender(setting, scene)) {
            List<Time> frames = new ArrayList<>();
            for (int i = 0; i < WARM_UP_FRAMES + FRAMES; i++) {
                frames.add(frame(contender, () -> {}));
            }
            Time usual = Time.medianOf(frames.subList(WARM_UP_FRAMES, frames.size()));
            int linksBefore = contender.renderer().statistics().programsLinked();
            List<Time> stalls = new ArrayList<>();
            for (int i = 0; i < NEW_KINDS; i++) {
                double x = i;
                Time first = frame(
                        contender, () -> scene.add(Props.ofKind(nextKind++).translate(x, 1.2, 0)));
                stalls.add(new Time(first.wall() - usual.wall(), first.thread() - usual.thread()));
            }
            return new Costs(
                    usual,
                    Time.medianOf(stalls),
                    contender.renderer().statistics().programsLinked() - linksBefore);
        }
    }

    private Time frame(LibraryContender contender, Runnable change) {
        long wall = System.nanoTime();
        long thread = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        change.run();
        Lane.frame(contender, target, size);
        return new Time(
                (System.nanoTime() - wall) / 1e6,
                (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - thread) / 1e6);
    }
}

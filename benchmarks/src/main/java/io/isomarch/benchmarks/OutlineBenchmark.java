package io.isomarch.benchmarks;

import io.isomarch.benchmarks.library.LibraryContender;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import java.awt.Font;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * How a frame follows the number of segments in an outline or a path:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.OutlineBenchmark"}. Each row has ten times the one before. Times
 * are this thread's, so run llvmpipe with {@code LP_NUM_THREADS=0}.
 */
public final class OutlineBenchmark {
    private static final Options.Size SIZE = new Options.Size(320, 180);
    private static final int FRAMES = 4;

    /** Shapes of one size in the picture, and the first and last count. */
    private record Family(String name, int first, int last, IntFunction<Shape> shape) {}

    private static final List<Family> FAMILIES = List.of(
            new Family("flower", 10, 100_000, count -> ring(count, turn -> 2 + 0.4 * Math.cos(14 * Math.PI * turn))),
            new Family("saw", 10, 100_000, count -> ring(count, turn -> 2 + 0.3 * Math.cos(count * Math.PI * turn))),
            new Family("letters", 10, 1_000, OutlineBenchmark::letters),
            new Family("tube", 100, 100_000, count -> Shapes.tube(knot(count), 0.25)),
            new Family(
                    "sweep",
                    100,
                    100_000,
                    count -> Shapes2D.rectangle(0.25, 0.1).sweep(knot(count))));

    private OutlineBenchmark() {}

    private static Shape ring(int corners, DoubleUnaryOperator radius) {
        return Shapes2D.polygon(IntStream.range(0, corners)
                        .mapToDouble(i -> (double) i / corners)
                        .mapToObj(turn -> new Vector2d(Math.cos(2 * Math.PI * turn), Math.sin(2 * Math.PI * turn))
                                .mul(radius.applyAsDouble(turn)))
                        .toArray(Vector2d[]::new))
                .extrude(0.2);
    }

    /** A block of text of a fixed area, and so smaller letters as there are more. */
    private static Shape letters(int count) {
        int lines = (int) Math.round(Math.sqrt(count / 10.0));
        String line = "Hello, world! ".repeat(count).substring(0, count / lines);
        Shape block = Shapes2D.text(
                        String.join("\n", Collections.nCopies(lines, line)),
                        new Font(Font.SANS_SERIF, Font.PLAIN, 1),
                        1)
                .extrude(0.2);
        Vector3d size = new Vector3d(block.bounds().max()).sub(block.bounds().min());
        return block.scale(Math.sqrt(8 / (size.x * size.y)));
    }

    private static List<Vector3d> knot(int points) {
        return IntStream.range(0, points)
                .mapToDouble(i -> 2 * Math.PI * i / (points - 1))
                .mapToObj(a -> new Vector3d(
                                Math.sin(a) + 2 * Math.sin(2 * a), Math.cos(a) - 2 * Math.cos(2 * a), -Math.sin(3 * a))
                        .mul(0.75))
                .toList();
    }

    private static double millis(Runnable work) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        work.run();
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e6;
    }

    /** Takes the names of the families, or none for all. */
    public static void main(String[] args) {
        try (HeadlessContext context = HeadlessContext.create();
                Offscreen target = Offscreen.create(SIZE.width(), SIZE.height())) {
            System.out.println(
                    "| Shape | Count | Making, ms | Frame, ms | Against the row before | Links |\n|---|--:|--:|--:|--:|--:|");
            FAMILIES.stream()
                    .filter(family -> args.length == 0 || List.of(args).contains(family.name))
                    .forEach(family -> measure(family, target));
        }
    }

    private static void measure(Family family, Offscreen target) {
        Setting view = Settings.named("gallery");
        Scene scene = LibraryScenes.withoutSkyShadows(Scene.of(Shapes.plane(0, 1, 0, -2.5)));
        SceneObject object = scene.add(Shapes.sphere(1));
        try (LibraryContender contender = new LibraryContender(view, scene)) {
            double before = 0;
            for (int count = family.first; count <= family.last; count *= 10) {
                int size = count;
                int links = contender.renderer().statistics().programsLinked();
                double making = millis(() -> object.shape(family.shape.apply(size)));
                double frame = IntStream.range(0, FRAMES)
                        .mapToDouble(i -> millis(() -> Lane.frame(contender, target, SIZE)))
                        .min()
                        .orElseThrow();
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %,d | %.0f | %.0f | %s | %d |%n",
                        family.name,
                        count,
                        making,
                        frame,
                        before == 0 ? "" : String.format(Locale.ROOT, "%.2f", frame / before),
                        contender.renderer().statistics().programsLinked() - links);
                before = frame;
            }
        }
    }
}

package io.isomarch.benchmarks;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;

import com.sun.management.ThreadMXBean;
import io.isomarch.clay.Clay;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.store.SceneFile;
import io.isomarch.store.SceneSender;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/**
 * Prints the sizes of messages, and how saving and loading grow with a scene.
 *
 * <pre>mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.StoreBenchmark"</pre>
 */
public final class StoreBenchmark {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Blend SOFT = Blend.smooth(0.15);
    private static final int ROUNDS = 5;

    private StoreBenchmark() {}

    public static void main(String[] args) throws IOException {
        messages();
        Path file = Files.createTempFile("store", ".isomarch");
        try {
            System.out.println(
                    "\n| Ten times the | File, KB | Saving, ms | Time | Memory | Loading, ms | Time | Memory |\n|---|--:|--:|--:|--:|--:|--:|--:|");
            growth("objects: 100,000", StoreBenchmark::objects, 10_000, file);
            growth("edits: 100,000", count -> Scene.of(dug(count)), 10_000, file);
            growth("bricks: 40 MB", bytes -> Scene.of(clay(bytes).shape()), 4_000_000, file);
        } finally {
            Files.delete(file);
        }
    }

    private static Scene objects(int count) {
        Random random = new Random(1);
        List<Material> materials = IntStream.range(0, 8)
                .mapToObj(i -> Material.color(random.nextInt(1 << 24)))
                .toList();
        Scene scene = Scene.of();
        for (int i = 0; i < count; i++) {
            scene.add(box(random.nextDouble(), 1, 1).material(materials.get(i % 8)))
                    .pose(new Matrix4d()
                            .translate(99 * random.nextDouble(), 0, 99 * random.nextDouble())
                            .rotateY(random.nextDouble()));
        }
        return scene;
    }

    private static Shape dug(int count) {
        Random random = new Random(1);
        Shape ground = box(100, 1, 100);
        for (int i = 0; i < count; i++) {
            ground =
                    ground.subtract(sphere(0.5).translate(99 * random.nextDouble(), 1, 99 * random.nextDouble()), SOFT);
        }
        return ground;
    }

    /** Separate digs, until their samples take so many bytes. */
    private static Clay clay(int bytes) {
        Clay clay = Clay.of(plane(0, 1, 0, 0), 0.1);
        for (int i = 0; clay.bytes() < bytes; i++) {
            clay = clay.subtract(sphere(0.5).translate(2.47 * (i % 20), 0, 2.47 * Math.floorDiv(i, 20)), SOFT);
        }
        return clay;
    }

    private static void messages() {
        Clay clay = clay(4_000_000);
        Scene scene = Scene.of(dug(1_000), clay.shape());
        SceneSender sender = SceneSender.of(scene);
        sender.changes();
        System.out.println("| A message for | Bytes |\n|---|--:|");
        System.out.printf(Locale.ROOT, "| Nothing | %d |%n", sender.changes().length);
        SceneObject chain = scene.object(1);
        chain.pose(
                new Matrix4d().translate(0.1, 0.2, 0.3).rotateXYZ(0.4, 0.5, 0.6).scale(1.1));
        System.out.printf(Locale.ROOT, "| One pose | %d |%n", sender.changes().length);
        chain.shape(chain.shape().subtract(sphere(0.51).translate(0.1, 0.9, 0.3), SOFT));
        System.out.printf(Locale.ROOT, "| One more crater on 1,000 | %d |%n", sender.changes().length);
        scene.object(2)
                .shape(clay.subtract(sphere(0.5).translate(5.3, -0.3, 2.6), SOFT)
                        .shape());
        System.out.printf(
                Locale.ROOT, "| One stroke on clay of %,d bytes | %,d |%n", clay.bytes(), sender.changes().length);
    }

    private interface Job {
        void run() throws IOException;
    }

    /** The least time in this thread, and the bytes that it allocated. */
    private record Cost(double millis, double bytes) {
        static final Cost UNKNOWN = new Cost(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

        Cost orThatOf(Job job) throws IOException {
            long time = THREADS.getCurrentThreadCpuTime();
            long allocated = THREADS.getCurrentThreadAllocatedBytes();
            job.run();
            return new Cost(
                    Math.min(millis, 1e-6 * (double) (THREADS.getCurrentThreadCpuTime() - time)),
                    Math.min(bytes, (double) (THREADS.getCurrentThreadAllocatedBytes() - allocated)));
        }

        String against(Cost tenth) {
            return String.format(Locale.ROOT, "%.0f | %.1f | %.1f", millis, millis / tenth.millis, bytes / tenth.bytes);
        }
    }

    private static void growth(String name, IntFunction<Scene> maker, int count, Path file) throws IOException {
        List<Scene> scenes = List.of(maker.apply(count), maker.apply(10 * count));
        Cost[] saving = {Cost.UNKNOWN, Cost.UNKNOWN};
        Cost[] loading = {Cost.UNKNOWN, Cost.UNKNOWN};
        for (int run = 0; run < 2 * ROUNDS; run++) {
            Scene scene = scenes.get(run % 2);
            saving[run % 2] = saving[run % 2].orThatOf(() -> SceneFile.write(scene, file));
            loading[run % 2] = loading[run % 2].orThatOf(() -> SceneFile.read(file));
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %s | %s |%n",
                name,
                Files.size(file) / 1000,
                saving[1].against(saving[0]),
                loading[1].against(loading[0]));
    }
}

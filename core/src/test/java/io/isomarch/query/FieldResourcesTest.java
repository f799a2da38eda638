package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Threads, garbage and generated classes. */
class FieldResourcesTest {
    private final Param size = Param.of("size", 1, 0.5, 2);
    private final Scene scene = Scene.of(
            plane(0, 1, 0, -2),
            sphere(size).scale(1, 0.5, 1),
            union(
                    IntStream.range(0, 40)
                            .mapToObj(i -> sphere(0.2).translate(0.1 * i - 2, 1, 0))
                            .toList(),
                    Blend.smooth(0.1)));
    private final Field field = Field.of(scene);

    /** Asks every kind of query, and sums the answers. */
    private static final class Asker {
        private final Hit hit = new Hit();
        private final MaterialSample material = new MaterialSample();
        private final Vector3f a = new Vector3f();
        private final Vector3f b = new Vector3f();
        private final Vector3f down = new Vector3f(0.1f, -1, 0);
        private final float[] points = {0, 1, 2, 3, 4, 5};
        private final float[] distances = new float[2];

        double ask(Field field, int rounds) {
            double sum = 0;
            for (int i = 0; i < rounds; i++) {
                a.set(0.1f * i - 1, 2, 0.1f);
                field.distances(points, distances);
                field.material(a, material);
                sum += field.distance(a) + distances[1] + field.normal(a, b).x + material.roughness();
                sum += field.raycast(a, down, 9, hit) ? hit.distance() : 0;
                sum += field.sweep(a, down, 0.3, 9, hit) ? hit.distance() : 0;
                sum += field.sweepCapsule(a, a.add(0, 1, 0, b), down, 0.3, 9, hit) ? hit.distance() : 0;
                sum += field.overlap(b.set(0.05f * i, 0.4f, 0), 0.3, hit) ? hit.depth() : 0;
            }
            return sum;
        }
    }

    @Test
    void manyThreadsGetTheAnswersOfOne() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(6);
        try {
            for (double value : new double[] {0.5, 1.25, 2}) {
                scene.set(size, value);
                Callable<Double> job = () -> new Asker().ask(field, 10);
                double alone = new Asker().ask(Field.of(scene), 10);
                for (Future<Double> answer : pool.invokeAll(Collections.nCopies(6, job))) {
                    assertThat(answer.get()).isEqualTo(alone);
                }
            }
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void queriesMakeNoGarbage() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Field view = field.without(scene.add(sphere(1)));
        Asker asker = new Asker();
        // The first rounds compile and load, and the JIT itself allocates now and then.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10 && least > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            asker.ask(view, 20);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    @Test
    void aThreadThatLivesOnKeepsNeitherADroppedSceneNorItsClasses() {
        System.gc();
        long before = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        List<WeakReference<Scene>> dropped = IntStream.range(0, 20)
                .mapToObj(FieldResourcesTest::queryAndDrop)
                .toList();
        System.gc();
        assertThat(dropped).allMatch(reference -> reference.get() == null);
        assertThat(ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() - before)
                .isGreaterThanOrEqualTo(20);
    }

    private static WeakReference<Scene> queryAndDrop(int number) {
        Scene passing = Scene.of(
                menger(1).union(mandelbox(2, 1 + number), Blend.smooth(0.1)).scale(0.01));
        Field.of(passing).raycast(new Vector3f(1), new Vector3f(-1), 9, new Hit());
        return new WeakReference<>(passing);
    }

    @Test
    void aFieldThatLivesOnLetsGoOfTheClassesOfDiscardedShapes() {
        SceneObject changing = scene.add(sphere(1));
        System.gc();
        long before = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        for (int i = 1; i <= 40; i++) {
            changing.shape(mandelbox(2, i));
            field.distance(0, 0, 0);
        }
        System.gc();
        assertThat(ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() - before)
                .as("all but the latest 17, which a plan keeps for reuse")
                .isGreaterThanOrEqualTo(40 - 17);
    }
}

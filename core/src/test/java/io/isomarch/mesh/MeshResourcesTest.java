package io.isomarch.mesh;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.isomarch.scene.Scene;
import io.isomarch.testing.Jvm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The threads and the memory that meshing takes. */
class MeshResourcesTest {
    private final Scene scene = Scene.of(sphere(1));

    @Test
    void everyExecutorGivesTheSameMesh() {
        Mesh expected = Mesh.of(sphere(1), 0.04);
        ExecutorService pool = Executors.newFixedThreadPool(3);
        try {
            for (Executor executor : List.<Executor>of(pool, Runnable::run, task -> {})) {
                Mesh mesh = Mesh.of(scene, 0.04, Progress.NONE, executor);
                assertThat(mesh.positions()).isEqualTo(expected.positions());
                assertThat(mesh.indices()).isEqualTo(expected.indices());
            }
        } finally {
            pool.shutdown();
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mesh.of(scene, 0.04, Progress.NONE, null))
                .withMessageContaining("executor");
    }

    @Test
    void anExecutorTakesThePlaceOfItsOwnThreads() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        List<Runnable> tasks = new ArrayList<>();
        Progress alone = fraction -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("isomarch-mesh"));
        Mesh half = Mesh.of(scene, 0.04, new Vector3d(0, -2, -2), new Vector3d(2), alone, tasks::add);
        assertThat(half.volume()).isBetween(2.08, 2.1);
        assertThat(tasks).isNotEmpty();
    }

    @Test
    void workOnTheCallingThreadAloneCanBeCancelled() {
        assertThatExceptionOfType(CancellationException.class)
                .isThrownBy(() -> Mesh.of(scene, 0.04, fraction -> fraction == 0 || fraction > 0.5, Runnable::run));
    }

    /** The flags make a call of System.gc() useless, and any OutOfMemoryError fatal. */
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
    void liveDataLeaveNoRoomAndGarbageDoes(String collector) throws IOException {
        assertThat(Jvm.output(
                        "-Xmx96m",
                        collector,
                        "-XX:+DisableExplicitGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        Jvm.CLASS_PATH,
                        Crowded.class.getName()))
                .isEqualToIgnoringWhitespace("refused before any work, meshed");
    }

    /** Makes a mesh of about 35 MiB beside 70 MiB of data, and again once those are garbage. */
    static final class Crowded {
        private Crowded() {}

        public static void main(String[] args) {
            Scene ball = Scene.of(sphere(1));
            List<byte[]> data = new ArrayList<>();
            while (data.size() < 70 * 16) {
                data.add(new byte[1 << 16]);
            }
            try {
                Mesh.of(ball, 0.0085, fraction -> false);
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage().contains("memory") ? "refused before any work," : e);
            }
            data.clear();
            System.out.println(Mesh.of(ball, 0.0085).vertexCount() > 200_000 ? "meshed" : "too few vertices");
        }
    }
}

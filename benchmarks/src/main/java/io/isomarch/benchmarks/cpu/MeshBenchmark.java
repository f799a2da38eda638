package io.isomarch.benchmarks.cpu;

import io.isomarch.benchmarks.baseline.LambdaScenes;
import io.isomarch.benchmarks.baseline.Sdf;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.mesh.Mesh;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3d;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Meshes blobs-256 without its ground. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 4, time = 2)
@Fork(1)
public class MeshBenchmark {
    private static final double CELL = 0.04;

    private final Contents.Blobs blobs =
            (Contents.Blobs) Settings.named("blobs-256").contents();
    private final Scene scene = Scene.of(LibraryScenes.shapes(blobs).toArray(Shape[]::new));
    private final Sdf lambdas = LambdaScenes.of(blobs);

    @Benchmark
    public Mesh library() {
        return Mesh.of(scene, CELL);
    }

    @Benchmark
    public Mesh halfCell() {
        return Mesh.of(scene, CELL / 2);
    }

    /** Merely samples the grid, over the spheres' own bounds. */
    @Benchmark
    @Warmup(iterations = 1, time = 1)
    public int lambdas() {
        Vector3d low = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d high = new Vector3d(Double.NEGATIVE_INFINITY);
        for (Contents.Ball ball : blobs.balls()) {
            Point c = ball.centre();
            low.min(new Vector3d(c.x(), c.y(), c.z()).sub(new Vector3d(ball.radius())));
            high.max(new Vector3d(c.x(), c.y(), c.z()).add(new Vector3d(ball.radius())));
        }
        int solid = 0;
        for (double z = low.z; z <= high.z; z += CELL) {
            for (double y = low.y; y <= high.y; y += CELL) {
                for (double x = low.x; x <= high.x; x += CELL) {
                    solid += lambdas.at(x, y, z) < 0 ? 1 : 0;
                }
            }
        }
        return solid;
    }
}

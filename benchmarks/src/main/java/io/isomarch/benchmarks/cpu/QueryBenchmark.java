package io.isomarch.benchmarks.cpu;

import io.isomarch.query.Hit;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3d;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time of one query. Subclasses choose the scenes. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public abstract class QueryBenchmark {
    final Hit hit = new Hit();
    Workload work;

    private int turn;

    abstract String scene();

    @Setup
    public void build() {
        work = new Workload(scene());
    }

    /** The number of the next point or ray. */
    final int next() {
        return turn++ & (Workload.COUNT - 1);
    }

    /** Distances, singly and in batches. */
    public static class Distance extends QueryBenchmark {
        @Param({"gallery", "scatter-1024"})
        public String scene;

        private final double[] distances = new double[Workload.COUNT];

        @Override
        String scene() {
            return scene;
        }

        @Benchmark
        public double library() {
            int at = 3 * next();
            return work.field.distance(work.points[at], work.points[at + 1], work.points[at + 2]);
        }

        @Benchmark
        @OperationsPerInvocation(Workload.COUNT)
        public double[] batch() {
            work.field.distances(work.points, distances);
            return distances;
        }

        @Benchmark
        public double lambdas() {
            int at = 3 * next();
            return work.lambdas.at(work.points[at], work.points[at + 1], work.points[at + 2]);
        }
    }

    /** The library's ray casts. */
    public static class Ray extends QueryBenchmark {
        @Param({"scatter-1024", "scatter-102400"})
        public String scene;

        @Override
        String scene() {
            return scene;
        }

        @Benchmark
        public boolean library() {
            return work.field.raycast(work.eye, work.directions[next()], 1000, hit);
        }
    }

    /** The baseline's, which would take a tenth of a second each in the larger scene. */
    public static class BaselineRay extends QueryBenchmark {
        @Override
        String scene() {
            return "scatter-1024";
        }

        @Benchmark
        public double lambdas() {
            return work.lambdas.trace(work.eye, work.directions[next()], 1000);
        }
    }

    /** The geometric queries, which have no baseline: on exact shapes, and on a blend, where they must search. */
    public static class Contact extends QueryBenchmark {
        private static final double RADIUS = 0.2;

        @Param({"scatter-1024", "blobs-256"})
        public String scene;

        private final Vector3d point = new Vector3d();

        @Override
        String scene() {
            return scene;
        }

        private Vector3d nextPoint() {
            int at = 3 * next();
            return point.set(work.points[at], work.points[at + 1], work.points[at + 2]);
        }

        @Benchmark
        public boolean sweep() {
            return work.field.sweep(work.eye, work.directions[next()], RADIUS, 1000, hit);
        }

        @Benchmark
        public boolean sweepCapsule() {
            return work.field.sweepCapsule(
                    work.eye, work.eye.add(0, 1, 0, point), work.directions[next()], RADIUS, 1000, hit);
        }

        @Benchmark
        public boolean overlap() {
            return work.field.overlap(nextPoint(), RADIUS, hit);
        }

        @Benchmark
        public boolean nearest() {
            return work.field.nearest(nextPoint(), 1000, hit);
        }
    }
}

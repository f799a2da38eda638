package io.isomarch.benchmarks.cpu;

import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A body in contact, on a {@link Course}: whole ticks, and single queries at the places that it passes. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(1)
public class WalkBenchmark {
    private static final Vector3dc AHEAD = new Vector3d(0.04, 0, 0);

    @Param({"flat", "noise", "digs", "hardDigs", "tunnel", "cubes", "cylinders", "stairs"})
    public String scene;

    @Param({"ball", "capsule"})
    public String body;

    private Course course;
    private Vector3d[] places;
    private int turn;

    @Setup
    public void build() {
        course = new Course(scene, body);
        places = Stream.generate(() -> new Vector3d(course.slide()))
                .limit(Course.LANES * Course.TICKS_PER_LANE)
                .toArray(Vector3d[]::new);
    }

    private Vector3d nextPlace() {
        turn = (turn + 1) % places.length;
        return places[turn];
    }

    @Benchmark
    @BenchmarkMode(Mode.SampleTime)
    public Vector3dc walker() {
        return course.walk();
    }

    @Benchmark
    @BenchmarkMode(Mode.SampleTime)
    public Vector3dc loop() {
        return course.slide();
    }

    @Benchmark
    public boolean sweep() {
        return course.sweep(nextPlace(), AHEAD);
    }

    @Benchmark
    public boolean overlap() {
        return course.overlap(nextPlace());
    }

    /** At the body's feet. */
    @Benchmark
    public double distance() {
        Vector3d place = nextPlace();
        return course.field.distance(place.x, place.y - Course.RADIUS, place.z);
    }
}

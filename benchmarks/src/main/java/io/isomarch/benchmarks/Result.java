package io.isomarch.benchmarks;

import io.isomarch.benchmarks.Lane.Frame;
import io.isomarch.gl.headless.Picture;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What one contender did on one scene at one size. */
record Result(Entrant entrant, double firstFrameMillis, List<Frame> frames, Picture picture, String work) {
    double median(ToDoubleFunction<Frame> measure) {
        return median(frames, measure);
    }

    static <T> double median(List<T> items, ToDoubleFunction<T> measure) {
        double[] sorted = items.stream().mapToDouble(measure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double millis() {
        return median(Frame::millis);
    }

    /** A mean, so that garbage made only now and then still shows. */
    double garbageBytes() {
        return frames.stream().mapToLong(Frame::garbageBytes).average().orElseThrow();
    }
}

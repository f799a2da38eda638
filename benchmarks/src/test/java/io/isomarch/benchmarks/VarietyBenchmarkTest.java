package io.isomarch.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.RayStatistics;
import io.isomarch.gl.testing.TestGl;
import java.util.List;
import org.junit.jupiter.api.Test;

class VarietyBenchmarkTest {
    @Test
    void aVariedCityTakesUnderTwiceTheEvaluationsOfAUniformOne() {
        TestGl.makeCurrent();
        List<VarietyBenchmark.Timing> timings =
                VarietyBenchmark.run(VarietyBenchmark.Subject.CITY, 128, 72, 1, System::nanoTime);
        RayStatistics uniform = timings.get(0).rays();
        RayStatistics varied = timings.get(1).rays();
        assertThat(varied.evaluationsPerPixel())
                .isBetween(uniform.evaluationsPerPixel(), 2 * uniform.evaluationsPerPixel());
        assertThat(varied.raysOutOfSteps()).isZero();
    }
}

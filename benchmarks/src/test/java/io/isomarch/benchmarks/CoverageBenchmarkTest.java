package io.isomarch.benchmarks;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.gl.testing.TestGl;
import java.util.List;
import org.junit.jupiter.api.Test;

class CoverageBenchmarkTest {
    @Test
    void theViewsCoverWhatTheirNamesSay() {
        TestGl.makeCurrent();
        List<CoverageBenchmark.Timing> timings = CoverageBenchmark.run(128, 72, 1);
        assertThat(timings.get(0).coverage()).isGreaterThan(0.95);
        assertThat(timings.get(1).coverage()).isBetween(0.1, 0.11);
        assertThat(timings.get(2).coverage()).isZero();
    }
}

package io.isomarch.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.headless.Offscreen;
import io.isomarch.gl.testing.TestGl;
import org.junit.jupiter.api.Test;

class QuarryBenchmarkTest {
    @Test
    void aShortRunDigsEveryFrameAndEndsLikeANewRenderer() {
        TestGl.makeCurrent();
        try (Offscreen target = Offscreen.create(32, 18)) {
            QuarryBenchmark.Run few = QuarryBenchmark.run(2, target, new Options.Size(32, 18));
            QuarryBenchmark.Run run = QuarryBenchmark.run(100, target, new Options.Size(32, 18));
            assertThat(run.frames()).hasSize(99);
            assertThat(run.links()).isZero();
            assertThat(run.live().picture().rgba())
                    .isNotEqualTo(few.live().picture().rgba());
            assertThat(run.live().evaluations())
                    .isBetween(few.live().evaluations(), 1.25 * run.fresh().evaluations());
            assertThat(run.differingPixels()).isZero();
        }
    }
}

package io.isomarch.gl.window;

import static org.assertj.core.api.Assertions.*;

import org.junit.jupiter.api.Test;

class PaceTest {
    private final Pace pace = new Pace(30);

    private double settle(double secondsAtFullResolution) {
        for (int frame = 0; frame < 40; frame++) {
            pace.drawingTook(secondsAtFullResolution * pace.resolution() * pace.resolution(), 2);
        }
        return pace.resolution();
    }

    @Test
    void findsTheResolutionThatHoldsTheFrameRate() {
        assertThat(settle(0.001)).isEqualTo(2);
        double slow = settle(0.2);
        assertThat(0.2 * slow * slow).isBetween(0.4 / 30, 1.0 / 30);
        assertThat(settle(100)).isEqualTo(0.125);
    }

    @Test
    void aLargerWindowGetsNoMoreRays() {
        pace.windowHas(100 * 100);
        settle(0.001);
        pace.windowHas(800 * 800);
        assertThat(pace.resolution()).isEqualTo(0.25);
    }

    @Test
    void forgivesOneSlowFrame() {
        settle(0.001);
        pace.drawingTook(1, 2);
        assertThat(pace.resolution()).isEqualTo(2);
    }
}

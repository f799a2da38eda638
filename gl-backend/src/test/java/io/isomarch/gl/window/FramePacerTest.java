package io.isomarch.gl.window;

import static org.assertj.core.api.Assertions.*;

import org.junit.jupiter.api.Test;

class FramePacerTest {
    private final FramePacer pacer = new FramePacer(30);

    private double settle(double secondsAtFullResolution) {
        for (int frame = 0; frame < 40; frame++) {
            pacer.recordDrawTime(secondsAtFullResolution * pacer.resolution() * pacer.resolution(), 2);
        }
        return pacer.resolution();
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
        pacer.resize(100 * 100);
        settle(0.001);
        pacer.resize(800 * 800);
        assertThat(pacer.resolution()).isEqualTo(0.25);
    }

    @Test
    void forgivesOneSlowFrame() {
        settle(0.001);
        pacer.recordDrawTime(1, 2);
        assertThat(pacer.resolution()).isEqualTo(2);
    }
}

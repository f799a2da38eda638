package io.isomarch.examples.demos;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.testing.TestGl;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VolumeInCubeTest {
    @Test
    void fixedStepsFindTheSameSurfaceAsSphereTracing() {
        TestGl.makeCurrent();
        VolumeInCube volume = new VolumeInCube();
        volume.scene().time(1.5);
        volume.animate();
        try (Headless headless =
                Headless.of(volume.scene()).drawing(volume::draw).antialiasing(1)) {
            byte[] traced = headless.render(volume.camera(), 128, 72).rgba();
            volume.switchMarcher();
            byte[] stepped = headless.render(volume.camera(), 128, 72).rgba();
            IntPredicate differs = i -> Math.abs((traced[i] & 0xff) - (stepped[i] & 0xff)) > 30;
            IntPredicate isOrange = i -> i % 4 == 0 && (stepped[i] & 0xff) > 3 * (stepped[i + 2] & 0xff) + 50;
            assertThat(IntStream.range(0, traced.length).filter(isOrange).count())
                    .isGreaterThan(400);
            assertThat(IntStream.range(0, traced.length).filter(differs).count())
                    .isLessThan(60);
        }
    }
}

package io.isomarch.examples.demos;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.gl.Camera;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class PilotTest {
    private final MandelboxExplorer explorer = new MandelboxExplorer();
    private final Camera camera = explorer.camera();
    private final Pilot pilot = new Pilot(explorer.scene(), camera);

    @Test
    void rammingTheSolidAndGrowingItNeverBuriesTheEye() {
        Random random = new Random(1);
        double least = 1;
        for (int frame = 0; frame < 3000; frame++) {
            if (frame % 100 == 0) {
                camera.lookAt(
                        new Vector3d(camera.eye()),
                        new Vector3d(random.nextGaussian(), random.nextGaussian(), 0).mul(0.5),
                        0);
            }
            pilot.move(0, 0, 1, 0.25);
            explorer.changeScale(frame % 10 == 0 ? 0.02 * random.nextGaussian() : 0);
            least = Math.min(least, pilot.room());
        }
        assertThat(least).isBetween(Pilot.CLEARANCE, 2 * Pilot.CLEARANCE);
    }

    @Test
    void theFlightKeepsMovingCloseToTheSurface() {
        for (int minute = 0; minute < 5; minute++) {
            Vector3d start = new Vector3d(camera.eye());
            double furthest = 0;
            for (int frame = 0; frame < 600; frame++) {
                pilot.fly(0.1);
                assertThat(pilot.room()).isBetween(Pilot.CLEARANCE, minute == 0 ? 3.0 : 1.0);
                furthest = Math.max(furthest, start.distance(camera.eye()));
            }
            assertThat(furthest).isGreaterThan(0.3);
        }
    }
}

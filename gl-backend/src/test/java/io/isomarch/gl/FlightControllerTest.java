package io.isomarch.gl;

import static io.isomarch.gl.CameraTest.assertNear;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FlightControllerTest {
    private final Camera camera = new Camera();
    private final FlightController controller = new FlightController(camera);

    @Test
    void turnsLeftAndUpOnTheSpot() {
        controller.turn(Math.PI / 2, Math.PI / 6);
        assertNear(camera.eye(), 0, 0, 5);
        assertNear(camera.forward(), -Math.sqrt(3) / 2, 0.5, 0);
    }

    @Test
    void movesAlongItsOwnAxes() {
        controller.turn(Math.PI / 2, 0);
        controller.move(1, 2, 30);
        assertNear(camera.eye(), -30, 2, 4);
        assertNear(camera.forward(), -1, 0, 0);
    }

    @Test
    void neverFlipsOverThePole() {
        controller.turn(0, -3);
        assertThat(camera.forward().y()).isLessThan(-0.999);
        assertNear(camera.right(), 1, 0, 0);
    }
}

package io.isomarch.gl;

import static io.isomarch.gl.CameraTest.assertNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class OrbitControllerTest {
    private final Camera camera = new Camera().lookAt(new Vector3d(1, 1, 5), new Vector3d(1, 1, 1), 0);
    private final OrbitController controller = new OrbitController(camera);

    @Test
    void orbitsRightAndUpAroundTheTarget() {
        controller.orbit(Math.PI / 2, Math.PI / 6);
        assertNear(camera.eye(), 1 + 2 * Math.sqrt(3), 3, 1);
        assertNear(camera.target(), 1, 1, 1);
    }

    @Test
    void neverFlipsOverThePole() {
        controller.orbit(0, 2);
        controller.orbit(0, 2);
        assertThat(camera.eye().y()).isCloseTo(5, within(1e-4));
        assertNear(camera.right(), 1, 0, 0);
    }

    @Test
    void zoomsWithinItsRange() {
        controller.distanceRange(1, 10).zoom(2);
        assertNear(camera.eye(), 1, 1, 3);
        controller.zoom(1e9);
        assertNear(camera.eye(), 1, 1, 2);
        controller.zoom(1e-9);
        assertNear(camera.eye(), 1, 1, 11);
    }

    @Test
    void zoomMagnifiesAnOrthographicPicture() {
        camera.orthographic(4);
        controller.zoom(2);
        assertThat(camera.projection(1, new Matrix4d()).m11()).isCloseTo(0.5, within(1e-12));
    }

    @Test
    void pansInPictureHeights() {
        camera.focalLength(1);
        controller.pan(0.5, -0.25);
        assertNear(camera.target(), 5, -1, 1);
        assertNear(camera.eye(), 5, -1, 5);
    }
}

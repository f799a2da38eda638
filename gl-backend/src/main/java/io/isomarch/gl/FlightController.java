package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import org.joml.Vector3d;

/**
 * Flies a {@link Camera} freely, in the first person.
 *
 * <p>It reads no input device and keeps no copy of the camera's pose, so the camera may also be placed directly. No
 * method allocates. A bad argument throws {@link IllegalArgumentException} and changes nothing.
 */
public final class FlightController {
    private final Camera camera;
    private final Vector3d target = new Vector3d();

    /**
     * Creates a controller.
     *
     * @param camera the camera to move
     */
    public FlightController(Camera camera) {
        this.camera = camera;
    }

    /**
     * Turns on the spot, stopping just short of straight up or down.
     *
     * @param yaw radians to the left, about the vertical
     * @param pitch radians upwards
     */
    public void turn(double yaw, double pitch) {
        camera.rotatedForward(yaw, pitch, target).mul(camera.distance()).add(camera.eye());
        camera.lookAt(camera.eye(), target, camera.roll());
    }

    /**
     * Moves along the camera's own axes, without turning.
     *
     * @param right world units to the picture's right
     * @param up world units to the picture's top
     * @param forward world units along the line of sight
     */
    public void move(double right, double up, double forward) {
        camera.slide(Checks.finite("right", right), Checks.finite("up", up), Checks.finite("forward", forward));
    }
}

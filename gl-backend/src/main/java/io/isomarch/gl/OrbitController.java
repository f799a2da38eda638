package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import org.joml.Vector3d;

/**
 * Moves a {@link Camera} around its target, as a model viewer does.
 *
 * <p>It reads no input device and keeps no copy of the camera's pose, so the camera may also be placed directly. No
 * method allocates. A bad argument throws {@link IllegalArgumentException} and changes nothing.
 */
public final class OrbitController {
    private final Camera camera;
    private final Vector3d eye = new Vector3d();
    private double nearest;
    private double farthest;

    /**
     * Creates a controller that may zoom a thousand times in or out from where the camera is now.
     *
     * @param camera the camera to move
     */
    public OrbitController(Camera camera) {
        this.camera = camera;
        nearest = camera.distance() / 1000;
        farthest = camera.distance() * 1000;
    }

    /**
     * Limits how far {@link #zoom} may take the eye from the target.
     *
     * @param nearest the least distance, above 0
     * @param farthest the greatest distance
     * @return this controller
     */
    public OrbitController distanceRange(double nearest, double farthest) {
        Checks.aboveZero("nearest", nearest);
        Checks.aboveZero("farthest", farthest);
        if (farthest < nearest) {
            throw new IllegalArgumentException(
                    "farthest must be at least nearest (" + nearest + "), but is " + farthest);
        }
        this.nearest = nearest;
        this.farthest = farthest;
        return this;
    }

    /**
     * Swings the eye around the target, stopping just short of straight above or below it.
     *
     * @param yaw radians to the camera's right, about the vertical
     * @param pitch radians upwards
     */
    public void orbit(double yaw, double pitch) {
        Checks.finite("pitch", pitch);
        camera.rotatedForward(yaw, -pitch, eye).mul(-camera.distance()).add(camera.target());
        camera.lookAt(eye, camera.target(), camera.roll());
    }

    /**
     * Moves the eye along the line of sight, and resizes an orthographic picture to match.
     *
     * @param factor how many times larger the target is to look: 2 halves the distance
     */
    public void zoom(double factor) {
        Checks.aboveZero("factor", factor);
        double before = camera.distance();
        double after = Math.max(nearest, Math.min(farthest, before / factor));
        camera.lookAt(camera.target().fma(-after, camera.forward(), eye), camera.target(), camera.roll());
        if (camera.isOrthographic()) {
            camera.orthographic(camera.halfHeightAtTarget() * after / before);
        }
    }

    /**
     * Slides eye and target across the picture. The unit is the picture's height at the target, so a drag in pixels,
     * divided by the height in pixels, keeps pace with the cursor.
     *
     * @param right picture heights to the right
     * @param up picture heights upwards
     */
    public void pan(double right, double up) {
        double height = 2 * camera.halfHeightAtTarget();
        camera.slide(Checks.finite("right", right) * height, Checks.finite("up", up) * height, 0);
    }
}

package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import io.isomarch.plan.Framing;
import io.isomarch.scene.Scene;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * View and projection matrices for a host that has no camera of its own.
 *
 * <pre>{@code
 * Camera camera = new Camera().lookAt(eye, target).fieldOfView(Math.toRadians(50));
 * renderer.draw(camera.view(view), camera.projection(16.0 / 9, projection));
 * }</pre>
 *
 * <p>The conventions are OpenGL's: right-handed, Y up, radians, clip depth from -1 to 1. The state is held in doubles,
 * so use the {@link Matrix4d} overloads far from the origin. Only {@link #frame} allocates. A bad argument throws
 * {@link IllegalArgumentException} and changes nothing. One thread uses a camera at a time.
 */
public final class Camera {
    private final Vector3d eye = new Vector3d(0, 0, 5);
    private final Vector3d target = new Vector3d();
    private final Vector3d forward = new Vector3d(0, 0, -1);
    private final Vector3d right = new Vector3d(1, 0, 0);
    private final Vector3d up = new Vector3d(0, 1, 0);
    private double roll;

    private boolean orthographic;
    /** Half the picture's height, one unit from the eye. */
    private double halfHeight = Math.tan(Math.toRadians(30));

    private double near = 0.05;
    private double far = 1000;

    private final Matrix4d scratchMatrix = new Matrix4d();
    private final Vector3d scratchOrigin = new Vector3d();
    private final Vector3d scratchDirection = new Vector3d();

    /** Creates a camera at (0, 0, 5) that faces the origin, sees 60 degrees, and clips at 0.05 and 1000. */
    public Camera() {}

    /**
     * {@return this camera, placed with no roll}
     *
     * @param eye where the camera is
     * @param target the point in the middle of the picture
     */
    public Camera lookAt(Vector3fc eye, Vector3fc target) {
        return lookAt(eye, target, 0);
    }

    /**
     * {@return this camera, placed with no roll, in doubles}
     *
     * @param eye where the camera is
     * @param target the point in the middle of the picture
     */
    public Camera lookAt(Vector3dc eye, Vector3dc target) {
        return lookAt(eye, target, 0);
    }

    /**
     * Places the camera. Looking straight up or down, its right is +X.
     *
     * @param eye where the camera is
     * @param target the point in the middle of the picture
     * @param roll radians about the line of sight; a positive roll leans the camera's top to its right
     * @return this camera
     */
    public Camera lookAt(Vector3fc eye, Vector3fc target, double roll) {
        scratchOrigin.set(Checks.given("eye", eye));
        return lookAt(scratchOrigin, scratchDirection.set(Checks.given("target", target)), roll);
    }

    /**
     * Places the camera, in doubles.
     *
     * @param eye where the camera is
     * @param target the point in the middle of the picture
     * @param roll radians about the line of sight; a positive roll leans the camera's top to its right
     * @return this camera
     */
    public Camera lookAt(Vector3dc eye, Vector3dc target, double roll) {
        // Copies, since a caller may pass the camera's own vectors.
        Vector3d from = finite("eye", scratchOrigin.set(Checks.given("eye", eye)));
        Vector3d to = finite("target", scratchDirection.set(Checks.given("target", target)));
        Checks.finite("roll", roll);
        double dx = to.x - from.x;
        double dy = to.y - from.y;
        double dz = to.z - from.z;
        double horizontal = Math.sqrt(dx * dx + dz * dz);
        double distance = Math.sqrt(horizontal * horizontal + dy * dy);
        if (!(distance > 0 && Double.isFinite(distance))) {
            throw new IllegalArgumentException(
                    "target " + text(to) + " must be a positive, finite distance from eye " + text(from));
        }
        this.eye.set(from);
        this.target.set(to);
        this.roll = roll;
        forward.set(dx / distance, dy / distance, dz / distance);
        // Looking almost straight up or down, the heading would be only rounding error.
        if (horizontal > 1e-12 * distance) {
            right.set(-dz / horizontal, 0, dx / horizontal);
        } else {
            right.set(1, 0, 0);
        }
        right.cross(forward, up);
        up.mul(Math.cos(roll)).fma(Math.sin(roll), right);
        forward.cross(up, right);
        return this;
    }

    /**
     * Places the camera above and to the right of a scene, so that the whole of it is in the picture, and sets the near
     * and far planes to suit its size. Planes and hidden objects are left out, and of an endless shape a part is shown. It allocates.
     *
     * @param scene the scene, as it is now
     * @param aspect the picture's width over its height
     * @return this camera
     */
    public Camera frame(Scene scene, double aspect) {
        Checks.aboveZero("aspect", aspect);
        Framing framing = Framing.of(scene);
        double narrowest = Math.min(1, aspect);
        double radius = framing.radius();
        double distance = orthographic ? 3 * radius : radius / Math.sin(Math.atan(halfHeight * narrowest));
        lookAt(framing.eye(distance), framing.centre()).clip(distance / 2000, distance * 2000);
        return orthographic ? orthographic(radius / narrowest) : this;
    }

    /**
     * Chooses a perspective projection by its angle.
     *
     * @param radians the angle from the picture's bottom to its top, above 0 and below pi
     * @return this camera
     */
    public Camera fieldOfView(double radians) {
        if (!(radians > 0 && radians < Math.PI)) {
            throw new IllegalArgumentException("field of view must be between 0 and pi radians, but is " + radians);
        }
        orthographic = false;
        halfHeight = Math.tan(radians / 2);
        return this;
    }

    /**
     * Chooses a perspective projection by its zoom: doubling the focal length doubles sizes in the picture.
     *
     * @param focalLength the distance from the eye to a picture of half height 1, so 1 sees 90 degrees
     * @return this camera
     */
    public Camera focalLength(double focalLength) {
        Checks.aboveZero("focalLength", focalLength);
        orthographic = false;
        halfHeight = 1 / focalLength;
        return this;
    }

    /**
     * Chooses an orthographic projection, which needs a finite far plane.
     *
     * @param halfHeight half the picture's height, in world units
     * @return this camera
     */
    public Camera orthographic(double halfHeight) {
        Checks.aboveZero("halfHeight", halfHeight);
        requireFiniteFar(far);
        orthographic = true;
        this.halfHeight = halfHeight;
        return this;
    }

    /**
     * Sets the near and far planes.
     *
     * @param near the distance at which the picture starts, above 0
     * @param far the distance at which it ends, beyond near; in perspective it may be infinite
     * @return this camera
     */
    public Camera clip(double near, double far) {
        Checks.aboveZero("near", near);
        if (!(far > near)) {
            throw new IllegalArgumentException("far must be beyond near (" + near + "), but is " + far);
        }
        if (orthographic) {
            requireFiniteFar(far);
        }
        this.near = near;
        this.far = far;
        return this;
    }

    private static Vector3d finite(String name, Vector3d point) {
        if (!point.isFinite()) {
            throw new IllegalArgumentException(name + " must be finite, but is " + text(point));
        }
        return point;
    }

    private static String text(Vector3d point) {
        return "(" + point.x + ", " + point.y + ", " + point.z + ")";
    }

    private static void requireFiniteFar(double far) {
        if (Double.isInfinite(far)) {
            throw new IllegalArgumentException("far must be finite in an orthographic projection, but is " + far);
        }
    }

    /**
     * {@return dest, set to the matrix from world space to eye space}
     *
     * @param dest receives the matrix
     */
    public Matrix4f view(Matrix4f dest) {
        return dest.set(view(scratchMatrix));
    }

    /**
     * {@return dest, set to the matrix from world space to eye space, in doubles}
     *
     * @param dest receives the matrix
     */
    public Matrix4d view(Matrix4d dest) {
        return dest.setLookAlong(forward, up).translate(-eye.x, -eye.y, -eye.z);
    }

    /**
     * {@return dest, set to the matrix from eye space to clip space}
     *
     * @param aspect the picture's width over its height
     * @param dest receives the matrix
     */
    public Matrix4f projection(double aspect, Matrix4f dest) {
        return dest.set(projection(aspect, scratchMatrix));
    }

    /**
     * {@return dest, set to the matrix from eye space to clip space, in doubles}
     *
     * @param aspect the picture's width over its height
     * @param dest receives the matrix
     */
    public Matrix4d projection(double aspect, Matrix4d dest) {
        Checks.aboveZero("aspect", aspect);
        return orthographic
                ? dest.setOrthoSymmetric(2 * halfHeight * aspect, 2 * halfHeight, near, far)
                : dest.setPerspective(2 * Math.atan(halfHeight), aspect, near, far);
    }

    /**
     * Gives the ray through a point of the picture, measured as a mouse is: the top left pixel's centre is (0.5, 0.5).
     *
     * @param x pixels from the left edge
     * @param y pixels from the top edge
     * @param width the picture's width in pixels
     * @param height the picture's height in pixels
     * @param origin receives the ray's start: the eye, or a point beside it if the camera is orthographic
     * @param direction receives the ray's unit direction
     */
    public void ray(double x, double y, int width, int height, Vector3f origin, Vector3f direction) {
        ray(x, y, width, height, scratchOrigin, scratchDirection);
        origin.set(scratchOrigin);
        direction.set(scratchDirection);
    }

    /**
     * Gives the ray through a point of the picture, in doubles. The top left pixel's centre is (0.5, 0.5).
     *
     * @param x pixels from the left edge
     * @param y pixels from the top edge
     * @param width the picture's width in pixels
     * @param height the picture's height in pixels
     * @param origin receives the ray's start: the eye, or a point beside it if the camera is orthographic
     * @param direction receives the ray's unit direction
     */
    public void ray(double x, double y, int width, int height, Vector3d origin, Vector3d direction) {
        Checks.finite("x", x);
        Checks.finite("y", y);
        Checks.aboveZero("width", width);
        Checks.aboveZero("height", height);
        double across = (2 * x - width) / height * halfHeight;
        double above = (height - 2 * y) / height * halfHeight;
        origin.set(eye);
        direction.set(forward);
        (orthographic ? origin : direction).fma(across, right).fma(above, up);
        direction.normalize();
    }

    /** {@return where the camera is, as a live view} */
    public Vector3dc eye() {
        return eye;
    }

    /** {@return the point that the camera faces, as a live view} */
    public Vector3dc target() {
        return target;
    }

    /** {@return the unit line of sight, as a live view} */
    public Vector3dc forward() {
        return forward;
    }

    /** {@return the unit direction of the picture's right, as a live view} */
    public Vector3dc right() {
        return right;
    }

    /** {@return the unit direction of the picture's top, as a live view} */
    public Vector3dc up() {
        return up;
    }

    /** {@return the roll about the line of sight, in radians} */
    public double roll() {
        return roll;
    }

    /** {@return the distance to the near plane} */
    public double near() {
        return near;
    }

    /** {@return the distance to the far plane, which may be infinite} */
    public double far() {
        return far;
    }

    /** {@return whether the projection is orthographic} */
    public boolean isOrthographic() {
        return orthographic;
    }

    double distance() {
        return eye.distance(target);
    }

    /** Moves the eye and the target together, along the camera's own axes. */
    void slide(double across, double above, double ahead) {
        right.mul(across, scratchOrigin).fma(above, up).fma(ahead, forward).add(target, scratchDirection);
        lookAt(scratchOrigin.add(eye), scratchDirection, roll);
    }

    /** Half the picture's height at the target, in world units. */
    double halfHeightAtTarget() {
        return orthographic ? halfHeight : halfHeight * distance();
    }

    /** The line of sight after a turn to the left and upwards. It stops short of the poles, where it would flip. */
    Vector3d rotatedForward(double yaw, double pitch, Vector3d dest) {
        Checks.finite("yaw", yaw);
        Checks.finite("pitch", pitch);
        double horizontal = Math.sqrt(forward.x * forward.x + forward.z * forward.z);
        double heading = yaw + (horizontal > 1e-12 ? Math.atan2(-forward.x, -forward.z) : 0);
        double steepest = Math.PI / 2 - 1e-3;
        double climb = Math.max(-steepest, Math.min(steepest, pitch + Math.atan2(forward.y, horizontal)));
        return dest.set(-Math.sin(heading) * Math.cos(climb), Math.sin(climb), -Math.cos(heading) * Math.cos(climb));
    }
}

package io.isomarch.query;

import io.isomarch.expr.graph.Checks;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A character controller: an upright capsule that walks on a field. It slides along walls, climbs steps and slopes, keeps
 * its feet on the ground downhill, rides on what it stands on, and leaves solids that appear around it. It makes no
 * garbage, and one thread at a time may use it.
 *
 * <pre>{@code
 * Walker player = Walker.of(field, 0.3, 1.8).position(spawn);
 * if (player.isGrounded() || player.hitCeiling()) {
 *     velocity.y = jump && player.isGrounded() ? 5 : 0;
 * }
 * velocity.y -= 9.8 * seconds;
 * player.move(velocity.mul(seconds, step));
 * }</pre>
 */
public final class Walker {
    /** A long move is walked in strides of a radius, so that it follows the ground, but in no more than these. */
    private static final int MAX_STRIDES = 1024;

    private final Collider collider;
    private final Ground ground;
    private final Flight flight;
    private final Gait gait;
    private final Ride ride;
    private final Escape escape;
    private final Vector3d rest = new Vector3d();
    private final Vector3d stride = new Vector3d();

    private Walker(Field field, double radius, double height) {
        collider = new Collider(field, radius, height);
        ground = new Ground();
        flight = new Flight(collider, ground);
        gait = new Gait(collider, ground, flight);
        ride = new Ride(collider, ground);
        escape = new Escape(collider);
    }

    /**
     * {@return a walker with its feet at the origin}
     *
     * @param field what it collides with; if the scene holds its own figure, a view {@linkplain Field#without without} that
     * @param radius its radius
     * @param height its whole height, at least twice the radius
     */
    public static Walker of(Field field, double radius, double height) {
        Checks.given("field", field);
        Checks.within("radius", radius, 1 / Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE);
        if (Checks.within("height", height, 0, Checks.MAX_MAGNITUDE) < 2 * radius) {
            throw new IllegalArgumentException(
                    "height must be at least twice the radius, " + 2 * radius + ", but is " + height);
        }
        return new Walker(field, radius, height);
    }

    /**
     * {@return this, put at a place} It is not on the ground until it has moved.
     *
     * @param feet its lowest point
     */
    public Walker position(Vector3dc feet) {
        collider.feet.set(checked("feet", feet));
        ground.leave();
        return this;
    }

    /**
     * {@return dest, set to its lowest point}
     *
     * @param dest receives the point
     */
    public Vector3d getPosition(Vector3d dest) {
        return Checks.given("dest", dest).set(collider.feet);
    }

    /**
     * {@return this, with the greatest step that it walks up or down} It is 0.3 at first.
     *
     * @param height the step's height
     */
    public Walker stepHeight(double height) {
        gait.stepHeight = Checks.within("stepHeight", height, 0, Checks.MAX_MAGNITUDE);
        return this;
    }

    /**
     * {@return this, with the steepest slope that it stands on} It is 50° at first. It slides down steeper ones.
     *
     * @param radians the slope's angle from the level, up to π/2
     */
    public Walker maxSlope(double radians) {
        ground.maxSlope(Checks.within("maxSlope, in radians,", radians, 0, Math.PI / 2));
        return this;
    }

    /** {@return whether its last move ended on ground that it can stand on} */
    public boolean isGrounded() {
        return ground.part != null;
    }

    /** {@return whether its last move led upwards and met a ceiling} A jump should then lose its speed. */
    public boolean hitCeiling() {
        return flight.metCeiling;
    }

    /**
     * Moves it as far as the scene lets it. First it is carried by what it stands on, and leaves any solid that it is in.
     * On the ground it then covers the level part of the displacement, whatever the slope, unless that leads upwards.
     *
     * @param displacement the move, with gravity's share in it
     */
    public void move(Vector3dc displacement) {
        rest.set(checked("displacement", displacement));
        flight.metCeiling = false;
        ride.carry();
        leaveSolids();
        if (rest.y > 0) {
            ground.leave();
        }
        // It may walk off an edge and land again, or land and walk on.
        for (int phase = 0; phase < 4; phase++) {
            if (ground.part != null ? walk() : flight.fly(rest)) {
                break;
            }
        }
        if (collider.metOverlap) {
            leaveSolids();
        }
        ride.holdOn();
    }

    private void leaveSolids() {
        stride.set(collider.feet);
        escape.leaveSolids();
        ground.footing += collider.feet.y - stride.y;
        if (collider.feet.distance(stride) > collider.radius) {
            ground.leave();
        }
    }

    /** Tells whether it walked all of the rest of the move. If not, it is in the air. */
    private boolean walk() {
        double length = Math.sqrt(rest.x * rest.x + rest.z * rest.z);
        for (int left = (int) Math.max(1, Math.min(MAX_STRIDES, Math.ceil(length / collider.radius)));
                left > 0;
                left--) {
            stride.set(rest.x / left, 0, rest.z / left);
            rest.sub(stride);
            if (!gait.stride(stride)) {
                return false;
            }
            rest.y -= rest.y / left;
        }
        return true;
    }

    private static Vector3dc checked(String name, Vector3dc vector) {
        if (!(Checks.given(name, vector).length() <= Checks.MAX_MAGNITUDE)) {
            throw Queries.refusal(name + " must be finite and within 1e15", vector);
        }
        return vector;
    }

    /** The view of the scene that it collides with. */
    Field field() {
        return collider.field;
    }
}

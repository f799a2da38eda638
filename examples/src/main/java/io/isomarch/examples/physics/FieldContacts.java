package io.isomarch.examples.physics;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ode4j.math.DQuaternion;
import org.ode4j.math.DQuaternionC;
import org.ode4j.math.DVector3;
import org.ode4j.math.DVector3C;
import org.ode4j.ode.DBody;
import org.ode4j.ode.DBox;
import org.ode4j.ode.DCapsule;
import org.ode4j.ode.DContact;
import org.ode4j.ode.DGeom;
import org.ode4j.ode.DJointGroup;
import org.ode4j.ode.DSphere;
import org.ode4j.ode.OdeConstants;
import org.ode4j.ode.OdeHelper;

/**
 * Collides one of ode4j's spheres, capsules or boxes with a field that stands still. It stands alone, to be copied. Call
 * {@link #collide} before each step of the world, and {@link #stopAtWalls} after it.
 *
 * <p>The geom is taken for balls and the rods between them. Each is asked about with a margin, so that a contact is known
 * before it closes, and lets the body come just up to the surface.
 */
public final class FieldContacts {
    /** A box's edges are rounded by this share of its least half side. */
    public static final double ROUNDING = 0.25;

    /** The margin at rest and at most, as shares of the geom's least half width. */
    private static final double LEAST_MARGIN = 1.0 / 16;

    private static final double MOST_MARGIN = 0.5;

    /** How often a rod is split at a contact, to look for more on each side. */
    private static final int SPLITS = 2;

    /** It lies at {@code local} in the geom and at {@code centre} in the world. At {@code freed} its margin is clear. */
    private record Ball(Vector3dc local, double radius, Vector3d centre, Vector3d freed) {
        Ball(double x, double y, double z, double radius) {
            this(new Vector3d(x, y, z), radius, new Vector3d(), new Vector3d());
        }
    }

    private record Rod(Ball from, Ball to) {}

    private final Field field;
    private final DGeom geom;
    private final DBody body;
    private final DJointGroup joints;
    private final double friction;
    private final double halfWidth;
    private final double arm;
    private final List<Ball> balls = new ArrayList<>();
    private final List<Rod> rods = new ArrayList<>();
    private final Hit hit = new Hit();
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d move = new Vector3d();
    private final Vector3d start = new Vector3d();
    private final Quaterniond startTurn = new Quaterniond();
    private final Vector3d[] ways = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final DVector3 placed = new DVector3();
    private double margin;
    private double seconds;

    /**
     * @param field the ground, without the objects that show the bodies
     * @param geom already attached to its body
     * @param joints receives the contacts; empty it after each step
     */
    public FieldContacts(Field field, DGeom geom, DJointGroup joints, double friction) {
        if (geom.getBody() == null) {
            throw new IllegalArgumentException("geom must be attached to a body first");
        }
        this.field = field;
        this.geom = geom;
        this.joints = joints;
        this.friction = friction;
        body = geom.getBody();
        if (geom instanceof DSphere sphere) {
            balls.add(new Ball(0, 0, 0, sphere.getRadius()));
        } else if (geom instanceof DCapsule capsule) {
            balls.add(new Ball(0, 0, -capsule.getLength() / 2, capsule.getRadius()));
            balls.add(new Ball(0, 0, capsule.getLength() / 2, capsule.getRadius()));
            rods.add(new Rod(balls.get(0), balls.get(1)));
        } else if (geom instanceof DBox box) {
            addBox(vector(box.getLengths()).div(2));
        } else {
            throw new IllegalArgumentException("geom must be a sphere, a capsule or a box, but is a "
                    + geom.getClass().getSimpleName());
        }
        halfWidth = balls.stream().mapToDouble(Ball::radius).max().orElseThrow();
        arm = balls.stream().mapToDouble(ball -> ball.local.length()).max().orElseThrow();
    }

    /** Corners, edges, and a filling of balls that touch the faces. */
    private void addBox(Vector3d half) {
        double least = half.get(half.minComponent());
        double r = ROUNDING * least;
        for (int i = 0; i < 8; i++) {
            Vector3d corner = new Vector3d(i & 1, i >> 1 & 1, i >> 2).mul(2).sub(1, 1, 1);
            corner.mul(half.x - r, half.y - r, half.z - r);
            balls.add(new Ball(corner.x, corner.y, corner.z, r));
            for (int bit = 1; bit <= i; bit *= 2) {
                if ((i & bit) != 0) {
                    rods.add(new Rod(balls.get(i - bit), balls.get(i)));
                }
            }
        }
        for (double x : spread(half.x - least, least)) {
            for (double y : spread(half.y - least, least)) {
                for (double z : spread(half.z - least, least)) {
                    balls.add(new Ball(x, y, z, least));
                }
            }
        }
    }

    private static double[] spread(double reach, double pitch) {
        double[] places = new double[1 + (int) Math.ceil(2 * reach / pitch)];
        for (int i = 0; places.length > 1 && i < places.length; i++) {
            places[i] = reach * (2.0 * i / (places.length - 1) - 1);
        }
        return places;
    }

    /** Adds the contact joints for a step of this length. A capsule or a box is held to a radian a step. */
    public void collide(double stepSeconds) {
        seconds = stepSeconds;
        start.set(vector(body.getPosition()));
        startTurn.set(quaternion(body.getQuaternion()));
        if (arm > 0) {
            // A sweep is straight, so it cannot follow a faster turn.
            body.setMaxAngularSpeed(1 / seconds);
        }
        double speed = body.getLinearVel().length() + arm * body.getAngularVel().length();
        margin = Math.min(LEAST_MARGIN * halfWidth + speed * seconds, MOST_MARGIN * halfWidth);
        for (Ball ball : balls) {
            ball.freed.set(place(ball, ball.centre));
            collideBall(ball);
        }
        for (Rod rod : rods) {
            collideRod(rod.from, rod.to, SPLITS);
        }
    }

    /** An overlap gives only the deepest contact. So the ball is pushed out and asked about again, for a groove or a pit. */
    private void collideBall(Ball ball) {
        for (int i = 0; i < ways.length && field.overlap(ball.freed, ball.radius + margin, hit); i++) {
            addJoint(ball);
            // It moves along the surfaces that it has left, or it would meet them again.
            Vector3d way = ways[i].set(normal);
            for (int j = 0; j < i; j++) {
                way.fma(-way.dot(ways[j]), ways[j]);
            }
            double share = way.length();
            if (share * ball.radius <= hit.depth() / 4) {
                return;
            }
            ball.freed.fma(hit.depth() / share, way.div(share));
        }
    }

    /** With its ends pushed out, a rod overlaps only what rises between them. */
    private void collideRod(Ball from, Ball to, int splits) {
        if (splits == 0 || !field.overlapCapsule(from.freed, to.freed, from.radius + margin, hit)) {
            return;
        }
        Vector3d axis = to.freed.sub(from.freed, new Vector3d());
        double share = hit.position(point).sub(from.freed).dot(axis) / axis.lengthSquared();
        if (share > 0 && share < 1) {
            Ball between = new Ball(0, 0, 0, from.radius);
            from.centre.lerp(to.centre, share, between.centre);
            addJoint(between);
            from.freed.lerp(to.freed, share, between.freed).fma(hit.depth(), normal);
            collideRod(from, between, splits - 1);
            collideRod(between, to, splits - 1);
        }
    }

    /** Holds a ball, where it really is, off the hit's tangent plane. */
    private void addJoint(Ball ball) {
        double gap = -hit.position(point).sub(ball.centre).dot(hit.normal(normal)) - ball.radius;
        ball.centre.fma(-ball.radius, normal, point);
        DContact contact = new DContact();
        contact.geom.pos.set(point.x, point.y, point.z);
        contact.geom.normal.set(normal.x, normal.y, normal.z);
        contact.geom.depth = Math.max(0, -gap);
        contact.surface.mode = OdeConstants.dContactApprox1 | OdeConstants.dContactMotionN;
        contact.surface.mu = friction;
        // The surface gives way at the speed that closes the gap in this step.
        contact.surface.motionN = -Math.max(0, gap) / seconds;
        OdeHelper.createContactJoint(body.getWorld(), joints, contact).attach(body, null);
    }

    /** If the step took the body farther than any margin, takes it back to the first surface on its way. */
    public void stopAtWalls() {
        double share = 1;
        for (Ball ball : balls) {
            share = Math.min(share, clearShare(ball, ball, 0.98 * ball.radius));
        }
        for (Rod rod : rods) {
            // A rod is swept without its turn, so it needs more play.
            share = Math.min(share, clearShare(rod.from, rod.to, rod.from.radius / 2));
        }
        if (share < 1) {
            start.lerp(vector(body.getPosition()), share, point);
            Quaterniond turn = quaternion(body.getQuaternion()).slerp(startTurn, 1 - share);
            body.setPosition(point.x, point.y, point.z);
            body.setQuaternion(new DQuaternion(turn.w, turn.x, turn.y, turn.z));
        }
    }

    private double clearShare(Ball from, Ball to, double radius) {
        place(from, move).add(place(to, point)).sub(from.centre).sub(to.centre).div(2);
        double length = move.length();
        if (length <= MOST_MARGIN * halfWidth) {
            return 1;
        }
        // What stops it at once already has a contact joint, so a thinner sweep looks past that.
        for (double r = radius; r > radius / 8; r /= 2) {
            if (!field.sweepCapsule(from.centre, to.centre, move, r, length, hit)) {
                return 1;
            }
            if (hit.distance() > r / 100) {
                return hit.distance() / length;
            }
        }
        return 1;
    }

    private Vector3d place(Ball ball, Vector3d dest) {
        geom.getRelPointPos(ball.local.x(), ball.local.y(), ball.local.z(), placed);
        return dest.set(placed.get0(), placed.get1(), placed.get2());
    }

    private static Quaterniond quaternion(DQuaternionC q) {
        return new Quaterniond(q.get1(), q.get2(), q.get3(), q.get0());
    }

    private static Vector3d vector(DVector3C v) {
        return new Vector3d(v.get0(), v.get1(), v.get2());
    }
}

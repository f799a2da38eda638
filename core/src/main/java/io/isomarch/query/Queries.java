package io.isomarch.query;

import io.isomarch.expr.graph.Checks;
import io.isomarch.plan.Evaluator;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Box;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** One thread's queries of one field. Each call places the body, aims it if need be, and then asks. */
final class Queries {
    /** Half a pixel of a 1080-line picture 60° high. */
    private static final double FRACTAL_SPREAD = 5e-4;

    /** The most that a fractal swells by, as a share of its size. Without it, a far one would fill its bounds. */
    private static final double FRACTAL_BLUR = 5e-4;

    /** A body that is this share of its radius from a surface, on either side, is in contact with it. */
    private static final double SKIN = 5e-5;

    private static final int BATCH = 512;

    final Sampler sampler;

    private final Contact contact = new Contact();
    private final Body body = new Body();
    private final RayCast rays;
    private final Nearest nearest;
    private final Sweep sweep;
    private final Vector3d scratch = new Vector3d();
    private final double[] surface = new double[Evaluator.SURFACE_NUMBERS];
    private double[] widened = {};
    private double[] results = {};
    /** How far rounding may have moved the body from where its user meant it. */
    private double rounding;

    Queries(Plan plan, @Nullable Predicate<? super SceneObject> filter) {
        sampler = new Sampler(plan, filter);
        Walk walk = new Walk(sampler);
        Solid solid = new Solid(sampler);
        Search search = new Search(solid, body);
        rays = new RayCast(sampler, walk, solid);
        nearest = new Nearest(sampler, walk, solid, body, search, rays);
        sweep = new Sweep(sampler, walk, solid, body, search, rays);
    }

    Queries at(String name, Vector3fc point) {
        at(name, scratch.set(Checks.given(name, point)));
        rounding = 0x1p-23 * scratch.length();
        return this;
    }

    Queries at(String name, Vector3dc point) {
        sampler.origin.set(place(name, point));
        body.halfAxis.zero();
        body.radius = 0;
        rounding = 0x1p-52 * point.length();
        return this;
    }

    /** Draws the body out into a capsule's axis. */
    Queries to(String name, Vector3fc end) {
        to(name, scratch.set(Checks.given(name, end)));
        rounding = Math.max(rounding, 0x1p-23 * scratch.length());
        return this;
    }

    Queries to(String name, Vector3dc end) {
        sampler.origin.add(place(name, end).sub(sampler.origin, body.halfAxis).div(2));
        return this;
    }

    Queries towards(Vector3fc direction) {
        return towards(scratch.set(Checks.given("direction", direction)));
    }

    Queries towards(Vector3dc direction) {
        double longest = Math.abs(Checks.given("direction", direction).get(direction.maxComponent()));
        if (!direction.isFinite() || longest == 0) {
            throw refusal("direction must be finite and not zero", direction);
        }
        body.direction
                .set(direction.x() / longest, direction.y() / longest, direction.z() / longest)
                .normalize();
        return this;
    }

    private static Vector3dc place(String name, Vector3dc point) {
        if (!(Checks.given(name, point).lengthSquared() <= Box.HORIZON * Box.HORIZON)) {
            throw refusal(name + " must be finite and within 1e18 of the origin", point);
        }
        return point;
    }

    private static IllegalArgumentException refusal(String rule, Vector3dc value) {
        return new IllegalArgumentException(
                String.format(Locale.ROOT, "%s, but is (%s, %s, %s)", rule, value.x(), value.y(), value.z()));
    }

    private static double limit(double maxDistance) {
        return Math.min(Checks.within("maxDistance", maxDistance, 0, Double.POSITIVE_INFINITY), Box.HORIZON);
    }

    void distances(float[] points, int count, float[] dest) {
        if (widened.length == 0) {
            widened = new double[3 * BATCH];
            results = new double[BATCH];
        }
        for (int first = 0; first < count; first += BATCH) {
            int size = Math.min(BATCH, count - first);
            for (int i = 0; i < 3 * size; i++) {
                widened[i] = points[3 * first + i];
            }
            sampler.distancesAt(widened, size, results);
            for (int i = 0; i < size; i++) {
                dest[first + i] = (float) results[i];
            }
        }
    }

    boolean raycast(double maxDistance, Hit dest) {
        return raycast(maxDistance, FRACTAL_SPREAD, FRACTAL_BLUR, dest);
    }

    boolean raycast(double maxDistance, double spread, Hit dest) {
        return raycast(maxDistance, Checks.within("spread", spread, 0, 1), Double.MAX_VALUE, dest);
    }

    private boolean raycast(double maxDistance, double spread, double blur, Hit dest) {
        Checks.given("dest", dest);
        return rays.cast(body.direction, limit(maxDistance), spread, blur, contact) && report(dest);
    }

    boolean nearest(double maxDistance, Hit dest) {
        Checks.given("dest", dest);
        if (!nearest.find(limit(maxDistance), contact)) {
            return false;
        }
        contact.depth = Math.max(0, -contact.distance);
        return report(dest);
    }

    Vector3dc normal() {
        return nearest.find(Box.HORIZON, contact) ? contact.normal : scratch.set(0, 1, 0);
    }

    boolean material(MaterialSample dest) {
        Checks.given("dest", dest);
        if (!nearest.find(Box.HORIZON, contact)) {
            return false;
        }
        Vector3d p = contact.point;
        sampler.surface(Objects.requireNonNull(contact.part), p.x, p.y, p.z, contact.normal, surface);
        dest.set(surface);
        return true;
    }

    boolean overlap(double radius, Hit dest) {
        Checks.given("dest", dest);
        return meets(radius) && isSunk() && report(dest);
    }

    /** Sizes the body, and tells whether it touches or overlaps anything. */
    private boolean meets(double radius) {
        body.radius = Checks.within("radius", radius, 0, Checks.MAX_MAGNITUDE);
        return nearest.find(radius + skin(), contact);
    }

    private double skin() {
        return SKIN * body.radius + Math.min(rounding, body.radius / 4);
    }

    /** Whether the contact is an overlap, and if so makes it read as one. */
    private boolean isSunk() {
        double depth = body.radius - contact.distance;
        if (depth <= skin()) {
            return false;
        }
        contact.depth = depth;
        contact.distance = 0;
        return true;
    }

    boolean sweep(double radius, double maxDistance, Hit dest) {
        Checks.given("dest", dest);
        double limit = limit(maxDistance);
        boolean inContact = meets(radius);
        if (inContact && isSunk()) {
            return report(dest);
        }
        // A body in contact travels a little thinner, so that it can leave or slide along what it touches.
        double thinning = inContact ? 1.25 * skin() : 0;
        body.radius = radius - thinning;
        if (radius == 0 && !body.hasAxis()) {
            return raycast(limit, 0, dest);
        }
        body.radius = Math.max(body.radius, 1e-6 * body.halfAxis.length());
        if (!sweep.find(limit, contact)) {
            return false;
        }
        double closing = -contact.normal.dot(body.direction);
        if (thinning > 0 && closing > 0) {
            contact.distance = Math.max(0, contact.distance - thinning / closing);
        }
        return report(dest);
    }

    private boolean report(Hit dest) {
        Part part = Objects.requireNonNull(contact.part);
        dest.set(part.object(), contact.point.add(sampler.origin), contact);
        return true;
    }
}

package io.isomarch.query;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.SceneObject;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** One thread's queries of one field. Each call sets the body's position, then any direction, then runs the query. */
final class Queries {
    /** The ray cone's angle for fractals: half a pixel at 1080 lines and a 60° field of view. */
    private static final double FRACTAL_SPREAD = 5e-4;

    /** The most that a fractal is inflated, as a fraction of its size. Without this cap a far one would fill its bounds. */
    private static final double FRACTAL_BLUR = 5e-4;

    /** The radius used in place of 0, as a fraction of the axis's length or, for a point, of the sweep's. */
    private static final double LEAST_RADIUS = 1e-6;

    /** How far above a surface a point slides, as a fraction of the sweep's length. */
    private static final double POINT_LIFT = 2e-4;

    private static final int BATCH = 512;

    final Sampler sampler;
    final Solid solid;
    final Contacts contacts;

    private final Contact contact = new Contact();
    private final Body body = new Body();
    private final Traversal parts;
    private final RayCast rays;
    private final Nearest nearest;
    private final Sliding sliding;
    private final Sweep sweep;
    private final Vector3d scratch = new Vector3d();
    private final double[] surface = new double[Evaluator.SURFACE_NUMBERS];
    private @Nullable Shortlists shortlists;
    private double[] widened = {};
    private double[] results = {};

    Queries(Plan plan, @Nullable Predicate<? super SceneObject> filter, CubeCache.Table cubes) {
        sampler = new Sampler(plan, filter);
        parts = new Traversal(sampler);
        solid = new Solid(sampler);
        Descent descent = new Descent(solid);
        Search search = new Search(solid, body, descent, new CubeCache(sampler, solid, cubes));
        Clearance clearance = new Clearance(solid, body);
        rays = new RayCast(sampler, parts, solid);
        nearest = new Nearest(sampler, parts, solid, body, search, rays);
        CapsuleContacts capsules =
                new CapsuleContacts(solid, descent, clearance, search, new Additions(sampler, solid, body, descent));
        contacts = new Contacts(sampler, parts, solid, body, capsules, nearest);
        sliding = new Sliding(body, contacts);
        sweep = new Sweep(contacts, sliding, clearance, search, descent, rays);
    }

    Queries at(String name, Vector3fc point) {
        at(name, scratch.set(Checks.given(name, point)));
        contacts.rounding = 0x1p-23 * scratch.length();
        return this;
    }

    Queries at(String name, Vector3dc point) {
        sampler.origin.set(place(name, point));
        body.halfAxis.zero();
        body.radius = 0;
        contacts.rounding = 0x1p-52 * point.length();
        return this;
    }

    /** Makes the body a capsule whose axis ends at this point. */
    Queries to(String name, Vector3fc end) {
        to(name, scratch.set(Checks.given(name, end)));
        contacts.rounding = Math.max(contacts.rounding, 0x1p-23 * scratch.length());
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
        if (!(Checks.given(name, point).lengthSquared() <= Far.HORIZON * Far.HORIZON)) {
            throw refusal(name + " must be finite and within 1e18 of the origin", point);
        }
        return point;
    }

    static IllegalArgumentException refusal(String rule, Vector3dc value) {
        return new IllegalArgumentException(
                String.format(Locale.ROOT, "%s, but is (%s, %s, %s)", rule, value.x(), value.y(), value.z()));
    }

    private static double limit(double maxDistance) {
        return Math.min(Checks.within("maxDistance", maxDistance, 0, Double.POSITIVE_INFINITY), Far.HORIZON);
    }

    /** Lets the body pass through some parts, until this is called with null. */
    void passThrough(@Nullable Predicate<Part> passed) {
        parts.passed = passed;
    }

    /** Adds to a list the planes, and the parts whose bounds are within reach of the body. */
    void partsWithin(double reach, List<Part> dest) {
        parts.around(body.halfAxis, 0);
        for (Part plane = parts.nextPlane(); plane != null; plane = parts.nextPlane()) {
            dest.add(plane);
        }
        while (parts.advance(reach)) {
            dest.add(parts.part());
        }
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
            distances(widened, size, results);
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
        return nearest.find(Far.HORIZON, contact) ? contact.normal : scratch.set(0, 1, 0);
    }

    boolean material(MaterialSample dest) {
        Checks.given("dest", dest);
        if (!nearest.find(Far.HORIZON, contact)) {
            return false;
        }
        Vector3d p = contact.point;
        sampler.surface(Objects.requireNonNull(contact.part), p.x, p.y, p.z, contact.normal, surface);
        dest.set(surface);
        return true;
    }

    boolean overlap(double radius, Hit dest) {
        Checks.given("dest", dest);
        return isOverlapping(radius, 1, true) && report(dest);
    }

    /**
     * An overlap, without the search for a way out that one from within a solid takes.
     *
     * @param searches whether to search the surface too, if projections find no overlap
     */
    @Nullable
    Contact obstacle(double radius, Care care, boolean searches) {
        body.radius = radius;
        contacts.findUnlessBuried(care);
        Contact deepest = contacts.deepestOverlap();
        if (deepest != null || !searches || !nearest.find(radius, contact)) {
            return deepest;
        }
        return radius - contact.distance > contacts.skin(Objects.requireNonNull(contact.part)) ? contact : null;
    }

    /**
     * Sizes the body, finds its contacts and makes the deepest overlap the answer, if there is one. A body of no radius
     * is given a little, and is moved out of what it touches by as much.
     */
    private boolean isOverlapping(double radius, double way, boolean onlyDeepest) {
        Checks.within("radius", radius, 0, Checks.MAX_MAGNITUDE);
        double least =
                body.hasAxis() ? LEAST_RADIUS * body.halfAxis.length() : radius > 0 ? 0 : 0.1 * LEAST_RADIUS * way;
        body.radius = Math.max(radius, least + (least > 0 ? 2 * contacts.rounding : 0));
        double added = body.radius - radius;
        for (int round = 0; ; round++) {
            contacts.findAll(onlyDeepest);
            Contact deepest = contacts.deepestOverlap();
            if (deepest == null) {
                return false;
            }
            double depth = body.radius - deepest.distance;
            if (depth > 2 * added) {
                contact.set(deepest);
                if (!onlyDeepest) {
                    deepen();
                }
                contact.depth = body.radius - contact.distance - added;
                contact.distance = 0;
                return true;
            }
            if (round == 3) {
                return false;
            }
            sampler.origin.fma(depth, deepest.normal);
        }
    }

    /** A sweep that starts in an overlap is as deep as an overlap there is. */
    private void deepen() {
        contacts.findAll(true);
        Contact deepest = contacts.deepestOverlap();
        if (deepest != null && deepest.distance < contact.distance) {
            contact.set(deepest);
        }
    }

    boolean sweep(double radius, double maxDistance, Hit dest) {
        Checks.given("dest", dest);
        double limit = limit(maxDistance);
        contact.side.zero();
        if (isOverlapping(radius, Math.max(1e-6, Math.min(limit, 1)), false)) {
            return report(dest);
        }
        sliding.begin(limit);
        boolean point = radius == 0 && !body.hasAxis();
        Contact blocker = sliding.blocker(point ? POINT_LIFT / 2 : sliding.graze(contacts.skin()));
        if (blocker != null) {
            contact.reset(0);
            contact.set(blocker);
            contact.distance = 0;
        } else if (!(point ? sweepPoint(limit) : sweep.find(limit, contact))) {
            return false;
        }
        sliding.followGroove(contact);
        return report(dest);
    }

    /** As {@link Contact#side}, for the last sweep's hit. */
    Vector3dc side() {
        return contact.side;
    }

    /** A point's sweep is a ray cast. A sliding one is lifted a little, since a grazing ray takes very many steps. */
    private boolean sweepPoint(double limit) {
        double height = POINT_LIFT * Math.min(limit, 10);
        sampler.origin.add(sliding.away(scratch).mul(height));
        if (!rays.cast(body.direction, limit, 0, Double.MAX_VALUE, contact)) {
            return false;
        }
        contact.surfaceNormal.set(contact.normal);
        double closing = -contact.normal.dot(body.direction);
        double way = contact.distance;
        if (closing > 0) {
            contact.distance = Math.max(0, way - 2 * Math.max(0, scratch.dot(contact.normal)) / closing);
        }
        sliding.clearGraze(contact, way);
        return true;
    }

    private boolean report(Hit dest) {
        dest.set(Objects.requireNonNull(contact.part).object(), contact.point.add(sampler.origin), contact);
        return true;
    }

    /** The scene's distance bound at a point of the world. It updates the sampler itself, if need be. */
    double distance(double x, double y, double z) {
        sampler.origin.zero();
        Shortlists known = shortlists;
        if (known != null && known.isCurrent()) {
            return known.distance(x, y, z);
        }
        sampler.update();
        return sampler.isFiltered()
                ? sampler.distance(x, y, z, Far.ENDLESS)
                : shortlists().distance(x, y, z);
    }

    /** The same for the first points of an array, which holds x, y and z of each in turn. The sampler is up to date. */
    void distances(double[] points, int count, double[] dest) {
        sampler.origin.zero();
        if (!sampler.isFiltered()) {
            shortlists().distances(points, count, dest);
            return;
        }
        for (int i = 0; i < count; i++) {
            dest[i] = sampler.distance(points[3 * i], points[3 * i + 1], points[3 * i + 2], Far.ENDLESS);
        }
    }

    private Shortlists shortlists() {
        shortlists = shortlists == null ? new Shortlists(sampler) : shortlists;
        if (!shortlists.isCurrent()) {
            shortlists.layOut();
        }
        return shortlists;
    }
}

package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import java.util.List;
import org.joml.Vector3d;

/** Finds where a body that starts clear of the scene first touches it. */
final class Sweep {
    /** A gap of this share of the radius is a touch. */
    private static final double TOUCH = 1e-8;

    /** The longest stretch of the way that one search covers, in lengths of the body. */
    private static final double MAX_STRETCH = 32;

    private final Sampler sampler;
    private final Walk walk;
    private final Solid solid;
    private final Body body;
    private final Search search;
    private final RayCast rays;
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();

    Sweep(Sampler sampler, Walk walk, Solid solid, Body body, Search search, RayCast rays) {
        this.sampler = sampler;
        this.walk = walk;
        this.solid = solid;
        this.body = body;
        this.search = search;
        this.rays = rays;
    }

    boolean find(double limit, Contact contact) {
        body.moving = true;
        contact.reset(limit);
        Vector3d origin = sampler.origin;
        List<Part> planes = sampler.plan().planes();
        for (int i = 0; i < planes.size(); i++) {
            double height = planes.get(i).heightAbove(origin.x, origin.y, origin.z, normal);
            double t = (height + body.lowest(normal, point).dot(normal) - body.radius) / -normal.dot(body.direction);
            if (t >= 0 && t <= contact.distance && sampler.includes(planes.get(i))) {
                contact.set(planes.get(i), t, point.fma(t, body.direction).fma(-body.radius, normal), normal, true);
            }
        }
        walk.along(body.direction, body.halfAxis, body.radius);
        while (walk.advance(contact.distance)) {
            solid.select(walk.part());
            pass(walk.part(), walk.enter, Math.min(walk.exit, contact.distance), contact);
        }
        return contact.part != null;
    }

    /** Goes as far as the bound allows, and wherever that is not a true touch, searches a stretch of the way. */
    private void pass(Part part, double from, double to, Contact contact) {
        double reach = body.radius + body.halfAxis.length();
        double stretch = 2 * reach;
        double t = from;
        search.renewBudget();
        while ((t = advance(t, to, reach)) <= to) {
            if (!search.isExhausted() && !body.hasAxis() && touches(t)) {
                contact.set(part, t, point, normal, true);
                return;
            }
            body.from = t;
            double end = Math.min(to, Math.max(t + stretch, Math.nextUp(t)));
            search.begin(end);
            search.spend();
            offerPoints(t, end);
            search.run();
            if (search.isExhausted()) {
                body.direction.mul(t + body.radius, point);
                contact.set(part, t, point, body.direction.negate(normal), false);
                return;
            }
            if (search.found) {
                search.normal(normal);
                contact.set(part, search.cost, search.point, normal, true);
                return;
            }
            if (end == to) {
                return;
            }
            t = end;
            stretch = Math.min(2 * stretch, 2 * reach * MAX_STRETCH);
        }
    }

    /** Starts the search well. The centre's own ray also makes sure that it crosses no wall, whatever the detail. */
    private void offerPoints(double from, double to) {
        if (solid.estimated) {
            return;
        }
        double t = rays.march(point.zero(), body.direction, from, to + body.radius, 0);
        if (t < RayCast.MISS && rays.converged) {
            search.offerSurface(body.direction.mul(t, point));
        }
        search.offer(body.direction.mul(from, point).add(body.halfAxis));
        if (body.hasAxis()) {
            search.offer(point.fma(-2, body.halfAxis));
        }
    }

    /**
     * How far a sphere gets before the bound falls to its radius, or a miss. An empty ball of radius a clears the tube
     * of radius r for √(a² − r²), so a sphere that skims a wall takes far longer steps than its gap.
     */
    private double advance(double from, double to, double radius) {
        double touch = TOUCH * Math.min(radius, solid.size) + 10 * solid.grain;
        // A capsule's ball is a loose fit, and not worth following closely.
        double close = body.hasAxis() ? radius / 8 : touch;
        double t = from;
        double gap = gapAt(t, radius);
        double guess = Double.POSITIVE_INFINITY;
        while (gap > close + 1e-15 * t && !search.isExhausted()) {
            if (t + gap > to) {
                return RayCast.MISS;
            }
            double step = Math.min(to - t, Math.max(gap, Math.min(guess, Math.sqrt(gap * (gap + 2 * radius)))));
            double next = gapAt(t + step, radius);
            if (next >= -touch || step <= gap) {
                guess = next < gap ? step * next / (gap - next) : Double.POSITIVE_INFINITY;
                t += step;
                gap = next;
            } else {
                guess = 0.95 * step * gap / (gap - next);
            }
        }
        return t;
    }

    private double gapAt(double t, double radius) {
        Vector3d u = body.direction;
        search.spend();
        return solid.bound(t * u.x, t * u.y, t * u.z, 4 * radius) - radius;
    }

    /** Whether the sphere is on the surface here, as it is when the bound is exact. */
    private boolean touches(double t) {
        double scale = Math.min(body.radius, solid.size);
        if (!solid.normal(body.direction.mul(t, point), 1e-7 * scale, normal)) {
            return false;
        }
        point.fma(-body.radius, normal);
        return normal.dot(body.direction) < 0
                && Math.abs(solid.field(point.x, point.y, point.z, scale)) <= 4 * TOUCH * scale + 40 * solid.grain;
    }
}

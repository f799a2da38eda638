package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import org.joml.Vector3d;

/**
 * Finds where a body that overlaps nothing first touches the scene. Near a part it goes by conservative advancement: it
 * finds its contacts, and steps no farther than the nearest of their tangent planes. If a step ends in the surface all
 * the same, as in a hollow, Newton's method leads back.
 */
final class Sweep {
    /** In radii. Whatever the body could graze within one step is within the manifold's margin when it begins. */
    private static final double STEP = 0.4;

    /** A Newton step shorter than this share of the radius ends the refinement. */
    private static final double LAST_STEP = 1e-4;

    /** The longest piece of the path that one search covers, in lengths of the body. */
    private static final double MAX_STRETCH = 32;

    /** A contact with a greater sine of approach, within a step, is an obstacle and not the ground curving up. */
    private static final double HOLLOW = 0.6;

    /** In radii: contacts may overlook what is no deeper than this, and a search for it would gain nothing. */
    private static final double HIDDEN = 2 * Search.COARSE_TOLERANCE;

    /** At so many steps of a stretch at most, contacts are found to seed the search. */
    private static final int MAX_OFFERS = 1024;

    private static final int MAX_SAMPLES = 2_000_000;

    private final Sampler sampler;
    private final Traversal parts;
    private final Solid solid;
    private final Body body;
    private final Contacts contacts;
    private final Sliding sliding;
    private final Clearance clearance;
    private final Search search;
    private final RayCast rays;
    private final Descent descent;
    private final Segment axis = new Segment();
    private final Vector3d point = new Vector3d();
    private final Vector3d first = new Vector3d();
    private final Vector3d normal = new Vector3d();

    /** Of the last manifold: the contact that is met soonest, how soon, and whether the body has passed it. */
    private final Contact next = new Contact();

    /** The hit on the part at hand. */
    private final Contact own = new Contact();

    /** Points of that part that the body has sunk past, relative to where the sweep began. */
    private final Manifold struck = new Manifold();

    private double soonest;
    private boolean sunk;

    Sweep(Contacts contacts, Sliding sliding, Clearance clearance, Search search, Descent descent, RayCast rays) {
        sampler = contacts.sampler;
        parts = contacts.parts;
        solid = contacts.solid;
        body = contacts.body;
        this.contacts = contacts;
        this.sliding = sliding;
        this.clearance = clearance;
        this.search = search;
        this.rays = rays;
        this.descent = descent;
    }

    boolean find(double limit, Contact hit) {
        hit.reset(limit);
        parts.along(body.direction, body.halfAxis, body.radius, true);
        for (Part plane = parts.nextPlane(); plane != null; plane = parts.nextPlane()) {
            double gap = body.heightAbove(plane, sampler.origin, normal, point) - body.radius;
            double closing = -normal.dot(body.direction);
            double t = Math.max(0, gap / closing);
            if (closing > 0
                    && gap - closing * limit < (gap > contacts.skin() ? 0 : sliding.floor(contacts.skin()))
                    && t <= hit.distance) {
                hit.set(plane, t, point.fma(t, body.direction).fma(-body.radius, normal), normal, true);
            }
        }
        while (parts.advance(hit.distance)) {
            // On fine detail the hit depends on the step positions, so these must not depend on earlier parts' hits.
            double end = hit.distance > 2 * body.radius ? limit : hit.distance;
            parts.measurePart();
            own.reset(hit.distance);
            if (parts.enter() <= hit.distance) {
                pass(parts.part(), parts.enter(), Math.min(parts.exit(), end), own);
            }
            if (own.part != null && own.distance <= hit.distance) {
                hit.set(own);
                hit.surfaceNormal.set(own.surfaceNormal);
                hit.depth = own.depth;
            }
        }
        return hit.part != null;
    }

    /** Sweeps against one part over an interval. It stops once the path is clear up to the hit's current distance. */
    private void pass(Part part, double from, double to, Contact hit) {
        double step = STEP * body.radius;
        double skin = sliding.skin(part);
        double stretch = 2 * (body.radius + body.halfAxis.length());
        long deadline = solid.samples + MAX_SAMPLES;
        search.renewBudget();
        struck.clear();
        double clear = from;
        double within = RayCast.MISS;
        double closingWithin = 0;
        double depthWithin = 0;
        boolean lookedBack = false;
        double t = from;
        while (solid.samples++ < deadline) {
            if (clear > hit.distance) {
                return;
            }
            if (within == RayCast.MISS && to - t > 2 * step) {
                double beyond = crossOpenSpace(part, t, Math.min(to, hit.distance + 2 * body.radius), deadline);
                if (beyond > Math.min(to, hit.distance + 2 * body.radius)) {
                    return;
                }
                clear = beyond > t ? beyond : clear;
                t = beyond;
            }
            Manifold manifold =
                    contacts.findWithPart(body.direction.mul(t, point), t == 0 ? Care.THOROUGH : Care.HASTY);
            solid.select(part, Solid.swell(body.radius));
            // A search is affordable after a long free flight, but not on every move of a sliding body.
            boolean searches = manifold.rough || (manifold.intricate && t > 2 * body.radius && !sliding.isTouching());
            double depth = body.radius - manifold.least();
            recallStruck(manifold, t);
            depth = Math.max(depth, (1 - HIDDEN) * body.radius - manifold.least());
            if (depth > t - clear + 2 * skin && t > from) {
                // The penetration exceeds the step's length, so the last manifold missed a contact.
                searches = true;
                clear = Math.max(from, clear - body.radius);
            }
            if (searches || (t - clear > contacts.leastBound && t - clear <= step && crossesWall(clear, t))) {
                t = Math.min(to, Math.max(t + stretch, Math.nextUp(t)));
                if (searchStretch(part, clear, t, hit) || t == to) {
                    return;
                }
                clear = t;
                within = RayCast.MISS;
                stretch = Math.min(2 * stretch, 2 * MAX_STRETCH * (body.radius + body.halfAxis.length()));
                continue;
            }
            weigh(manifold, skin);
            double closing = -next.normal.dot(body.direction);
            // Bisection ends at this width, over which the gap changes by no more than the tolerance.
            double narrowest = contacts.skin() / Math.max(closing, sliding.graze(contacts.skin())) + 1e-15 * t;
            if (Math.abs(soonest) <= LAST_STEP * body.radius
                    || (sunk && t + soonest <= clear && t - clear <= narrowest)) {
                touch(part, t, to, skin, hit);
                return;
            }
            if (sunk) {
                Contact start = clear == 0 ? sliding.along(next.normal) : null;
                if (start != null
                        && within < RayCast.MISS
                        && closingWithin < HOLLOW
                        && closing < 0.8 * closingWithin
                        && closing > 0.2 * closingWithin) {
                    // The surface steepens all the way from the start, so the body is in a hollow and meets it at once.
                    hit.set(part, 0, start.point, start.normal, true);
                    sliding.clear(hit, Math.max(depthWithin, (body.radius - next.distance) * within / t), within);
                    return;
                }
                if (solid.mayHavePhantoms) {
                    struck.add(next.point.fma(t, body.direction, point), next.normal, next.distance);
                    lookedBack &= body.fromAxis(point, clear, normal).length() > body.radius + sliding.floor(skin);
                }
                within = t;
                closingWithin = closing;
                depthWithin = body.radius - next.distance;
                t += soonest;
                if (t <= clear && !lookedBack) {
                    // Most likely the contact was there all along, and was missed.
                    t = clear + narrowest / 2;
                    lookedBack = true;
                }
            } else if (t >= to) {
                return;
            } else {
                clear = t;
                double run = step;
                if (within == RayCast.MISS && Math.min(to - t, soonest) > 4 * step) {
                    double radius = Math.min(body.radius, manifold.least());
                    body.direction.mul(t, point);
                    run = Math.max(step, clearance.run(point, body.halfAxis, radius, body.direction, to - t));
                }
                t = Math.min(to, Math.max(t + Math.min(run, soonest), Math.nextUp(t)));
            }
            if (!(t > clear && t < within)) {
                t = within - clear > contacts.skin() ? (clear + within) / 2 : within;
            }
        }
        giveUp(part, clear, hit);
    }

    /** Sphere-traces the body's bounding ball while it is well clear, and returns the distance reached. */
    private double crossOpenSpace(Part part, double from, double to, long deadline) {
        solid.select(part, Solid.swell(body.radius));
        Vector3d u = body.direction;
        double reach = body.radius + body.halfAxis.length();
        double t = from;
        while (t <= to && solid.samples < deadline) {
            double gap = solid.bound(t * u.x, t * u.y, t * u.z, 4 * reach) - reach;
            if (gap < body.radius / 2 + 1e-15 * t) {
                break;
            }
            t += gap - body.radius / 4;
        }
        return t;
    }

    /** A steep field can overstate the contacts' distances, so this checks that the centre did not tunnel. */
    private boolean crossesWall(double from, double to) {
        double t = rays.march(point.zero(), body.direction, from, to, solid.swell, 0);
        solid.select(parts.part(), Solid.swell(body.radius));
        return t < RayCast.MISS;
    }

    /** What lies in a phantom may show only once it is well within the body. Without this the way back would be a bisection. */
    private void recallStruck(Manifold manifold, double t) {
        axis.set(body.direction.mul(t, point), body.halfAxis);
        for (int i = 0; i < struck.size; i++) {
            Vector3d p = struck.get(i).point;
            double distance = axis.distance(p);
            if (manifold.holds(p.sub(axis.centre, point), STEP * body.radius, distance + contacts.skin())) {
                continue;
            }
            if (distance < Manifold.reach(body.radius)
                    && descent.findFromSurface(axis, p, solid.scale(body.radius))
                    && axis.distance(descent.point) < distance) {
                p.set(descent.point);
            }
            distance = body.fromAxis(p, t, normal).length();
            if (distance > 0) {
                manifold.add(p.sub(axis.centre, point), normal.div(-distance), distance);
            }
        }
    }

    private void weigh(Manifold manifold, double skin) {
        soonest = Double.POSITIVE_INFINITY;
        sunk = false;
        for (int i = 0; i < manifold.size; i++) {
            Contact contact = manifold.get(i);
            double closing = -contact.normal.dot(body.direction);
            double floor = closing > sliding.graze(skin) ? sliding.leastGap : sliding.floor(skin);
            double spare = contact.distance - body.radius - floor;
            double time = closing > 0 ? spare / closing : spare < 0 ? -Double.MAX_VALUE : Double.POSITIVE_INFINITY;
            if (closing > 0 && closing <= sliding.graze(skin) && Math.abs(spare) < skin / 16) {
                time = 0;
            }
            sunk |= time < 0;
            if (time < soonest) {
                soonest = time;
                next.set(contact);
            }
        }
    }

    /** Reports the next contact, which the body has all but reached. */
    private void touch(Part part, double t, double to, double skin, Contact hit) {
        double closing = -next.normal.dot(body.direction);
        boolean grazes = closing <= sliding.graze(skin);
        double rest = closing > 0 ? (next.distance - body.radius) / closing : 0;
        // Stopping exactly where the contacts were found lets the next sweep reuse them, which among cuts saves much.
        rest = Math.abs(rest) < (solid.mayHavePhantoms ? 1e-5 : 2e-7) * body.radius ? 0 : rest;
        double end = Math.max(grazes ? Math.max(t / 2, t + rest) : t + rest, 0);
        if (end <= to) {
            hit.set(part, end, next.point.fma(t, body.direction), next.normal, true);
            sliding.clearGraze(hit, t);
        }
    }

    /** Searches a stretch of the way over a rough surface, and tells whether the sweep ends there. */
    private boolean searchStretch(Part part, double from, double to, Contact hit) {
        double radius = body.radius;
        double skin = contacts.skin(part);
        // A body in contact is shrunk slightly, so that it can leave or slide along what it touches.
        double thinning = sliding.isTouching() || from > 0 ? -sliding.floor(sliding.skin(part)) : 0;
        // On a fractal the search can be late by its tolerance, so the radius is grown by as much.
        searchThinned(solid.jagged && !sliding.isTouching() ? -Search.COARSE_TOLERANCE * radius : thinning, from, to);
        // A point that is already within the body was missed by the steps before, so the search goes back over those.
        for (double start = from; start > 0 && !solid.jagged && search.found && search.cost <= start; ) {
            start = Math.max(0, start - radius);
            searchThinned(thinning, start, to);
        }
        double depth = radius - body.fromAxis(search.point, 0, point).length();
        if (search.found && search.cost == 0 && (depth > skin || -normal.dot(body.direction) < sliding.graze(skin))) {
            // All points within the body cost nothing, so the one that was found need not be the deepest.
            Contact deepest = contacts.searchWithin(radius, 0);
            if (deepest != null && radius - deepest.distance > Math.max(skin, depth)) {
                hit.set(part, 0, deepest.point, deepest.normal, true);
                hit.depth = radius - deepest.distance;
                return true;
            }
            depth = deepest == null ? depth : Math.max(depth, radius - deepest.distance);
            // It is in contact here too, though that was not seen at the start.
            // Each search may find a point that is a little deeper, and none that is within the skin may hold the body.
            do {
                thinning = Math.max(thinning, Math.min(depth, skin)) + skin / 2;
                searchThinned(thinning, from, to);
                depth = radius - body.fromAxis(search.point, 0, point).length();
            } while (thinning < skin && search.found && search.cost == 0 && depth <= skin);
        }
        if (search.isExhausted()) {
            giveUp(part, from, hit);
        } else if (search.found) {
            double closing = -normal.dot(body.direction);
            double back = closing > 0 ? Math.min(thinning / closing, Math.max(4 * thinning, search.cost / 2)) : 0;
            hit.set(part, Math.max(0, search.cost - back), search.point, normal, true);
            sliding.clearGraze(hit, search.cost);
            hit.depth = depth > skin ? depth : 0;
        }
        return search.isExhausted() || search.found;
    }

    private void searchThinned(double thinning, double from, double to) {
        double radius = body.radius;
        boolean seeded = solid.mayHavePhantoms && !solid.estimated && findFirstContact(thinning, from, to);
        body.radius -= thinning;
        body.moving = true;
        body.from = from;
        search.begin(to, 0);
        search.spend();
        if (seeded) {
            search.offerSurface(first);
        }
        offerPoints(from, to);
        search.run();
        search.polish();
        if (search.found) {
            search.normal(normal);
        }
        body.radius = radius;
    }

    /** A search cannot see what lies in a phantom, but contacts can. This sets the one on the way that is touched first, if any is. */
    private boolean findFirstContact(double thinning, double from, double to) {
        double radius = body.radius;
        double least = to;
        double way = from;
        for (int i = 0; i < MAX_OFFERS; i++) {
            Manifold manifold = contacts.findWithPart(body.direction.mul(way, point), Care.HASTY);
            body.radius = radius - thinning;
            body.moving = true;
            body.from = from;
            for (int j = 0; j < manifold.size; j++) {
                double cost = body.cost(manifold.get(j).point.fma(way, body.direction));
                if (cost < least) {
                    least = cost;
                    first.set(manifold.get(j).point);
                }
            }
            body.radius = radius;
            if (least >= way && least - way <= Manifold.MARGIN * radius) {
                break;
            }
            // A body that overlaps is told of just any contact, so it stops a little short of the first.
            way = Math.max(from, Math.min(way + STEP * radius, least - Manifold.MARGIN / 4 * radius));
        }
        return least < to;
    }

    /** Seeds the search. The ray from the centre also makes sure that the body crosses no wall, however thin. */
    private void offerPoints(double from, double to) {
        double t = rays.march(point.zero(), body.direction, from, to + body.radius, solid.swell, 0);
        if (t < RayCast.MISS && rays.converged) {
            search.offerSurface(body.direction.mul(t, point));
        }

        search.offer(body.direction.mul(from, point).add(body.halfAxis));
        if (body.hasAxis()) {
            search.offer(point.fma(-2, body.halfAxis));
        }
    }

    private void giveUp(Part part, double clear, Contact hit) {
        hit.set(part, clear, body.direction.mul(clear + body.radius, point), body.direction.negate(normal), false);
    }
}

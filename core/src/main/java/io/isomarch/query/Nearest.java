package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds the point of the scene's surface that is nearest to the axis of a body at rest. */
final class Nearest {
    /** Where a capsule's axis runs through a solid, its deepest point is looked for among so many. */
    private static final int AXIS_SAMPLES = 9;

    private static final double BEYOND = 1 + 1.0 / 32;

    private final Sampler sampler;
    private final Traversal parts;
    private final Solid solid;
    private final Body body;
    private final Search search;
    private final RayCast rays;
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d axis = new Vector3d();
    private final Vector3d shift = new Vector3d();
    private final Vector3d centre = new Vector3d();

    Nearest(Sampler sampler, Traversal parts, Solid solid, Body body, Search search, RayCast rays) {
        this.sampler = sampler;
        this.parts = parts;
        this.solid = solid;
        this.body = body;
        this.search = search;
        this.rays = rays;
    }

    /** The contact's distance is negative from within a solid, where the way out is found however long it is. */
    boolean find(double limit, Contact contact) {
        if (findFromInside(contact)) {
            return true;
        }
        contact.reset(limit);
        parts.around(body.halfAxis, 0);
        for (Part plane = parts.nextPlane(); plane != null; plane = parts.nextPlane()) {
            double height = body.heightAbove(plane, sampler.origin, normal, point);
            if (height <= contact.distance) {
                contact.set(plane, height, point.fma(-height, normal), normal, true);
            }
        }
        while (parts.advance(contact.distance)) {
            improveByPart(contact, 0);
        }
        return contact.part != null;
    }

    /** Finds the way out, if the axis is in a solid. */
    boolean findFromInside(Contact contact) {
        Part around = deepestOfAxis();
        if (around != null) {
            leave(around, contact);
        }
        return around != null;
    }

    /** Improves the contact by the part that the traversal has come to, from outside. Any point nearer than {@code enough} will do. */
    void improveByPart(Contact contact, double enough) {
        solid.select(parts.part(), Solid.swell(body.radius));
        if (body.radius == 0 && parts.part().isFractal()) {
            solid.select(parts.part(), Solid.swell(Math.min(solid.size / 16, solid.field(0, 0, 0, solid.size))));
        }
        double gap = Math.max(0, parts.part().gap(sampler.origin.x, sampler.origin.y, sampler.origin.z));
        double length = body.halfAxis.length();
        // Some parts are empty, and the search must not look beyond them for ever.
        approach(
                Math.max(0, gap - length),
                Math.min(contact.distance, gap + 2 * (solid.size + length)),
                enough,
                contact);
    }

    /** Sets the shift to the deepest sample of the axis, and returns the part that holds it, if one does. */
    private @Nullable Part deepestOfAxis() {
        Part around = null;
        double deepest = Double.POSITIVE_INFINITY;
        shift.zero();
        int last = body.hasAxis() ? AXIS_SAMPLES / 2 : 0;
        double horizon = body.radius + 1e-9;
        for (int i = -last; i <= last; i++) {
            body.halfAxis.mul((double) i / Math.max(last, 1), point);
            double field = sampler.field(point.x, point.y, point.z, Solid.swell(body.radius), horizon);
            Part part = sampler.least();
            if (part != null && field < deepest && isInside(part, field)) {
                deepest = field;
                around = part;
                shift.set(point);
            }
        }
        return around;
    }

    /** Whether a sample of the axis, which is then set, is in this part. */
    boolean isAxisIn(Part part, Vector3d dest) {
        solid.select(part, Solid.swell(body.radius));
        int last = body.hasAxis() ? AXIS_SAMPLES / 2 : 0;
        for (int i = -last; i <= last; i++) {
            body.halfAxis.mul((double) i / Math.max(last, 1), dest);
            if (solid.field(dest, body.radius) < -solid.roundingDepth(dest)) {
                return true;
            }
        }
        return false;
    }

    /** Within rounding of 0 the sign is unreliable (a surface, a phantom or a seam), so eight neighbours decide. */
    private boolean isInside(Part part, double field) {
        solid.selectSpaceAround(part, Solid.swell(body.radius));
        double depth = solid.roundingDepth(point);
        if (Math.abs(field) > depth) {
            return field < 0;
        }
        int inside = 0;
        for (int i = 0; i < 8; i++) {
            Solid.neighbour(i, point, 8 * depth, normal);
            inside += solid.field(normal.x, normal.y, normal.z, 16 * depth) > depth ? 1 : 0;
        }
        return inside == 8 || (inside > 0 && field < 0) || (field < 0 && part.featureSize() > 0);
    }

    /** Finds the way out of the union from the shift, since the way out of one part may lead into another. */
    private void leave(Part around, Contact contact) {
        double radius = body.radius;
        axis.set(body.halfAxis);
        centre.set(sampler.origin);
        body.halfAxis.zero();
        body.radius = 0;
        sampler.origin.add(shift);
        solid.selectSpaceAround(around, Solid.swell(radius));
        contact.reset(Far.HORIZON);
        approach(0, Far.HORIZON, 0, contact);
        if (contact.part == null) {
            contact.set(around, 0, point.zero(), normal.set(0, -1, 0), false);
        }
        contact.distance = -contact.distance;
        contact.normal.negate();
        contact.point.add(shift);
        sampler.origin.set(centre);
        body.halfAxis.set(axis);
        body.radius = radius;
    }

    /** Improves the contact by the selected solid, which is known to be no nearer than the gap. */
    private void approach(double gap, double limit, double enough, Contact contact) {
        body.moving = false;
        double length = body.halfAxis.length();
        double bound = Math.max(0, solid.bound(0, 0, 0, limit + length + 1e3 * solid.grain));
        double clear = Math.max(gap, bound - length);
        if (clear > limit || (length == 0 && isExact(bound, contact)) || (length > 0 && isPierced(length, contact))) {
            return;
        }
        search.renewBudget();
        // A point is improved only once it is within reach, so the reach goes a little past the limit.
        double farthest = BEYOND * limit;
        double least = 1e4 * solid.grain + 16 * solid.roundingDepth(point.zero());
        double reach = Math.max(Math.max(clear, 0.6 * body.radius), least);
        do {
            reach = Math.min(2 * reach, farthest);
            search.begin(reach, enough);
            search.offer(point.zero());
            if (length > 0) {
                search.offer(body.halfAxis);
                search.offer(body.halfAxis.negate(point));
            }
            if (!search.found || search.cost > clear + Search.TOLERANCE * search.scale() + 1e4 * solid.grain) {
                search.run();
                search.polish();
            }
            clear = search.isExhausted() ? clear : reach;
        } while (!search.found && !search.isExhausted() && reach < farthest);
        if (search.found && search.cost <= limit) {
            search.normal(normal);
            contact.set(solid.partAt(search.point), search.cost, search.point, normal, !search.isExhausted());
        } else if (search.isExhausted()) {
            if (!solid.normal(point.zero(), clear / 8, normal)) {
                normal.set(0, 1, 0);
            }
            contact.set(solid.partAt(point), clear, normal.mul(-clear, point), normal, false);
        }
    }

    /** Where the bound is the true distance, the surface lies just that far down the gradient. */
    private boolean isExact(double bound, Contact contact) {
        double scale = Math.min(bound, solid.size);
        if (!solid.normal(point.zero(), 1e-7 * scale, normal)) {
            return false;
        }
        normal.mul(-bound, point);
        double field = solid.field(point.x, point.y, point.z, scale + 1e3 * solid.grain);
        if (Math.abs(field) > 1e-9 * scale + 10 * solid.grain || !solid.isReal(point, normal)) {
            return false;
        }
        if (bound <= solid.roundingDepth(point)) {
            solid.surfaceNormal(point, 0, normal);
        }
        contact.set(solid.partAt(point), bound, point, normal, true);
        return true;
    }

    /** Whether the axis passes through a wall that lies between its samples. */
    private boolean isPierced(double length, Contact contact) {
        Part part = solid.partAt(point);
        double t =
                rays.march(body.halfAxis.negate(shift), body.halfAxis.div(length, axis), 0, 2 * length, solid.swell, 0);
        if (t > 2 * length || !rays.converged) {
            return false;
        }
        if (!solid.surfaceNormal(shift.fma(t, axis), 0, normal)) {
            axis.negate(normal);
        }
        contact.set(part, 0, shift, normal, true);
        return true;
    }
}

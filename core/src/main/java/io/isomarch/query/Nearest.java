package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.shape.node.Box;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Finds the point of the scene's surface that is nearest to the axis of a body at rest. */
final class Nearest {
    /** Where a capsule's axis runs through a solid, its deepest point is looked for among so many. */
    private static final int AXIS_SAMPLES = 9;

    private final Sampler sampler;
    private final Walk walk;
    private final Solid solid;
    private final Body body;
    private final Search search;
    private final RayCast rays;
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d axis = new Vector3d();
    private final Vector3d shift = new Vector3d();
    private final Vector3d centre = new Vector3d();

    Nearest(Sampler sampler, Walk walk, Solid solid, Body body, Search search, RayCast rays) {
        this.sampler = sampler;
        this.walk = walk;
        this.solid = solid;
        this.body = body;
        this.search = search;
        this.rays = rays;
    }

    /** The contact's distance is negative from within a solid, where the way out is found however long it is. */
    boolean find(double limit, Contact contact) {
        body.moving = false;
        contact.reset(limit);
        Part around = deepestOfAxis();
        if (around != null) {
            leave(around, false, contact);
        } else if (!findFromOutside(contact)) {
            return false;
        }
        Part touched = Objects.requireNonNull(contact.part);
        if ((around != null || !body.hasAxis()) && isSeam(touched, contact)) {
            leave(touched, true, contact);
        }
        return true;
    }

    /** Whether more solid lies just behind the contact, as between a crate and the floor, so that it is no way out. */
    private boolean isSeam(Part part, Contact contact) {
        solid.select(part);
        double width = solid.seamWidth();
        contact.point.fma(width, contact.normal, point);
        return contact.distance <= width
                && !solid.estimated
                && sampler.field(point.x, point.y, point.z, 0, 4 * width) <= 0;
    }

    private boolean findFromOutside(Contact contact) {
        Vector3d origin = sampler.origin;
        List<Part> planes = sampler.plan().planes();
        for (int i = 0; i < planes.size(); i++) {
            double height = planes.get(i).heightAbove(origin.x, origin.y, origin.z, normal);
            height += body.lowest(normal, point).dot(normal);
            if (height <= contact.distance && sampler.includes(planes.get(i))) {
                contact.set(planes.get(i), height, point.fma(-height, normal), normal, true);
            }
        }
        walk.around(body.halfAxis, 0);
        while (walk.advance(contact.distance)) {
            solid.select(walk.part());
            // Some parts are empty, and the search must not look beyond them for ever.
            double farthest = walk.enter + 2 * (solid.size + body.halfAxis.length());
            approach(walk.enter, Math.min(contact.distance, farthest), contact);
        }
        return contact.part != null;
    }

    /** Sets the shift to the deepest sample of the axis, and returns the part that holds it, if one does. */
    private @Nullable Part deepestOfAxis() {
        Part around = null;
        double deepest = 0;
        shift.zero();
        int last = body.hasAxis() ? AXIS_SAMPLES / 2 : 0;
        double horizon = body.radius + 1e-9;
        for (int i = -last; i <= last; i++) {
            body.halfAxis.mul((double) i / Math.max(last, 1), point);
            double field = sampler.field(point.x, point.y, point.z, 0, horizon);
            if (field < deepest) {
                deepest = field;
                around = sampler.least();
                shift.set(point);
            }
        }
        return around;
    }

    /** Finds the way out of the union from the shift, since the way out of one part may lead into another. */
    private void leave(Part around, boolean closesSeams, Contact contact) {
        double radius = body.radius;
        axis.set(body.halfAxis);
        centre.set(sampler.origin);
        body.halfAxis.zero();
        body.radius = 0;
        sampler.origin.add(shift);
        solid.selectSpaceAround(around, closesSeams);
        contact.reset(Box.HORIZON);
        if (closesSeams) {
            leaveAlongSpokes(contact);
        } else {
            approach(0, Box.HORIZON, contact);
        }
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

    /** The bound is nearly 0 all over a seam, so a full search would not end. The exits of 26 rays start local ones. */
    private void leaveAlongSpokes(Contact contact) {
        search.begin(Box.HORIZON);
        for (int i = 0; i < 27; i++) {
            if (normal.set(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1).normalize().isFinite() && findExit(normal)) {
                search.offerSurface(point);
            }
        }
        if (search.found) {
            search.normal(normal);
            contact.set(solid.partAt(search.point), search.cost, search.point, normal, true);
        }
    }

    /** Sets the point to where a ray comes out into the open, if that is nearer than the best point so far. */
    private boolean findExit(Vector3dc direction) {
        double within = 0;
        double t = 0;
        double depth;
        while ((depth = solid.bound(t * direction.x(), t * direction.y(), t * direction.z(), solid.size)) > 0) {
            if (t > search.cost) {
                return false;
            }
            within = t;
            t += Math.max(depth, t / 8 + solid.grain);
        }
        for (int i = 0; i < 40; i++) {
            direction.mul((within + t) / 2, point);
            if (solid.field(point.x, point.y, point.z, t) > 0) {
                within = (within + t) / 2;
            } else {
                t = (within + t) / 2;
            }
        }
        return true;
    }

    /** Improves the contact by the selected solid, which is known to be no nearer than the gap. */
    private void approach(double gap, double limit, Contact contact) {
        double length = body.halfAxis.length();
        double bound = Math.max(0, solid.bound(0, 0, 0, limit + length + 1e3 * solid.grain));
        double clear = Math.max(gap, bound - length);
        if (clear > limit || (length == 0 && isExact(bound, contact)) || (length > 0 && isPierced(length, contact))) {
            return;
        }
        search.renewBudget();
        double reach = Math.max(Math.max(clear, body.radius / 2), 1e4 * solid.grain);
        do {
            reach = Math.min(2 * reach, limit);
            search.begin(reach);
            search.offer(point.zero());
            if (length > 0) {
                search.offer(body.halfAxis);
                search.offer(body.halfAxis.negate(point));
            }
            if (!search.found || search.cost > clear + Search.TOLERANCE * search.scale() + 1e4 * solid.grain) {
                search.run();
            }
            clear = search.isExhausted() ? clear : reach;
        } while (!search.found && !search.isExhausted() && reach < limit);
        if (search.found) {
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
        if (Math.abs(field) > 1e-9 * scale + 10 * solid.grain) {
            return false;
        }
        contact.set(solid.partAt(point), bound, point, normal, true);
        return true;
    }

    /** Whether the axis passes through a wall that lies between its samples. */
    private boolean isPierced(double length, Contact contact) {
        Part part = solid.partAt(point);
        double t = rays.march(body.halfAxis.negate(shift), body.halfAxis.div(length, axis), 0, 2 * length, 0);
        if (t > 2 * length || !rays.converged) {
            return false;
        }
        if (!solid.normal(shift.fma(t, axis), 0, normal)) {
            axis.negate(normal);
        }
        contact.set(part, 0, shift, normal, true);
        return true;
    }
}

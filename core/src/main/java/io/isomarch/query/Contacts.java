package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import java.util.EnumSet;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Finds where the body touches the scene: by projections, and by a search only where those fail. */
final class Contacts {
    /** A body that is this share of its radius from a surface, on either side, is in contact with it. */
    private static final double SKIN = 5e-5;

    /** The same for a jagged fractal, whose nearest point is known only roughly. */
    private static final double FRACTAL_SKIN = 1.0 / 32;

    /** Positions are rounded to the radius times 2 to this power, so that rounding error does not miss the cache. */
    private static final int PRECISION = -24;

    private static final EnumSet<Care> ANY = EnumSet.allOf(Care.class);

    /** The contacts with every part, from {@link #findAll}. */
    final Manifold all = new Manifold();
    /** A bound on the rounding error in the position that the caller gave. */
    double rounding;
    /** The part's least bound along the axis, from {@link #findWithPart}. */
    double leastBound;

    final BlockContacts blocks;
    final Sampler sampler;
    final Traversal parts;
    final Solid solid;
    final Body body;

    private final CapsuleContacts capsules;
    private final Additions additions;
    private final Nearest nearest;
    private final SmoothContact smooth;
    private final ContactCache cache;
    private final Manifold moved = new Manifold();
    private final Contact searched = new Contact();
    private final Vector3d origin = new Vector3d();
    private final Vector3d halfAxis = new Vector3d();
    private final Vector3d error = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();

    Contacts(Sampler sampler, Traversal parts, Solid solid, Body body, CapsuleContacts capsules, Nearest nearest) {
        this.sampler = sampler;
        this.parts = parts;
        this.solid = solid;
        this.body = body;
        this.capsules = capsules;
        this.nearest = nearest;
        blocks = new BlockContacts(sampler, solid);
        additions = capsules.additions;
        smooth = new SmoothContact(sampler);
        cache = new ContactCache(sampler);
    }

    /** The contact tolerance, for all parts but jagged fractals. */
    double skin() {
        return SKIN * body.radius + Math.min(rounding, body.radius / 4);
    }

    double skin(Part part) {
        return Solid.isJagged(part) ? Math.max(skin(), FRACTAL_SKIN * body.radius) : skin();
    }

    /** The deepest contact that penetrates by more than the tolerance. */
    @Nullable
    Contact deepestOverlap() {
        Contact deepest = null;
        for (int i = 0; i < all.size; i++) {
            Contact contact = all.get(i);
            if (body.radius - contact.distance > skin(Objects.requireNonNull(contact.part))
                    && (deepest == null || contact.distance < deepest.distance)) {
                deepest = contact;
            }
        }
        return deepest;
    }

    /**
     * Where the axis is in a solid, the one contact is the way out, at a negative distance.
     *
     * @param onlyDeepest whether all but the deepest overlap may be left out
     */
    void findAll(boolean onlyDeepest) {
        findUnlessBuried(onlyDeepest ? Care.EXHAUSTIVE : Care.THOROUGH);
        // The way out of one part may lead into another.
        if (all.least() <= skin() && nearest.findFromInside(searched)) {
            all.clear();
            Part part = Objects.requireNonNull(searched.part);
            add(part, searched.point, searched.normal, searched.distance, searched.converged);
        }
    }

    /** Where the axis is in a solid, this stops at a contact whose distance is not positive. */
    void findUnlessBuried(Care care) {
        all.clear();
        double reach = Manifold.reach(body.radius);
        parts.around(body.halfAxis, 0);
        for (Part plane = parts.nextPlane(); plane != null; plane = parts.nextPlane()) {
            double height = body.heightAbove(plane, sampler.origin, normal, point);
            if (height <= reach) {
                add(plane, point.fma(-height, normal), normal, height, true);
            }
        }
        while (all.least() > 0 && (care != Care.SURE || deepestOverlap() == null) && parts.advance(reach)) {
            if (care == Care.EXHAUSTIVE && smooth.find(parts.part(), body, skin())) {
                if (smooth.deepest.part != null) {
                    add(parts.part(), smooth.deepest.point, smooth.deepest.normal, smooth.deepest.distance, true);
                }
                continue;
            }
            Manifold found = findWithPart(point.zero(), care);
            for (int i = 0; i < found.size; i++) {
                Contact contact = found.get(i);
                add(parts.part(), contact.point, contact.normal, contact.distance, contact.converged);
            }
        }
    }

    private void add(Part part, Vector3dc at, Vector3dc outwards, double distance, boolean converged) {
        Contact contact = all.add(at, outwards, distance);
        if (contact.part == null) {
            contact.part = part;
            contact.converged = converged;
        }
    }

    /**
     * The contacts with the traversal's part, of the body when it is moved by an offset. Points are relative to where
     * it then is.
     */
    Manifold findWithPart(Vector3dc offset, Care care) {
        origin.set(sampler.origin);
        halfAxis.set(body.halfAxis);
        double quantum = Math.scalb(1.0, Math.getExponent(body.radius) + PRECISION);
        error.set(offset);
        round(sampler.origin.add(offset), quantum);
        round(body.halfAxis, quantum);
        error.add(origin.sub(sampler.origin, point));
        ContactCache.Entry entry;
        try {
            entry = cache.find(parts.part(), sampler.origin, body.halfAxis, body.radius, care);
            entry = entry != null ? entry : work(care);
        } finally {
            sampler.origin.set(origin);
            body.halfAxis.set(halfAxis);
        }
        leastBound = entry.leastBound;
        moved.set(entry.manifold);
        for (int i = 0; i < moved.size; i++) {
            Contact contact = moved.get(i);
            contact.point.sub(error);
            contact.distance += error.dot(contact.normal);
        }
        return moved;
    }

    private static void round(Vector3d p, double quantum) {
        p.set(
                quantum * Math.rint(p.x / quantum),
                quantum * Math.rint(p.y / quantum),
                quantum * Math.rint(p.z / quantum));
    }

    private ContactCache.Entry work(Care care) {
        boolean thorough = care == Care.THOROUGH || care == Care.EXHAUSTIVE;
        ContactCache.Entry entry = cache.add(parts.part(), sampler.origin, body.halfAxis, body.radius);
        Manifold found = entry.manifold;
        solid.select(parts.part(), Solid.swell(body.radius));
        double tooNear = body.radius * (1 - (solid.jagged ? FRACTAL_SKIN : SKIN));
        double enough = thorough ? Double.NEGATIVE_INFINITY : tooNear;
        boolean exact = blocks.find(body, true, found);
        if (!exact) {
            capsules.find(body.halfAxis, body.radius, enough, care == Care.EXHAUSTIVE, found);
            // A low field tells of a cut that the centre knows nothing of.
            exact = capsules.metLowField && blocks.find(body, false, moved);
            if (exact) {
                found.set(moved);
            }
        }
        if (exact) {
            entry.leastBound = Math.min(body.radius, found.least());
            entry.serves.addAll(ANY);
            return entry;
        }
        if (found.least() >= (thorough ? 0 : tooNear)) {
            additions.find(capsules.metLowField, found);
        }
        // A jagged fractal is intricate at every scale, so projections may have missed a contact.
        found.rough |= found.intricate && solid.jagged;
        entry.leastBound = capsules.leastBound;
        boolean plain = !found.rough && found.least() >= tooNear;
        if (found.rough && care != Care.HASTY && found.least() >= enough) {
            search(enough, found);
        }
        entry.serves.add(care);
        // Only an exhaustive answer can be deeper than the others.
        if (plain && care != Care.EXHAUSTIVE) {
            entry.serves.add(Care.HASTY);
            entry.serves.add(Care.SURE);
            entry.serves.add(Care.THOROUGH);
        }
        return entry;
    }

    /** The traversal's part's nearest point, if it is within a distance of the axis, or any that is nearer than {@code enough}. */
    @Nullable
    Contact searchWithin(double distance, double enough) {
        searched.reset(distance);
        nearest.improveByPart(searched, enough);
        return searched.part == null ? null : searched;
    }

    private void search(double enough, Manifold found) {
        if (nearest.isAxisIn(parts.part(), point)) {
            found.add(point, normal.set(0, 1, 0), 0);
            return;
        }
        double reach = body.radius + 2 * (solid.jagged ? FRACTAL_SKIN : Manifold.MARGIN / 8) * body.radius;
        if (searchWithin(reach, enough) != null) {
            found.add(searched.point, searched.normal, searched.distance).converged = searched.converged;
        }
    }
}

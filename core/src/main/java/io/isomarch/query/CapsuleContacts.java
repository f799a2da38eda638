package io.isomarch.query;

import io.isomarch.shape.node.Grade;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds a body's contacts with the selected part: those of the balls at its ends, and those of its side. Along the
 * axis, wherever the bound does not prove the side clear, a ring of samples goes round it, and each sample that is low
 * and lower than its neighbours seeds a descent. Among cuts an {@link ContactAudit} follows, and where either fails a
 * {@link SkinSearch}. What those leave in doubt goes to a {@link Search} of the volume.
 */
final class CapsuleContacts {
    /** In radii. Whatever touches the body between two rings is then within the margin of one of them. */
    private static final double SPACING = 0.7;

    /**
     * In radii: with a longer half axis, the manifold is never marked intricate, since the search would cost too much.
     */
    private static final double LONG = 32;

    /** In radii: a field that is lower than this in a fractal's dust calls for a search of the volume. */
    private static final double DUST = 0.1;

    private static final int RING = 6;
    private static final int MAX_RINGS = 4_000;
    private static final Vector3dc ZERO = new Vector3d();

    /** The least bound that was read on the last body's axis. */
    double leastBound;
    /** Whether the field there was lower than its contacts account for, as near a phantom. */
    boolean metLowField;

    final Additions additions;

    private final Solid solid;
    private final Descent descent;
    private final SkinCover cover;
    private final BallContacts balls;
    private final ContactAudit audit;
    private final SkinSearch skin;
    private final Clearance clearance;
    private final Search search;
    private final Segment axis = new Segment();
    private final Manifold ends = new Manifold();
    private final Vector3d centre = new Vector3d();
    private final Vector3d seed = new Vector3d();
    private final Vector3d[] spokes = Vectors.array(RING);
    /** The field on the last three rings, the newest last. */
    private final double[][] rings = new double[3][RING];

    private double radius;
    private double scale;
    private double reach;
    private double enough;
    private double leastField;

    CapsuleContacts(Solid solid, Descent descent, Clearance clearance, Search search, Additions additions) {
        this.additions = additions;
        this.solid = solid;
        this.descent = descent;
        this.clearance = clearance;
        this.search = search;
        cover = new SkinCover(solid);
        balls = new BallContacts(solid, descent, cover);
        audit = new ContactAudit(solid, descent, cover);
        skin = new SkinSearch(solid, descent, cover, search, axis, additions);
    }

    /**
     * Fills the manifold for the body about the sampler's origin.
     *
     * @param tooNear a contact that is nearer to the axis than this makes the others needless
     * @param exhaustive whether to search the body's volume among cuts, even if its skin seems clear
     */
    void find(Vector3dc halfAxis, double bodyRadius, double tooNear, boolean exhaustive, Manifold dest) {
        radius = bodyRadius;
        reach = Manifold.reach(radius);
        scale = solid.scale(radius);
        enough = tooNear;
        leastBound = Double.POSITIVE_INFINITY;
        leastField = Double.POSITIVE_INFINITY;
        dest.clear();
        ends.clear();
        balls.begin(radius);
        descent.faces.clear();
        cover.clear(radius);
        // From the lower end, which is the more likely to touch.
        axis.set(ZERO, halfAxis.mul(halfAxis.y() < 0 ? -1 : 1, seed));
        boolean coverable = solid.mayHavePhantoms && !solid.estimated && axis.halfLength <= SkinCover.LONGEST * radius;
        descent.passesPhantoms = !coverable;
        project(dest);
        for (int i = 0; i < dest.size && dest.rough; i++) {
            measureFromAxis(dest.get(i));
        }
        metLowField = leastField < Math.min(reach, 0.999 * dest.least());
        boolean inDoubt = coverable && dest.least() >= enough && !balls.bumpy && checkSkin(dest);
        if ((inDoubt || exhaustive) && !dest.rough && dest.least() >= enough) {
            addDeeper(dest);
        }
    }

    /** Adds what the projections have missed on the skin, and tells whether that leaves a valley in doubt. */
    private boolean checkSkin(Manifold dest) {
        dest.intricate = false;
        if (!dest.rough && audit.passes(axis, radius, leastBound, dest)) {
            return false;
        }
        descent.passesPhantoms = true;
        // An axis that is in the solid is left to the search of the volume.
        solid.dustLevel = solid.part().isFractal() ? DUST * radius : 0;
        solid.metDust = false;
        dest.rough = leastField < -solid.roundingDepth(ZERO) || !skin.find(radius, enough, dest) || solid.metDust;
        solid.dustLevel = 0;
        // A phantom lowers the bound, but the body is now known to be clear.
        leastBound = dest.rough || solid.part().grade() != Grade.UNIT ? leastBound : Math.min(radius, dest.least());
        return skin.leftValley;
    }

    /** Adds anything that is deeper than the known contacts, such as the tip of an edge or a crumb. */
    private void addDeeper(Manifold dest) {
        if (solid.mayHavePhantoms && !solid.estimated && search.runDeeper(Math.min(radius, dest.least()), cover)) {
            search.normal(seed);
            dest.add(search.point, seed, search.cost);
        }
    }

    /** Projections that have failed may have left an end's contact that lies beside the axis, and so is nearer. */
    private void measureFromAxis(Contact contact) {
        double distance = axis.nearest(contact.point, seed).sub(contact.point).length();
        if (distance < contact.distance - 1e-6 * scale && distance > 0) {
            contact.distance = distance;
            seed.div(distance, contact.normal);
        }
    }

    private void project(Manifold dest) {
        double from = addEnd(-axis.halfLength, dest) - axis.halfLength;
        if (from >= axis.halfLength || isDone(dest)) {
            return;
        }
        double to = axis.halfLength - addEnd(axis.halfLength, dest);
        for (int i = 0; i < ends.size && !isDone(dest); i++) {
            Vector3d point = ends.get(i).point;
            take(descent.find(axis, point, solid.field(point, 4 * radius), scale, reach, null), dest);
        }
        addSide(from, to, dest);
    }

    private boolean isDone(Manifold dest) {
        return dest.rough || dest.least() < enough;
    }

    /** Adds the contacts of the ball at an end, and returns how far along the axis it proves the side clear. */
    private double addEnd(double place, Manifold dest) {
        dest.rough |= !balls.find(axis.direction.mul(place, centre), enough);
        dest.intricate |= balls.found.intricate;
        for (int i = 0; i < balls.found.size; i++) {
            Contact contact = balls.found.get(i);
            if (contact.distance <= reach) {
                dest.add(contact.point, contact.normal, contact.distance);
            }
            // A contact beside the body, and not beyond its end, seeds a descent to the side, which is nearer still.
            double inwards = Math.signum(place) * contact.normal.dot(axis.direction);
            if (inwards > 1e-4 && contact.distance * Math.sqrt(1 - inwards * inwards) <= reach) {
                ends.add(contact.point, contact.normal, contact.distance);
            }
        }
        return covered();
    }

    private double covered() {
        leastBound = Math.min(leastBound, balls.bound);
        leastField = Math.min(leastField, balls.field);
        return Math.max(0, balls.empty - reach);
    }

    private void addSide(double from, double to, Manifold dest) {
        Vectors.perpendicular(axis.direction, seed);
        for (int i = 0; i < RING; i++) {
            Vectors.sixth(i, seed, axis.direction, spokes[i]).mul(radius);
        }
        shiftRings(false);
        shiftRings(false);
        double last = from;
        double place = from;
        for (int count = 0; place + SPACING * radius < to && !isDone(dest); count++) {
            place += SPACING * radius;
            boolean clear = balls.isClear(axis.direction.mul(place, centre));
            dest.rough |= balls.field <= 0 || count == MAX_RINGS;
            double skip = covered();
            if (to - place > skip + 8 * radius && balls.bound < 4 * radius) {
                double free = Math.min(radius, balls.bound);
                skip = Math.max(skip, clearance.run(centre, ZERO, free, axis.direction, to - place));
            }
            dest.intricate |= balls.bound < 0.99 * radius && !clear && axis.halfLength < LONG * radius;
            shiftRings(!clear);
            descendFromRing(last, dest);
            if (!clear && !isDone(dest)) {
                descendFromAxis(dest);
            }
            last = place;
            if (skip > 0) {
                shiftRings(false);
                descendFromRing(last, dest);
            }
            place += skip;
        }
        shiftRings(false);
        descendFromRing(last, dest);
    }

    /** Makes room for a ring round the centre, and samples it or takes it for clear. */
    private void shiftRings(boolean sample) {
        double[] newest = rings[0];
        rings[0] = rings[1];
        rings[1] = rings[2];
        rings[2] = newest;
        for (int i = 0; i < RING; i++) {
            newest[i] = sample ? cover.sample(centre.add(spokes[i], seed), 4 * radius) : Double.POSITIVE_INFINITY;
        }
    }

    /** Descends from each low local minimum of the middle ring, which lies at this place on the axis. */
    private void descendFromRing(double place, Manifold dest) {
        double[] ring = rings[1];
        for (int i = 0; i < RING && !isDone(dest); i++) {
            if (ring[i] < BallContacts.LOW * radius * balls.steepness()
                    && ring[i] <= Math.min(ring[(i + 1) % RING], ring[(i + RING - 1) % RING])
                    && ring[i] <= Math.min(rings[0][i], rings[2][i])) {
                spokes[i].fma(place, axis.direction, seed);
                take(descent.find(axis, seed, ring[i], scale, reach, dest), dest);
            }
        }
    }

    /** Finds a surface that lies inside the ring, such as a wall that the axis pierces, which the ring would miss. */
    private void descendFromAxis(Manifold dest) {
        double lowest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < RING; i++) {
            lowest = Math.min(lowest, rings[2][i]);
        }
        if (balls.field < radius && balls.field < lowest + radius / 4) {
            double height = solid.tangentPlane(centre, balls.field, radius, seed);
            double field = height < radius ? solid.field(seed.mul(-height).add(centre), 4 * radius) : Double.NaN;
            if (field < balls.field / 8) {
                take(descent.find(axis, seed, field, scale, Double.POSITIVE_INFINITY, null), dest);
            }
        }
    }

    private void take(Descent.Outcome outcome, Manifold dest) {
        dest.rough |= descent.keep(outcome, reach, dest) == Descent.Outcome.LOST;
    }
}

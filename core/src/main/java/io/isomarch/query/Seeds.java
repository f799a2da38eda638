package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Turns the samples of a {@link SkinSearch} that are low or in the solid into contacts: by a descent, or if that fails by a
 * search of a small cube. Each method returns false if both fail.
 */
final class Seeds {
    private static final int CAPACITY = 64;
    private static final int MAX_SEARCHES = 8;

    /** In radii: a seed this near to a lower one leads to the same place. */
    private static final double NEAR = 0.35;

    /** In radii: a seed this near to an earlier search lay within its cube, and needs no other. */
    private static final double SEARCHED = 0.2;

    private final Solid solid;
    private final Descent descent;
    private final Search search;
    private final Segment axis;
    /** Seeds on smooth surfaces. They are deferred, so that only local minima are followed. */
    private final Vector3d[] waiting = Vectors.array(CAPACITY);

    private final double[] fields = new double[CAPACITY];
    private final Vector3d[] searched = Vectors.array(MAX_SEARCHES);
    private final Vector3d scratch = new Vector3d();
    private int count;
    private int searches;
    private double radius;
    private double reach;

    Seeds(Solid solid, Descent descent, Search search, Segment axis) {
        this.solid = solid;
        this.descent = descent;
        this.search = search;
        this.axis = axis;
    }

    void begin(double bodyRadius) {
        radius = bodyRadius;
        reach = Manifold.reach(radius);
        count = 0;
        searches = 0;
    }

    /** Defers a seed, or follows it at once if it is in the solid. */
    boolean add(Vector3dc seed, double field, Manifold dest) {
        if (field < 0) {
            return dest.screens(seed) || descendFrom(seed, field, dest);
        }
        if (isBesideLower(seed, field)) {
            return true;
        }
        if (count == CAPACITY) {
            return false;
        }
        waiting[count].set(seed);
        fields[count++] = field;
        return true;
    }

    boolean isBesideLower(Vector3dc p, double field) {
        for (int i = 0; i < count; i++) {
            if (fields[i] < field && waiting[i].distance(p) < NEAR * radius) {
                return true;
            }
        }
        return false;
    }

    /** Follows the deferred seeds, and stops early once a contact is nearer to the axis than {@code enough}. */
    boolean followLowest(double enough, Manifold dest) {
        for (int i = 0; i < count && dest.least() >= enough; i++) {
            Vector3d seed = waiting[i];
            double field = fields[i];
            if (!isBesideLower(seed, field)
                    && !dest.accountsFor(seed, field, radius)
                    && !descendFrom(seed, field, dest)) {
                return false;
            }
        }
        return true;
    }

    /** Follows a hard face at once, since that takes few samples. */
    boolean followFace(Vector3dc seed, double field, FittedFace face, Manifold dest) {
        Descent.Outcome outcome =
                descent.findAmongFaces(axis, seed, field, face, solid.scale(radius), reach, dest, true);
        return descent.keep(outcome, reach, dest) != Descent.Outcome.LOST && isAccountedFor(seed, field, dest);
    }

    private boolean descendFrom(Vector3dc seed, double field, Manifold dest) {
        Descent.Outcome outcome = descent.addTo(dest, axis, seed, field, radius);
        return (outcome != Descent.Outcome.LOST && isAccountedFor(seed, field, dest)) || searchRound(seed, field, dest);
    }

    private boolean searchRound(Vector3dc seed, double field, Manifold dest) {
        if (axis.distance(seed) > reach + SEARCHED / 2 * radius) {
            return true;
        }
        for (int i = 0; i < searches; i++) {
            if (searched[i].distance(seed) < SEARCHED * radius) {
                return isAccountedFor(seed, field, dest);
            }
        }
        if (searches == MAX_SEARCHES) {
            return false;
        }
        searched[searches++].set(seed);
        if (search.runRound(seed, radius * (1 + Manifold.MARGIN / 4))) {
            search.normal(scratch);
            dest.add(search.point, scratch, search.cost);
        }
        return isAccountedFor(seed, field, dest);
    }

    /** A seed that is both in the solid and in the body needs a contact that is at least as deep. */
    private boolean isAccountedFor(Vector3dc seed, double field, Manifold known) {
        double distance = axis.distance(seed);
        return field > -solid.roundingDepth(seed) || distance > 1.001 * radius || known.least() <= distance;
    }
}

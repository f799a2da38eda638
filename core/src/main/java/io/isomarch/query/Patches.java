package io.isomarch.query;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Surveys the surface that a ball can reach from one cell of a lattice, and keeps the result. Such a <i>patch</i> is a few
 * surfels, points of the surface with their curvature, that between them explain a shell of samples. Gentle ground needs one.
 *
 * <p>A patch follows from its cell and the shape alone, so no result depends on earlier queries. Lengths are in the part's own space.
 */
final class Patches {
    /** A survey's count of surfels where the surface has sharp edges, or is too bumpy for it. */
    static final int ROUGH = -1;

    /** In radii: a cell's side, and how far from its middle a body in it can reach. */
    private static final double SIDE = 0.6;

    private static final double REACH = 1.7;

    /** In radii: a sample of the shell that is this far from any surface clears its share of that reach. */
    private static final double CLEAR = 0.75;

    /** In radii: a field at a cell's corner that is lower than expected by this much tells of another face. */
    private static final double SHORTFALL = 0.03;

    /** In radii: with this much room at its middle a cell needs no shell. */
    private static final double OPEN = 2.4;

    /** In radii: how far a surfel's say goes, and by how much it may miss a flat surface there. */
    static final double EXTENT = 1.2;

    private static final double TOLERANCE = 0.02;

    /** In radii: a sample that is no higher than this tells most where it is taken on the surface. */
    private static final double LOW = 0.35;

    /** Where the field should be this many times what clears a sample, one in three is taken. */
    private static final double HIGH = 1.7;

    /** Off the surface, a field may differ from its slope times the distance by this share. */
    private static final double UNEVEN = 0.25;

    /** Curvatures, times the radius: of a bump that the shell may not resolve, and of an edge. */
    private static final double BUMP = 2.5;

    static final double EDGE = 8;

    /** A spline has no finer detail than its cells, so up to this radius in cells more samples do resolve it. */
    private static final int WIDEST = 8;

    /** In radii: what a spline's ripples may hide between the samples of the shell. */
    private static final double RIPPLE = 0.012;

    private static final int MAX_SURFELS = 160;

    /** A record holds its key, these numbers, and then its surfels, each a point, a slope, its source and a curvature. */
    private static final int KEY = 5;

    private static final int COUNT = KEY;
    private static final int SLACK = KEY + 1;
    private static final int FIELD = KEY + 2;
    private static final int GRADIENT = KEY + 3;
    private static final int SURFELS = KEY + 6;
    private static final int SURFEL = 5 + Curvature.NUMBERS;

    private static final int CAPACITY = 1 << 18;
    private static final int SLOTS = 1 << 15;

    /** Evenly spread directions, for a formula and then for each whole radius in cells. */
    private static final Vector3dc[][] SPOKES = new Vector3dc[WIDEST + 1][];

    static {
        for (int radius = 0; radius <= WIDEST; radius++) {
            int count = radius == 0 ? 32 : Math.max(8 * radius, 3 * radius * radius);
            SPOKES[radius] = new Vector3dc[count];
            for (int i = 0; i < count; i++) {
                double y = (2 * i + 1.0) / count - 1;
                SPOKES[radius][i] = new Vector3d(Math.sqrt(1 - y * y), y, 0).rotateY(i * Math.PI * (3 - Math.sqrt(5)));
            }
        }
    }

    /** The radius of the balls that it now surveys for. */
    double radius;

    private final Jet jet;

    private final Curvature curvature = new Curvature();
    private final double[] key = new double[KEY];
    private final Vector3d middle = new Vector3d();
    private final Vector3d offset = new Vector3d();
    private final Vector3d turned = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Foot foot = new Foot();
    private final Segment ball = new Segment();
    private final Vector3d sample = ball.centre;

    /** A hash table of records' places in the pool, where 0 is none. Both are emptied when the pool is full. */
    private int[] slots = {};

    private double[] pool = {};
    private int end = 1;

    private int slot;
    private int patch;

    private int bumps;

    Patches(Jet jet) {
        this.jet = jet;
    }

    /** Radii are rounded up to a power of √2, so that bodies of about one size share their patches. */
    void select(double bodyRadius) {
        double power = 2 * Double.longBitsToDouble(Double.doubleToRawLongBits(bodyRadius) >> 52 << 52);
        radius = bodyRadius <= Math.sqrt(0.5) * power ? Math.sqrt(0.5) * power : power;
        key[3] = radius;
        key[4] = jet.stamp;
    }

    /** Goes to the cell of a ball about a point, and tells whether it has a patch yet. */
    boolean holds(Vector3dc centre) {
        centre.div(SIDE * radius, middle).floor();
        key[0] = middle.x;
        key[1] = middle.y;
        key[2] = middle.z;
        middle.add(0.5, 0.5, 0.5).mul(SIDE * radius);
        if (end > pool.length - SURFELS - MAX_SURFELS * SURFEL) {
            pool = pool.length > 0 ? pool : new double[CAPACITY];
            slots = slots.length > 0 ? slots : new int[SLOTS];
            Arrays.fill(slots, 0);
            end = 1;
        }
        long hash = 0;
        for (double number : key) {
            hash = Jet.mix(hash, number);
        }
        slot = (int) (hash >>> Long.numberOfLeadingZeros(SLOTS - 1));
        while (slots[slot] != 0 && !isKeyAt(slots[slot])) {
            slot = (slot + 1) % SLOTS;
        }
        patch = slots[slot];
        return patch != 0 && count() != ROUGH;
    }

    /** Goes there too, surveys the cell if need be, and returns how many surfels it has. */
    int find(Vector3dc centre) {
        if (!holds(centre) && patch == 0) {
            patch = end;
            System.arraycopy(key, 0, pool, patch, KEY);
            pool[patch + COUNT] = survey() ? count() : ROUGH;
            end += SURFELS + Math.max(0, count()) * SURFEL;
            slots[slot] = patch;
        }
        return count();
    }

    private boolean isKeyAt(int at) {
        for (int i = 0; i < KEY; i++) {
            if (pool[at + i] != key[i]) {
                return false;
            }
        }
        return true;
    }

    int count() {
        return (int) pool[patch + COUNT];
    }

    /** Sets a surfel's point and its curvature, and returns the field's slope there. */
    double surfel(int index, Vector3d place, Curvature dest) {
        int at = patch + SURFELS + index * SURFEL;
        place.set(pool[at], pool[at + 1], pool[at + 2]);
        dest.load(pool, at + 5);
        return pool[at + 3];
    }

    /** Whether a surfel lies on a clay's spline. */
    boolean isOnSpline(int index) {
        return pool[patch + SURFELS + index * SURFEL + 4] > 0;
    }

    /** About the most by which the surface comes nearer than the surfels say. */
    double slack() {
        return pool[patch + SLACK];
    }

    /** What the field would be at a point of the cell, if it went on as it does at the middle. */
    double expected(Vector3dc p) {
        int at = patch + GRADIENT;
        return pool[patch + FIELD] + p.sub(middle, offset).dot(pool[at], pool[at + 1], pool[at + 2]);
    }

    /** Whether that would put the point within a distance of the solid. */
    boolean expectsWithin(Vector3dc p, double distance) {
        int at = patch + GRADIENT;
        double field = expected(p);
        return field * Math.abs(field)
                < distance * distance * Vector3d.lengthSquared(pool[at], pool[at + 1], pool[at + 2]);
    }

    private boolean survey() {
        double height = jet.project(point.set(middle), radius, null, 0);
        pool[patch + COUNT] = 0;
        pool[patch + SLACK] = (jet.isSpline ? RIPPLE : 3e-4) * radius;
        pool[patch + FIELD] = jet.value;
        for (int axis = 0; axis < 3; axis++) {
            pool[patch + GRADIENT + axis] = Double.isNaN(height) ? 0 : jet.slope * jet.normal.get(axis);
        }
        bumps = 0;
        int cells = isResolved() ? (int) Math.ceil(radius / jet.cell) : 0;
        int spokes = jet.isSpline || SPOKES[cells].length > SPOKES[0].length ? cells : 0;
        double clear = CLEAR * radius * Math.max(1, jet.slope);
        boolean isOpen = jet.value > OPEN * radius * Math.max(1, jet.slope);
        if (!(Double.isNaN(height) ? jet.isOnPlateau(radius) : height > REACH * radius || addSurfel(point))) {
            return false;
        }
        for (int corner = 0; corner < 8; corner++) {
            sample.set(corner & 1, corner >> 1 & 1, corner >> 2)
                    .sub(0.5, 0.5, 0.5)
                    .mul(SIDE * radius)
                    .add(middle);
            // A spike that is too thin for the shell is still the nearest thing to the ball that it touches.
            double lowest = Math.min(expected(sample) - SHORTFALL * radius, 2 * clear);
            if (jet.field(sample, lowest) < lowest && !addSurfel(sample)) {
                return false;
            }
        }
        for (int i = 0; i < SPOKES[spokes].length && !isOpen; i++) {
            middle.fma(radius, SPOKES[spokes][i], sample);
            // High above gentle ground, each sample clears far more than its share.
            boolean isSpare = i % 3 > 0 && count() == 1 && expected(sample) > HIGH * clear;
            if (!isSpare && !isExplained(clear) && !addSurfel(sample)) {
                return false;
            }
        }
        pool[patch + SLACK] += count() > 1 ? 1.5 * TOLERANCE * radius : 0;
        return true;
    }

    private boolean isResolved() {
        return radius <= WIDEST * jet.cell;
    }

    /** Whether the sample is clear, or the nearest surfel about gives the field there. A low one is read on the surface under it. */
    private boolean isExplained(double clear) {
        if (count() == 0) {
            return jet.field(sample, clear) >= clear;
        }
        int nearest = nearestSurfel(sample);
        double slope = surfel(nearest, point, curvature);
        double height = curvature.distance(sample.sub(point, offset));
        if (height > LOW * radius) {
            double field = jet.field(sample, clear);
            if (field >= clear || Math.abs(field / slope - height) > UNEVEN * height) {
                return field >= clear;
            }
            if (count() == 1) {
                return true;
            }
        }
        foot.find(point, curvature, ball, 0, 0, EXTENT * radius);
        // The nearer a hollow comes to fitting the ball, the lower the bump that makes another contact.
        double tolerance = TOLERANCE * radius * Math.max(0.1, Math.min(1, 1 + radius * curvature.least()));
        double miss = Math.abs(jet.field(foot.point, radius / 8) / slope);
        if (miss < tolerance && foot.length < EXTENT * radius) {
            pool[patch + SLACK] = Math.max(slack(), 1.5 * miss);
            return true;
        }
        return jet.field(sample, clear) >= clear;
    }

    private int nearestSurfel(Vector3dc p) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0, at = patch + SURFELS; i < count(); i++, at += SURFEL) {
            double squared = p.distanceSquared(pool[at], pool[at + 1], pool[at + 2]);
            nearest = squared < least ? i : nearest;
            least = Math.min(least, squared);
        }
        return nearest;
    }

    /** Projects a point onto the surface, and tells whether that is smooth there. */
    private boolean addSurfel(Vector3dc from) {
        point.set(from);
        double near = TOLERANCE / 2 * radius;
        double height = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 8 && Math.abs(height) >= near; i++) {
            height = jet.project(point, radius, null, near);
        }
        if (!(Math.abs(height) < near) || count() == MAX_SURFELS) {
            return Double.isNaN(height) && jet.isOnPlateau(radius);
        }
        if (count() > 0) {
            surfel(nearestSurfel(point), offset, curvature);
            if (point.sub(offset, offset).length() < EXTENT * radius
                    && Math.abs(curvature.distance(offset)) < near / 4
                    && curvature.turn(offset, turned.set(curvature.normal)).distance(jet.normal) < TOLERANCE) {
                return true;
            }
        }
        int at = patch + SURFELS + count() * SURFEL;
        pool[patch + COUNT]++;
        pool[at] = point.x;
        pool[at + 1] = point.y;
        pool[at + 2] = point.z;
        pool[at + 3] = jet.slope;
        pool[at + 4] = jet.isSpline ? 1 : 0;
        jet.curvature.store(pool, at + 5);
        double sharpness = radius * jet.sharpness();
        return (jet.isSpline && isResolved()) || sharpness < BUMP || (sharpness < EDGE && ++bumps < 3);
    }
}

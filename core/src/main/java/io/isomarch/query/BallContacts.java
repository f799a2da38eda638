package io.isomarch.query;

import io.isomarch.shape.node.Grade;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds a ball's contacts with the selected part in a few dozen samples, or reports that it cannot.
 *
 * <p>A descent from the centre finds one contact. The field at the centre shows only one surface, though, and not
 * always the nearest. So a sample on the far side proves part of the ball clear, and rings of samples on the rest of
 * its skin are compared with what the known contacts predict. A sample that is too low seeds another descent.
 */
final class BallContacts {

    /** A field counts as linear if its relative error against its tangent plane is below this. */
    private static final double LINEAR = 0.1;

    private static final int RING = 6;

    /** Each ring's angle from the first contact. A ring is skipped if the skin is proved clear from NEEDED_UP_TO on. */
    private static final double[] RING_COSINES = {cos(40), cos(80), cos(130)};

    private static final double[] NEEDED_UP_TO = {1, cos(62), cos(108)};

    /** Any contact between the rings lowers some sample below this fraction of the radius. */
    static final double LOW = 0.65;

    /** A sample seeds a descent if it is below its prediction by this fraction of the clearance over a flat surface. */
    private static final double SHORTFALL = 0.06;

    /** A sample that is clear by less than this share of a flat surface's clearance is always suspect. */
    private static final double SNUG = 0.35;

    /** The last ball's contacts, the first of them even if it is out of reach. */
    final Manifold found = new Manifold();
    /** The radius of the empty ball about the last centre, or 0 if that does not hold this ball and its margin. */
    double empty;
    /** The part's field and bound at the last centre. */
    double field;

    double bound;
    /** Whether this body has been found to lie on many small bumps. */
    boolean bumpy;

    private final Solid solid;
    private final Descent descent;
    private final SkinCover cover;
    private final Segment ball = new Segment();
    private final Vector3d centre = ball.centre;
    private final Vector3d normal = new Vector3d();
    private final Vector3d probe = new Vector3d();
    private final Vector3d offset = new Vector3d();
    private final Vector3d[] ring = Vectors.array(RING * RING_COSINES.length);
    private final double[] fields = new double[RING];
    private final double[] predictions = new double[ring.length];
    private final double[] shortfalls = new double[RING];
    /** Whether the bound at the centre is the true distance. */
    private boolean exact;

    private double radius;
    private double scale;
    /** The gradient of a steep field that has proved nearly linear round this body, or zero; and its value at 0. */
    private final Vector3d gradient = new Vector3d();

    private double fieldAtOrigin;

    BallContacts(Solid solid, Descent descent, SkinCover cover) {
        this.cover = cover;
        this.solid = solid;
        this.descent = descent;
    }

    private static double cos(double degrees) {
        return Math.cos(Math.toRadians(degrees));
    }

    /** Begins a body, whose balls share what they learn of the field's slope. */
    void begin(double ballRadius) {
        radius = ballRadius;
        scale = solid.scale(radius);
        gradient.zero();
        bumpy = false;
    }

    /** About the most by which the field may exceed the distance. */
    double steepness() {
        return solid.part().grade() == Grade.UNIT ? 1 : Math.max(1, Math.max(gradient.length(), field / bound));
    }

    /** Whether the ball and its margin are clear, by one sample. */
    boolean isClear(Vector3dc at) {
        field = cover.sample(at, 4 * radius);
        bound = solid.bound(at.x(), at.y(), at.z(), field, 4 * radius);
        empty = trusted(at, field, bound);
        empty = empty >= Manifold.reach(radius) ? empty : 0;
        return empty > 0;
    }

    /**
     * Tells whether the contacts were found.
     *
     * @param enough a contact that is nearer to the centre than this makes the others needless
     */
    boolean find(Vector3dc at, double enough) {
        centre.set(at);
        found.clear();
        if (isClear(centre)) {
            return true;
        }
        double reach = Manifold.reach(radius);
        double height = field > 0 ? solid.tangentPlane(centre, field, scale, normal) : 0;
        if (Double.isNaN(height)) {
            // Half way between two faces, their slopes can cancel.
            height = solid.tangentPlane(Solid.neighbour(0, centre, 1e-3 * scale, probe), scale, normal);
        }
        if (!(height > solid.resolution(centre, scale))) {
            return false;
        }
        double slope = solid.slope;
        boolean mayBeExact = Math.abs(slope - 1) < 1e-3 && bound >= field * (1 - 1e-12) && !solid.estimated;
        centre.fma(mayBeExact ? -field : -Math.min(height, 2 * radius), normal, probe);
        double atFoot = solid.field(probe, 4 * scale);
        exact = mayBeExact && Math.abs(atFoot) <= 1e-9 * scale + 10 * solid.grain && solid.isReal(probe, normal);
        if (exact) {
            found.add(probe, normal, field);
            // This contact is the nearest, so any that the survey misses cannot be deeper.
            if (field >= enough) {
                survey(1, atFoot);
            }
            return true;
        }
        if (descent.find(ball, probe, atFoot, scale, reach, null) != Descent.Outcome.FOUND) {
            return false;
        }
        found.add(descent.point, descent.normal, descent.distance);
        descent.normal.mul(solid.part().grade() == Grade.STEEP ? descent.slope : 0, gradient);
        fieldAtOrigin = -gradient.dot(descent.point);
        cover.noteSlope(descent.slope);
        return descent.distance < enough || survey(descent.slope, atFoot);
    }

    /**
     * A steep field's proven bound is far too small. Where the field matches its linear model, that model's slope is
     * used.
     */
    private double trusted(Vector3dc p, double field, double proven) {
        double predicted = fieldAtOrigin + gradient.dot(p);
        return Math.abs(field - predicted) < LINEAR * predicted && gradient.lengthSquared() > 0
                ? Math.max(proven, Math.min(field, predicted) / (SkinCover.SAFETY * gradient.length()))
                : proven;
    }

    /** Samples the rings for further contacts. Returns false if the surface is too rough for that. */
    private boolean survey(double slope, double atFoot) {
        Contact first = found.get(0);
        normal.set(first.normal);
        double lift = Math.max(radius / 2, 2 * radius - first.distance);
        double above = cover.sample(centre.fma(lift, normal, probe), 8 * radius);
        double clear = Math.max(0, trusted(probe, above, solid.bound(probe.x, probe.y, probe.z, above, 8 * radius)));
        if (exact && clear >= (first.distance + lift) * (1 - 1e-9)) {
            return true;
        }
        if (exact) {
            measureAtFoot(first, atFoot);
        }
        boolean smooth = descent.isSmooth;
        double bulge = smooth ? radius * descent.curvature.greatest() : 0;
        // The skin is clear from this angle on, by the law of cosines.
        double reach = Manifold.reach(radius);
        double clearFrom = (clear * clear - reach * reach - lift * lift) / (2 * reach * lift);
        int rings = 1;
        while (rings < RING_COSINES.length && clearFrom < NEEDED_UP_TO[rings]) {
            rings++;
        }
        found.intricate = !exact && (!smooth || rings > 1 || bulge > 0.5);
        predict(rings, first);
        if (above < (1 - SHORTFALL / 2) * slope * (first.distance + lift) && !descendFromAbove(lift, above, bulge)) {
            return false;
        }
        for (int r = 0; r < rings; r++) {
            int farBelow = 0;
            for (int i = 0; i < RING; i++) {
                fields[i] = cover.sample(ring[RING * r + i], 4 * scale);
                farBelow += fields[i] / slope < 0.6 * predictions[RING * r + i] ? 1 : 0;
            }
            // High curvature at the contact, yet most of the ring is near a surface: it is one of many small bumps.
            bumpy |= r == 0 && bulge > 2.5 && farBelow > 3;
            if (bumpy || !explore(r, slope, bulge)) {
                return false;
            }
        }
        return true;
    }

    /**
     * From the far side, anything else that touches the ball is nearer than the first contact is. So this finds a low
     * edge, which the first contact's own field hides from the rings.
     */
    private boolean descendFromAbove(double lift, double above, double bulge) {
        double height = solid.tangentPlane(centre.fma(lift, normal, probe), above, scale, offset);
        double distance = probe.fma(-height, offset).distance(centre);
        if (!(distance < radius * (1 + 2 * Manifold.MARGIN))) {
            return true;
        }
        double atSkin = solid.field(probe.sub(centre).normalize(radius).add(centre), 4 * scale);
        return !(atSkin < LOW / 2 * radius)
                || found.accountsFor(probe, atSkin, radius)
                || descendFrom(probe, atSkin, bulge);
    }

    private void measureAtFoot(Contact first, double field) {
        descent.isSmooth = true;
        descent.point.set(first.point);
        solid.tangentPlane(first.point, field, scale, probe);
        if (probe.dot(normal) > 0.9999) {
            descent.curvature.measure(solid, first.point, field, normal, scale);
        } else {
            descent.curvature.set(normal, 0);
        }
    }

    /** Places the rings' samples, and predicts the field at each from the first contact alone. */
    private void predict(int rings, Contact first) {
        Vector3d u = Vectors.perpendicular(normal, probe);
        for (int i = 0; i < RING * rings; i++) {
            double cosine = RING_COSINES[i / RING];
            double width = radius * Math.sqrt(1 - cosine * cosine);
            Vectors.sixth(i % RING, u, normal, ring[i]).mul(width);
            ring[i].fma(-radius * cosine, normal).add(centre);
            predictions[i] = descent.heightOf(ring[i]);
            // In a hollow that fits the ball, even a small bump is another contact, so the prediction has a floor.
            predictions[i] = Math.max(predictions[i], first.distance - radius + SNUG * radius * (1 - cosine));
        }
    }

    /** Descends from each sample of a ring whose shortfall against the prediction is a local maximum. */
    private boolean explore(int r, double slope, double bulge) {
        double allowed = SHORTFALL * radius * (1 - RING_COSINES[r]);
        int tried = 0;
        while (true) {
            for (int i = 0; i < RING; i++) {
                double predicted = Math.min(predictions[RING * r + i], LOW * radius + allowed);
                for (int j = 1; j < found.size; j++) {
                    Contact other = found.get(j);
                    predicted = Math.min(
                            predicted,
                            ring[RING * r + i].sub(other.point, offset).dot(other.normal));
                }
                shortfalls[i] = predicted - fields[i] / slope;
            }
            int worst = -1;
            for (int i = 0; i < RING; i++) {
                if ((tried >> i & 1) == 0
                        && shortfalls[i] > (worst < 0 ? allowed : shortfalls[worst])
                        && shortfalls[i] >= Math.max(shortfalls[(i + 1) % RING], shortfalls[(i + RING - 1) % RING])) {
                    worst = i;
                }
            }
            if (worst < 0) {
                return true;
            }
            found.intricate |= !exact;
            tried |= 1 << worst;
            if (!descendFrom(ring[RING * r + worst], fields[worst], bulge)) {
                return false;
            }
        }
    }

    private boolean descendFrom(Vector3dc seed, double field, double bulge) {
        Descent.Outcome outcome = descent.addTo(found, ball, seed, field, radius);
        if (outcome != Descent.Outcome.FOUND) {
            return outcome != Descent.Outcome.LOST;
        }
        // Two nearly parallel contacts on tight curves suggest a bumpy surface.
        double cosine = descent.normal.dot(normal);
        bumpy |= Math.min(bulge, radius * descent.curvature.greatest()) >= 1
                && cosine >= 0.9
                && cosine <= Manifold.SAME_COSINE;
        return !bumpy;
    }
}

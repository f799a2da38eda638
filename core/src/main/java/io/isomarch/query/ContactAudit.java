package io.isomarch.query;

import org.joml.Vector3d;

/**
 * Checks that a body's contacts have left out nothing that reaches far into it. Among cuts the field at the axis may tell
 * of a face that has been cut away, and so hide a corner or a ledge that lies between the rings of samples.
 */
final class ContactAudit {
    /** The capsule that must be proved clear, and the margin of that proof, both in radii. */
    private static final double CORE = 0.9;

    /** The rings round a capsule's side are sparser than a ball's, and let an edge in further. */
    private static final double LONG_CORE = 0.96;

    private static final double SPARE = 0.01;

    /** If the bound is at least this share of the radius all along the axis, that is proof enough. */
    private static final double PLAIN = 0.98;

    /**
     * Where to sample, from the axis (0) to the skin (1). An empty ball further in covers more skin, so it is tried
     * first.
     */
    private static final double[] PLACES = {0.6, 1};

    /** Needing more samples suggests phantoms, which {@link SkinSearch} handles faster. */
    private static final int MAX_SAMPLES = 40;

    /** In radii: a sample whose ball reaches less far past the skin may be beside the tip of an edge. */
    private static final double SUSPECT = 0.05;

    private final Solid solid;
    private final Descent descent;
    private final SkinCover cover;
    private final Vector3d point = new Vector3d();
    private final Vector3d probe = new Vector3d();
    private final Vector3d suspect = new Vector3d();

    ContactAudit(Solid solid, Descent descent, SkinCover cover) {
        this.solid = solid;
        this.descent = descent;
        this.cover = cover;
    }

    /**
     * Adds the contact at the lowest sample that the known ones leave unexplained, if there is one.
     *
     * @param leastBound the least bound that was read on the axis
     */
    boolean passes(Segment axis, double radius, double leastBound, Manifold known) {
        // A fractal's specks may lie outside the core.
        if (leastBound >= PLAIN * radius || solid.part().isFractal()) {
            return leastBound >= PLAIN * radius;
        }
        double clear = Math.min(radius, known.least());
        double core = (axis.halfLength > 0 ? LONG_CORE : CORE) * clear;
        cover.begin(SPARE * clear);
        cover.open(axis, core, radius);
        int samples = 0;
        double budget = MAX_SAMPLES * (1 + axis.halfLength / radius / 2);
        double limit = (1 + SUSPECT) * radius - core;
        double lowest = limit;
        while (cover.size > 0) {
            int index = cover.farthest();
            cover.get(index, point);
            cover.close(index);
            for (double place : PLACES) {
                double field = cover.sample(axis.nearest(point, probe).lerp(point, place), 4 * radius);
                if (field < SPARE * clear || ++samples > budget) {
                    return false;
                }
                if (place == 1 && field < lowest && !known.accountsFor(probe, field, core)) {
                    lowest = field;
                    suspect.set(probe);
                }
                if (cover.holds(probe, field, point)) {
                    break;
                }
            }
        }
        return lowest == limit || descent.addTo(known, axis, suspect, lowest, radius) != Descent.Outcome.LOST;
    }
}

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

    private final SkinCover cover;
    private final Vector3d point = new Vector3d();
    private final Vector3d probe = new Vector3d();

    ContactAudit(SkinCover cover) {
        this.cover = cover;
    }

    /**
     * @param radius the body's, or the distance of its nearest contact if that is less
     * @param leastBound the least bound that was read on the axis
     */
    boolean passes(Segment axis, double radius, double bodyRadius, double leastBound, boolean isFractal) {
        // A fractal's specks may lie outside the core.
        if (leastBound >= PLAIN * bodyRadius || isFractal) {
            return leastBound >= PLAIN * bodyRadius;
        }
        cover.begin(SPARE * radius);
        cover.open(axis, (axis.halfLength > 0 ? LONG_CORE : CORE) * radius, bodyRadius);
        int samples = 0;
        double budget = MAX_SAMPLES * (1 + axis.halfLength / bodyRadius / 2);
        while (cover.size > 0) {
            int index = cover.farthest();
            cover.get(index, point);
            cover.close(index);
            for (double place : PLACES) {
                double field = cover.sample(axis.nearest(point, probe).lerp(point, place), 4 * bodyRadius);
                if (field < SPARE * radius || ++samples > budget) {
                    return false;
                }
                if (cover.holds(probe, field, point)) {
                    break;
                }
            }
        }
        return true;
    }
}

package io.isomarch.query;

import org.joml.Vector3d;

/**
 * Checks that a body's contacts have left out nothing that reaches far into it. Among cuts the field at the axis may tell
 * of a face that has been cut away, and so hide a corner or a ledge that lies between the rings of samples.
 */
final class Audit {
    /** In radii: the skin that must be clear, and by how much. */
    private static final double CORE = 0.9;

    private static final double SPARE = 0.01;

    /** A bound of this share of the radius, at each sample along the axis, holds that skin. */
    private static final double PLAIN = 0.98;

    /** A ball about a point so far out from the axis holds more of the skin than one about a point of the skin. */
    private static final double[] PLACES = {0.6, 1};

    /** Beyond so many samples it is among phantoms, which {@link SkinSearch} covers faster. */
    private static final int MAX_SAMPLES = 40;

    private final Cover cover;
    private final Vector3d point = new Vector3d();
    private final Vector3d probe = new Vector3d();

    Audit(Cover cover) {
        this.cover = cover;
    }

    /**
     * @param radius the body's, or the distance of its nearest contact if that is less
     * @param leastBound the least bound that was read on the axis
     */
    boolean passes(Segment axis, double radius, double bodyRadius, double leastBound) {
        if (leastBound >= PLAIN * bodyRadius) {
            return true;
        }
        cover.begin(SPARE * radius);
        cover.open(axis, CORE * radius, bodyRadius);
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

package io.isomarch.shape.sampled;

/**
 * Describes a clay's <i>clearing</i>: the distance to the base's remaining surface, around the places where strokes
 * have removed it. It is needed because the base's own field still falls to 0 there, in empty air.
 *
 * <p>Each level of bricks is a lower bound in its own cells, and the greatest counts. A brick stores how far that falls short
 * of the band, so one that is missing claims nothing.
 *
 * @param top how many levels there are
 * @param splineSlope the greatest that any of the bricks has had
 */
public record Clearing(int top, double splineSlope) {
    public static final Clearing NONE = new Clearing(0, Sculpted.LEAST_SLOPE);

    /** Beside a speck or a corner it overstates the distance, by less than this factor. */
    public static final double EXCESS = 1.25;

    /** On the surface, the spline of an unsigned distance can be as high as this, since it rounds the crease. */
    private static final double FLOOR = 0.9;

    /** The bound therefore starts at that value, and rises with this slope until it meets the distance. */
    static final double RAMP = 2;

    /** With one more brick, of a level that is counted from 1. */
    public Clearing including(int level, Brick brick) {
        return new Clearing(Math.max(top, level), Math.max(splineSlope, SplineSlope.of(brick)));
    }

    /** The Lipschitz constant of the bound. */
    double slope() {
        return RAMP * splineSlope;
    }

    /** The bound that a spline's value stands for, in the cells of its level. */
    static double bound(double stored) {
        return Math.min(Brick.BAND - stored, RAMP * (Brick.BAND - stored - FLOOR));
    }

    /** The bound that the first few levels give, in cells, at a place in a leaf. */
    public static double at(BrickTree tree, int levels, int x, int y, int z, double u, double v, double w) {
        double clear = 0;
        for (int level = 1; level <= levels; level++) {
            clear = Math.max(
                    clear, (1 << level) * bound(tree.brick(-level, x, y, z).at(level, x, y, z, u, v, w)));
        }
        return clear;
    }
}

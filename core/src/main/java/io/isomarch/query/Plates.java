package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds the plate that a gap between cutters leaves on a phantom of any form. Its face makes the field in a cone above it,
 * and elsewhere the phantom does. So on the way down from a point of that cone, the field pauses for the plate's thickness,
 * and there its gradient leads away from the plate.
 */
final class Plates {
    private static final int MAX_ROUNDS = 24;

    /** After so many rounds that do not halve the field, it is going round in a valley that holds no plate. */
    private static final int MAX_STALLS = 4;

    private static final int MAX_HALVINGS = 16;

    /** How much of the way down one round goes. Any more could pass through a curved phantom. */
    private static final double DROP = 0.9;

    /** In shares of the scale: a thicker plate is no flake. */
    private static final double THICKEST = 0.25;

    /** A fall that differs by this share from the one around it is another face's. */
    private static final double PAUSE = 0.3;

    private final Solid solid;
    private final Vector3d normal = new Vector3d();
    private final Vector3d side = new Vector3d();
    private final Vector3d probe = new Vector3d();
    private double scale;

    /** Of the last {@link #fallAt}. */
    private double value;

    Plates(Solid solid) {
        this.solid = solid;
    }

    /** Moves a point, where the field is known, into a plate below it. Returns the field there, or at least 0 if there is none. */
    double descend(Vector3d p, double field, double length) {
        scale = length;
        double depth = solid.roundingDepth(p);
        double here = field;
        double lowest = field;
        int stalls = 0;
        for (int round = 0; round < MAX_ROUNDS && here > 0 && stalls < MAX_STALLS; round++) {
            double height = solid.tangentPlane(p, here, scale, normal);
            double slope = solid.slope;
            if (!(height > 0)) {
                return 0;
            }
            if (round > 0 && solid.field(p.fma(-height - 3 * depth, normal, probe), 4 * scale) < -depth) {
                return solid.field(p.set(probe), 4 * scale);
            }
            double pause = findPause(p, here, slope, DROP * height, depth);
            if (pause > 0) {
                double aside = solid.tangentPlane(probe, scale, side);
                if (!(aside < 2 * height && Math.abs(side.dot(normal)) < 1 - PAUSE / 2)) {
                    return 0;
                }
                // It stays high enough to be in the cone, whatever the gap's other sides are like.
                p.fma(1.2 * value / slope - pause, normal).fma(-1.1 * aside - 3 * depth, side);
            } else if (round == 0 || height < depth) {
                return 0;
            } else {
                p.fma(-DROP * height, normal);
            }
            here = solid.field(p, 4 * scale);
            stalls = here < lowest / 2 ? 0 : stalls + 1;
            lowest = Math.min(lowest, here);
        }
        return here < -depth ? here : 0;
    }

    /**
     * Sets the probe to where the field pauses on a way down, and returns how far that is, or 0. The trapezoid rule on its fall
     * errs by an eighth as much over half the way, but a pause stays whole in one half.
     */
    private double findPause(Vector3dc p, double field, double slope, double way, double depth) {
        double from = 0;
        double atFrom = field;
        double fallFrom = slope;
        double to = way;
        double excess = solid.field(p.fma(-way, normal, probe), 4 * scale) - field + slope * way;
        if (Math.abs(excess) < depth || excess > THICKEST * scale) {
            return 0;
        }
        double fallTo = fallAt(p, to);
        double atTo = value;
        if (Math.abs(fallTo - slope) > PAUSE * slope) {
            return excess > 0 && fallTo > -PAUSE * slope ? way : 0;
        }
        for (int i = 0; i < MAX_HALVINGS; i++) {
            double half = (to - from) / 2;
            double fall = fallAt(p, from + half);
            if (Math.abs(fall - (fallFrom + fallTo) / 2) > PAUSE * slope) {
                return from + half;
            }
            double first = value - atFrom + half * (fallFrom + fall) / 2;
            double second = atTo - value + half * (fall + fallTo) / 2;
            double whole = atTo - atFrom + half * (fallFrom + fallTo);
            if (4 * (first + second) - whole < 3 * depth) {
                return 0;
            }
            if (first > second) {
                to = from + half;
                atTo = value;
                fallTo = fall;
            } else {
                from += half;
                atFrom = value;
                fallFrom = fall;
            }
        }
        return 0;
    }

    /** How fast the field falls so far down from a point. It leaves the probe there. */
    private double fallAt(Vector3dc p, double way) {
        double step = 10 * solid.resolution(p, scale);
        double beyond = solid.field(p.fma(-way - step, normal, probe), 4 * scale);
        value = solid.field(p.fma(-way, normal, probe), 4 * scale);
        return (value - beyond) / step;
    }
}

package io.isomarch.plan.list;

import java.util.List;

/**
 * Encloses spheres over a cube, less a linear function that follows the chain's gradient there.
 *
 * <p>A join rises by c when both its sides do, so only differences decide what matters, and any one function may be
 * taken from them all. Neighbouring spheres rise and fall together, so what is left of them has far narrower intervals.
 */
final class Tilt {
    private static final int STRIDE = 4;

    /** For each entry: the unit vector from its centre to the cube's, and their distance, or NaN if it is not known. */
    private double[] bearings = new double[64 * STRIDE];

    private double half;
    private double slopeX;
    private double slopeY;
    private double slopeZ;

    /** Looks at the cube within a ball, and tells whether it knows at least two entries. See {@link Pruner#sift}. */
    boolean aim(
            List<Operand> operands,
            Entries entries,
            boolean seesEveryMove,
            double x,
            double y,
            double z,
            double radius) {
        if (STRIDE * entries.size() > bearings.length) {
            bearings = new double[2 * STRIDE * entries.size()];
        }
        half = radius / Math.sqrt(3);
        int known = 0;
        double chain = 0;
        for (int i = 0, at = 0; i < entries.size(); i++, at += STRIDE) {
            Operand operand = operands.get(entries.get(i));
            bearings[at + 3] = Double.NaN;
            if (!operand.isSphere || operand.hasRoom() || (!seesEveryMove && operand.instance.isLive())) {
                continue;
            }
            double distance = operand.fromCentre(x, y, z);
            double perDistance = 1 / (distance + Double.MIN_NORMAL);
            bearings[at] = (x - operand.centreX) * perDistance;
            bearings[at + 1] = (y - operand.centreY) * perDistance;
            bearings[at + 2] = (z - operand.centreZ) * perDistance;
            bearings[at + 3] = distance;
            double side = operand.subtracts() ? -1 : 1;
            double value = side * (distance - operand.radius);
            if (known++ == 0 || operand.cuts == (value > chain)) {
                chain = value;
                slopeX = side * bearings[at];
                slopeY = side * bearings[at + 1];
                slopeZ = side * bearings[at + 2];
            }
        }
        return known > 1;
    }

    /** Whether an entry is a sphere that stays where it is. */
    boolean knows(int index) {
        return !Double.isNaN(distance(index));
    }

    /** From such a sphere's centre to the cube's. */
    double distance(int index) {
        return bearings[STRIDE * index + 3];
    }

    /** How far its tangent plane departs from the linear function within the cube, up or down. */
    double swing(Operand operand, int index) {
        double side = operand.subtracts() ? -1 : 1;
        return half
                * (Math.abs(bearings[STRIDE * index] - side * slopeX)
                        + Math.abs(bearings[STRIDE * index + 1] - side * slopeY)
                        + Math.abs(bearings[STRIDE * index + 2] - side * slopeZ));
    }

    /** How far its field rises above that plane: at an offset u, by no more than u² / 2d, nor than 2u. */
    double bulge(int index) {
        return half * Math.min(1.5 * half / distance(index), 3.5);
    }
}

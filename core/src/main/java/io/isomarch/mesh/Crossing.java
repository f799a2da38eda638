package io.isomarch.mesh;

import io.isomarch.plan.Part;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Where the surface crosses an edge of the grid, and its tangent plane there. */
final class Crossing {
    /** The field must fall to this share of its change along the edge; the gradient then gives the rest. */
    private static final double RESIDUE = 0.02;

    private static final int MAX_ROUNDS = 12;

    final Vector3d point = new Vector3d();
    final Vector3d normal = new Vector3d();
    /** The length of the field's gradient. */
    double slope;

    @Nullable
    Part part;

    /** For the edge from a cell's least corner along an axis, with the field at its two ends. */
    void find(Volume volume, Octant cell, int axis, double atStart, double atEnd) {
        double low = 0;
        double high = 1;
        double atLow = atStart;
        double atHigh = atEnd;
        double value = 0;
        // The secant method can converge on a phantom: a place where the field is 0 but there is no solid.
        boolean phantom = Math.max(atStart, atEnd) < RESIDUE;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            double share = atLow / (atLow - atHigh);
            // The secant method stalls at a kink in the field, so some steps bisect.
            double t = low + (high - low) * (share > 0 && share < 1 && round % 3 != 2 && !phantom ? share : 0.5);
            point.set(cell.i(), cell.j(), cell.k()).setComponent(axis, point.get(axis) + t);
            value = volume.field(point);
            boolean near = Math.abs(value) <= RESIDUE * Math.min(1, Math.abs(atStart - atEnd));
            if (near && (value < 0 || !volume.mayHavePhantoms() || hasSolidBehind(volume, value))) {
                break;
            }
            phantom |= near;
            if ((value < 0) == (atStart < 0)) {
                low = t;
                atLow = value;
            } else {
                high = t;
                atHigh = value;
            }
        }
        part = volume.part();
        volume.gradient(part, point, value, normal);
        slope = normal.length();
        if (slope > 0 && Double.isFinite(slope)) {
            normal.div(slope);
            point.fma(Math.abs(value) < 0.1 * slope ? -value / slope : 0, normal);
        } else {
            normal.zero().setComponent(axis, atStart > 0 ? -1 : 1);
            slope = 1;
        }
    }

    /** The field is 0 on a phantom too, where a cutter's face lies on another. */
    private boolean hasSolidBehind(Volume volume, double value) {
        Part near = volume.part();
        volume.gradient(near, point, value, normal);
        normal.mul(-(2 * value + 1e-4) / normal.lengthSquared()).add(point);
        return normal.isFinite() && volume.field(near, normal.x, normal.y, normal.z) < 0;
    }
}

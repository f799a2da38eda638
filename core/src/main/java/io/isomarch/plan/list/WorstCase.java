package io.isomarch.plan.list;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;

/** Turns formulas of the parameters and the time into plain numbers that hold for all their values. */
public final class WorstCase {
    /** A side that travels this many times the box's size is taken as endless, since floats could not index it. */
    private static final double FURTHEST = 1e4;

    private WorstCase() {}

    /** Grows the least and the greatest corner, which begin the array, from where they are now. */
    public static void grow(double[] corners, Vec3 min, Vec3 max) {
        double size = 1;
        for (int axis = 0; axis < 3; axis++) {
            double side = corners[3 + axis] - corners[axis];
            size = Math.max(size, side < Far.HORIZON ? side : 0);
        }
        for (int axis = 0; axis < 3; axis++) {
            double low = Ranges.of(component(min, axis)).low();
            double high = Ranges.of(component(max, axis)).high();
            corners[axis] = corners[axis] - low < FURTHEST * size ? Math.min(corners[axis], low) : -Far.ENDLESS;
            corners[3 + axis] =
                    high - corners[3 + axis] < FURTHEST * size ? Math.max(corners[3 + axis], high) : Far.ENDLESS;
        }
    }

    /** Grows all of an instance's {@link Bounds}. */
    static void grow(double[] bounds, Box box) {
        grow(bounds, box.min(), box.max());
        for (int axis = 0; axis < 3; axis++) {
            bounds[6 + axis] = value(component(box.spread(), axis));
        }
    }

    /** The greatest value of a size. */
    static double value(Scalar size) {
        double high = Ranges.of(size).high();
        return high < Checks.MAX_MAGNITUDE ? high : Checks.MAX_MAGNITUDE;
    }

    public static Scalar component(Vec3 vector, int axis) {
        return (Scalar) Terms.component((Term) vector, axis);
    }
}

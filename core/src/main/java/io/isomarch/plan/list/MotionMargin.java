package io.isomarch.plan.list;

import io.isomarch.plan.row.Instance;
import io.isomarch.shape.node.Bounds;
import org.joml.Vector3d;

/**
 * A margin for an operand that parameters only move or recolour, like the fat boxes of a physics engine. Cells are
 * pruned for all its positions within a ball, and change only when it leaves that. Unlike {@link SweptLimits}, it works
 * however far the operand can go.
 */
final class MotionMargin {
    /** A margin lengthens the lists, which pays only if the operand takes this many updates to cross it. */
    private static final double LEAST_STEPS = 4;

    /** The operand's translation less the ball's centre. */
    final Vector3d offset = new Vector3d();
    /** The operand's {@link Bounds} over the whole ball. */
    final double[] bounds = new double[Bounds.NUMBERS];

    double radius;

    private final Instance instance;
    private final Vector3d centre = new Vector3d();
    private final Vector3d last = new Vector3d(Double.NaN);

    MotionMargin(Instance instance) {
        this.instance = instance;
    }

    /** Tells whether the instance is still within the ball. If not, it picks a new ball, of this radius or of 0. */
    boolean follow(double greatestRadius) {
        int at = instance.kind().translationArguments();
        double[] numbers = instance.arguments();
        offset.set(numbers[at], numbers[at + 1], numbers[at + 2]);
        boolean isFirst = !last.isFinite();
        boolean holds = !isFirst && offset.distance(centre) <= radius;
        if (!holds) {
            double step = offset.distance(last);
            radius = step > 0 && LEAST_STEPS * step <= 2 * greatestRadius ? greatestRadius : 0;
            centre.set(offset);
            if (radius > 0) {
                // Centre the ball ahead of the operand, which is likely to keep its direction.
                centre.sub(last).mul(0.9 * radius / step).add(offset);
            }
        }
        last.set(offset);
        offset.sub(centre);
        for (int axis = 0; axis < 3 && !holds; axis++) {
            bounds[axis] = instance.bounds()[axis] - offset.get(axis) - radius;
            bounds[3 + axis] = instance.bounds()[3 + axis] - offset.get(axis) + radius;
            bounds[6 + axis] = instance.bounds()[6 + axis];
        }
        return holds;
    }
}

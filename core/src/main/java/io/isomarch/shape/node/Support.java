package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;

/**
 * A support function: how far a solid reaches along each direction, or more. Unlike a box, it loses nothing when it is
 * turned.
 */
public interface Support {
    /** The greatest dot product of a point of the solid with the direction. */
    Scalar along(Vec3 direction);

    /** An operator with flat faces that are not those of its bounds. */
    interface Faceted extends Operator {
        Support support(Node node);
    }

    static Support of(Node node) {
        Operator operator = node.operator();
        if (operator instanceof Painted) {
            return of(node.child());
        }
        if (operator instanceof Placement how) {
            return how.placed(node, of(node.child()));
        }
        return operator instanceof Faceted faceted ? faceted.support(node) : of(node.box());
    }

    static Support of(Box box) {
        return direction -> {
            Scalar sum = Terms.ZERO;
            for (Axis axis : Axis.values()) {
                if (!Axes.isZero(direction, axis)) {
                    Scalar share = share(direction, axis);
                    Scalar side = share.lessThan(0).select(Axes.get(box.min(), axis), Axes.get(box.max(), axis));
                    sum = sum.add(share.mul(side));
                }
            }
            return sum;
        };
    }

    /** A component that is only rounding error is 0: times an endless side, it would make a finite one endless. */
    private static Scalar share(Vec3 direction, Axis axis) {
        Scalar share = Axes.get(direction, axis);
        return share.abs().lessThan(1e-12).select(Terms.ZERO, share);
    }
}

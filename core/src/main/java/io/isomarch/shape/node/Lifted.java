package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;

/**
 * The operator of a patch, which is joined to a chain to take its field away from 0. Outside itself a patch must leave that field
 * alone, so there the chain lifts the patch's own.
 */
public interface Lifted extends Operator {
    /** Further than a chain's field reaches beside a patch, and near enough for a double to give the rest back. */
    double LIFT = 1e7;

    /** Whether an operand is a patch that has only been moved, turned or painted. */
    static boolean isPatch(Node operand) {
        Node placed = Painted.bare(operand);
        return placed.operator() instanceof Placement how
                && !how.scaled()
                && !placed.moves()
                && placed.child().operator() instanceof Lifted;
    }

    /** The jump does not show in the chain, whose own field is on the same side of 0 all over the patch's surface. */
    static Scalar field(Scalar field) {
        return field.lessThan(0).select(field, field.add(LIFT));
    }

    static double field(double field) {
        return field < 0 ? field : field + LIFT;
    }
}

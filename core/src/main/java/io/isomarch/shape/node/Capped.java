package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.shape.Axis;

/** A shape that is no prism, but has a flat end on its bounds, past which its sides can be continued. */
public interface Capped extends Operator {
    boolean hasCap(Axis axis);

    /**
     * The same solid between its present ends along the axis, and longer by up to these amounts beyond them. An end
     * that is not flat stays.
     */
    Node lengthened(Node node, Axis axis, Scalar above, Scalar below);
}

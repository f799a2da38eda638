package io.isomarch.shape.fractal;

import io.isomarch.expr.graph.Far;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;

/** A primitive with detail at every scale. It is solid wherever its field is small, and has no thinnest piece. */
interface Fractal extends Operator {
    @Override
    default boolean isFractal() {
        return true;
    }

    @Override
    default double featureSize(Node node) {
        return Far.ENDLESS;
    }

    @Override
    default boolean isTight(Node node) {
        return true;
    }
}

package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;

/** A shape whose field has slope at most 1, and is at least the distance to its box along each axis. */
public interface Primitive extends Operator {
    Scalar field(Node node, Vec3 p);

    @Override
    default Sample sample(Node node, Probe at) {
        return Sample.unit(field(node, at.point()), Surface.BARE);
    }

    /** Right for a shape whose numbers are all half sizes. */
    @Override
    default double featureSize(Node node) {
        double least = Far.ENDLESS;
        for (int i = 0; i < node.numbers().size(); i++) {
            least = Math.min(least, node.least(i));
        }
        return 2 * least;
    }

    @Override
    default double extent(Node node) {
        return node.greatest(0, node.numbers().size());
    }

    @Override
    default boolean isTight(Node node) {
        return node.featureSize() > 0;
    }
}

package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;

/** A shape whose field has slope at most 1, and is at least the distance to its box along each axis. */
public interface Primitive extends Operator {
    Scalar field(Node node, Vec3 p);

    @Override
    default Sample sample(Node node, Probe at) {
        return Sample.unit(field(node, at.point()), Surface.BARE);
    }
}

package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.node.Node;

/** Exact: a smaller box, grown by the radius. */
public record RoundedBox() implements Boxlike {
    public static Node of(Scalar hx, Scalar hy, Scalar hz, Scalar radius) {
        return Cuboid.withEdges(new RoundedBox(), Cuboid.halfExtents(hx, hy, hz), "radius", radius);
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar radius = node.number(3).min(node.vector(0).minComponent());
        return Cuboid.distance(p, node.vector(0).sub(radius)).sub(radius);
    }
}

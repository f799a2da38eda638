package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.Node;

/** Exact: a smaller cylinder, grown by the rounding. */
public record RoundedCylinder() implements Upright {
    public static Node of(Scalar radius, Scalar halfHeight, Scalar rounding) {
        Scalar room = Checks.nonNegative("radius", radius).min(Checks.nonNegative("halfHeight", halfHeight));
        return Node.of(
                new RoundedCylinder(),
                radius,
                halfHeight,
                Checks.atMost("rounding", Checks.nonNegative("rounding", rounding), "the radius and halfHeight", room));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Vec2 size = Vec2.of(node.number(0), node.number(1));
        Scalar rounding = node.number(2).min(size.minComponent());
        return Cuboid.distance(Distances.profile(p).abs().sub(size.sub(rounding)))
                .sub(rounding);
    }
}

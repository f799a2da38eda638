package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Cuboid;

/** Cuts a shape at the three coordinate planes, pulls the parts apart and fills the gaps with its sections. */
public record Elongate() implements Operator {
    public static Node of(Node child, Scalar hx, Scalar hy, Scalar hz) {
        return Node.of(new Elongate(), child, Cuboid.halfExtents(hx, hy, hz));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec3 p = at.point();
        return node.child().sample(at.at(p.sub(p.clamp(node.vector(0).negate(), node.vector(0)))));
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box().grown(node.vector(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis);
    }
}

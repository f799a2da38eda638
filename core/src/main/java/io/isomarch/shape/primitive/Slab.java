package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact. */
public record Slab() implements Primitive {
    public static Node of(Scalar halfHeight) {
        return Node.of(new Slab(), Checks.nonNegative("halfHeight", halfHeight));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return p.y().abs().sub(node.number(0));
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Scalar.of(Far.ENDLESS), node.number(0), Scalar.of(Far.ENDLESS));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }

    @Override
    public double featureSize(Node node) {
        return node.least(0) > 0 ? Far.ENDLESS : 0;
    }

    @Override
    public boolean isEndless(Node node) {
        return true;
    }

    @Override
    public int halfLength(Node node, Axis axis) {
        return axis == Axis.Y ? 0 : -1;
    }
}

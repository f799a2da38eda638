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
public record EndlessCylinder() implements Primitive {
    public static Node of(Scalar radius) {
        return Node.of(new EndlessCylinder(), Checks.nonNegative("radius", radius));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return p.xz().length().sub(node.number(0));
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(node.number(0), Scalar.of(Far.ENDLESS), node.number(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }

    @Override
    public boolean isEndless(Node node) {
        return true;
    }
}

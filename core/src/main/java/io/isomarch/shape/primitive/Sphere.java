package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact. */
public record Sphere() implements Primitive {
    public static Node of(Scalar radius) {
        return Node.of(new Sphere(), Checks.nonNegative("radius", radius));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return p.length().sub(node.number(0));
    }

    @Override
    public boolean isSphere() {
        return true;
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(node.number(0)));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }
}

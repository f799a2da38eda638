package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact, but for the inside of a tube so thick that it closes the hole. */
public record Torus() implements Primitive {
    public static Node of(Scalar major, Scalar minor) {
        return Node.of(
                new Torus(), Checks.nonNegative("major radius", major), Checks.nonNegative("minor radius", minor));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return p.xz().length().sub(node.number(0)).hypot(p.y()).sub(node.number(1));
    }

    @Override
    public Box bounds(Node node) {
        Scalar outer = node.number(0).add(node.number(1));
        return Box.centred(outer, node.number(1), outer);
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return axis == Axis.Y ? Symmetry.CENTRED : Symmetry.MIRRORED;
    }
}

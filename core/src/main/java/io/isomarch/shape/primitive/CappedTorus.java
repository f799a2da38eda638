package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact outside: a tube about an arc. */
public record CappedTorus() implements Primitive {
    public static Node of(Scalar major, Scalar minor, Scalar halfAngle) {
        return Node.of(
                new CappedTorus(),
                Checks.nonNegative("major radius", major),
                Checks.nonNegative("minor radius", minor),
                Checks.within("halfAngle", halfAngle, 0, Math.PI));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return Distances.toArc(p.xz(), node.number(0), node.number(2))
                .hypot(p.y())
                .sub(node.number(1));
    }

    @Override
    public Box bounds(Node node) {
        Scalar major = node.number(0);
        Scalar side = node.number(2).min(Math.PI / 2).sin().mul(major);
        return Box.between(
                        Vec3.of(side.negate(), Terms.ZERO, node.number(2).cos().mul(major)),
                        Vec3.of(side, Terms.ZERO, major))
                .at(node.number(1));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return axis == Axis.Y ? Symmetry.CENTRED : Symmetry.MIRRORED.unless(axis == Axis.Z);
    }

    @Override
    public int weight() {
        return 2;
    }
}

package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** Exact: the nearest of all the balls between the two ends. */
public record RoundCone() implements Primitive {
    public static Node of(Scalar rBottom, Scalar rTop, Scalar halfHeight) {
        return Node.of(
                new RoundCone(),
                Checks.nonNegative("rBottom", rBottom),
                Checks.nonNegative("rTop", rTop),
                Checks.positive("halfHeight", halfHeight));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar height = node.number(2).mul(2);
        Scalar growth = node.number(1).sub(node.number(0));
        Scalar sine = growth.div(height).clamp(-1, 1);
        Scalar tangent = sine.div(Terms.ONE.sub(sine.square()).sqrt().max(1e-9));
        Vec2 q = Distances.profile(p).add(Vec2.of(Terms.ZERO, node.number(2)));
        // Where one ball holds the other, only that one counts.
        Scalar t = q.y().add(q.x().mul(tangent))
                .div(height)
                .clamp(sine.floor().max(0), sine.ceil().add(1).min(1));
        return q.x().hypot(q.y().sub(t.mul(height))).sub(node.number(0).add(t.mul(growth)));
    }

    @Override
    public Box bounds(Node node) {
        Box bottom = Box.centred(Vec3.all(node.number(0)));
        Vec3 up = Axes.unit(Axis.Y).mul(node.number(2));
        return bottom.moved(up.negate())
                .hull(Box.centred(Vec3.all(node.number(1))).moved(up));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED.unless(axis == Axis.Y);
    }

    @Override
    public double featureSize(Node node) {
        return node.least(0) + node.least(1);
    }
}

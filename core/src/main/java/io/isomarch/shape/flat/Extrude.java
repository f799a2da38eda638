package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Cuboid;

/** As exact as its outline. The numbers are half the depth and the rounding. */
public record Extrude() implements Operator {
    public static Node of(Node outline, Scalar halfDepth, Scalar rounding) {
        return Node.of(
                new Extrude(),
                outline,
                Checks.nonNegative("halfDepth", halfDepth),
                Checks.atMost("rounding", Checks.nonNegative("rounding", rounding), "halfDepth", halfDepth));
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.add(node.number(1));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar rounding = node.number(1).min(node.number(0));
        Scalar pastEnd = at.point().z().abs().sub(node.number(0));
        return Flat.sample(node.child(), at.forChildOf(node), at.point().xy())
                .map(side ->
                        Cuboid.distance(Vec2.of(side, pastEnd).add(rounding)).sub(rounding));
    }

    @Override
    public Box bounds(Node node) {
        return Flat.thickened(node.child().bounds(), node.number(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return axis == Axis.Z ? Symmetry.CENTRED : node.child().symmetry(axis);
    }

    /** Rounding shrinks the outline first, which may leave nothing of it. */
    @Override
    public double girth(Node node) {
        return node.least(0) > 0 && ((Term) node.number(1)).is(0) ? node.child().girth() : 0;
    }
}

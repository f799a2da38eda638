package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Cuboid;

/** As exact as its outline. The numbers are half the depth and the rounding. */
public record Extrude() implements Support.Faceted {
    public static Node of(Node outline, Scalar halfDepth, Scalar rounding) {
        Checks.nonNegative("halfDepth", halfDepth);
        Checks.atMost("rounding", Checks.nonNegative("rounding", rounding), "halfDepth", halfDepth);
        return Node.of(
                new Extrude(), ((Term) rounding).is(0) ? outline : outline.trueWithin(rounding), halfDepth, rounding);
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.add(node.number(1));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar rounding = node.number(1).min(node.number(0));
        Scalar pastEnd = at.point().z().abs().sub(node.number(0));
        Sample outline =
                Flat.sample(node.child(), at.forChildOf(node), at.point().xy());
        Sample rounded = outline.map(
                side -> Cuboid.distance(Vec2.of(side, pastEnd).add(rounding)).sub(rounding));
        return node.grade() == Grade.UNIT
                ? rounded
                : outline.map(side -> Cuboid.distance(Vec2.of(side, pastEnd)))
                        .displaced(node.grade(), rounded.field(), Terms.ZERO, rounding, Lipschitz.of(outline.slope()));
    }

    @Override
    public Box bounds(Node node) {
        return Flat.thickened(node.child().box(), node.number(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return axis == Axis.Z ? Symmetry.CENTRED : node.child().symmetry(axis);
    }

    /** Rounding shrinks the outline first, which may leave nothing of it. */
    @Override
    public boolean isTight(Node node) {
        return node.child().isTight() && node.least(0) > 0 && ((Term) node.number(1)).is(0);
    }

    @Override
    public int halfLength(Node node, Axis axis) {
        return axis == Axis.Z && ((Term) node.number(1)).is(0) ? 0 : -1;
    }

    @Override
    public Code code(Node node) {
        return Code.call(
                new Flat(node.child()), "extrude", node.numbers().subList(0, ((Term) node.number(1)).is(0) ? 1 : 2));
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return axis == Axis.Z;
    }

    @Override
    public Support support(Node node) {
        Support outline = Support.of(node.child());
        return direction -> outline.along(Axes.with(direction, Axis.Z, Terms.ZERO))
                .add(direction.z().abs().mul(node.number(0)));
    }
}

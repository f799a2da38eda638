package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Regulariser;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.node.Work;

/** Grows a solid, or if it is hollow, its surface. */
public record Offset(boolean hollow) implements Operator {
    public static Node of(Node child, Scalar distance) {
        return of(false, child, Checks.number("distance", distance));
    }

    public static Node shell(Node child, Scalar thickness) {
        return of(
                true,
                child.withSlope("shell"),
                Checks.nonNegative("thickness", thickness).mul(0.5));
    }

    private static Node of(boolean hollow, Node child, Scalar distance) {
        boolean shrinks = !((Term) distance).hasRange() || Ranges.of(distance).low() < 0;
        boolean grows = !((Term) distance).hasRange() || Ranges.of(distance).high() > 0;
        Node regular = new Regulariser(distance.abs(), grows, shrinks || hollow).apply(child);
        return Work.checked(Node.of(new Offset(hollow), regular.trueWithin(distance.abs()), distance));
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.add(node.number(0).abs());
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Sample solid = node.child().sample(at.forChildOf(node).grownBy(node.number(0)));
        Sample child = hollow ? solid.map(Scalar::abs) : solid;
        Scalar shift = node.number(0).negate();
        return child.displaced(
                node.grade(), child.field().add(shift), shift.min(0), shift.max(0), Lipschitz.of(child.slope()));
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box().at(node.number(0).max(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis).and(hollow ? Symmetry.MIRRORED : Symmetry.CENTRED);
    }

    @Override
    public double featureSize(Node node) {
        return node.child().featureSize() + 2 * node.least(0);
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight() && node.least(0) > 0;
    }

    @Override
    public Code code(Node node) {
        return Code.call(
                node.child(), hollow ? "shell" : "offset", node.number(0).mul(hollow ? 2 : 1));
    }
}

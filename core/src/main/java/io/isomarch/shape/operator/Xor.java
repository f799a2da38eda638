package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;

/** What is in one shape and not in the other. */
public record Xor() implements Operator {
    @Override
    public Sample sample(Node node, Probe at) {
        Sample a = node.child().sample(at);
        Sample b = node.children().get(1).sample(at);
        Condition inFirst = a.field().lessThan(b.field());
        return new Sample(
                xor(a.field(), b.field()),
                xor(a.distance(), b.distance()),
                xor(a.stride(), b.stride()),
                a.slope().max(b.slope()),
                a.surface().where(inFirst, b.surface()));
    }

    private static Scalar xor(Scalar a, Scalar b) {
        return a.min(b).max(a.max(b).negate());
    }

    @Override
    public Box bounds(Node node) {
        return node.hullOfChildren();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.symmetryOfChildren(axis).and(Symmetry.MIRRORED);
    }
}

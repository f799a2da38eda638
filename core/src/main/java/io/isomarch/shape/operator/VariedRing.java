package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Varied;
import io.isomarch.shape.node.Work;
import java.util.List;
import java.util.function.UnaryOperator;

/** Copies turned about an axis, each made from its own cell. The numbers are the count and the envelope. */
public record VariedRing(Axis about, CellScope cells) implements Varied {
    public static Node of(Axis axis, int count, SymbolicCell.Maker copy) {
        Checks.given("axis", axis);
        Vec3 index = Vec3.all(copy.scope().index(0, Checks.count("count", count, 1, RepeatAround.MAX_COUNT)));
        Node child = copy.make(index);
        if (!copy.varies(child)) {
            return RepeatAround.of(child, axis, count);
        }
        double radius = Interpreter.initially(new Tube(child.box(), axis).radius());
        List<Scalar> envelope = Envelope.of(copy.scope(), index, child, Math.max(radius / count, Term.TINY));
        Node ring = Node.of(new VariedRing(axis, copy.scope()), child, Scalar.of(count), envelope);
        return Work.checked(Tube.require(ring, axis, "repeatAround"));
    }

    @Override
    public Varied in(CellScope other) {
        return new VariedRing(about, other);
    }

    @Override
    public Scalar copies(Node node, Scalar level) {
        return RepeatAround.window(envelope(node).at(level), about, node.number(0));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar count = node.number(0);
        // The half keeps a float's quotient clear of whole numbers.
        UnaryOperator<Scalar> within =
                index -> index.sub(index.add(0.5).div(count).floor().mul(count));
        return new RepeatAround(about, false)
                .sample(envelope(node), count, at, (index, local) -> copy(node, local, Vec3.all(within.apply(index))));
    }

    @Override
    public Box bounds(Node node) {
        return new Tube(envelope(node), about).bounds();
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return axis != about;
    }

    @Override
    public Code code(Node node) {
        return Code.function("repeatAround", about, (int) node.least(0), lambda(node));
    }
}

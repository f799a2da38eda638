package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lengthens the cutters that end flush with the solid's bounds, or nearly. The solid stays the same, but its field is no
 * longer low across the hole's mouth, where an offset, a blend or a relief would raise a lid.
 *
 * @param stock the bounds of what is cut, in the cutter's space
 * @param margin how far past them a cutter is to end
 */
public record Overcut(Box stock, Scalar margin) {
    /** A cutter that ends this share of the solid's thickness short of a face was meant to reach it. */
    private static final double SNAP = 1e-6;

    /** Longer chains are left alone, to keep an edit cheap. */
    private static final int MAX_LINKS = 64;

    /** The same solid, and the same node if no cutter changes. */
    public static Node within(Node node, Scalar reach) {
        if (node.isTight()
                || node.isFractal()
                || node.children().isEmpty()
                || node.links() > MAX_LINKS
                || node.weight() > Node.MAX_WEIGHT) {
            return node;
        }
        Scalar inner =
                node.operator() instanceof Combine ? reach : node.operator().childLevel(node, reach);
        List<Node> children =
                node.children().stream().map(child -> within(child, inner)).toList();
        if (node.operator() instanceof Combine link
                && link.mode() == Combine.Mode.SUBTRACT
                && node.numbers().isEmpty()) {
            children =
                    List.of(children.get(0), new Overcut(node.child().bounds(), reach.mul(4)).apply(children.get(1)));
        }
        return with(node, children);
    }

    private static Node with(Node node, List<Node> children) {
        return children.equals(node.children()) ? node : Node.of(node.operator(), node.numbers(), children);
    }

    private Node apply(Node cutter) {
        Operator operator = cutter.operator();
        if (operator instanceof Placement how) {
            Scalar factor = how.factor(cutter);
            Box local = stock.moved(cutter.vector(0).negate());
            local = (how.turned() ? local.transformed(how.turn(cutter)::column) : local).scaled(Terms.ONE.div(factor));
            Node child = new Overcut(local, margin.div(factor)).apply(cutter.child());
            return child.isIdentical(cutter.child()) ? cutter : Placement.like(cutter, child);
        }
        if (Painted.isPlain(cutter)
                || (operator instanceof Combine link && link.isHardUnion() && cutter.links() <= MAX_LINKS)) {
            return with(cutter, cutter.children().stream().map(this::apply).toList());
        }
        Overcut free = this;
        for (Axis axis : Axis.values()) {
            free = operator.copiesAcross(axis) ? free.endlessAlong(axis) : free;
        }
        if (Stream.of(Axis.values()).anyMatch(operator::copiesAcross)) {
            return with(cutter, List.of(free.apply(cutter.child())));
        }
        return lengthened(cutter);
    }

    private Overcut endlessAlong(Axis axis) {
        return new Overcut(stock.grown(Axes.unit(axis).mul(Box.ENDLESS)), margin);
    }

    private Node lengthened(Node prism) {
        List<Scalar> numbers = new ArrayList<>(prism.numbers());
        Vec3 shift = Vec3.all(Terms.ZERO);
        for (Axis axis : Axis.values()) {
            int index = prism.operator().halfLength(prism, axis);
            if (index >= 0) {
                Scalar half = numbers.get(index);
                Scalar snap =
                        Axes.get(stock.max().sub(stock.min()), axis).min(half).mul(SNAP);
                Scalar above = lack(half, Axes.get(stock.max(), axis), snap);
                Scalar below = lack(half, Axes.get(stock.min(), axis).negate(), snap);
                numbers.set(index, half.add(above.add(below).mul(0.5)));
                shift = Axes.with(shift, axis, above.sub(below).mul(0.5));
            }
        }
        if (Node.sameNumbers(numbers, prism.numbers())) {
            return prism;
        }
        Node longer = Node.of(prism.operator(), numbers, prism.children());
        return ((Term) shift).is(0) ? longer : Placement.translate(longer, shift);
    }

    /** By how much an end that reaches a face lacks the margin. */
    private Scalar lack(Scalar end, Scalar face, Scalar snap) {
        Scalar past = end.sub(face);
        return past.greaterThan(snap.negate())
                .and(end.greaterThan(0))
                .and(past.lessThan(margin.mul(0.99)))
                .select(margin.sub(past), Terms.ZERO);
    }
}

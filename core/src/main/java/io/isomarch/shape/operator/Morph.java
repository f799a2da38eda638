package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.node.Varied;
import io.isomarch.shape.node.Work;
import java.util.List;

/** A weighted mean of two fields. */
public record Morph() implements Operator {
    public static Node of(Node from, Node to, Scalar t) {
        Node first = end(from);
        Node second = end(to);
        if (Ranges.stays(first.box().hull(second.box()).reach().maxComponent(), 0, Far.HORIZON)
                != Ranges.Verdict.ALWAYS) {
            first = FarField.throughout(first, Terms.ZERO);
            second = FarField.throughout(second, Terms.ZERO);
        }
        return Work.checked(Node.of(new Morph(), first, second, Checks.within("t", t, 0, 1)));
    }

    private static Node end(Node shape) {
        return shape.withSlope("morph").trueWithin(largestPart(shape).mul(0.05));
    }

    /**
     * Either field counts however large it is, so both must be true all over the bounds. No level covers endless ones:
     * there a {@link FarField} takes over, at a level that is fixed so that a blend above does not move the surface.
     */
    @Override
    public Scalar childLevel(Node node, Scalar level) {
        Box box = bounds(node);
        return box.reach()
                .maxComponent()
                .lessThan(Far.HORIZON)
                .select(
                        level.add(box.finiteSize().maxComponent()),
                        largestPart(node).mul(2));
    }

    /** An endless repeat has no size of its own, so the search goes on into what it repeats. */
    private static Scalar largestPart(Node node) {
        if (node.operator() instanceof Varied varied) {
            // Beneath it, sizes differ from cell to cell.
            return node.box()
                    .finiteSize()
                    .max(varied.envelope(node).finiteSize())
                    .maxComponent();
        }
        Scalar scale = node.operator() instanceof Placement placement
                ? Terms.ONE.div(placement.childLevel(node, Terms.ONE))
                : Terms.ONE;
        List<Node> parts = node.links() == 0
                ? node.children()
                : Chain.isLong(node)
                        ? List.of()
                        : Chain.edits(node).stream().map(Chain.Edit::operand).toList();
        return parts.stream()
                .map(part -> largestPart(part).mul(scale))
                .reduce(node.box().finiteSize().maxComponent(), Scalar::max);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Probe wider = at.forChildOf(node).exact();
        Sample from = node.child().sample(wider);
        Sample to = node.children().get(1).sample(wider);
        Scalar t = node.number(0);
        return node.grade() == Grade.UNIT
                ? Sample.unit(from.field().mix(to.field(), t), from.surface().mix(to.surface(), t))
                : Sample.between(
                        from,
                        to,
                        from.field().mix(to.field(), t),
                        from.slope().mix(to.slope(), t),
                        from.surface().mix(to.surface(), t));
    }

    @Override
    public Box bounds(Node node) {
        return node.hullOfChildren();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.symmetryOfChildren(axis);
    }
}

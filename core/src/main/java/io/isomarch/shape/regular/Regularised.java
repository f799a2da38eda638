package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Work;
import io.isomarch.shape.operator.Lengthened;
import io.isomarch.shape.operator.Offset;
import io.isomarch.shape.operator.Relief;
import java.util.List;

/** Makes the operators that read a field away from 0, over children that have been rewritten for that. */
public final class Regularised {
    private Regularised() {}

    /** From a boolean as it was written. A hard one stays as it is. */
    public static Node blend(Node link) {
        if (!Combine.isBlend(link)) {
            return link;
        }
        List<Node> mended =
                Regulariser.isBlendedUnion(link) ? Regulariser.underBlend(link) : Regulariser.underCut(link);
        return link.with(
                mended.stream().map(child -> child.trueWithin(link.number(0))).toList());
    }

    public static Node offset(Node child, Scalar distance) {
        return offset(false, child, Checks.number("distance", distance));
    }

    public static Node shell(Node child, Scalar thickness) {
        return offset(
                true,
                child.withSlope("shell"),
                Checks.nonNegative("thickness", thickness).mul(0.5));
    }

    private static Node offset(boolean hollow, Node child, Scalar distance) {
        boolean shrinks = !((Term) distance).hasRange() || Ranges.of(distance).low() < 0;
        boolean grows = !((Term) distance).hasRange() || Ranges.of(distance).high() > 0;
        Node regular = new Regulariser(distance.abs(), grows, shrinks || hollow).apply(child);
        Node mended = regular.trueWithin(distance.abs());
        return Work.checked(Node.of(
                new Offset(hollow),
                shrinks || hollow ? Lengthened.deepened(mended, distance.abs()) : mended,
                distance));
    }

    public static Node relief(Relief relief, String name, Node child, Scalar amplitude, Scalar frequency) {
        Scalar size = Checks.number("amplitude", amplitude).abs();
        Node regular = new Regulariser(size, true, true).apply(child.withSlope(name));
        return Node.of(
                relief,
                regular.followsReach() ? regular.trueWithin(size) : regular,
                amplitude,
                Checks.number("frequency", frequency));
    }
}

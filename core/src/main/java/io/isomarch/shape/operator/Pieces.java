package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A short union, blended or not, taken apart.
 *
 * @param shapes each is exact outside
 * @param depth the most by which the union's field lies below the least of theirs
 */
record Pieces(List<Node> shapes, Scalar depth) {
    /** Each adds its code twice more. */
    private static final int MOST = 8;

    static @Nullable Pieces of(Node node) {
        if (Chain.isLong(node)) {
            return null;
        }
        if (node.operator() instanceof Painted) {
            return of(node.child());
        }
        if (node.operator() instanceof Placement placement) {
            Pieces inner = of(node.child());
            return inner == null
                    ? null
                    : new Pieces(
                            inner.shapes.stream()
                                    .map(shape -> Placement.like(node, shape))
                                    .toList(),
                            inner.depth.mul(placement.factor(node)));
        }
        if (node.operator() instanceof Combine link && link.mode() == Combine.Mode.UNION) {
            Pieces a = of(node.child());
            Pieces b = of(node.children().get(1));
            Scalar fillet = node.numbers().isEmpty()
                    ? Terms.ZERO
                    : node.number(0).mul(link.seam().depth());
            return a == null || b == null || a.shapes.size() + b.shapes.size() > MOST
                    ? null
                    : new Pieces(
                            Stream.concat(a.shapes.stream(), b.shapes.stream()).toList(),
                            a.depth.max(b.depth).add(fillet));
        }
        return LineSearch.isSemiconcave(node) ? new Pieces(List.of(node.unpainted()), Terms.ZERO) : null;
    }
}

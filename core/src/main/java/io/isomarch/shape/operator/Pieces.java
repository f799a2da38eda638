package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A few booleans, blended or not, taken apart.
 *
 * @param widest the width of the widest blend
 * @param rise the most by which the blends lower the field of the hard booleans
 * @param sink the most by which they raise it
 * @param exact whether the blends read the true distance to each piece, at least outside it
 */
record Pieces(List<Node> shapes, Piecewise.Join join, Scalar widest, Scalar rise, Scalar sink, boolean exact) {
    /** Each adds its code twice more. */
    private static final int MOST = 8;

    /** It is null for more pieces, and for a chain that is a list. Patches change no solid, and are left out. */
    static @Nullable Pieces of(Node node) {
        Operator operator = node.operator();
        if (node.links() > 2 * MOST || node.origin().links() > Chain.MAX_INLINE_LINKS) {
            return null;
        }
        if (operator instanceof Painted
                || (operator instanceof Combine && Chain.edit(node, null).isPatch())) {
            return of(node.child());
        }
        if (operator instanceof Placement placement) {
            Pieces inner = of(node.child());
            return inner == null
                    ? null
                    : inner.mapped(shape -> Placement.like(node, shape), placement.factor(node), true);
        }
        if (operator instanceof Mended mended) {
            Pieces inner = of(node.child());
            // Inside a piece, a search may fall short of the distance.
            boolean exact = inner != null
                    && inner.join.unitesOnly()
                    && (node.grade() == Grade.UNIT
                            || (operator instanceof Piecewise own && own.exact())
                            || (operator instanceof Resampled own && own.searched()));
            return inner == null
                    ? null
                    : inner.mapped(
                            shape -> mended.plain(node, shape), mended.map().greatestScale(node), exact);
        }
        if (!(operator instanceof Combine link)) {
            return new Pieces(
                    List.of(node.unpainted()),
                    Piecewise.Join.PIECE,
                    Terms.ZERO,
                    Terms.ZERO,
                    Terms.ZERO,
                    operator.isPlane() || LineSearch.isSemiconcave(node));
        }
        Pieces a = of(node.child());
        Pieces b = of(node.children().get(1));
        if (a == null || b == null || a.shapes.size() + b.shapes.size() > MOST) {
            return null;
        }
        Scalar width = node.numbers().isEmpty() ? Terms.ZERO : node.number(0);
        Scalar fillet = width.mul(link.seam().depth());
        boolean unites = link.mode() == Combine.Mode.UNION;
        boolean subtracts = link.mode() == Combine.Mode.SUBTRACT;
        return new Pieces(
                Stream.concat(a.shapes.stream(), b.shapes.stream()).toList(),
                new Piecewise.Join(link.mode(), List.of(a.join, b.join)),
                a.widest.max(b.widest).max(width),
                a.rise.max(subtracts ? b.sink : b.rise).add(unites ? fillet : Terms.ZERO),
                a.sink.max(subtracts ? b.rise : b.sink).add(unites ? Terms.ZERO : fillet),
                a.exact && b.exact && (unites || !(isStretched(a) || isStretched(b))));
    }

    private static boolean isStretched(Pieces pieces) {
        return pieces.shapes.stream().anyMatch(shape -> LineSearch.bare(shape).operator() instanceof Linear);
    }

    /** Under a map that stretches lengths by at most a factor. */
    private Pieces mapped(UnaryOperator<Node> map, Scalar factor, boolean keepsExact) {
        return new Pieces(
                shapes.stream().map(map).toList(),
                join,
                widest.mul(factor),
                rise.mul(factor),
                sink.mul(factor),
                exact && keepsExact);
    }
}

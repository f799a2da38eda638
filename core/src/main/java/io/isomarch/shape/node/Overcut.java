package io.isomarch.shape.node;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Lengthens a cutter that ends flush with the solid, or nearly. The solid stays the same, but its field is no longer
 * low across the hole's mouth.
 *
 * @param stock boxes that between them hold what is cut, in the cutter's space
 * @param margin how far past them a cutter is to end
 */
record Overcut(List<Box> stock, Scalar margin) {
    /** Pieces that move are taken as one, since each would lengthen the formulas of every cutter. */
    static Overcut of(Node stock, double margin) {
        List<Box> boxes = boxes(stock);
        boolean still =
                boxes.stream().allMatch(box -> ((Term) box.min()).isLiteral() && ((Term) box.max()).isLiteral());
        return new Overcut(
                still ? boxes : List.of(boxes.stream().reduce(Box::hull).orElseThrow()), Scalar.of(margin));
    }

    /** One for each piece of a hard union, so that a hole may end at a face that other pieces stand above. */
    private static List<Box> boxes(Node node) {
        if (node.operator() instanceof Painted) {
            return boxes(node.child());
        }
        if (node.operator() instanceof Placement && Painted.bare(node.child()).links() > 0) {
            return boxes(node.child()).stream()
                    .map(box -> ((Placement) node.operator()).image(node, box))
                    .toList();
        }
        if (!(node.operator() instanceof Combine link) || node.links() > Regulariser.MAX_LINKS) {
            return List.of(node.box());
        }
        Node operand = node.children().get(1);
        return switch (link.mode()) {
            case SUBTRACT -> boxes(node.child());
            case INTERSECT ->
                boxes(node.child()).stream().map(operand.box()::overlap).toList();
            case UNION ->
                link.isHardUnion() && node.pieces() <= Regulariser.MAX_LINKS
                        ? Stream.concat(boxes(node.child()).stream(), boxes(operand).stream())
                                .toList()
                        : List.of(node.box());
        };
    }

    Node apply(Node cutter) {
        Operator operator = cutter.operator();
        if (operator instanceof Placement how) {
            Scalar factor = how.factor(cutter);
            UnaryOperator<Box> toLocal = box -> {
                Box moved = box.moved(cutter.vector(0).negate());
                return (how.rotated() ? moved.transformed(how.rotation(cutter)::column) : moved)
                        .scaled(Terms.ONE.div(factor));
            };
            Node child = new Overcut(stock.stream().map(toLocal).toList(), margin.div(factor)).apply(cutter.child());
            return child.isIdentical(cutter.child()) ? cutter : Placement.like(cutter, child);
        }
        if (Painted.isPlain(cutter) || (operator.isHardUnion() && cutter.links() <= Regulariser.MAX_LINKS)) {
            return cutter.with(cutter.children().stream().map(this::apply).toList());
        }
        if (Stream.of(Axis.values()).anyMatch(operator::copiesAcross)) {
            Vec3 endless = Axes.each(axis -> Scalar.of(operator.copiesAcross(axis) ? Box.ENDLESS : 0));
            Overcut free =
                    new Overcut(stock.stream().map(box -> box.grown(endless)).toList(), margin);
            return cutter.with(List.of(free.apply(cutter.child())));
        }
        PlacedPrism prism = new PlacedPrism(cutter);
        for (Axis axis : prism.axes()) {
            prism = lengthened(prism, axis);
        }
        return prism.placed();
    }

    private PlacedPrism lengthened(PlacedPrism prism, Axis axis) {
        Box own = prism.placed().box();
        Scalar half = prism.halfLength(axis);
        Vec3 touch = own.finiteSize().mul(-Regulariser.SNAP);
        Box way = own.grown(Axes.with(touch, axis, margin.mul(1.01)));
        Scalar top = Scalar.of(-Box.ENDLESS);
        Scalar bottom = Scalar.of(Box.ENDLESS);
        for (Box box : stock) {
            Condition inTheWay = box.max()
                    .sub(way.min())
                    .min(way.max().sub(box.min()))
                    .minComponent()
                    .greaterThan(0);
            top = inTheWay.select(top.max(Axes.get(box.max(), axis)), top);
            bottom = inTheWay.select(bottom.min(Axes.get(box.min(), axis)), bottom);
        }
        Scalar snap = top.sub(bottom).clamp(Terms.ZERO, half).mul(Regulariser.SNAP);
        return prism.lengthened(
                axis,
                lack(half, Axes.get(own.max(), axis).sub(top), snap),
                lack(half, bottom.sub(Axes.get(own.min(), axis)), snap));
    }

    /** By how much an end that is this far past a face lacks the margin. */
    private Scalar lack(Scalar half, Scalar past, Scalar snap) {
        return past.greaterThan(snap.negate())
                .and(half.greaterThan(0))
                .and(past.lessThan(margin.mul(0.99)))
                .select(margin.sub(past), Terms.ZERO);
    }
}

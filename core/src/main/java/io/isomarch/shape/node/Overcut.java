package io.isomarch.shape.node;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lengthens a cutter that ends flush with the solid, or nearly. The solid stays the same, but its field is no longer
 * low across the hole's mouth.
 *
 * @param stock the pieces of what is cut, in the cutter's space, so that a hole may end at a face that other pieces
 *     stand above. With null every end is lengthened, which shows how far the cutter could come to reach.
 * @param margin how far past them a cutter is to end
 */
record Overcut(@Nullable List<Support> stock, Scalar margin) {
    /** Pieces that move are taken as one, since each would lengthen the formulas of every cutter. */
    static Overcut of(Node stock, double margin) {
        List<Support> pieces = Support.pieces(stock);
        Vec3 diagonal = Vec3.all(Terms.ONE);
        boolean still =
                pieces.size() == 1 || pieces.stream().allMatch(piece -> ((Term) piece.along(diagonal)).isLiteral());
        return new Overcut(still ? pieces : List.of(Support.of(stock)), Scalar.of(margin));
    }

    Node apply(Node cutter) {
        Operator operator = cutter.operator();
        if (operator instanceof Placement how) {
            List<Support> local = stock == null
                    ? null
                    : stock.stream().map(piece -> how.unplaced(cutter, piece)).toList();
            Node child = new Overcut(local, margin.div(how.factor(cutter))).apply(cutter.child());
            return child.isIdentical(cutter.child()) ? cutter : Placement.like(cutter, child);
        }
        if (Painted.isPlain(cutter) || (operator.isHardUnion() && cutter.links() <= Regulariser.MAX_LINKS)) {
            return cutter.with(cutter.children().stream().map(this::apply).toList());
        }
        Node done = Stream.of(Axis.values()).anyMatch(operator::copiesAcross)
                        && ((Term) operator.childLevel(cutter, Terms.ZERO)).is(0)
                ? cutter.with(List.of(forCopies(cutter).apply(cutter.child())))
                : cutter;
        List<Axis> axes = operator instanceof Capped capped
                ? Stream.of(Axis.values()).filter(capped::hasCap).toList()
                : new PlacedPrism(cutter).axes();
        List<Box> boxes = axes.isEmpty() || stock == null
                ? List.of()
                : stock.stream().map(Support::box).toList();
        for (Axis axis : axes) {
            done = stock == null ? lengthened(done, axis, margin, margin) : past(boxes, done, axis);
        }
        return done;
    }

    /** One copy stands for all, so it must clear whatever any of them comes near. */
    private Overcut forCopies(Node cutter) {
        if (stock == null) {
            return this;
        }
        Box way = new Overcut(null, margin).apply(cutter).box();
        Stream<Support> near = stock.stream().map(piece -> {
            Condition counts = stock.size() == 1 ? Terms.FALSE.not() : meet(piece.box(), way);
            Support free = piece;
            for (Axis axis : Axis.values()) {
                free = cutter.operator().copiesAcross(axis) ? free.endless(axis) : free;
            }
            Support spread = free;
            return direction -> counts.select(spread.along(direction), Scalar.of(-Far.ENDLESS));
        });
        return new Overcut(near.toList(), margin);
    }

    private Node past(List<Box> boxes, Node cutter, Axis axis) {
        Box own = cutter.box();
        Vec3 touch = own.finiteSize().mul(-Regulariser.SNAP);
        Box way = cutter.operator() instanceof Capped capped
                ? capped.lengthened(cutter, axis, margin, margin).box().grown(Axes.with(touch, axis, Terms.ZERO))
                : own.grown(Axes.with(touch, axis, margin));
        Scalar top = Scalar.of(-Far.ENDLESS);
        Scalar bottom = Scalar.of(Far.ENDLESS);
        for (Box box : boxes) {
            Condition inTheWay = meet(box, way);
            top = inTheWay.select(top.max(Axes.get(box.max(), axis)), top);
            bottom = inTheWay.select(bottom.min(Axes.get(box.min(), axis)), bottom);
        }
        Scalar half = Axes.get(own.max(), axis).sub(Axes.get(own.min(), axis)).mul(0.5);
        Scalar snap = top.sub(bottom).clamp(Terms.ZERO, half).mul(Regulariser.SNAP);
        return lengthened(
                cutter,
                axis,
                lack(half, Axes.get(own.max(), axis).sub(top), snap),
                lack(half, bottom.sub(Axes.get(own.min(), axis)), snap));
    }

    private static Condition meet(Box a, Box b) {
        Condition meet = Terms.FALSE.not();
        for (Axis axis : Axis.values()) {
            meet = meet.and(Axes.get(a.max(), axis).greaterThan(Axes.get(b.min(), axis)))
                    .and(Axes.get(b.max(), axis).greaterThan(Axes.get(a.min(), axis)));
        }
        return meet;
    }

    private static Node lengthened(Node cutter, Axis axis, Scalar above, Scalar below) {
        return cutter.operator() instanceof Capped capped
                ? capped.lengthened(cutter, axis, above, below)
                : new PlacedPrism(cutter).lengthened(axis, above, below).placed();
    }

    /** By how much an end that is this far past a face lacks the margin. */
    private Scalar lack(Scalar half, Scalar past, Scalar snap) {
        return past.greaterThan(snap.negate())
                .and(half.greaterThan(0))
                .and(past.lessThan(margin.mul(0.99)))
                .select(margin.sub(past).clamp(Terms.ZERO, margin), Terms.ZERO);
    }
}

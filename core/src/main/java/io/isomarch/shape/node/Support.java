package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.List;
import java.util.stream.Stream;

/**
 * A support function: how far a solid reaches along each direction, or more. Unlike a box, it loses nothing when it is
 * turned.
 */
public interface Support {
    /** The greatest dot product of a point of the solid with the direction. */
    Scalar along(Vec3 direction);

    /** An operator with flat faces that are not those of its bounds. */
    interface Faceted extends Operator {
        Support support(Node node);
    }

    static Support of(Node node) {
        return pieces(node).stream().reduce(Support::hull).orElseThrow();
    }

    /** One for each piece of a hard union. */
    static List<Support> pieces(Node node) {
        Operator operator = node.operator();
        if (operator instanceof Painted) {
            return pieces(node.child());
        }
        if (operator instanceof Placement how) {
            return pieces(node.child()).stream()
                    .map(piece -> how.placed(node, piece))
                    .toList();
        }
        if (operator instanceof Combine link && node.links() <= Regulariser.MAX_LINKS) {
            Node operand = node.children().get(1);
            if (link.mode() == Combine.Mode.SUBTRACT) {
                return pieces(node.child());
            }
            if (link.mode() == Combine.Mode.INTERSECT) {
                return pieces(node.child()).stream().map(of(operand)::overlap).toList();
            }
            if (link.isHardUnion() && node.pieces() <= Regulariser.MAX_LINKS) {
                return Stream.concat(pieces(node.child()).stream(), pieces(operand).stream())
                        .toList();
            }
        }
        return List.of(operator instanceof Faceted faceted ? faceted.support(node) : of(node.box()));
    }

    static Support of(Box box) {
        return direction -> {
            Scalar sum = Terms.ZERO;
            for (Axis axis : Axis.values()) {
                if (!Axes.isZero(direction, axis)) {
                    Scalar share = share(direction, axis);
                    Scalar side = share.lessThan(0).select(Axes.get(box.min(), axis), Axes.get(box.max(), axis));
                    sum = sum.add(share.mul(side));
                }
            }
            return sum;
        };
    }

    /** A component that is only rounding error is 0: times an endless side, it would make a finite one endless. */
    private static Scalar share(Vec3 direction, Axis axis) {
        Scalar share = Axes.get(direction, axis);
        return share.abs().lessThan(1e-12).select(Terms.ZERO, share);
    }

    default Support hull(Support other) {
        return direction -> along(direction).max(other.along(direction));
    }

    default Support overlap(Support other) {
        return direction -> along(direction).min(other.along(direction));
    }

    /** Drawn out for ever both ways along an axis. */
    default Support endless(Axis axis) {
        return direction ->
                share(direction, axis).abs().greaterThan(0).select(Scalar.of(Far.ENDLESS), along(direction));
    }

    default Box box() {
        return Box.between(
                Axes.each(axis ->
                        along(Axes.each(own -> Scalar.of(own == axis ? -1 : 0))).negate()),
                Axes.each(axis -> along(Axes.unit(axis))));
    }
}

package io.isomarch.shape.flat;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Support;
import java.util.function.IntFunction;

/** An outline of straight edges, as code or as data. Its field stays exact when they are moved. */
public interface Polygonal extends Outline, Support.Faceted {
    /** Scaled by a factor along each axis, with the axis of any lathe. */
    Node stretched(Node node, Vec2 factors);

    /** For a lathe: with no distance measured to what lies where {@code p · normal ≤ offset}. */
    Node halved(Node node, Vec2 normal, Scalar offset);

    /** Whether it has been {@link #halved}. */
    default boolean isHalf() {
        return false;
    }

    /** It is the very node if no edge moves. */
    Node raised(Node node, Lift lift);

    /** The same with no bulk data, or the very node if it has too many edges for that. */
    default Node asCode(Node node) {
        return node;
    }

    /** Raises the edges that lie level at a height or just above it, along the edges beside them. */
    record Lift(Vec2 up, Scalar height, Scalar by, double snap) {
        /** For fixed corners, as x and y in turn, and a lift of constants. */
        double[] corners(double[] xy) {
            IntFunction<Vec2> corner = at -> Vec2.of(xy[at % xy.length], xy[at % xy.length + 1]);
            Term way = (Term) up;
            double[] moved = xy.clone();
            for (int at = 0; at < xy.length; at += 2) {
                double above = way.arg(0).value() * xy[at] + way.arg(1).value() * xy[at + 1] - ((Term) height).value();
                // Terms are slow, so they are made only for the corners that may move.
                if (above > -snap && above < ((Term) by).value()) {
                    Term next = (Term) corner(corner.apply(at + xy.length - 2), corner.apply(at), corner.apply(at + 2));
                    moved[at] = next.arg(0).value();
                    moved[at + 1] = next.arg(1).value();
                }
            }
            return moved;
        }

        Vec2 corner(Vec2 last, Vec2 corner, Vec2 next) {
            Scalar above = up.dot(corner).sub(height);
            Condition toNext = up.dot(next.sub(corner)).abs().lessThan(snap);
            Condition toLast = up.dot(last.sub(corner)).abs().lessThan(snap);
            Vec2 edge = corner.sub(toNext.select(last, next));
            // An edge that is all but level would run too far for floats.
            Scalar rise = edge.dot(up).abs().max(edge.length().mul(1e-3)).max(Term.TINY);
            Vec2 way =
                    toNext.and(toLast).select(up, edge.mul(edge.dot(up).sign().div(rise)));
            return above.greaterThan(-snap)
                    .and(above.lessThan(by))
                    .and(toNext.or(toLast))
                    .select(corner.add(way.clamp(-1e3, 1e3).mul(by)), corner);
        }
    }
}

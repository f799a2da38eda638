package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;

/**
 * The cylinder about an axis that holds a box. A warp that turns or stretches space about that axis is evaluated only
 * inside it, where its slope is bounded.
 */
record Tube(Box box, Axis axis) {
    /** Refuses a shape that is endless across the axis, since a warp about it would grow steeper without limit. */
    static Node require(Node child, Axis axis, String operation) {
        if (Ranges.stays(new Tube(child.box(), axis).radius(), 0, Far.HORIZON) != Ranges.Verdict.ALWAYS) {
            throw new IllegalArgumentException(operation + " needs a shape that stays within some distance of the "
                    + axis + " axis, but this one is endless; intersect it with a bounded shape first");
        }
        return child;
    }

    Scalar radius() {
        return Axes.across(box.reach(), axis).length();
    }

    Vec3 nearest(Vec3 p) {
        Scalar along = Axes.get(p, axis).clamp(Axes.get(box.min(), axis), Axes.get(box.max(), axis));
        return Axes.join(within(Axes.across(p, axis)), axis, along);
    }

    /** The distance to it. Inside that is exactly 0, which the way to {@link #nearest} need not be on a GPU. */
    Scalar gap(Vec3 p) {
        return Axes.across(p, axis).length().sub(radius()).max(0).hypot(Axes.get(box.gaps(p), axis));
    }

    /** The nearest point of its cross section. */
    Vec2 within(Vec2 across) {
        return across.mul(radius().div(across.length().max(radius()).max(Term.TINY)));
    }

    Box bounds() {
        Vec2 half = Vec2.all(radius());
        return new Box(
                Axes.join(half.negate(), axis, Axes.get(box.min(), axis)),
                Axes.join(half, axis, Axes.get(box.max(), axis)),
                Axes.join(Vec2.all(Axes.across(box.spread(), axis).length()), axis, Axes.get(box.spread(), axis)));
    }
}

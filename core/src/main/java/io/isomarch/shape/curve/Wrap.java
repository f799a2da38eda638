package io.isomarch.shape.curve;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;

/** Lays the XY plane on a cylinder about Y. That is a bend, turned on its side. */
public final class Wrap {
    private Wrap() {}

    public static Shape of(Node shape, Scalar radius) {
        Checks.positive("radius", radius);
        Box box = shape.box();
        Scalar length = box.max().x().sub(box.min().x());
        if (Ranges.stays(length.div(radius), 0, 2 * Math.PI * (1 + 1e-6)) == Ranges.Verdict.NOT_ALWAYS) {
            throw new IllegalArgumentException("wrap would wind the shape more than a full turn: radius is "
                    + Checks.describe(radius) + " and the shape's length along X is " + Checks.describe(length));
        }
        Scalar depth = box.min().z().negate();
        if (Ranges.stays(depth.div(radius), -Double.MAX_VALUE, 1 - 1e-9) == Ranges.Verdict.NOT_ALWAYS) {
            throw new IllegalArgumentException("wrap's radius must be more than the shape reaches behind z = 0, but is "
                    + Checks.describe(radius) + " and that reach is " + Checks.describe(depth));
        }
        return shape.rotate(-Math.PI / 2, Axis.X)
                .bend(Terms.ONE.div(radius))
                .translate(Terms.ZERO, radius, Terms.ZERO)
                .rotate(Math.PI / 2, Axis.X);
    }
}

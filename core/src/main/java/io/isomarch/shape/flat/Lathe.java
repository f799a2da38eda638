package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import java.util.List;

/** An operator that carries its child, a profile whose x is the radius, round Y. */
public interface Lathe extends Operator {
    /** The same over another profile, which comes no nearer to the axis than this. */
    default Node over(Node node, Node profile, Scalar leastRadius) {
        return node.with(List.of(profile));
    }
}

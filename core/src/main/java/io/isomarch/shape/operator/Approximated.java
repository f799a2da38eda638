package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;

/** A linear map whose field is near the distance, at the cost of many readings of its child. */
public interface Approximated extends Steep, Mended {
    /** The map's own field, which is cheap and too low. */
    default Sample own(Node node, Probe at) {
        Scalar least = map().leastScale(node);
        Probe inner = at.at(map().undo(node, at.point())).shrunk(least).withLevel(childLevel(node, at.level()));
        return node.child().sample(inner).map(value -> value.mul(least));
    }

    /** Where it is not wanted, the field stays the map's {@link #own}. */
    Sample approximated(Node node, Probe at, Sample own, Condition wanted);

    @Override
    default Sample sample(Node node, Probe at) {
        return approximated(node, at, own(node, at), Terms.FALSE.not());
    }
}

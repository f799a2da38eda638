package io.isomarch.shape.operator;

import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import java.util.List;

/** A warp that stretches space, so that its field's Lipschitz constant may pass 1. */
public interface Steep extends Operator {
    @Override
    default Grade grade(List<Node> children) {
        return children.get(0).grade().or(Grade.STEEP);
    }

    @Override
    default int weight() {
        return 3;
    }
}

package io.isomarch.shape.operator;

import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;

/** An operator that makes copies of its child, which may abut. */
public interface Copying extends Operator {
    /** The same solid with its child mended, and with no low field where two copies meet. */
    Node mended(Node node, Seams seams);
}

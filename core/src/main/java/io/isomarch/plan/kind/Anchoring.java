package io.isomarch.plan.kind;

import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Perturbation;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.List;

/**
 * Whether a shape is read relative to an <i>anchor</i>, a point near the eye, because floats would lose its
 * detail relative to its own origin. The anchor is three more arguments of the instance, and {@link Perturbation} moves
 * all that is large into the row. As an operator it only marks the root of a kind's structure.
 */
public enum Anchoring implements Operator {
    NONE,
    /** For a small operand of a list: the anchor is taken from its translation, which costs nothing per sample. */
    SHIFTED,
    /** For a shape that is endless, or has a piece that travels: its waves, noise and repeats stay precise. */
    PERIODIC,
    /** For a vast shape, whose curved surfaces stay precise too. */
    CURVED;

    /** Beyond this distance a float's spacing is over half a thousandth of a unit. */
    public static final double VAST = 4096;

    /** How far the eye may go from a list's anchor, in the world. Floats are good to 3e-5 there. */
    public static final double LIST_REACH = 256;

    /** Whether the formula is split by {@link Perturbation}, so that it stays precise at the sites of lists too. */
    public boolean perturbs() {
        return this == PERIODIC || this == CURVED;
    }

    /** A shape's answer at a point that is relative to the anchor. */
    Sample sample(Node shape, Probe at, Vec3 anchor) {
        return this == SHIFTED
                ? Placement.translate(shape, anchor.negate()).sample(at)
                : shape.sample(at.at(at.point().add(anchor)));
    }

    /** The results of {@link #sample(Node, Probe, Vec3)}, rewritten to stay precise in floats. */
    List<Term> rewrite(List<Term> results, Vec3 anchor) {
        return perturbs() ? Perturbation.of(results, ((Term) anchor).args()::contains, this == CURVED) : results;
    }

    Node mark(Node shape) {
        return this == NONE ? shape : Node.of(this, shape);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return node.child().sample(at);
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box();
    }
}

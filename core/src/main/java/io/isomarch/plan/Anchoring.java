package io.isomarch.plan;

import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Perturbation;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.primitive.Plane;
import java.util.List;

/**
 * Whether a shader reads a shape relative to an <i>anchor</i>, a point near the eye, because floats would lose its
 * detail relative to its own origin. The anchor is three more arguments of the instance, and {@link Perturbation} moves
 * all that is large into the row. As an operator it only marks the root of a kind's structure.
 */
enum Anchoring implements Operator {
    NONE,
    /** For a small operand of a list: the anchor is taken from its translation, which costs a shader nothing. */
    SHIFTED,
    /** For a shape that is endless, or has a piece that travels: its waves, noise and repeats stay precise. */
    PERIODIC,
    /** For a vast shape, whose curved surfaces stay precise too. */
    CURVED;

    /** Beyond this a float cannot tell half a thousandth of a unit. */
    static final double VAST = 4096;

    /** For a shape that is drawn at this scale. */
    static Anchoring of(Node shape, double scale) {
        if (shape.extent() * scale >= VAST) {
            return CURVED;
        }
        return shape.travels() ? PERIODIC : NONE;
    }

    /** For a whole part. A plane in one colour is met by formula, and a repeat in one colour is moved by whole tiles. */
    static Anchoring ofPart(Node painted, double scale) {
        boolean plain = Painted.isPlain(painted);
        Node bare = plain ? painted.child() : painted;
        if (plain && bare.operator() instanceof Plane) {
            return NONE;
        }
        boolean tiles = bare.operator() instanceof Repeat && !bare.child().isEndless();
        Anchoring own = of(painted, scale);
        return own == NONE && painted.isEndless() && !tiles ? PERIODIC : own;
    }

    /** For a part that is one list, which is neither met by formula nor moved by tiles. */
    static Anchoring ofList(Node chain, double scale) {
        return chain.isEndless() || of(chain, scale) != NONE ? PERIODIC : NONE;
    }

    /** For an operand of a list that is drawn at this scale. A small brush is one kind wherever it is put. */
    static Anchoring ofOperand(Node painted, double scale) {
        Node placed = Painted.isPlain(painted) ? painted.child() : painted;
        boolean vast = placed.child().extent() * Placed.greatestScale(placed) * scale >= VAST;
        return vast ? CURVED : painted.travels() || painted.isEndless() ? PERIODIC : NONE;
    }

    /** Whether the formula is split by {@link Perturbation}, so that it stays precise at the sites of lists too. */
    boolean perturbs() {
        return this == PERIODIC || this == CURVED;
    }

    /** A shape's answer at a point that is relative to the anchor. */
    Sample sample(Node shape, Probe at, Vec3 anchor) {
        return this == SHIFTED
                ? Placement.translate(shape, anchor.negate()).sample(at)
                : shape.sample(at.at(at.point().add(anchor)));
    }

    /** The results of {@link #sample(Node, Probe, Vec3)}, in a form that floats can follow. */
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

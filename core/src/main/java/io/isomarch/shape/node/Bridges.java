package io.isomarch.shape.node;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the solids that bridge prisms which meet end to end. Each prism is lengthened into the other, and the bridge is
 * what they then share. It lies within the two, and its field is deep where theirs are 0.
 */
final class Bridges {
    private static final double PARALLEL = 1 - 1e-12;

    /** A full grid of cubes takes seven for each. */
    private static final int MAX_PIECES = 8 * Regulariser.MAX_LINKS;

    /** The material is a {@link Painted} node. */
    private record Piece(
            PlacedPrism prism, Box bounds, @Nullable Node material) {
        Piece(PlacedPrism prism, @Nullable Node material) {
            this(prism, prism.placed().box(), material);
        }
    }

    private final Scalar margin;
    private final boolean shows;
    private final List<Piece> pieces = new ArrayList<>();
    private final Set<Node> bridges = new LinkedHashSet<>();

    private Bridges(Scalar margin, boolean shows) {
        this.margin = margin;
        this.shows = shows;
    }

    /**
     * The bridges among the operands of one hard union.
     *
     * @param margin how far a bridge reaches into each side
     * @param shows whether the operands' materials are seen; pieces that differ in them are then left apart
     */
    static Set<Node> among(List<Node> operands, Scalar margin, boolean shows) {
        Bridges all = new Bridges(margin, shows);
        operands.forEach(operand -> all.collect(operand, null));
        // A bridge between boxes is a box. Bridging those along the next axis fills the edges where four meet.
        for (Axis axis : Axis.values()) {
            int count = all.pieces.size();
            for (int i = 0; i < count; i++) {
                for (int j = i + 1; j < count && all.pieces.size() + all.bridges.size() < 2 * MAX_PIECES; j++) {
                    all.bridge(all.pieces.get(i), axis, all.pieces.get(j));
                }
            }
        }
        return all.bridges;
    }

    private void collect(Node node, @Nullable Node material) {
        Node inner = node.operator() instanceof Placement ? node.child() : node;
        if (node.operator() instanceof Painted) {
            collect(node.child(), shows ? node : null);
        } else if (inner.operator().isHardUnion() && inner.links() <= Regulariser.MAX_LINKS) {
            inner.children()
                    .forEach(child -> collect(inner.isIdentical(node) ? child : Placement.like(node, child), material));
        } else if (!new PlacedPrism(node).axes().isEmpty() && pieces.size() < MAX_PIECES) {
            pieces.add(new Piece(new PlacedPrism(node), material));
        }
    }

    private void bridge(Piece one, Axis axis, Piece other) {
        if (!one.prism.axes().contains(axis)
                || !Painted.areAlike(one.material, other.material)
                || isNever(overlap(one.bounds.grown(Vec3.all(margin)), other.bounds))) {
            return;
        }
        Vec3 direction = one.prism.direction(axis);
        for (Axis otherAxis : other.prism.axes()) {
            Scalar alignment = direction.dot(other.prism.direction(otherAxis));
            if (!mayStay(alignment.abs(), PARALLEL, 2)) {
                continue;
            }
            Scalar apart = other.prism.centre().sub(one.prism.centre()).dot(direction);
            Scalar half = one.prism.halfLength(axis);
            Scalar otherHalf = other.prism.halfLength(otherAxis);
            Scalar shorter = half.min(otherHalf);
            Scalar gap = apart.abs().sub(half).sub(otherHalf);
            Scalar slack = shorter.mul(Regulariser.SNAP).sub(gap);
            // Pieces that a parameter can part are left apart, or every pair of them would need a bridge.
            if (!mayStay(slack, 0, Double.MAX_VALUE)) {
                continue;
            }
            Scalar length = slack.greaterThan(0)
                    .and(alignment.abs().greaterThan(PARALLEL))
                    .and(slack.lessThan(margin.mul(0.99).min(shorter.mul(2))))
                    .select(margin, Terms.ZERO);
            if (!((Term) length).is(0)) {
                add(
                        lengthened(one.prism, axis, apart, length),
                        lengthened(other.prism, otherAxis, apart.mul(alignment).negate(), length),
                        one.material);
            }
        }
    }

    private static PlacedPrism lengthened(PlacedPrism prism, Axis axis, Scalar side, Scalar length) {
        Condition up = side.greaterThan(0);
        return prism.lengthened(axis, up.select(length, Terms.ZERO), up.select(Terms.ZERO, length));
    }

    private void add(PlacedPrism one, PlacedPrism other, @Nullable Node material) {
        Box shared = one.placed().box().overlap(other.placed().box());
        Vec3 half = shared.max().sub(shared.min()).mul(0.5);
        Scalar thickness = half.minComponent().sub(half.maxComponent().mul(Regulariser.SNAP));
        if (isNever(thickness.greaterThan(0))) {
            return;
        }
        Node bridge;
        if (one.isUprightBox() && other.isUprightBox() && !((Term) thickness).isLive()) {
            if (pieces.stream().anyMatch(piece -> piece.prism.isUprightBox() && holds(piece.bounds, shared))) {
                return;
            }
            bridge = Placement.translate(
                    Node.of(one.solid().operator(), half), shared.min().add(half));
            pieces.add(new Piece(new PlacedPrism(bridge), material));
        } else {
            bridge = Node.of(new Combine(Combine.Mode.INTERSECT, Joint.HARD.seam()), one.placed(), other.placed());
        }
        bridges.add(material == null ? bridge : Painted.like(material, bridge));
    }

    private boolean holds(Box outer, Box inner) {
        Scalar excess =
                outer.min().sub(inner.min()).max(inner.max().sub(outer.max())).maxComponent();
        return isNever(excess.greaterThan(margin.mul(0.01)));
    }

    private static Condition overlap(Box one, Box other) {
        return one.max()
                .min(other.max())
                .sub(one.min().max(other.min()))
                .minComponent()
                .greaterThan(0);
    }

    private static boolean isNever(Condition condition) {
        return ((Term) condition.select(Terms.ONE, Terms.ZERO)).is(0);
    }

    private static boolean mayStay(Scalar number, double low, double high) {
        return ((Term) number).hasRange() && Ranges.stays(number, low, high) != Ranges.Verdict.NOT_ALWAYS;
    }
}

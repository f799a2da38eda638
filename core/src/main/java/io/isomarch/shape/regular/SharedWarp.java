package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Equality;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.operator.Bend;
import io.isomarch.shape.operator.Linear;
import io.isomarch.shape.operator.Offset;
import io.isomarch.shape.operator.Taper;
import io.isomarch.shape.operator.Twist;
import io.isomarch.shape.patch.Atom;
import io.isomarch.shape.patch.FaceTree;
import io.isomarch.shape.patch.Faces;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Joins two operands beneath a warp that they share. Their faces are known there, and can be mended. */
final class SharedWarp {
    /** How many earlier operands are joined to a new one: of those of the other sort, and again of those like it. */
    private static final int MAX_JOINED = 3;

    private SharedWarp() {}

    /**
     * A chain, with recent operands joined to the one that a hard union or cut is about to bring. That changes the chain only within
     * the new operand, which overrides it there.
     *
     * @param mend takes a joined operand, and whether it is a cutter
     */
    static Node joined(Node end, Combine.Mode mode, Node next, double margin, BiFunction<Node, Boolean, Node> mend) {
        if (mode == Combine.Mode.INTERSECT || !isWarp(unplaced(Painted.bare(next)))) {
            return end;
        }
        Node done = end;
        double inset = Junction.inset(end, mode == Combine.Mode.UNION ? next : null, margin);
        double[] bounds = Sides.of(next).bounds();
        int[] counts = new int[2];
        Deque<UnaryOperator<Node>> spine = new ArrayDeque<>();
        for (Node at = end; spine.size() < Regulariser.SHORT && !Combine.isBlend(at); at = at.child()) {
            Node link = at;
            Chain.Edit edit = Chain.edit(link, null);
            Node earlier = edit.operand();
            boolean cuts = edit.mode() == Combine.Mode.SUBTRACT;
            int sort = mode == edit.mode() ? 1 : 0;
            boolean serves = edit.mode() != Combine.Mode.INTERSECT
                    && counts[sort] < MAX_JOINED
                    && Bounds.meet(bounds, Operands.of(link).lastZone());
            // Each piece gets its own inset, or two that overlap would tie on the face that a cutter leaves.
            double own = cuts && sort == 1 ? 0 : inset * (1 + counts[sort]);
            Node both = serves ? asOne(Painted.bare(earlier), Painted.bare(next), sort == 1, margin, own) : null;
            if (both == null) {
                spine.push(chain -> Operands.moved(link, chain));
            } else {
                counts[sort]++;
                Node mended =
                        mend.apply(earlier.operator() instanceof Painted ? Painted.like(earlier, both) : both, cuts);
                spine.push(chain -> link.links() == 0 ? mended : link.over(List.of(chain, mended)));
                done = link.links() == 0 ? link : link.child();
                for (UnaryOperator<Node> later : spine) {
                    done = later.apply(done);
                }
            }
            // A patch holds only for the operands before it as they are.
            if (link.links() == 0 || edit.isPatch()) {
                break;
            }
        }
        return done;
    }

    private static boolean isWarp(Node node) {
        Operator warp = node.operator();
        return warp instanceof Twist || warp instanceof Taper || warp instanceof Bend || warp instanceof Linear;
    }

    private static Node unplaced(Node node) {
        return node.operator() instanceof Placement ? node.child() : node;
    }

    /**
     * The union of the two, or the first less the second. It is null if their warps differ, or they share no face.
     *
     * @param inset how far the first is to stay beneath the second's surface, so that its material does not show there
     */
    private static @Nullable Node asOne(Node first, Node second, boolean unites, double margin, double inset) {
        Node warp = unplaced(first);
        Node other = unplaced(second);
        boolean bends = warp.operator() instanceof Bend;
        int count = bends ? 1 : warp.numbers().size();
        if (!warp.operator().equals(other.operator())
                || !Equality.sameNumbers(
                        warp.numbers().subList(0, count), other.numbers().subList(0, count))
                || !Equality.sameNumbers(turnAndScale(first), turnAndScale(second))) {
            return null;
        }
        Node a = bends ? Bend.oneTurn(warp.child()) : warp.child();
        Node b = bends ? Bend.oneTurn(other.child()) : other.child();
        Vec3 apart = shift(second).sub(shift(first));
        boolean shifted = Node.highest(apart.abs().maxComponent()) > 0;
        if (shifted) {
            if (!(warp.operator() instanceof Linear map)) {
                return null;
            }
            apart = first.operator() instanceof Placement how
                    ? how.rotation(first).inverse().apply(apart).div(how.factor(first))
                    : apart;
            b = Placement.translate(b, map.undo(warp, apart));
        }
        // Brushes that come near one another by chance are left as they are, since each pair would be a new kind.
        Scalar level = first.operator().childLevel(first, Scalar.of(margin));
        double gap = shifted ? PlacedOperand.SNAP * a.extent() : Node.highest(level);
        FaceTree own = Faces.of(a, true, Atom::bound);
        FaceTree others = Faces.of(b, true, Atom::bound);
        if (own == null || others == null || !own.sharesFace(others, gap, a.extent())) {
            return null;
        }
        Node both = Combine.of(unites ? Combine.Mode.UNION : Combine.Mode.SUBTRACT, a, b, Joint.HARD);
        if (unites && inset > 0) {
            // It goes no further than the margin, since its material shows on a later cut wherever it is the deeper.
            Scalar reach = warp.isIdentical(first) ? level : warp.operator().childLevel(warp, level);
            Node near =
                    Combine.of(Combine.Mode.INTERSECT, grown(both, -inset), grown(a, Node.highest(reach)), Joint.HARD);
            both = Combine.of(Combine.Mode.UNION, a, near, Joint.HARD);
        } else if (inset > 0) {
            both = Combine.of(Combine.Mode.INTERSECT, a, grown(both, inset), Joint.HARD);
        }
        // This must not take a shape past the limits that it would keep as it was written.
        if (both.size() > Sides.MAX_BODIES
                || both.nesting() > Node.MAX_NESTING / 3
                || both.listsWithin() > 0
                || (bends && !Bend.fits(both, warp.number(0)))) {
            return null;
        }
        Node done = bends ? Bend.of(both, warp.number(0)) : Node.of(warp.operator(), warp.numbers(), List.of(both));
        return warp.isIdentical(first) ? done : Placement.like(first, done);
    }

    private static Node grown(Node shape, double by) {
        return Node.of(new Offset(false), shape, Scalar.of(by));
    }

    private static Vec3 shift(Node node) {
        return node.operator() instanceof Placement ? node.vector(0) : Vec3.of(0, 0, 0);
    }

    private static List<Scalar> turnAndScale(Node node) {
        return node.operator() instanceof Placement
                ? node.numbers().subList(3, node.numbers().size())
                : List.of();
    }
}

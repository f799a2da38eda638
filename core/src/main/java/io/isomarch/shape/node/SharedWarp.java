package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.operator.Bend;
import io.isomarch.shape.operator.Linear;
import io.isomarch.shape.operator.Taper;
import io.isomarch.shape.operator.Twist;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Joins two operands beneath a warp that they share. Their faces are known there, and can be mended. */
final class SharedWarp {
    private SharedWarp() {}

    /**
     * A chain, with a recent operand joined to the one that a hard union or cut is about to bring. That changes the chain only within
     * the new operand, which overrides it there.
     *
     * @param mend takes the joined operand, and whether it is a cutter
     */
    static Node joined(Node end, Combine.Mode mode, Node next, BiFunction<Node, Boolean, Node> mend) {
        if (mode == Combine.Mode.INTERSECT || !isWarp(unplaced(Painted.bare(next)))) {
            return end;
        }
        double[] bounds = Sides.of(next).bounds();
        boolean mixed = Operands.of(end).finish().and(Finish.of(next)).mixed();
        Deque<Node> spine = new ArrayDeque<>();
        for (Node link = end; spine.size() < Regulariser.SHORT && !Combine.isBlend(link); link = link.child()) {
            Chain.Edit edit = Chain.edit(link, null);
            Node earlier = edit.operand();
            boolean cuts = edit.mode() == Combine.Mode.SUBTRACT;
            // Of two pieces, the earlier one's material would show on the later.
            boolean serves = (cuts || (edit.mode() == Combine.Mode.UNION && !(mode == edit.mode() && mixed)))
                    && Bounds.meet(bounds, Operands.of(link).lastZone());
            Node both = serves ? asOne(Painted.bare(earlier), Painted.bare(next), mode == edit.mode()) : null;
            if (both != null) {
                both = mend.apply(earlier.operator() instanceof Painted ? Painted.like(earlier, both) : both, cuts);
                Node done = link.links() == 0 ? both : link.over(List.of(link.child(), both));
                for (Node later : spine) {
                    done = Operands.moved(later, done);
                }
                return done;
            }
            // A patch holds only for the operands before it as they are.
            if (link.links() == 0 || edit.isPatch()) {
                break;
            }
            spine.push(link);
        }
        return end;
    }

    private static boolean isWarp(Node node) {
        Operator warp = node.operator();
        return warp instanceof Twist || warp instanceof Taper || warp instanceof Bend || warp instanceof Linear;
    }

    private static Node unplaced(Node node) {
        return node.operator() instanceof Placement ? node.child() : node;
    }

    /** The union of the two, or the first less the second. It is null if their warps differ. */
    private static @Nullable Node asOne(Node first, Node second, boolean unites) {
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
        if (Node.highest(apart.abs().maxComponent()) > 0) {
            if (!(warp.operator() instanceof Linear map)) {
                return null;
            }
            apart = first.operator() instanceof Placement how
                    ? how.rotation(first).inverse().apply(apart).div(how.factor(first))
                    : apart;
            b = Placement.translate(b, map.undo(warp, apart));
        }
        Node both = Combine.of(unites ? Combine.Mode.UNION : Combine.Mode.SUBTRACT, a, b, Joint.HARD);
        // This must not take a shape past the limits that it would keep as it was written.
        if (both.nesting() > Node.MAX_NESTING / 3
                || both.listsWithin() > 0
                || (bends && !Bend.fits(both, warp.number(0)))) {
            return null;
        }
        Node done = bends ? Bend.of(both, warp.number(0)) : Node.of(warp.operator(), warp.numbers(), List.of(both));
        return warp.isIdentical(first) ? done : Placement.like(first, done);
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

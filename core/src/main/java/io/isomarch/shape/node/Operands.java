package io.isomarch.shape.node;

import io.isomarch.expr.graph.Far;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operands of a chain, indexed by place. Each link keeps its own, and shares all the rest with the link before it.
 * Every 32nd holds a tree of the last 32 operands, every 1,024th one of the last 1,024, and so on.
 */
final class Operands {
    private static final int RADIX = 32;
    private static final double[] EVERYWHERE = {
        -Far.ENDLESS, -Far.ENDLESS, -Far.ENDLESS, Far.ENDLESS, Far.ENDLESS, Far.ENDLESS
    };

    /** A leaf has an operand, and a branch two trees. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Tree(double[] bounds, List<Tree> halves, int position, Combine.Mode mode, Sides sides) {
        static Tree over(List<Tree> leaves, int depth) {
            if (leaves.size() == 1) {
                return leaves.get(0);
            }
            leaves.sort(Comparator.comparingDouble(leaf -> leaf.bounds[depth % 3] + leaf.bounds[depth % 3 + 3]));
            Tree a = over(leaves.subList(0, leaves.size() / 2), depth + 1);
            Tree b = over(leaves.subList(leaves.size() / 2, leaves.size()), depth + 1);
            return new Tree(Bounds.hull(a.bounds, b.bounds), List.of(a, b), -1, a.mode, Sides.UNKNOWN);
        }

        void collect(double[] box, List<Tree> found) {
            if (Bounds.meet(bounds, box)) {
                if (halves.isEmpty()) {
                    found.add(this);
                }
                halves.forEach(half -> half.collect(box, found));
            }
        }
    }

    private final @Nullable Operands previous;
    private final Tree own;
    private final Tree recent;

    /** The last operand that is not among the recent ones. */
    private final @Nullable Operands earlier;

    private final Finish finish;

    private Operands(@Nullable Operands previous, Combine.Mode mode, Sides sides, Finish finish) {
        int position = previous == null ? 1 : previous.own.position + 1;
        this.previous = previous;
        this.finish = finish;
        own = new Tree(mode == Combine.Mode.INTERSECT ? EVERYWHERE : sides.bounds(), List.of(), position, mode, sides);
        int span = 1;
        while (position % (span * RADIX) == 0) {
            span *= RADIX;
        }
        List<Tree> leaves = new ArrayList<>(List.of(own));
        Operands next = previous;
        for (; next != null && leaves.size() < span; next = next.previous) {
            leaves.add(next.own);
        }
        earlier = next;
        recent = Tree.over(leaves, 0);
    }

    private Operands(Operands same, Finish finish) {
        previous = same.previous;
        own = same.own;
        recent = same.recent;
        earlier = same.earlier;
        this.finish = finish;
    }

    static Operands of(Node end) {
        Deque<Node> spine = new ArrayDeque<>();
        Node node = end;
        for (; node.operands == null && node.links() > 0; node = node.child()) {
            spine.push(node);
        }
        Operands done = node.operands;
        if (done == null) {
            done = new Operands(null, Combine.Mode.UNION, Sides.of(node), Finish.of(node));
            node.operands = done;
        }
        for (Node link : spine) {
            Finish finish = done.finish.after(link);
            done = link.operator() instanceof Combine how
                    ? new Operands(done, how.mode(), Sides.ofOperand(link, null), finish)
                    : new Operands(done, finish);
            link.operands = done;
        }
        return done;
    }

    Finish finish() {
        return finish;
    }

    /** The chain within a box. Where very many operands reach it, only the last of them are known. */
    Sides within(double[] box) {
        List<Tree> found = new ArrayList<>();
        for (Operands next = this; next != null && found.size() <= Sides.MAX_BODIES; next = next.earlier) {
            next.recent.collect(box, found);
        }
        found.sort(Comparator.comparingInt(Tree::position));
        int first = Math.max(0, found.size() - Sides.MAX_BODIES);
        Sides sum = first == 0 ? Sides.EMPTY : Sides.UNKNOWN;
        for (Tree operand : found.subList(first, found.size())) {
            sum = sum.joined(operand.mode, operand.sides.within(box));
        }
        return sum;
    }
}

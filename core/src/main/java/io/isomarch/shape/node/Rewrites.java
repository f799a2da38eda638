package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one node of another, and remembers the result in the first, so that an edited chain is rewritten only at its end. */
public final class Rewrites {
    /** For how many rewrites a link keeps its result. */
    private static final int REMEMBERED = 4;

    record Memo(Object rewrite, Node result) {}

    private Rewrites() {}

    static Node trueWithin(Node end, Scalar reach) {
        return ofChain(
                end,
                other -> other instanceof Scalar known && Equality.sameNumber(known, reach),
                reach,
                node -> !node.isUnderstated(),
                first -> first.operator().understates(first)
                        ? first.operator().trueWithin(first, reach).standingFor(first)
                        : first.over(first.children().stream()
                                .map(child -> child.trueWithin(first.operator().childLevel(first, reach)))
                                .toList()),
                (link, chain) -> link.over(
                        link.children().size() == 1
                                ? List.of(chain)
                                : List.of(chain, link.children().get(1).trueWithin(reach))));
    }

    /**
     * A chain, rewritten link by link. Each link keeps its result, so an edit costs only itself.
     *
     * @param isSame whether an earlier rewrite's key stands for this one
     * @param stays whether a chain needs no rewrite
     * @param next takes a link and the rewritten chain before it
     */
    public static Node ofChain(
            Node end,
            Predicate<Object> isSame,
            Object key,
            Predicate<Node> stays,
            UnaryOperator<Node> first,
            BinaryOperator<Node> next) {
        // First children are followed in a loop, since a chain may be a million long.
        Deque<Node> spine = new ArrayDeque<>();
        Node node = end;
        Node done = stays.test(node) ? node : remembered(node, isSame);
        while (done == null && node.links() > 0) {
            spine.push(node);
            node = node.child();
            done = stays.test(node) ? node : remembered(node, isSame);
        }
        done = done != null ? done : remember(node, key, first.apply(node));
        for (Node link : spine) {
            done = remember(link, key, next.apply(link, done));
        }
        return done;
    }

    private static @Nullable Node remembered(Node node, Predicate<Object> isSame) {
        for (Memo memo : node.memos) {
            if (isSame.test(memo.rewrite)) {
                return memo.result;
            }
        }
        return null;
    }

    private static Node remember(Node node, Object key, Node result) {
        node.memos = Stream.concat(Stream.of(new Memo(key, result)), node.memos.stream())
                .limit(REMEMBERED)
                .toList();
        return result;
    }

    static Node mapOperands(Node end, UnaryOperator<Node> function) {
        Deque<Node> spine = new ArrayDeque<>();
        Node first = end;
        for (; first.links() > 0; first = first.child()) {
            spine.push(first);
        }
        Node done = function.apply(first);
        for (Node link : spine) {
            done = link.with(
                    link.children().size() == 1
                            ? List.of(done)
                            : List.of(done, function.apply(link.children().get(1))));
        }
        return done;
    }

    static Node unpainted(Node end) {
        // First children are followed in a loop, since a chain may be a million long.
        Deque<Node> spine = new ArrayDeque<>();
        for (Node node = end;
                node != null && node.unpainted == null;
                node = node.children().isEmpty() ? null : node.child()) {
            spine.push(node);
        }
        for (Node node : spine) {
            Node bare = overUnpainted(node);
            bare.unpainted = bare;
            node.unpainted = bare;
        }
        return Objects.requireNonNull(end.unpainted);
    }

    private static Node overUnpainted(Node node) {
        if (node.operator() instanceof Painted) {
            return node.child().unpainted();
        }
        Node bare = node.operator()
                .withoutPaint(
                        node.with(node.children().stream().map(Node::unpainted).toList()));
        if (bare.isIdentical(node)) {
            return node;
        }
        // Placements that a material kept apart now merge.
        return node.operator() instanceof Placement
                ? Placement.like(node, bare.child())
                : bare.writtenAs(node, "unpainted");
    }
}

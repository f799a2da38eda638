package io.isomarch.shape.node;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Finds and replaces the parameters of shapes. */
public final class Parameters {
    private Parameters() {}

    /** The parameters, and the time, that some shapes read, in the order in which they are written. */
    public static List<Term> leavesOf(List<Node> shapes) {
        List<Term> numbers = new ArrayList<>();
        Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        shapes.forEach(shape -> collect(shape, seen, numbers));
        return Graph.liveLeaves(numbers).stream().filter(Term::readsScene).toList();
    }

    private static void collect(Node shape, Set<Node> seen, List<Term> numbers) {
        // First children are followed in a loop, since a chain may be a million long.
        Deque<Node> spine = new ArrayDeque<>();
        for (Node node = shape;
                node.isLive() && seen.add(node);
                node = node.children().isEmpty() ? node : node.child()) {
            spine.push(node);
        }
        for (Node node : spine) {
            node.children().stream().skip(1).forEach(child -> collect(child, seen, numbers));
            node.numbers().stream().map(Term.class::cast).filter(Term::isLive).forEach(numbers::add);
        }
    }

    /** The shape with present values in place of its parameters and the time. Its formulas fold to numbers as they are built. */
    public static Node frozen(Node shape, ToDoubleFunction<Param> values, double time) {
        Map<Term, Term> constants = new HashMap<>();
        for (Term leaf : leavesOf(List.of(shape))) {
            constants.put(
                    leaf, (Term) Terms.constant(leaf instanceof Param param ? values.applyAsDouble(param) : time));
        }
        return replace(shape, constants, new IdentityHashMap<>());
    }

    /** A {@link Varied} repeat, whose copies read the cell of another scope in place of its own. */
    static Node rescoped(Node repeat, CellScope scope) {
        Varied varied = (Varied) repeat.operator();
        Map<Term, Term> leaves = new HashMap<>();
        for (Term term : repeat.child().cellLeaves()) {
            if (term.payload() instanceof CellScope.Leaf leaf && varied.cells().owns(term)) {
                leaves.put(term, leaf.in(scope));
            }
        }
        return varied.cells().equals(scope)
                ? repeat
                : Node.of(
                        varied.in(scope),
                        repeat.numbers(),
                        List.of(replace(repeat.child(), leaves, new IdentityHashMap<>())));
    }

    /** A shape with some of its parameters replaced by others of the same range. */
    public record Replaced(Node original, Node result) {
        public static Replaced of(Node shape, Map<Term, Term> replacements) {
            return new Replaced(shape, replace(shape, replacements, new IdentityHashMap<>()));
        }

        /** The same for another shape. It costs only the links in which that differs from this one. */
        public Replaced next(Node shape, Map<Term, Term> replacements) {
            Node shared = Chain.fork(shape, original).other();
            Node done = result;
            for (Node link = original; !link.isIdentical(shared); link = link.child()) {
                done = done.child();
            }
            IdentityHashMap<Node, Node> known = new IdentityHashMap<>();
            known.put(shared, done);
            return new Replaced(shape, replace(shape, replacements, known));
        }
    }

    private static Node replace(Node shape, Map<Term, Term> replacements, IdentityHashMap<Node, Node> known) {
        Deque<Node> spine = new ArrayDeque<>();
        for (Node node = shape; node.isLive() && !known.containsKey(node); node = node.child()) {
            spine.push(node);
            if (node.children().isEmpty()) {
                break;
            }
        }
        for (Node node : spine) {
            List<Node> children = node.children().stream()
                    .map(child -> replace(child, replacements, known))
                    .toList();
            List<Term> numbers = Terms.list(node.numbers().toArray());
            known.put(
                    node,
                    Graph.liveLeaves(numbers).stream().anyMatch(replacements::containsKey)
                            ? Node.of(
                                    node.operator(),
                                    Graph.substitute(numbers, replacements).stream()
                                            .map(Scalar.class::cast)
                                            .toList(),
                                    children)
                            : node.with(children));
        }
        return known.getOrDefault(shape, shape);
    }
}

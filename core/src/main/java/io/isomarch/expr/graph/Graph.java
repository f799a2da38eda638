package io.isomarch.expr.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Walks and rewrites expression graphs, without recursion, since a formula may be as deep as it is long. */
public final class Graph {
    private Graph() {}

    /** Every term once, each after its arguments. */
    public static List<Term> postOrder(List<Term> roots, Function<Term, List<Term>> children) {
        List<Term> order = new ArrayList<>();
        Set<Term> seen = new HashSet<>();
        Deque<Term> path = new ArrayDeque<>();
        Deque<Iterator<Term>> pending = new ArrayDeque<>();
        pending.push(roots.iterator());
        while (!pending.isEmpty()) {
            Iterator<Term> siblings = pending.element();
            if (siblings.hasNext()) {
                Term next = siblings.next();
                if (seen.add(next)) {
                    path.push(next);
                    pending.push(children.apply(next).iterator());
                }
            } else {
                pending.pop();
                if (!path.isEmpty()) {
                    order.add(path.pop());
                }
            }
        }
        return order;
    }

    /** The parameters, and the time, that the terms read. */
    public static List<Term> liveLeaves(List<Term> roots) {
        return postOrder(roots, term -> term.isLive() ? term.args() : List.of()).stream()
                .filter(term -> term.isLive() && term.args().isEmpty())
                .toList();
    }

    /** Merges the terms that compute the same thing. */
    public static List<Term> share(List<Term> roots) {
        return rewrite(roots, Map.of(), Map.of());
    }

    /** The same graph with some terms replaced. The new ones may read the variables of the loops that they stand in. */
    static List<Term> replace(List<Term> roots, Map<Term, Term> replacements) {
        return rewrite(roots, replacements, Map.of());
    }

    /** A copy with some terms replaced. Its loops are new ones, so it may stand beside, or inside, the original. */
    public static List<Term> substitute(List<Term> roots, Map<Term, Term> replacements) {
        Map<Scope, Scope> scopes = new HashMap<>();
        postOrder(roots, term -> replacements.containsKey(term) ? List.of() : term.args()).stream()
                .filter(term -> term.op() == Op.LOOP)
                .map(term -> (Scope) term.payload())
                .sorted()
                .forEachOrdered(scope -> scopes.put(scope, new Scope()));
        return rewrite(roots, replacements, scopes);
    }

    /** As {@link #substitute}, but what reads none of the replaced terms, outside the loops that do, is not copied. */
    static List<Term> substituteReaders(List<Term> roots, Map<Term, Term> replacements) {
        List<Term> terms = postOrder(roots, term -> replacements.containsKey(term) ? List.of() : term.args());
        Set<Term> readers = new HashSet<>(replacements.keySet());
        Set<Object> loops = new HashSet<>();
        for (Term term : terms) {
            if (term.args().stream().anyMatch(readers::contains)) {
                readers.add(term);
            }
            if (term.op() == Op.LOOP) {
                loops.add(term.payload());
            }
        }
        Map<Term, Term> all = new HashMap<>(replacements);
        terms.stream()
                .filter(term -> !readers.contains(term) && !loops.contains(term.scope()))
                .forEach(term -> all.put(term, term));
        return substitute(roots, all);
    }

    private static List<Term> rewrite(List<Term> roots, Map<Term, Term> replacements, Map<Scope, Scope> scopes) {
        Map<Term, Term> done = new HashMap<>(replacements);
        Map<List<Object>, Term> byContent = new HashMap<>();
        for (Term term : postOrder(roots, term -> replacements.containsKey(term) ? List.of() : term.args())) {
            if (!done.containsKey(term)) {
                Object payload = moved(term.payload(), scopes);
                Term made = Terms.rebuild(term, payload, mapped(term.args(), done));
                List<Object> content = List.of(made.op(), made.getClass(), made.payload(), made.args());
                done.put(term, byContent.computeIfAbsent(content, key -> made));
            }
        }
        return mapped(roots, done);
    }

    private static Object moved(Object payload, Map<Scope, Scope> scopes) {
        if (payload instanceof Scope.Slot slot) {
            return new Scope.Slot(scopes.getOrDefault(slot.scope(), slot.scope()), slot.index());
        }
        return payload instanceof Scope scope ? scopes.getOrDefault(scope, scope) : payload;
    }

    private static <V> List<V> mapped(List<Term> terms, Map<Term, V> values) {
        return terms.stream().map(values::get).toList();
    }

    /** A value that is equal for graphs of the same structure. */
    public static List<Object> signature(List<Term> roots) {
        List<Term> shared = share(roots);
        List<Object> signature = new ArrayList<>();
        Map<Term, Integer> numbers = new HashMap<>();
        Map<Scope, Integer> scopes = new HashMap<>();
        for (Term term : postOrder(shared, Term::args)) {
            Object payload = term.payload();
            if (payload instanceof Scope.Slot slot) {
                payload = List.of(scopes.computeIfAbsent(slot.scope(), key -> scopes.size()), slot.index());
            } else if (payload instanceof Scope scope) {
                payload = scopes.computeIfAbsent(scope, key -> scopes.size());
            }
            signature.add(List.of(term.op(), term.width(), payload, mapped(term.args(), numbers)));
            numbers.put(term, numbers.size());
        }
        signature.add(mapped(shared, numbers));
        return signature;
    }
}

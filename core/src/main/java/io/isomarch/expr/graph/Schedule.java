package io.isomarch.expr.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The terms that some results need, in order, each in the outermost block where it can stand. Values that a loop
 * carries but nothing reads are left out.
 */
public final class Schedule {
    private final Predicate<Term> given;
    private final Map<Scope, Term> loops = new HashMap<>();
    private final Map<Scope, BitSet> carried = new HashMap<>();
    private final Map<Scope, List<Term>> bodies = new HashMap<>();
    private final List<Term> top = new ArrayList<>();
    private final List<Term> all;

    /** Terms for which {@code given} holds are scheduled without their arguments. */
    public Schedule(List<Term> results, Predicate<Term> given) {
        this.given = given;
        findCarriedValues(results);
        all = Graph.postOrder(results, this::operands);
        for (Term term : all) {
            Scope scope = term.scope();
            (scope == null ? top : bodies.computeIfAbsent(scope, key -> new ArrayList<>())).add(term);
        }
    }

    public Schedule(List<Term> results) {
        this(results, term -> false);
    }

    private void findCarriedValues(List<Term> results) {
        Set<Term> seen = new HashSet<>();
        Deque<Term> pending = new ArrayDeque<>(results);
        while (!pending.isEmpty()) {
            Term term = pending.pop();
            if (!seen.add(term) || given.test(term)) {
                continue;
            }
            if (term.op() == Op.PICK && term.arg(0).op() == Op.LOOP) {
                Term loop = term.arg(0);
                loops.put((Scope) loop.payload(), loop);
                pending.addAll(loop.args().subList(0, 2));
                carry((Scope) loop.payload(), (Integer) term.payload(), pending);
            } else if (term.payload() instanceof Scope.Slot slot && slot.index() != Scope.COUNTER) {
                carry(slot.scope(), slot.index(), pending);
            } else {
                pending.addAll(term.args());
            }
        }
    }

    private void carry(Scope scope, int index, Deque<Term> pending) {
        Term loop = Objects.requireNonNull(loops.get(scope), "a loop's variable is used outside it");
        carried.computeIfAbsent(scope, key -> new BitSet()).set(index);
        pending.add(initial(loop, index));
        pending.add(next(loop, index));
    }

    /** The arguments that are needed. */
    public List<Term> operands(Term term) {
        if (given.test(term)) {
            return List.of();
        }
        if (term.op() != Op.LOOP) {
            return term.args();
        }
        List<Term> operands = new ArrayList<>(List.of(rounds(term)));
        for (int index : carried(term)) {
            operands.add(initial(term, index));
            operands.add(next(term, index));
        }
        operands.add(exit(term));
        return operands;
    }

    public List<Term> all() {
        return all;
    }

    /** The terms outside every loop. */
    public List<Term> top() {
        return top;
    }

    public List<Term> body(Term loop) {
        return bodies.getOrDefault((Scope) loop.payload(), List.of());
    }

    /** The indices of the loop's values that are read. */
    public int[] carried(Term loop) {
        return carried.getOrDefault((Scope) loop.payload(), new BitSet()).stream()
                .toArray();
    }

    public static Term rounds(Term loop) {
        return loop.arg(0);
    }

    public static Term exit(Term loop) {
        return loop.arg(1);
    }

    public static Term initial(Term loop, int index) {
        return loop.arg(2 + index);
    }

    public static Term next(Term loop, int index) {
        return loop.arg(loop.args().size() / 2 + 1 + index);
    }
}

package io.isomarch.expr.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes out the octaves of noise, since a value that a loop carries cannot be split by {@link Perturbation}. */
final class Unroller {
    private Unroller() {}

    /** Unrolls each loop of noise whose point depends on one of the picked leaves. */
    static List<Term> noise(List<Term> results, Predicate<Term> picked) {
        List<Term> done = results;
        while (true) {
            List<Term> terms = Graph.postOrder(done, Term::args);
            Optional<Term> loop = terms.stream()
                    .filter(term ->
                            isNoise(term) && reads(term, leaf -> leaf.args().isEmpty() && picked.test(leaf)))
                    .findFirst();
            if (loop.isEmpty()) {
                return done;
            }
            List<Term> finals = unroll(loop.get());
            done = Graph.replace(
                    done,
                    terms.stream()
                            .filter(term -> term.op() == Op.PICK && term.arg(0).equals(loop.get()))
                            .collect(Collectors.toMap(pick -> pick, pick -> finals.get((Integer) pick.payload()))));
        }
    }

    private static boolean isNoise(Term term) {
        return term.op() == Op.LOOP
                && Schedule.rounds(term).isLiteral()
                && Schedule.rounds(term).value() <= Noise.MAX_OCTAVES
                && Schedule.exit(term).is(0)
                && reads(term, inner -> inner.op() == Op.HASH && term.payload().equals(inner.scope()));
    }

    private static boolean reads(Term root, Predicate<Term> test) {
        return Graph.postOrder(List.of(root), Term::args).stream().anyMatch(test);
    }

    /** The loop's values after its last round. */
    private static List<Term> unroll(Term loop) {
        int count = loop.args().size() / 2 - 1;
        List<Term> values = loop.args().subList(2, 2 + count);
        List<Term> next = loop.args().subList(2 + count, 2 + 2 * count);
        List<Term> body = Graph.postOrder(next, Term::args);
        for (int round = 0; round < Schedule.rounds(loop).value(); round++) {
            Map<Term, Term> current = new HashMap<>();
            for (Term term : body) {
                if (term.payload() instanceof Scope.Slot slot && slot.scope().equals(loop.payload())) {
                    boolean counts = slot.index() == Scope.COUNTER;
                    current.put(term, counts ? (Term) Terms.constant(round) : values.get(slot.index()));
                } else if (term.scope() == null) {
                    // What lies outside every loop is shared by all rounds.
                    current.put(term, term);
                }
            }
            values = Graph.substitute(next, current);
        }
        return values;
    }
}

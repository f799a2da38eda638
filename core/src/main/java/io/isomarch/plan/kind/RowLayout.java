package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Schedule;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Moves the largest terms that do not depend on the point into a row, with no vector across two texels. */
final class RowLayout {
    private final List<Term> row = new ArrayList<>();
    private final List<Integer> filled = new ArrayList<>();
    private final Map<Term, Term> reads = new HashMap<>();
    private final List<Term> results;

    /** The data of the first {@code stages[0]} results come first, and so on, so that a march fetches few texels. */
    RowLayout(List<Term> roots, int... stages) {
        for (int count : stages) {
            // The surface starts a texel of its own, so that kinds with plain materials read theirs alike.
            if (count == roots.size()) {
                Collections.fill(filled, 4);
            }
            new Schedule(roots.subList(0, count), Term::isUniform)
                    .all().stream()
                            .filter(term -> term.isUniform() && !term.isLiteral() && !reads.containsKey(term))
                            .sorted(Comparator.comparingInt(term -> -term.width()))
                            .forEachOrdered(this::place);
        }
        results = Graph.substitute(roots, reads);
    }

    private void place(Term term) {
        int texel = 0;
        while (texel < filled.size() && filled.get(texel) + term.width() > 4) {
            texel++;
        }
        if (texel == filled.size()) {
            filled.add(0);
            row.addAll(Collections.nCopies(4, (Term) Terms.ZERO));
        }
        int offset = 4 * texel + filled.get(texel);
        filled.set(texel, filled.get(texel) + term.width());
        for (int i = 0; i < term.width(); i++) {
            row.set(offset + i, Terms.component(term, i));
        }
        Term data = Terms.data(offset, term.width());
        reads.put(term, term.isCondition() ? (Term) ((Scalar) data).greaterThan(0.5) : data);
    }

    /** What each number of the row holds. */
    List<Term> row() {
        return row;
    }

    /** The roots, reading the row. */
    List<Term> results() {
        return results;
    }
}

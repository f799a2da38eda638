package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Folding;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.layout.Heap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The numbers of one row that are not expected to change, and a kind's code with those written out. */
public final class FixedRow {
    private static final List<Channel> DRAWN = List.of(Channel.SIGHT, Channel.SURFACE);

    private final int[] offsets;
    private final double[] values;
    private final Map<Channel, List<Term>> code = new EnumMap<>(Channel.class);

    /**
     * Fixes what a shader reads of the row, as far as that follows from constants alone.
     *
     * @param arguments a formula for each of the first arguments; the rest may change
     */
    public FixedRow(Kind kind, List<Scalar> arguments, Heap heap, int row) {
        List<Term> results =
                DRAWN.stream().flatMap(channel -> kind.code(channel).stream()).toList();
        List<Integer> fixed = new ArrayList<>();
        Map<Term, Term> literals = new HashMap<>();
        for (Term term : Graph.postOrder(results, Term::args)) {
            if (term.op() == Op.DATA) {
                int first = (Integer) term.payload();
                List<Integer> read =
                        IntStream.range(first, first + term.width()).boxed().toList();
                if (read.stream()
                        .allMatch(offset -> isConstant(kind.derived.get(1 + offset), arguments)
                                && Double.isFinite(number(heap, row, offset)))) {
                    fixed.addAll(read);
                    literals.put(
                            term,
                            Terms.vector(read.stream()
                                    .map(offset -> (Term) Terms.constant(number(heap, row, offset)))
                                    .toList()));
                }
            }
        }
        offsets = fixed.stream().mapToInt(Integer::intValue).toArray();
        values = fixed.stream().mapToDouble(offset -> number(heap, row, offset)).toArray();
        DRAWN.forEach(channel -> code.put(channel, Folding.of(Graph.substitute(kind.code(channel), literals))));
    }

    private static boolean isConstant(Term number, List<Scalar> arguments) {
        return Graph.postOrder(List.of(number), Term::args).stream()
                .allMatch(term -> !(term.payload() instanceof Argument input)
                        || (input.slot() < arguments.size() && ((Term) arguments.get(input.slot())).isLiteral()));
    }

    private static double number(Heap heap, int row, int offset) {
        return heap.get(row + offset / 4, offset % 4);
    }

    /** Whether a row of the same kind has these numbers. */
    public boolean matches(Heap heap, int row) {
        for (int i = 0; i < offsets.length; i++) {
            if (number(heap, row, offsets[i]) != values[i]) {
                return false;
            }
        }
        return true;
    }

    /** As the kind's code, for {@link Channel#SIGHT} or {@link Channel#SURFACE}. */
    public List<Term> code(Channel channel) {
        return Objects.requireNonNull(code.get(channel));
    }
}

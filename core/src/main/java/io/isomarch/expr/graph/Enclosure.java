package io.isomarch.expr.graph;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Interval arithmetic whose ends are formulas. It bounds a number over every {@linkplain CellScope cell}, where that also
 * reads arguments whose values are not known until an instance is made.
 */
public final class Enclosure {
    private final Predicate<Term> ranges;
    private final Map<Term, Span> spans = new HashMap<>();

    /** Both ends have the term's width. */
    private record Span(Term low, Term high) {
        static Span between(Term a, Term b) {
            return new Span(apply(Op.MIN, a, b), apply(Op.MAX, a, b));
        }

        Span hull(Span other) {
            return new Span(apply(Op.MIN, low, other.low), apply(Op.MAX, high, other.high));
        }

        Span times(Span other) {
            return between(apply(Op.MUL, low, other.low), apply(Op.MUL, low, other.high))
                    .hull(between(apply(Op.MUL, high, other.low), apply(Op.MUL, high, other.high)));
        }

        Span abs() {
            Term negated = apply(Op.NEGATE, high);
            return new Span(
                    apply(Op.MAX, apply(Op.MAX, low, negated), Terms.ZERO), apply(Op.MAX, apply(Op.NEGATE, low), high));
        }

        Span map(UnaryOperator<Term> rising) {
            return new Span(rising.apply(low), rising.apply(high));
        }

        Span reciprocal() {
            List<Term> lows = new ArrayList<>();
            List<Term> highs = new ArrayList<>();
            for (int i = 0; i < low.width(); i++) {
                Scalar from = (Scalar) Terms.component(low, i);
                Scalar to = (Scalar) Terms.component(high, i);
                Condition oneSign = from.greaterThan(0).or(to.lessThan(0));
                lows.add((Term) oneSign.select(Terms.ONE.div(to), Scalar.of(-Far.ENDLESS)));
                highs.add((Term) oneSign.select(Terms.ONE.div(from), Scalar.of(Far.ENDLESS)));
            }
            return new Span(Terms.vector(lows), Terms.vector(highs));
        }
    }

    private Enclosure(Predicate<Term> ranges) {
        this.ranges = ranges;
    }

    /** No less than the number, for any values of the picked leaves of cells. It reads none of them. */
    public static Scalar greatest(Scalar number, Predicate<Term> leaves) {
        Enclosure enclosure = new Enclosure(leaves);
        for (Term term : Graph.postOrder(Terms.list(number), each -> each.readsCell() ? each.args() : List.of())) {
            if (leaves.test(term) || term.args().stream().anyMatch(enclosure.spans::containsKey)) {
                enclosure.spans.put(term, enclosure.enclose(term));
            }
        }
        Scalar high = (Scalar) enclosure.of((Term) number).high;
        return high.equals(number) ? number : high.lessThan(Far.ENDLESS).select(high, Scalar.of(Far.ENDLESS));
    }

    private Span of(Term term) {
        return spans.getOrDefault(term, new Span(term, term));
    }

    private Span enclose(Term term) {
        if (ranges.test(term) || term.isCondition() || !term.isUniform()) {
            return constant(term);
        }
        Span a = of(term.arg(0));
        Span b = of(term.arg(term.args().size() - 1));
        boolean square = term.arg(0).equals(term.arg(term.args().size() - 1));
        return switch (term.op()) {
            case SUB ->
                isRemainder(term)
                        ? constant(term)
                        : new Span(apply(Op.SUB, a.low, b.high), apply(Op.SUB, a.high, b.low));
            case ADD, MIN, MAX, FLOOR, SIGN, SQRT, EXP, LOG, VECTOR, SWIZZLE ->
                new Span(at(term, Span::low), at(term, Span::high));
            case NEGATE -> new Span(apply(Op.NEGATE, a.high), apply(Op.NEGATE, a.low));
            case ABS -> a.abs();
            case MUL -> square ? a.abs().map(end -> apply(Op.MUL, end, end)) : a.times(b);
            case DIV -> a.times(b.reciprocal());
            case DOT -> a.times(b).map(end -> apply(Op.DOT, end, Terms.filled(end, 1)));
            case LENGTH -> a.abs().map(end -> apply(Op.LENGTH, end));
            case SELECT ->
                spans.containsKey(term.arg(0))
                        ? of(term.arg(1)).hull(b)
                        : new Span(at(term, Span::low), at(term, Span::high));
            case MIX -> mixed(a, of(term.arg(1)), b);
            case SIN, COS -> new Span(Terms.filled(term, -1), Terms.filled(term, 1));
            default -> constant(term);
        };
    }

    /** Only {@link Ranges} sees that both sides of {@code x − floor(x)} are the same. */
    private static boolean isRemainder(Term difference) {
        Term whole = difference.arg(1).op() == Op.MUL ? difference.arg(1).arg(0) : difference.arg(1);
        return whole.op() == Op.FLOOR && difference.hasRange();
    }

    /** It is linear in each operand, so it is greatest at a corner. */
    private static Span mixed(Span a, Span b, Span t) {
        return Stream.of(a.low, a.high)
                .flatMap(from -> Stream.of(b.low, b.high)
                        .map(to -> Span.between(apply(Op.MIX, from, to, t.low), apply(Op.MIX, from, to, t.high))))
                .reduce(Span::hull)
                .orElseThrow();
    }

    private Term at(Term term, Function<Span, Term> end) {
        return Terms.rebuild(
                term,
                term.payload(),
                term.args().stream().map(this::of).map(end).toList());
    }

    /** Over the whole range of all that it reads, if that is known. */
    private static Span constant(Term term) {
        boolean known = term.hasRange() && !term.isCondition() && term.op() != Op.LOOP;
        List<Interval> each = IntStream.range(0, term.width())
                .mapToObj(i -> known ? Ranges.of((Scalar) Terms.component(term, i)) : Interval.ANY)
                .map(range -> range.within(new Interval(-Far.ENDLESS, Far.ENDLESS)))
                .toList();
        return new Span(
                Terms.vector(each.stream()
                        .map(range -> (Term) Terms.constant(range.low()))
                        .toList()),
                Terms.vector(each.stream()
                        .map(range -> (Term) Terms.constant(range.high()))
                        .toList()));
    }

    private static Term apply(Op op, Object... operands) {
        return Terms.apply(op, operands);
    }
}

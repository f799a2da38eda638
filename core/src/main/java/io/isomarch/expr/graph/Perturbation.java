package io.isomarch.expr.graph;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a formula so that floats can evaluate it far from zero. Each value is split into a <i>base</i>, which does
 * not depend on the point and so is worked out in double precision, and a small <i>delta</i>, which does. Large bases
 * then cancel, or are reduced by a period, before a float sees them. In exact arithmetic nothing changes.
 */
public final class Perturbation {
    private final Predicate<Term> isLarge;
    private final boolean curved;
    private final Map<Term, Split> splits = new HashMap<>();

    /**
     * A value as base plus delta. A missing half is 0.
     *
     * @param stepped whether it follows a floor, so that taking it from what was floored leaves something small
     */
    private record Split(@Nullable Term base, @Nullable Term delta, boolean stepped, Term whole) {}

    private Perturbation(Predicate<Term> isLarge, boolean curved) {
        this.isLarge = isLarge;
        this.curved = curved;
    }

    /**
     * The same results, rewritten.
     *
     * @param isLarge picks the leaves that may be large, among those that do not depend on the point
     * @param curved whether products, lengths and minima are split too, as the ground of a planet needs. That costs
     *     more operations. Otherwise only sums and periodic functions are.
     */
    public static List<Term> of(List<Term> results, Predicate<Term> isLarge, boolean curved) {
        Set<Term> large = new HashSet<>();
        Predicate<Term> follows = term -> term.args().isEmpty()
                ? isLarge.test(term)
                : term.args().stream().anyMatch(large::contains);
        List<Term> unrolled = Unroller.noise(results, isLarge);
        Perturbation rewriter = new Perturbation(large::contains, curved);
        for (Term term : Graph.postOrder(unrolled, Term::args)) {
            if (follows.test(term)) {
                large.add(term);
            }
            rewriter.splits.put(term, rewriter.split(term));
        }
        return unrolled.stream().map(term -> rewriter.of(term).whole).toList();
    }

    private Split of(Term term) {
        return Objects.requireNonNull(splits.get(term));
    }

    private Split split(Term term) {
        if (term.isUniform()) {
            return new Split(term, null, false, term);
        }
        List<Split> args = term.args().stream().map(this::of).toList();
        boolean hasBase =
                args.stream().anyMatch(arg -> arg.base != null && (arg.delta != null || isLarge.test(arg.whole)));
        Split split = hasBase ? linear(term, args) : null;
        split = split == null && hasBase && curved ? nonlinear(term.op(), args) : split;
        return split != null
                ? split
                : small(Terms.rebuild(
                        term, term.payload(), args.stream().map(Split::whole).toList()));
    }

    private @Nullable Split linear(Term term, List<Split> args) {
        Split a = args.get(0);
        Split b = args.get(args.size() - 1);
        return switch (term.op()) {
            case ADD -> sum(Op.ADD, asNeighbour(a, b), asNeighbour(b, a));
            case SUB -> sum(Op.SUB, a, b);
            case NEGATE, SWIZZLE -> map(a, half -> Terms.rebuild(term, term.payload(), List.of(half)));
            case MUL, DOT -> a.delta == null ? scaled(term.op(), b, a) : scaled(term.op(), a, b);
            case DIV -> scaled(Op.DIV, a, b);
            case VECTOR ->
                join(
                        Terms.vector(args.stream().map(Perturbation::base).toList()),
                        Terms.vector(args.stream().map(Perturbation::delta).toList()),
                        args.stream().allMatch(arg -> arg.stepped || arg.base == null || arg.delta == null));
            case FLOOR -> {
                Term floor = apply(Op.FLOOR, base(a));
                yield join(floor, apply(Op.FLOOR, apply(Op.ADD, delta(a), apply(Op.SUB, base(a), floor))), true);
            }
            case SIN, COS -> small(apply(term.op(), reduced(a, 2 * Math.PI)));
            case HASH -> a.stepped ? small(apply(Op.HASH, hashed(term.arg(0)))) : null;
            default -> null;
        };
    }

    /** A cell within the hash's period. The streams of a {@link CellScope} are shifted last, so that they share the rest. */
    private Term hashed(Term cell) {
        boolean shifted = cell.op() == Op.ADD
                && of(cell.arg(0)).stepped
                && cell.arg(1).isLiteral()
                && cell.arg(1).width() == 3
                && cell.arg(1).arg(1).value() > 1
                && cell.arg(1).args().stream().allMatch(each -> Math.abs(each.value()) < CellScope.MAX_SHIFT);
        return shifted
                ? apply(Op.ADD, reduced(of(cell.arg(0)), Op.HASH_PERIOD), cell.arg(1))
                : reduced(of(cell), Op.HASH_PERIOD);
    }

    /** A written-out step to the next cell joins the delta, so that all the corners of a cell share one base. */
    private static Split asNeighbour(Split step, Split cell) {
        boolean near = cell.stepped
                && step.whole.isLiteral()
                && step.whole.args().stream().allMatch(each -> Math.abs(each.value()) <= 1);
        return near && step.whole.width() > 1 ? small(step.whole) : step;
    }

    private static Split sum(Op op, Split a, Split b) {
        boolean both = a.base != null && a.delta != null && b.base != null && b.delta != null;
        Split sum = join(apply(op, base(a), base(b)), apply(op, delta(a), delta(b)), a.stepped || b.stepped);
        return both && a.stepped != b.stepped ? small(sum.whole) : sum;
    }

    private static @Nullable Split scaled(Op op, Split value, Split factor) {
        return factor.delta == null ? map(value, half -> apply(op, half, factor.whole)) : null;
    }

    private static Term reduced(Split angle, double period) {
        Term turns = apply(Op.FLOOR, apply(Op.ADD, apply(Op.DIV, base(angle), constant(period)), constant(0.5)));
        return apply(Op.ADD, delta(angle), apply(Op.SUB, base(angle), apply(Op.MUL, turns, constant(period))));
    }

    /** Each delta is the difference of two values of the function, in a form that subtracts nothing large. */
    private static @Nullable Split nonlinear(Op op, List<Split> args) {
        Split a = args.get(0);
        Split b = args.get(args.size() - 1);
        return switch (op) {
            case MUL, DOT -> product(op, a, b);
            case SQRT -> root(a, apply(Op.SQRT, a.whole));
            case LENGTH -> root(product(Op.DOT, a, a), apply(Op.LENGTH, a.whole));
            case MIN, MAX -> extreme(op, a, b);
            case ABS -> extreme(Op.MAX, a, map(a, half -> apply(Op.NEGATE, half)));
            case LESS -> small(apply(Op.LESS, sum(Op.SUB, a, b).whole, Terms.ZERO));
            default -> null;
        };
    }

    private static Split product(Op op, Split a, Split b) {
        return join(
                apply(op, base(a), base(b)),
                apply(Op.ADD, apply(op, base(a), delta(b)), apply(op, delta(a), b.whole)),
                false);
    }

    private static Split root(Split square, Term whole) {
        Term base = apply(Op.SQRT, apply(Op.MAX, base(square), Terms.ZERO));
        Term both = apply(Op.MAX, apply(Op.ADD, whole, base), constant(Term.TINY));
        return join(base, apply(Op.DIV, delta(square), both), false);
    }

    private static Split extreme(Op op, Split a, Split b) {
        Term base = apply(op, base(a), base(b));
        Function<Split, Term> rest = each -> apply(Op.ADD, delta(each), apply(Op.SUB, base(each), base));
        return join(base, apply(op, rest.apply(a), rest.apply(b)), a.stepped || b.stepped);
    }

    private static Split map(Split split, UnaryOperator<Term> linear) {
        return join(linear.apply(base(split)), linear.apply(delta(split)), split.stepped);
    }

    private static Split small(Term whole) {
        return new Split(null, whole, false, whole);
    }

    private static Split join(Term base, Term delta, boolean stepped) {
        return base.is(0) ? small(delta) : new Split(base, delta, stepped, apply(Op.ADD, delta, base));
    }

    private static Term base(Split split) {
        return split.base != null ? split.base : Terms.filled(split.whole, 0);
    }

    private static Term delta(Split split) {
        return split.delta != null ? split.delta : Terms.filled(split.whole, 0);
    }

    private static Term constant(double value) {
        return (Term) Terms.constant(value);
    }

    private static Term apply(Op op, Object... operands) {
        return Terms.apply(op, operands);
    }
}

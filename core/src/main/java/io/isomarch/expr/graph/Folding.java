package io.isomarch.expr.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies a formula whose numbers are written out, as a person would by hand. It works on single components, drops the
 * limits that a value cannot reach, cancels what is added and taken away again, and takes one root for the least of
 * several. So a rod that runs right through a repeated tile costs no more than an endless one.
 */
public final class Folding {

    /** Numbers that were meant to be equal differ by no more than this share, after rounding in doubles. */
    private static final double ROUNDING = 1e-14;

    private final Map<Term, List<Term>> components = new HashMap<>();
    private final Map<List<Object>, Term> byContent = new HashMap<>();
    private final Map<Term, Interval> ranges = new HashMap<>();
    private final Map<Term, Line> lines = new HashMap<>();

    /** The value {@code rate * base + offset}. A constant has a rate of 0. */
    private record Line(Term base, double rate, double offset) {}

    /** The series of a sine and a cosine, to this power, are as good as a float within a quarter turn of their centre. */
    private static final int LAST_POWER = 13;

    private final boolean inFloats;

    private Folding(boolean inFloats) {
        this.inFloats = inFloats;
    }

    /** Terms with the values of the roots, as far as floats can tell. They take the place of the roots, whose loops they keep. */
    public static List<Term> of(List<Term> roots) {
        return of(roots, true);
    }

    /** The same for doubles. */
    static List<Term> exactly(List<Term> roots) {
        return of(roots, false);
    }

    private static List<Term> of(List<Term> roots, boolean inFloats) {
        Folding folding = new Folding(inFloats);
        for (Term term : Graph.postOrder(roots, Term::args)) {
            folding.components.put(term, folding.split(term));
        }
        return roots.stream().map(folding::whole).toList();
    }

    private List<Term> parts(Term term) {
        return Objects.requireNonNull(components.get(term));
    }

    private Term part(Term term, int index) {
        return parts(term).get(term.width() == 1 ? 0 : index);
    }

    private Term whole(Term term) {
        return Terms.vector(parts(term));
    }

    private List<Term> split(Term term) {
        IntStream axes = IntStream.range(0, term.width());
        return switch (term.op()) {
            case CONSTANT, PARAM, TIME, INPUT, DATA, HANDLE, VARIABLE, LOOP, CALL, PICK, HASH -> {
                Term opaque = Terms.rebuild(
                        term,
                        term.payload(),
                        term.args().stream().map(this::whole).toList());
                yield axes.mapToObj(i -> shared(Terms.component(opaque, i))).toList();
            }
            case VECTOR -> axes.mapToObj(i -> part(term.arg(i), 0)).toList();
            case SWIZZLE ->
                axes.mapToObj(i -> part(term.arg(0), ((String) term.payload()).charAt(i) - 'x'))
                        .toList();
            case DOT -> List.of(dot(term.arg(0), term.arg(1)));
            case LENGTH -> List.of(make(Op.SQRT, dot(term.arg(0), term.arg(0))));
            default ->
                axes.mapToObj(i -> make(
                                term.op(),
                                term.args().stream().map(arg -> part(arg, i)).toArray(Term[]::new)))
                        .toList();
        };
    }

    private Term dot(Term a, Term b) {
        Term sum = number(0);
        for (int i = 0; i < a.width(); i++) {
            sum = make(Op.ADD, sum, make(Op.MUL, part(a, i), part(b, i)));
        }
        return sum;
    }

    private Term number(double value) {
        return shared((Term) Terms.constant(value));
    }

    private Term shared(Term term) {
        return byContent.computeIfAbsent(List.of(term.op(), term.getClass(), term.payload(), term.args()), key -> term);
    }

    private Term make(Op op, Term... args) {
        Term first = args[0];
        Term last = args[args.length - 1];
        Term simpler = switch (op) {
            case MIN, MAX -> choose(op, first, last);
            case SIN, COS -> inFloats && range(first).width() <= Math.PI * (1 + ROUNDING) ? series(op, first) : null;
            case SELECT -> inFloats && dropsRounding(first, args[1], last) ? last : null;
            default -> null;
        };
        if (simpler != null) {
            return simpler;
        }
        if (op == Op.DIV && !first.is(1) && last.readsCell()) {
            // A copy's scale divides each entry of its rotation, and many of those are 0.
            return make(Op.MUL, first, make(Op.DIV, number(1), last));
        }
        Line line = line(op, first, last);
        if (line != null && line.rate == 0) {
            return number(line.offset);
        }
        if (line != null && line.rate == 1 && line.offset == 0) {
            return line.base;
        }
        Term made = shared(Terms.apply(op, (Object[]) args));
        if (line != null && !made.equals(line.base)) {
            lines.putIfAbsent(made, line);
        }
        if (made.op() == op) {
            ranges.computeIfAbsent(made, this::enclose);
        }
        return made;
    }

    private Line line(Term term) {
        return term.op() == Op.CONSTANT
                ? new Line(term, 0, term.value())
                : lines.getOrDefault(term, new Line(term, 1, 0));
    }

    private @Nullable Line line(Op op, Term first, Term last) {
        Line a = line(first);
        Line b = line(last);
        Term base = a.rate == 0 ? b.base : a.base;
        boolean hasConstant = a.rate == 0 || b.rate == 0;
        double sign = op == Op.ADD ? 1 : -1;
        return switch (op) {
            case NEGATE -> new Line(base, -a.rate, -a.offset);
            case ADD, SUB ->
                hasConstant || a.base.equals(b.base)
                        ? new Line(base, sum(a.rate, sign * b.rate), sum(a.offset, sign * b.offset))
                        : null;
            case MUL -> hasConstant ? new Line(base, a.rate * b.offset + b.rate * a.offset, a.offset * b.offset) : null;
            default -> null;
        };
    }

    private static double sum(double a, double b) {
        return Math.abs(a + b) < ROUNDING * Math.abs(a) ? 0 : a + b;
    }

    private Interval range(Term term) {
        return term.op() == Op.CONSTANT
                ? Interval.of(term.value())
                : term.op() == Op.HASH ? new Interval(0, 1) : ranges.getOrDefault(term, Interval.ANY);
    }

    private Interval enclose(Term term) {
        List<Interval> operands =
                new ArrayList<>(term.args().stream().map(this::range).toList());
        while (operands.size() < 3) {
            operands.add(Interval.of(0));
        }
        Interval remainder = term.op() == Op.SUB ? remainder(term.arg(0), line(term.arg(1))) : Interval.ANY;
        return switch (term.op()) {
            case ADD, SUB, MUL, MIN, MAX, NEGATE, ABS ->
                Interval.apply(term.op(), operands.get(0), operands.get(1), operands.get(2))
                        .within(remainder);
            default -> Interval.ANY;
        };
    }

    /** The range of {@code x - tiles}, if that is {@code x - floor(x / spacing + shift) * spacing}. */
    private Interval remainder(Term x, Line tiles) {
        if (tiles.base.op() != Op.FLOOR || tiles.offset != 0 || !(tiles.rate > 0)) {
            return Interval.ANY;
        }
        Line index = line(tiles.base.arg(0));
        return index.base.equals(x) && sum(index.rate * tiles.rate, -1) == 0
                ? new Interval(-index.offset * tiles.rate, (1 - index.offset) * tiles.rate)
                : Interval.ANY;
    }

    /** For an angle of a narrow range, such as half of a copy's random turn. A driver's own sine must first reduce any angle. */
    private Term series(Op op, Term angle) {
        double centre = range(angle).middle();
        Term t = make(Op.SUB, angle, number(centre));
        Term squared = make(Op.MUL, t, t);
        Term[] sums = {number(0), number(0)};
        for (int power = LAST_POWER; power >= 0; power--) {
            double factorial = IntStream.rangeClosed(1, power).asDoubleStream().reduce(1, (a, b) -> a * b);
            if (Math.pow(range(angle).width() / 2, power) / factorial > 1e-8) {
                sums[power % 2] = make(
                        Op.ADD, make(Op.MUL, sums[power % 2], squared), number((power % 4 < 2 ? 1 : -1) / factorial));
            }
        }
        double rate = op == Op.SIN ? Math.cos(centre) : -Math.sin(centre);
        return make(
                Op.ADD,
                make(Op.MUL, sums[0], number(op.apply(centre, 0, 0))),
                make(Op.MUL, make(Op.MUL, sums[1], t), number(rate)));
    }

    /** Whether a choice only turns a double's rounding error into 0. A float's is far larger, and would pass. */
    private static boolean dropsRounding(Term condition, Term ifTrue, Term ifFalse) {
        return ifTrue.is(0)
                && condition.op() == Op.LESS
                && condition.arg(1).is(1e-12)
                && condition.arg(0).op() == Op.ABS
                && condition.arg(0).arg(0).equals(ifFalse);
    }

    /** The least or the greatest of two, if there is a cheaper way to it. */
    private @Nullable Term choose(Op op, Term a, Term b) {
        if (sum(range(a).high(), -range(b).low()) <= 0) {
            return op == Op.MIN ? a : b;
        }
        if (sum(range(b).high(), -range(a).low()) <= 0) {
            return op == Op.MIN ? b : a;
        }
        Line left = line(a);
        Line right = line(b);
        boolean areRoots = left.base.op() == Op.SQRT && right.base.op() == Op.SQRT;
        if (areRoots && left.rate == 1 && right.rate == 1 && left.offset == right.offset) {
            return make(Op.ADD, make(Op.SQRT, make(op, left.base.arg(0), right.base.arg(0))), number(left.offset));
        }
        return null;
    }
}

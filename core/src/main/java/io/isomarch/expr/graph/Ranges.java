package io.isomarch.expr.graph;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What values a number can take, over the whole range of its parameters and of time, by interval arithmetic. */
public final class Ranges {
    /** The time lies within this many seconds of zero. */
    public static final double MAX_TIME = 1e12;

    private static final Interval ALL_TIME = new Interval(-MAX_TIME, MAX_TIME);
    private static final int MAX_PIECES = 256;

    /** The answer to "does it always hold?". */
    public enum Verdict {
        ALWAYS,
        NOT_ALWAYS,
        UNKNOWN
    }

    private final Tape tape;
    private final Map<Integer, Tape.Compute> sources = new HashMap<>();
    private final Map<Term, Interval> whole = new LinkedHashMap<>();

    private Ranges(Term number) {
        tape = new Tape(Noise.marked(Graph.share(List.of(number))));
        for (Term leaf : Graph.liveLeaves(List.of(number))) {
            whole.put(leaf, ofLeaf(leaf));
        }
    }

    /** The range of a parameter, or of the time. */
    public static Interval ofLeaf(Term leaf) {
        return leaf instanceof Param param ? new Interval(param.min(), param.max()) : ALL_TIME;
    }

    /** Encloses every value of a number that does not depend on the point. */
    public static Interval of(Scalar number) {
        Term term = (Term) number;
        if (term.op() == Op.CONSTANT) {
            return Interval.of(term.value());
        }
        Interval range = term.range;
        if (range == null) {
            Ranges ranges = new Ranges(withSummaries(term));
            range = ranges.over(ranges.whole);
            term.range = range;
        }
        return range;
    }

    /**
     * Marks a long formula that has just been made. {@link #of} then takes it for a parameter with its range, and does not go through
     * it again for each number that is built on it.
     */
    public static Scalar summarised(Scalar number) {
        Term term = (Term) number;
        term.summarised = term.hasRange() && !term.args().isEmpty();
        return number;
    }

    private static Term withSummaries(Term term) {
        Predicate<Term> stops = part -> part.summarised && !part.equals(term);
        Map<Term, Term> summaries = new HashMap<>();
        for (Term part : Graph.postOrder(List.of(term), next -> stops.test(next) ? List.of() : next.args())) {
            if (stops.test(part)) {
                Interval range = of((Scalar) part);
                summaries.put(part, new Term.OfParam("", range.low(), range.low(), range.high()));
            }
        }
        return summaries.isEmpty()
                ? term
                : Graph.replace(List.of(term), summaries).get(0);
    }

    /** Encloses a number for any ranges of its leaves, which may be scalar inputs too. */
    public static Function<Map<Term, Interval>, Interval> enclosure(Scalar number) {
        return new Ranges((Term) number)::over;
    }

    /** Whether the number stays within limits. Ranges are halved to get past a parameter that appears twice. */
    public static Verdict stays(Scalar number, double low, double high) {
        Term term = (Term) number;
        if (term.op() == Op.CONSTANT) {
            return low <= term.value() && term.value() <= high ? Verdict.ALWAYS : Verdict.NOT_ALWAYS;
        }
        Ranges ranges = new Ranges(term);
        List<Term> leaves = List.copyOf(ranges.whole.keySet());
        Deque<Map<Term, Interval>> pieces = new ArrayDeque<>(List.of(ranges.whole));
        for (int tried = 0; tried < MAX_PIECES && !pieces.isEmpty(); tried++) {
            Map<Term, Interval> piece = pieces.remove();
            Interval range = ranges.over(piece);
            if (range.high() < low || range.low() > high) {
                return Verdict.NOT_ALWAYS;
            }
            if (!(range.low() >= low && range.high() <= high)) {
                if (leaves.isEmpty()) {
                    return Verdict.NOT_ALWAYS;
                }
                pieces.addAll(ranges.halves(piece, leaves));
            }
        }
        return pieces.isEmpty() ? Verdict.ALWAYS : Verdict.UNKNOWN;
    }

    private List<Map<Term, Interval>> halves(Map<Term, Interval> piece, List<Term> leaves) {
        Term widest = Collections.max(
                leaves, Comparator.comparingDouble(leaf -> width(piece, leaf) / (width(whole, leaf) + Term.TINY)));
        Interval range = Objects.requireNonNull(piece.get(widest));
        Map<Term, Interval> lower = new HashMap<>(piece);
        Map<Term, Interval> upper = new HashMap<>(piece);
        lower.put(widest, new Interval(range.low(), range.middle()));
        upper.put(widest, new Interval(range.middle(), range.high()));
        return List.of(lower, upper);
    }

    private static double width(Map<Term, Interval> piece, Term leaf) {
        return Objects.requireNonNull(piece.get(leaf)).width();
    }

    private Interval over(Map<Term, Interval> leaves) {
        Interval[] registers = new Interval[tape.registerCount()];
        run(tape.steps(), registers, leaves);
        return registers[tape.results().get(0)];
    }

    private void run(List<Tape.Step> block, Interval[] r, Map<Term, Interval> leaves) {
        for (Tape.Step step : block) {
            if (step instanceof Tape.Compute compute) {
                r[compute.target()] = compute.op() == Op.MUL && compute.a() == compute.b()
                        ? Interval.apply(Op.MUL, r[compute.a()].abs(), r[compute.a()].abs(), r[compute.c()])
                        : Interval.apply(compute.op(), r[compute.a()], r[compute.b()], r[compute.c()]);
                sources.put(compute.target(), compute);
                Interval period = compute.op() == Op.SUB ? period(compute, r) : null;
                if (period != null) {
                    r[compute.target()] = r[compute.target()].within(period.hull(Interval.of(0)));
                }
            } else if (step instanceof Tape.Load load) {
                r[load.target()] = load.leaf().op() == Op.CONSTANT
                        ? Interval.of(load.leaf().value())
                        : Objects.requireNonNull(leaves.get(load.leaf()));
            } else if (step instanceof Tape.Repeat loop) {
                repeat(loop, r, leaves);
            } else if (step instanceof Tape.Call call && call.callee().equals(Noise.OCTAVE)) {
                r[call.targets().get(0)] = new Interval(-1, 1);
            }
        }
    }

    private void repeat(Tape.Repeat loop, Interval[] r, Map<Term, Interval> leaves) {
        Interval rounds = r[loop.rounds()];
        boolean mayHaveStopped = false;
        for (int round = 0; round < rounds.high(); round++) {
            mayHaveStopped |= round >= rounds.low() || (round > 0 && r[loop.exit()].high() > 0);
            Interval[] before = r.clone();
            r[loop.counter()] = Interval.of(round);
            run(loop.body(), r, leaves);
            for (int i = 0; mayHaveStopped && i < r.length; i++) {
                r[i] = before[i] == null ? r[i] : r[i].hull(before[i]);
            }
        }
    }

    /** The d of a difference {@code x − floor(x/d)·d}. Intervals alone would not see that both x are the same. */
    private @Nullable Interval period(Tape.Compute difference, Interval[] r) {
        Tape.Compute whole = source(difference.b(), Op.FLOOR);
        if (whole != null) {
            return whole.a() == difference.a() ? Interval.of(1) : null;
        }
        Tape.Compute product = source(difference.b(), Op.MUL);
        Tape.Compute floor = product == null ? null : source(product.a(), Op.FLOOR);
        Tape.Compute quotient = floor == null ? null : source(floor.a(), Op.DIV);
        return product != null && quotient != null && quotient.a() == difference.a() && quotient.b() == product.b()
                ? r[product.b()]
                : null;
    }

    private Tape.@Nullable Compute source(int register, Op op) {
        Tape.Compute source = sources.get(register);
        return source != null && source.op() == op ? source : null;
    }
}

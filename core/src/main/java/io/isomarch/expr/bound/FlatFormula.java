package io.isomarch.expr.bound;

import io.isomarch.expr.Loop;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Noise;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Tape;
import io.isomarch.expr.graph.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A formula as straight-line code on scalars, with its loops written out. Its <i>dimensions</i> are the point's three
 * coordinates and then its parameters.
 */
final class FlatFormula {
    static final int AXES = 3;

    /** A longer formula would leave a search too few boxes to try. */
    static final int MAX_STEPS = 20_000;

    /** The parameters and the time, from dimension {@link #AXES} on. */
    final List<Term> leaves;

    private final List<Step> steps = new ArrayList<>();
    private final Map<Step, Integer> indices = new HashMap<>();

    /** The steps that depend on the point. */
    private final BitSet varying = new BitSet();

    /** Over all of space, and all values of the parameters. */
    private final List<Interval> ranges = new ArrayList<>();

    private final List<Integer> results;
    private final Map<Integer, List<GradientRules.Rule>> rules;

    /** A formula that cannot be analysed. The message says why. */
    static final class UnsupportedException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        UnsupportedException(String message) {
            super(message);
        }
    }

    /** The terms read no input but {@link Argument#POINT}. */
    FlatFormula(List<Term> roots) {
        leaves = Graph.liveLeaves(roots);
        Tape tape = new Tape(Noise.marked(Graph.share(roots)));
        int[] registers = new int[tape.registerCount()];
        lower(tape.steps(), registers);
        results = tape.results().stream().map(register -> registers[register]).toList();
        rules = GradientRules.of(this);
    }

    Map<Integer, List<GradientRules.Rule>> rules() {
        return rules;
    }

    /** A step for each component of each root. */
    List<Integer> results() {
        return results;
    }

    Step step(int index) {
        return steps.get(index);
    }

    int size() {
        return steps.size();
    }

    boolean varies(int index) {
        return varying.get(index);
    }

    Interval range(int index) {
        return ranges.get(index);
    }

    /** The steps that these need, themselves included, in order. */
    int[] neededBy(List<Integer> roots) {
        BitSet needed = new BitSet();
        roots.forEach(needed::set);
        for (int i = needed.length() - 1; i >= 0; i = needed.previousSetBit(i - 1)) {
            step(i).args().forEach(needed::set);
        }
        return needed.stream().toArray();
    }

    private void lower(List<Tape.Step> block, int[] registers) {
        for (Tape.Step each : block) {
            if (each instanceof Tape.Compute c) {
                registers[c.target()] = switch (c.op()) {
                    case COPY -> registers[c.a()];
                    case MIX, SELECT, HASH -> apply(c.op(), registers[c.a()], registers[c.b()], registers[c.c()]);
                    case ADD, SUB, MUL, DIV, MIN, MAX, AND, OR, LESS, POW, ATAN2 ->
                        apply(c.op(), registers[c.a()], registers[c.b()]);
                    default -> apply(c.op(), registers[c.a()]);
                };
            } else if (each instanceof Tape.Load load && load.leaf().op() != Op.HANDLE) {
                registers[load.target()] = load(load.leaf(), load.component());
            } else if (each instanceof Tape.Repeat loop) {
                unroll(loop, registers);
            } else if (each instanceof Tape.Call call && call.callee().equals(Noise.OCTAVE)) {
                registers[call.targets().get(0)] = add(new Step(
                        Op.CALL, call.args().stream().map(arg -> registers[arg]).toList(), 0));
            } else {
                throw new UnsupportedException("reads an image or a texture");
            }
        }
    }

    private int load(Term leaf, int component) {
        return leaf.op() == Op.CONSTANT
                ? constant(leaf.value())
                : input(leaf.op() == Op.INPUT ? component : AXES + leaves.indexOf(leaf));
    }

    /** A round that may not run chooses between each variable's new value and its old one. */
    private void unroll(Tape.Repeat loop, int[] registers) {
        // A loop's variables are the only registers that are stored from later ones.
        int[] variables = loop.body().stream()
                .flatMapToInt(step -> step instanceof Tape.Compute store && store.target() < store.a()
                        ? IntStream.of(store.target())
                        : IntStream.empty())
                .toArray();
        int rounds = registers[loop.rounds()];
        int runs = constant(1);
        for (int round = 0;
                round < Math.min(range(rounds).high(), Loop.MAX_ROUNDS)
                        && range(runs).high() > 0;
                round++) {
            runs = apply(Op.AND, runs, apply(Op.LESS, constant(round), rounds));
            int[] before = Arrays.stream(variables)
                    .map(variable -> registers[variable])
                    .toArray();
            registers[loop.counter()] = constant(round);
            lower(loop.body(), registers);
            for (int i = 0; i < variables.length; i++) {
                registers[variables[i]] = apply(Op.SELECT, runs, registers[variables[i]], before[i]);
            }
            runs = apply(Op.AND, runs, apply(Op.NOT, registers[loop.exit()]));
        }
    }

    int constant(double value) {
        return add(new Step(Op.CONSTANT, List.of(), value + 0.0));
    }

    int input(int dimension) {
        return add(new Step(Op.INPUT, List.of(), dimension));
    }

    int apply(Op op, Integer... operands) {
        Step step = new Step(op, List.of(operands), 0);
        Step a = step(step.arg(0));
        Step b = step(step.arg(1));
        if (step.args().stream().allMatch(arg -> step(arg).isConstant())) {
            return constant(op.apply(a.number(), b.number(), step(step.arg(2)).number()));
        }
        int simpler = switch (op) {
            case SELECT ->
                a.isConstant() ? step.arg(a.number() != 0 ? 1 : 2) : step.arg(1) == step.arg(2) ? step.arg(1) : -1;
            case MUL -> is(a, 0) || is(b, 1) ? step.arg(0) : is(b, 0) || is(a, 1) ? step.arg(1) : -1;
            case ADD -> is(b, 0) ? step.arg(0) : is(a, 0) ? step.arg(1) : -1;
            case SUB -> step.arg(0) == step.arg(1) ? constant(0) : is(b, 0) ? step.arg(0) : -1;
            case SQRT -> Norms.root(this, step.arg(0), 0.5);
            case POW -> is(b, 1) ? step.arg(0) : b.isConstant() ? Norms.root(this, step.arg(0), b.number()) : -1;
            default -> -1;
        };
        return simpler >= 0 ? simpler : add(step);
    }

    private static boolean is(Step step, double value) {
        return step.isConstant() && step.number() == value;
    }

    /** Adds a step as it is, unless there is an equal one. */
    int add(Step step) {
        Integer known = indices.get(step);
        if (known != null) {
            return known;
        }
        if (steps.size() == MAX_STEPS) {
            throw new UnsupportedException("runs over " + MAX_STEPS + " operations");
        }
        int dimension = step.op() == Op.INPUT ? (int) step.number() : -1;
        varying.set(
                steps.size(),
                (dimension >= 0 && dimension < AXES) || step.args().stream().anyMatch(varying::get));
        ranges.add(
                dimension >= AXES
                        ? Ranges.ofLeaf(leaves.get(dimension - AXES))
                        : dimension >= 0 ? Interval.ANY : enclose(step, ranges::get));
        indices.put(step, steps.size());
        steps.add(step);
        return steps.size() - 1;
    }

    /** Encloses the values of any step but an input, given those of the steps before it. */
    Interval enclose(Step step, IntFunction<Interval> values) {
        if (step.isConstant()) {
            return Interval.of(step.number()).within(Interval.ANY);
        }
        Interval a = values.apply(step.arg(0));
        Interval b = values.apply(step.arg(1));
        Interval value = switch (step.op()) {
            case CALL -> new Interval(-1, 1);
            case LENGTH -> Norms.enclose(step.args().stream().map(values::apply).toList(), step.number());
            case MUL -> step.arg(0) == step.arg(1) ? Gradient.product(a.abs(), a.abs()) : Gradient.product(a, b);
            // A length is never negative, so dividing by it keeps the sign. A later min can then bound a metaball's
            // pole.
            case DIV ->
                a.low() > 0
                                && b.low() == 0
                                && b.high() > 0
                                && !Norms.components(this, step.arg(1)).isEmpty()
                        ? new Interval(a.low() / b.high(), Double.POSITIVE_INFINITY)
                        : Interval.apply(Op.DIV, a, b, b);
            default -> Interval.apply(step.op(), a, b, values.apply(step.arg(2)));
        };
        return value.within(step.op() == Op.SUB ? remainder(step, values) : Interval.ANY);
    }

    /** The range of {@code x − floor(x/d + c)·d}. Intervals alone would not see that both x are the same. */
    private Interval remainder(Step difference, IntFunction<Interval> values) {
        Step whole = step(difference.arg(1));
        int period = whole.op() == Op.MUL ? whole.arg(1) : -1;
        Step floor = period < 0 ? whole : step(whole.arg(0));
        if (floor.op() != Op.FLOOR) {
            return Interval.ANY;
        }
        int x = difference.arg(0);
        Step inner = step(floor.arg(0));
        boolean shifted =
                floor.arg(0) != x && inner.op() == Op.ADD && step(inner.arg(1)).isConstant();
        int quotient = shifted ? inner.arg(0) : floor.arg(0);
        double shift = shifted ? step(inner.arg(1)).number() : 0;
        Interval share = new Interval(-shift, 1 - shift);
        if (period < 0) {
            return quotient == x ? share : Interval.ANY;
        }
        boolean divides = step(quotient).equals(new Step(Op.DIV, List.of(x, period), 0))
                || (quotient == x && is(step(period), 1));
        return divides ? Gradient.product(share, values.apply(period)) : Interval.ANY;
    }

    /** A step for a result less the point's coordinate along an axis, in which the two cancel where they can. */
    int shiftOf(int result, int axis) {
        int coordinate = input(axis);
        Map<Integer, Integer> rests = new HashMap<>(Map.of(coordinate, constant(0)));
        for (int index : neededBy(List.of(result))) {
            Step step = step(index);
            List<Integer> at =
                    step.args().stream().map(arg -> rests.getOrDefault(arg, -1)).toList();
            if ((step.op() == Op.ADD || step.op() == Op.SUB) && at.get(0) >= 0) {
                rests.put(index, apply(step.op(), at.get(0), step.arg(1)));
            } else if (step.op() == Op.ADD && at.get(1) >= 0) {
                rests.put(index, apply(Op.ADD, step.arg(0), at.get(1)));
            } else if (step.op() == Op.MIX && at.get(0) >= 0 && at.get(1) >= 0) {
                rests.put(index, apply(Op.MIX, at.get(0), at.get(1), step.arg(2)));
            } else if (step.op() == Op.SELECT && at.get(1) >= 0 && at.get(2) >= 0) {
                rests.put(index, apply(Op.SELECT, step.arg(0), at.get(1), at.get(2)));
            }
        }
        return rests.getOrDefault(result, apply(Op.SUB, result, coordinate));
    }
}

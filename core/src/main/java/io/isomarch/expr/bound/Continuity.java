package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Decides whether a formula is continuous across a <i>switch</i>: a floor, a sign, a comparison or the cut of an arc
 * tangent. It is, for example, across the floor in {@code |fract(x) − ½|}.
 *
 * <p>Intervals cannot prove an equality, and samples would miss a jump that is confined to a small place. So this tests an
 * identity of polynomials. It works the formula out on both sides of the switch, at random values of all else. Every
 * operation that could confine a jump, such as a maximum or another switch, is replaced by an arbitrary smooth function
 * that keeps only its symmetries, unless its operands are constants there. Sides that still agree are equal everywhere.
 * Switches that meet are then continuous together, since each is for any state of the others.
 */
final class Continuity {
    /** A floor is tried at this many whole numbers in a row, so that a jump at only every few of them shows. */
    private static final int TRIALS = 12;

    /** Failing that, it is tried at each whole number of a box that has up to this many, none of them large. */
    private static final int MAX_STAIRS = 64;

    private static final int MAX_WHOLE = 1000;

    private static final double ROUNDING = 1e-11;

    /** The most steps that it works out in all. Past that, a switch counts as a jump. */
    private static final int MAX_WORK = 200_000;

    private final FlatFormula formula;
    private final int[] order;
    private final List<Integer> results;
    private final Map<Integer, Boolean> verdicts = new HashMap<>();
    private final Map<List<Integer>, Boolean> stairs = new HashMap<>();
    private int work;

    /** For each step, its value in each trial on one side, and then on the other. */
    private double[][] values = {};

    Continuity(FlatFormula formula, int[] order, List<Integer> results) {
        this.formula = formula;
        this.order = order;
        this.results = results;
    }

    /** Where the switch's results lie in a range. */
    boolean holdsAcross(int at, Interval range) {
        // A floor that is clamped, as in a counted repeat, is continuous for reasons that differ from step to step.
        return holdsAcross(at)
                || (formula.step(at).op() == Op.FLOOR
                        && range.width() <= MAX_STAIRS
                        && range.magnitude() < MAX_WHOLE
                        && IntStream.rangeClosed((int) Math.ceil(range.low()) + 1, (int) Math.floor(range.high()))
                                .allMatch(whole -> holdsAt(at, whole)));
    }

    private boolean holdsAt(int floor, int whole) {
        return stairs.computeIfAbsent(
                List.of(floor, whole),
                key -> (work += order.length) <= MAX_WORK
                        && agrees(floor, trial -> whole, trial -> whole - 1, trial -> whole));
    }

    private boolean holdsAcross(int at) {
        return verdicts.computeIfAbsent(
                at,
                key -> (work += order.length) <= MAX_WORK
                        && switch (formula.step(at).op()) {
                            case FLOOR -> agrees(at, trial -> trial - 5, trial -> trial - 6, trial -> trial - 5);
                            case SIGN ->
                                agrees(at, trial -> 0, trial -> -1, trial -> 0)
                                        && agrees(at, trial -> 0, trial -> 0, trial -> 1);
                            case LESS -> agrees(at, trial -> 0, trial -> 1, trial -> 0);
                            default -> agrees(at, trial -> 0, trial -> Math.PI, trial -> -Math.PI);
                        });
    }

    /** Each function takes the trial, and gives the switch's operand there, or its result on one side. */
    private boolean agrees(int at, IntToDoubleFunction operand, IntToDoubleFunction before, IntToDoubleFunction after) {
        values = new double[formula.size()][];
        for (int index : order) {
            values[index] = formula.varies(index) ? values[index] : evaluate(index);
        }
        double[] target = sides(operand, operand);
        Step step = formula.step(at);
        int pinned = step.arg(0);
        boolean compares = step.op() == Op.LESS;
        if (compares && formula.varies(step.arg(0)) && formula.varies(step.arg(1))) {
            pinned = Math.max(step.arg(0), step.arg(1));
        } else {
            if (compares) {
                pinned = step.arg(formula.varies(step.arg(0)) ? 0 : 1);
                target = values[step.arg(0) + step.arg(1) - pinned].clone();
            }
            pinned = solve(pinned, target);
        }
        boolean meets = compares && formula.varies(step.arg(0)) && formula.varies(step.arg(1));
        for (int index : order) {
            if (index == at) {
                values[index] = sides(before, after);
            } else if (index == pinned && formula.varies(index)) {
                values[index] =
                        meets && step.arg(0) != step.arg(1) ? values[step.arg(0) + step.arg(1) - pinned] : target;
            } else if (formula.varies(index)) {
                values[index] = evaluate(index);
                if (hidesAJump(index)) {
                    return false;
                }
            }
        }
        return results.stream().noneMatch(this::jumps);
    }

    private static double[] sides(IntToDoubleFunction before, IntToDoubleFunction after) {
        double[] both = new double[2 * TRIALS];
        Arrays.setAll(both, i -> i < TRIALS ? before.applyAsDouble(i) : after.applyAsDouble(i - TRIALS));
        return both;
    }

    /** Follows a step back through what is linear, turning its values into those of the step that it returns. */
    private int solve(int index, double[] target) {
        int base = index;
        while (true) {
            Step step = formula.step(base);
            if (step.args().stream().filter(formula::varies).count() != 1) {
                return base;
            }
            boolean first = formula.varies(step.arg(0));
            double[] other = values[step.arg(first ? 1 : 0)];
            switch (step.op()) {
                case NEGATE -> Arrays.setAll(target, i -> -target[i]);
                case ADD -> Arrays.setAll(target, i -> target[i] - other[i]);
                case SUB -> Arrays.setAll(target, i -> first ? target[i] + other[i] : other[i] - target[i]);
                case MUL -> Arrays.setAll(target, i -> target[i] / other[i]);
                case DIV -> Arrays.setAll(target, i -> first ? target[i] * other[i] : other[i] / target[i]);
                default -> {
                    return base;
                }
            }
            base = step.arg(first ? 0 : 1);
        }
    }

    private boolean jumps(int index) {
        return IntStream.range(0, TRIALS).anyMatch(i -> values[index][i] != values[index][TRIALS + i]);
    }

    /** A sum with one side that jumps must jump, however large the other side is. */
    private boolean hidesAJump(int index) {
        Step step = formula.step(index);
        return (step.op() == Op.ADD || step.op() == Op.SUB)
                && jumps(step.arg(0)) != jumps(step.arg(1))
                && !jumps(index);
    }

    private double[] evaluate(int index) {
        Step step = formula.step(index);
        double[] result = new double[2 * TRIALS];
        if (step.args().isEmpty()) {
            // Inputs near 1 keep high powers from overflowing or vanishing.
            Arrays.setAll(result, i -> step.isConstant() ? step.number() : 0.6 + Op.hash(index, i % TRIALS, 0));
            return result;
        }
        boolean exact = step.args().stream().allMatch(this::isConstant) && !isOnItsOwnSwitch(step);
        double[] rounding = new double[2 * TRIALS];
        for (int i = 0; i < result.length; i++) {
            double a = values[step.arg(0)][i];
            double b = values[step.arg(1)][i];
            double c = values[step.arg(2)][i];
            result[i] = exact ? exactly(step, i) : arbitrarily(step, index, i);
            rounding[i] = ROUNDING
                    * switch (step.op()) {
                        case ADD, SUB -> Math.abs(a) + Math.abs(b);
                        case SIN, COS -> Math.abs(a);
                        case MIX -> Math.abs(a * (1 - c)) + Math.abs(b * c);
                        default -> Math.abs(result[i]);
                    };
            result[i] = Math.abs(result[i]) <= Math.max(rounding[i], 10 * Term.TINY) && Double.isFinite(result[i])
                    ? 0
                    : result[i];
        }
        if (IntStream.range(0, TRIALS)
                .allMatch(i -> Math.abs(result[i] - result[TRIALS + i]) <= Math.min(rounding[i], Double.MAX_VALUE))) {
            System.arraycopy(result, 0, result, TRIALS, TRIALS);
        }
        return result;
    }

    /** Whether a step has the same value in all trials, on each side of the switch separately. */
    private boolean isConstant(int index) {
        double[] own = values[index];
        return IntStream.range(0, 2 * TRIALS)
                .allMatch(i -> Math.abs(own[i] - own[i - i % TRIALS]) <= ROUNDING * Math.abs(own[i]));
    }

    private boolean isOnItsOwnSwitch(Step step) {
        return IntStream.of(0, TRIALS).anyMatch(i -> {
            double a = values[step.arg(0)][i];
            double edge = switch (step.op()) {
                case FLOOR -> Math.rint(a);
                case LESS -> values[step.arg(1)][i];
                case SIGN, ATAN2 -> 0;
                default -> Double.NaN;
            };
            return Math.abs(a - edge) <= 1e-9 * Math.abs(edge);
        });
    }

    private double exactly(Step step, int i) {
        return switch (step.op()) {
            case LENGTH ->
                Norms.of(
                        step.args().stream()
                                .mapToDouble(arg -> Math.abs(values[arg][i]))
                                .toArray(),
                        step.number());
            case CALL, HASH -> arbitrarily(step, 0, i);
            default -> step.op().apply(values[step.arg(0)][i], values[step.arg(1)][i], values[step.arg(2)][i]);
        };
    }

    private double arbitrarily(Step step, int index, int i) {
        double a = values[step.arg(0)][i];
        double b = values[step.arg(1)][i];
        double c = values[step.arg(2)][i];
        return switch (step.op()) {
            case ADD, SUB, MUL, DIV, NEGATE, MIX, SIN, COS, NOT -> step.op().apply(a, b, c);
            case AND -> a * b;
            case OR -> a + b - a * b;
            case SELECT -> a == 1 ? b : a == 0 ? c : a * b + (1 - a) * c;
            // Switches are told apart even if their operands are equal, since they may be in different states.
            case FLOOR -> a - 0.5 - 0.4 * Math.sin(2 * Math.PI * (a - Math.floor(a)) + index);
            case LESS, SIGN, ATAN2 -> wave(index + spread(a) + 0.7 * spread(b));
            case ABS -> wave(spread(Math.abs(a)));
            case MIN, MAX ->
                wave(step.op().name().hashCode() % 97 + spread(Math.min(a, b)) + 0.7 * spread(Math.max(a, b)));
            default -> {
                double phase = step.op().name().hashCode() % 97 + step.number();
                for (int k = 0; k < step.args().size(); k++) {
                    double arg = values[step.arg(k)][i];
                    phase += spread(step.op() == Op.LENGTH ? Math.abs(arg) : arg) * Math.sqrt(k + 2);
                }
                yield wave(phase);
            }
        };
    }

    /** A signed logarithm: it is monotonic, and turns a relative difference at any size into an absolute one. */
    private static double spread(double value) {
        return Math.copySign(Math.log1p(Math.abs(value) * 1e20), value);
    }

    private static double wave(double phase) {
        return 1.1 + 0.4 * Math.sin(phase);
    }
}

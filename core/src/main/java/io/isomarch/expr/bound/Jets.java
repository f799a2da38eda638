package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Noise;
import io.isomarch.expr.graph.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Forward differentiation in interval arithmetic: encloses the value and the gradient of each step over a box. */
final class Jets {
    private static final Interval UNIT = new Interval(-1, 1);
    private static final Interval ONE = Interval.of(1);

    private final FlatFormula formula;
    private final List<Integer> results;
    private final int[] order;
    private final List<List<GradientRules.Rule>> rules;
    private final Continuity continuity;
    private final Interval[] values;
    private final Gradient[] gradients;

    Jets(FlatFormula formula, List<Integer> results, Map<Integer, List<GradientRules.Rule>> rules) {
        this.formula = formula;
        this.results = results;
        order = formula.neededBy(results);
        this.rules = Arrays.stream(order)
                .mapToObj(index -> rules.getOrDefault(index, List.of()))
                .toList();
        continuity = new Continuity(formula, order, results);
        values = new Interval[formula.size()];
        gradients = new Gradient[formula.size()];
    }

    /** The steps of one evaluation. */
    int size() {
        return order.length;
    }

    /** The dimensions that the results read. */
    int[] dimensions() {
        return Arrays.stream(order)
                .mapToObj(formula::step)
                .filter(step -> step.op() == Op.INPUT)
                .mapToInt(step -> (int) step.number())
                .sorted()
                .toArray();
    }

    /** The values of the first result over a box, which has a range for each dimension. */
    Interval value(Interval[] box) {
        for (int index : order) {
            Step step = formula.step(index);
            values[index] = step.op() == Op.INPUT ? box[(int) step.number()] : formula.enclose(step, i -> values[i]);
        }
        return values[results.get(0)];
    }

    /**
     * No less than the first result over a box. Plain intervals overstate it in proportion to the box's size, and the mean value
     * theorem in proportion to its square.
     */
    double highest(Interval[] box) {
        double plain = value(box).high();
        if ((box[0].width() == 0 && box[1].width() == 0 && box[2].width() == 0)
                || !(slopeOverLast() < Double.POSITIVE_INFINITY)) {
            return plain;
        }
        Interval[] from = box.clone();
        double rise = 0;
        for (int axis = 0; axis < FlatFormula.AXES; axis++) {
            double low = partial(axis).low();
            double high = partial(axis).high();
            // Along an axis in which it only rises or only falls, it is highest at one end.
            from[axis] = Interval.of(low >= 0 ? box[axis].high() : high <= 0 ? box[axis].low() : box[axis].middle());
            rise += low >= 0 || high <= 0 ? 0 : Math.max(-low, high) * box[axis].width() / 2;
        }
        return Math.min(plain, value(from).high() + rise);
    }

    /** After {@link #slope}: the first result's derivative along an axis. */
    Interval partial(int axis) {
        Gradient gradient = gradients[results.get(0)];
        Interval own = axis == 0 ? gradient.x() : axis == 1 ? gradient.y() : gradient.z();
        return new Interval(own.low() - gradient.ball(), own.high() + gradient.ball());
    }

    /** After {@link #value}: keeps to the points at which the first result lies in a range, which limits what it sums. */
    void narrow(Interval range) {
        narrow(results.get(0), range, range);
        for (int i = order.length - 1; i >= 0; i--) {
            Step step = formula.step(order[i]);
            Interval own = values[order[i]];
            if (step.op() == Op.ADD) {
                narrow(step.arg(0), of(Op.SUB, own, values[step.arg(1)]), own);
                narrow(step.arg(1), of(Op.SUB, own, values[step.arg(0)]), own);
            } else if (step.op() == Op.SUB) {
                narrow(step.arg(0), of(Op.ADD, own, values[step.arg(1)]), own);
                narrow(step.arg(1), of(Op.SUB, values[step.arg(0)], own), own);
            } else if (step.op() == Op.MAX && values[step.arg(1)].high() < own.low()) {
                narrow(step.arg(0), own, own);
            }
        }
    }

    /** It leaves room for the rounding of a sum, which loses a small term beside a large one. */
    private void narrow(int index, Interval range, Interval sum) {
        Interval limits = values[index];
        double size = Math.max(finite(sum.low()), finite(sum.high()));
        Interval narrowed = new Interval(
                        range.low() - 1e-12 * (size + Math.abs(range.low())),
                        range.high() + 1e-12 * (size + Math.abs(range.high())))
                .within(limits);
        values[index] = narrowed.low() <= narrowed.high() ? narrowed : limits;
    }

    private static double finite(double end) {
        return Double.isFinite(end) ? Math.abs(end) : 0;
    }

    /** The results' Lipschitz constant over a box. It is infinite if they may jump there, or be undefined. */
    double slope(Interval[] box) {
        value(box);
        return slopeOverLast();
    }

    /** The same over the box that {@link #value} was last given. */
    double slopeOverLast() {
        for (int i = 0; i < order.length; i++) {
            Gradient best = formula.varies(order[i]) ? gradient(order[i]) : Gradient.ZERO;
            for (GradientRules.Rule rule : rules.get(i)) {
                Gradient other = rule.apply(values, gradients);
                best = other.length() < best.length() ? other : best;
            }
            gradients[order[i]] = best;
        }
        boolean defined = results.stream().allMatch(result -> values[result].magnitude() < Double.POSITIVE_INFINITY);
        return defined ? Gradient.stretch(gradientsOf(results)) : Double.POSITIVE_INFINITY;
    }

    /** After {@link #slope}: the operation from which the steepest path to the results begins to be steeper than a limit. */
    Op cause(double limit) {
        List<Integer> suspects = results;
        Op cause = Op.DIV;
        while (true) {
            Optional<Integer> steep = suspects.stream()
                    .filter(index -> !(gradients[index].length() <= limit))
                    .findFirst();
            if (steep.isEmpty()) {
                return cause;
            }
            cause = formula.step(steep.get()).op();
            suspects = formula.step(steep.get()).args();
        }
    }

    private List<Gradient> gradientsOf(List<Integer> steps) {
        List<Gradient> rows = new ArrayList<>(steps.size());
        steps.forEach(index -> rows.add(gradients[index]));
        return rows;
    }

    private Gradient gradient(int index) {
        Step step = formula.step(index);
        if (step.op() == Op.INPUT) {
            return Gradient.ofCoordinate((int) step.number());
        }
        Interval value = values[index];
        Interval a = values[step.arg(0)];
        Interval b = values[step.arg(1)];
        Interval c = values[step.arg(2)];
        Gradient da = gradients[step.arg(0)];
        Gradient db = gradients[step.arg(1)];
        Gradient dc = gradients[step.arg(2)];
        return switch (step.op()) {
            case ADD -> da.plus(db);
            case SUB -> da.plus(db.times(-1));
            case NEGATE -> da.times(-1);
            case MUL ->
                step.arg(0) == step.arg(1) ? da.times(a).times(2) : da.times(b).plus(db.times(a));
            case DIV ->
                b.contains(0)
                        ? Gradient.INFINITE
                        : da.plus(db.times(value).times(-1)).times(of(Op.DIV, ONE, b));
            case MIN -> a.high() <= b.low() ? da : b.high() <= a.low() ? db : da.hull(db);
            case MAX -> a.low() >= b.high() ? da : b.low() >= a.high() ? db : da.hull(db);
            case MIX -> da.times(of(Op.SUB, ONE, c)).plus(db.times(c)).plus(dc.times(of(Op.SUB, b, a)));
            case ABS -> a.low() >= 0 ? da : a.high() <= 0 ? da.times(-1) : da.times(UNIT);
            case SQRT -> da.times(of(Op.DIV, Interval.of(0.5), value));
            case SIN -> da.times(of(Op.COS, a, a));
            case COS -> da.times(of(Op.SIN, a, a)).times(-1);
            case ACOS -> {
                Interval cosine = of(Op.SUB, ONE, Gradient.product(a.abs(), a.abs()));
                yield da.times(of(Op.DIV, Interval.of(-1), of(Op.SQRT, cosine, cosine)));
            }
            case ATAN2 -> angle(index, a, b, da, db);
            case EXP -> da.times(value);
            case LOG -> da.times(of(Op.DIV, ONE, a));
            case POW ->
                da.times(Gradient.product(b, of(Op.POW, a, of(Op.SUB, b, ONE))))
                        .plus(db.times(Gradient.product(value, of(Op.LOG, a, a))));
            case LENGTH -> norm(step, value);
            case CALL -> Gradient.within(Noise.OCTAVE_SLOPE * Gradient.stretch(gradientsOf(step.args())));
            case SELECT ->
                a.low() == 1 ? db : a.high() == 0 ? dc : value.width() == 0 ? Gradient.ZERO : da.plus(db.hull(dc));
            case FLOOR, SIGN, LESS -> {
                boolean steady = value.width() == 0 || (da.isZero() && db.isZero());
                yield steady || (da.isFinite() && db.isFinite() && continuity.holdsAcross(index, value))
                        ? Gradient.ZERO
                        : Gradient.INFINITE;
            }
            // Truth values, and a hash: they change only by jumps.
            default ->
                value.width() == 0 || (da.isZero() && db.isZero() && dc.isZero()) ? Gradient.ZERO : Gradient.INFINITE;
        };
    }

    private static Interval of(Op op, Interval a, Interval b) {
        return Interval.apply(op, a, b, b).within(Interval.ANY);
    }

    private Gradient angle(int index, Interval y, Interval x, Gradient dy, Gradient dx) {
        Interval radius = Norms.enclose(List.of(x, y), 2);
        if (radius.low() == 0 || (x.low() < 0 && y.contains(0) && !continuity.holdsAcross(index, values[index]))) {
            return Gradient.INFINITE;
        }
        return dy.times(x)
                .plus(dx.times(y).times(-1))
                .times(of(Op.DIV, ONE, Gradient.product(radius, radius)))
                .limited(Gradient.stretch(List.of(dx, dy)) / radius.low());
    }

    /** Along each component a p-norm changes by {@code ±(|v|/norm)^(p − 1)}, which is a unit vector of the dual norm. */
    private Gradient norm(Step step, Interval norm) {
        double p = step.number();
        Gradient sum = Gradient.ZERO;
        for (int arg : step.args()) {
            Interval share = of(Op.DIV, values[arg], norm).within(UNIT);
            sum = sum.plus(gradients[arg].times(
                    new Interval(signedPower(share.low(), p - 1), signedPower(share.high(), p - 1))));
        }
        return sum.limited(Norms.dual(step.args().size(), p) * Gradient.stretch(gradientsOf(step.args())));
    }

    private static double signedPower(double base, double exponent) {
        return exponent == 1 ? base : Math.copySign(Math.pow(Math.abs(base), exponent), base);
    }
}

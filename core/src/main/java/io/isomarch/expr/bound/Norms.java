package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the p-norms in a formula, such as {@code sqrt(x² + y²)} or {@code (x⁴ + y⁴ + z⁴)^¼}. A root alone is infinitely
 * steep at 0, and only the whole shows that a norm is not.
 */
final class Norms {
    /** Longer sums, and deeper powers, are left as they are. */
    private static final int MAX_PARTS = 16;

    /** A step's value, as {@code ±factor · |base|^exponent}. Both are steps, and the factor is never negative. */
    private record Power(int factor, int base, double exponent, boolean isSigned) {}

    private Norms() {}

    /** A step for a power of a sum, by way of a norm; −1 if the sum has no such form. */
    static int root(FlatFormula formula, int radicand, double exponent) {
        int sum = unguarded(formula, radicand);
        Step inner = formula.step(sum);
        boolean nested = inner.op() == Op.LENGTH;
        List<Power> parts = new ArrayList<>();
        for (int part : nested ? inner.args() : addends(formula, sum)) {
            Power power = power(formula, part, MAX_PARTS);
            parts.add(nested ? raised(formula, power, inner.number()) : power);
        }
        double p = parts.stream()
                .filter(part -> formula.varies(part.base))
                .mapToDouble(Power::exponent)
                .min()
                .orElse(0);
        double rest = p * exponent / (nested ? inner.number() : 1);
        if (!(p > 1 && rest > 1 - 1e-12)
                || (nested && p <= inner.number())
                || parts.stream().anyMatch(Power::isSigned)) {
            return -1;
        }
        List<Integer> components =
                parts.stream().map(part -> component(formula, part, p)).toList();
        int norm = formula.add(new Step(Op.LENGTH, components, p));
        return rest < 1 + 1e-12 ? norm : formula.add(new Step(Op.POW, List.of(norm, formula.constant(rest)), 0));
    }

    /** Without the limit that keeps a root's argument from being negative. */
    static int unguarded(FlatFormula formula, int index) {
        Step step = formula.step(index);
        boolean guards = step.op() == Op.MAX
                && formula.step(step.arg(1)).isConstant()
                && Math.abs(formula.step(step.arg(1)).number()) <= Term.TINY;
        return guards ? step.arg(0) : index;
    }

    /** The components of a step that is a Euclidean length, or a sum of squares. Any other has none. */
    static List<Integer> components(FlatFormula formula, int index) {
        Step step = formula.step(index);
        if (step.op() != Op.ADD) {
            return step.op() == Op.LENGTH && step.number() == 2 ? step.args() : List.of();
        }
        List<Step> addends = addends(formula, index).stream().map(formula::step).toList();
        return addends.stream().allMatch(each -> each.op() == Op.MUL && each.arg(0) == each.arg(1))
                ? addends.stream().map(each -> each.arg(0)).toList()
                : List.of();
    }

    /** The most that a p-norm of so many components is, over the Euclidean one. */
    static double dual(int count, double p) {
        return Math.pow(count, Math.max(0, 1 / p - 0.5));
    }

    static List<Integer> addends(FlatFormula formula, int sum) {
        List<Integer> addends = new ArrayList<>(List.of(sum));
        for (int i = 0; i < addends.size() && addends.size() < MAX_PARTS; ) {
            Step step = formula.step(addends.get(i));
            if (step.op() == Op.ADD) {
                addends.set(i, step.arg(0));
                addends.add(step.arg(1));
            } else {
                i++;
            }
        }
        return addends;
    }

    private static Power power(FlatFormula formula, int index, int budget) {
        Step step = formula.step(index);
        Power plain =
                new Power(formula.constant(1), index, 1, formula.range(index).low() < 0);
        if (budget == 0 || !formula.varies(index)) {
            return plain;
        }
        if (step.op() == Op.ABS) {
            return raised(formula, power(formula, step.arg(0), budget - 1), 1);
        }
        if (step.op() == Op.POW && formula.step(step.arg(1)).isConstant()) {
            Power base = power(formula, unguarded(formula, step.arg(0)), budget - 1);
            return base.isSigned
                    ? plain
                    : raised(formula, base, formula.step(step.arg(1)).number());
        }
        if (step.op() != Op.MUL && step.op() != Op.DIV) {
            return plain;
        }
        if (step.arg(0) == step.arg(1) && step.op() == Op.MUL) {
            return raised(formula, power(formula, step.arg(0), budget - 1), 2);
        }
        for (int side = step.op() == Op.DIV ? 1 : 0; side < 2; side++) {
            int factor = step.arg(side);
            if (!formula.varies(factor) && formula.range(factor).low() >= 0) {
                Power other = power(formula, step.arg(1 - side), budget - 1);
                return new Power(
                        formula.apply(step.op(), other.factor, factor), other.base, other.exponent, other.isSigned);
            }
        }
        Power a = power(formula, step.arg(0), budget / 2);
        Power b = power(formula, step.arg(1), budget / 2);
        return step.op() == Op.MUL && a.base == b.base
                ? new Power(
                        formula.apply(Op.MUL, a.factor, b.factor),
                        a.base,
                        a.exponent + b.exponent,
                        a.isSigned != b.isSigned)
                : plain;
    }

    /** A power of its absolute value. */
    private static Power raised(FlatFormula formula, Power power, double exponent) {
        return new Power(
                formula.apply(Op.POW, power.factor, formula.constant(exponent)),
                power.base,
                power.exponent * exponent,
                false);
    }

    private static int component(FlatFormula formula, Power part, double p) {
        int base = part.exponent == p
                ? part.base
                : formula.add(new Step(
                        Op.POW, List.of(formula.apply(Op.ABS, part.base), formula.constant(part.exponent / p)), 0));
        return formula.apply(Op.MUL, base, formula.apply(Op.POW, part.factor, formula.constant(1 / p)));
    }

    static Interval enclose(List<Interval> components, double p) {
        double[] least = new double[components.size()];
        double[] greatest = new double[components.size()];
        for (int i = 0; i < least.length; i++) {
            least[i] = components.get(i).abs().low();
            greatest[i] = components.get(i).magnitude();
        }
        return new Interval(of(least, p), of(greatest, p));
    }

    /** The components are not negative. */
    static double of(double[] components, double p) {
        double scale = 0;
        for (double each : components) {
            scale = Math.max(scale, each);
        }
        if (scale == 0 || scale == Double.POSITIVE_INFINITY) {
            return scale;
        }
        double sum = 0;
        for (double each : components) {
            sum += Math.pow(each / scale, p);
        }
        return scale * Math.pow(sum, 1 / p);
    }
}

package io.isomarch.expr.bound;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A bound that follows the parameters: a k-d tree over their ranges, with a proven number in each leaf. As a formula it is
 * a few comparisons, which a row works out like any other number. A wide range then costs nothing until it is used.
 */
final class Staircase {
    private static final int MAX_STAIRS = 16;

    /** The parameters that may be cut along, among the first {@link #MAX_TRIED}. */
    private static final int MAX_FOLLOWED = 4;

    private static final int MAX_TRIED = 12;

    /** A stair is cut if some of its values need a bound that is lower by this share. */
    private static final double WORTHWHILE = 0.2;

    private final List<Term> leaves;
    private final ToDoubleFunction<Interval[]> bound;
    private final double scale;
    private List<Integer> followed;

    private final class Stair {
        final Interval[] box;
        final double value;
        int dimension = -1;
        double saving;
        List<Stair> halves = List.of();

        Stair(Interval[] box, double limit) {
            this.box = box;
            value = Math.min(limit, bound.applyAsDouble(box));
            for (int each : followed) {
                double own = savingAlong(each);
                // Of two parameters that save about as much, prefer the one whose range has been cut less.
                double share = box[each].width() / Ranges.ofLeaf(param(each)).width();
                if (own > WORTHWHILE && own + 0.1 * share > saving) {
                    dimension = each;
                    saving = own + 0.1 * share;
                }
            }
        }

        double savingAlong(int each) {
            double least = DoubleStream.of(box[each].low(), box[each].middle(), box[each].high())
                    .map(pinned -> bound.applyAsDouble(Supremum.with(box, each, Interval.of(pinned))))
                    .min()
                    .orElseThrow();
            return Math.min(1, (value - least) / Math.max(Math.abs(value), scale));
        }

        /** Parameters are likeliest to stay near where they begin. */
        double priority() {
            boolean isInitial = followed.stream().allMatch(each -> box[each].contains(((Param) param(each)).initial()));
            return saving + (isInitial ? 0.5 : 0);
        }

        Scalar formula() {
            return halves.isEmpty()
                    ? Terms.constant(value)
                    : ((Scalar) param(dimension))
                            .lessThan(box[dimension].middle())
                            .select(halves.get(0).formula(), halves.get(1).formula());
        }
    }

    private Staircase(List<Term> leaves, ToDoubleFunction<Interval[]> bound, double scale) {
        this.leaves = leaves;
        this.bound = bound;
        this.scale = scale;
        followed = List.of();
    }

    /**
     * No less than what a function bounds, at each value of the parameters.
     *
     * @param most its bound over the whole box
     * @param scale smaller differences than a share of this do not matter
     */
    static Scalar of(
            FlatFormula formula, Interval[] whole, ToDoubleFunction<Interval[]> bound, double most, double scale) {
        Staircase staircase = new Staircase(formula.leaves, bound, scale);
        List<Integer> params = IntStream.range(FlatFormula.AXES, whole.length)
                .filter(each -> staircase.param(each).op() == Op.PARAM
                        && staircase.param(each).readsScene()
                        && whole[each].width() > 0)
                .limit(MAX_TRIED)
                .boxed()
                .toList();
        return params.isEmpty() ? Terms.constant(most) : staircase.build(whole, params, most);
    }

    private Term param(int dimension) {
        return leaves.get(dimension - FlatFormula.AXES);
    }

    private Scalar build(Interval[] whole, List<Integer> params, double most) {
        Map<Integer, Double> savings =
                params.stream().collect(Collectors.toMap(each -> each, new Stair(whole, most)::savingAlong));
        followed = params.stream()
                .filter(each -> savings.getOrDefault(each, 0.0) > WORTHWHILE)
                .sorted(Comparator.comparingDouble(each -> -savings.getOrDefault(each, 0.0)))
                .limit(MAX_FOLLOWED)
                .toList();
        Stair root = new Stair(whole, most);
        Queue<Stair> open = new PriorityQueue<>(Comparator.comparingDouble(stair -> -stair.priority()));
        open.add(root);
        for (int stairs = 1; stairs < MAX_STAIRS && !open.isEmpty(); ) {
            Stair next = open.remove();
            if (next.dimension >= 0) {
                Interval range = next.box[next.dimension];
                next.halves = Stream.of(
                                new Interval(range.low(), range.middle()), new Interval(range.middle(), range.high()))
                        .map(half -> new Stair(Supremum.with(next.box, next.dimension, half), next.value))
                        .toList();
                open.addAll(next.halves);
                stairs++;
            }
        }
        return root.formula();
    }
}

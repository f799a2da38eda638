package io.isomarch.plan.row;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps a slice of an array up to date with some scalars, as the parameters that they depend on change. */
public final class Numbers {
    public static final Numbers NONE = new Numbers(List.of(), List.of());

    private record Live(int index, Scalar formula, Interpreter interpreter) {}

    private final List<Live> live;
    private final List<LiveValues.Subscription> subscriptions;

    private Numbers(List<Live> live, List<LiveValues.Subscription> subscriptions) {
        this.live = live;
        this.subscriptions = subscriptions;
    }

    /** Writes the constants at once, and leaves handles alone. {@code onChange} runs when the others need a {@link #refresh}. */
    public static Numbers bind(List<Scalar> numbers, double[] values, int first, LiveValues source, Runnable onChange) {
        List<Live> live = new ArrayList<>();
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < numbers.size(); i++) {
            Term term = (Term) numbers.get(i);
            if (term.op() == Op.CONSTANT) {
                values[first + i] = term.value();
            } else if (term.op() != Op.HANDLE) {
                live.add(new Live(first + i, numbers.get(i), new Interpreter(numbers.get(i))));
                terms.add(term);
            }
        }
        return live.isEmpty()
                ? NONE
                : new Numbers(
                        live,
                        Graph.liveLeaves(terms).stream()
                                .map(leaf -> source.subscribe(leaf, onChange))
                                .toList());
    }

    boolean isLive() {
        return !live.isEmpty();
    }

    /** Whether none of the array's numbers changes from an index on. */
    boolean areConstantFrom(int index) {
        return live.isEmpty() || live.get(live.size() - 1).index < index;
    }

    public void refresh(double[] values, LiveValues source) {
        for (int i = 0; i < live.size(); i++) {
            values[live.get(i).index] = live.get(i).interpreter.evaluate(source);
        }
    }

    /** The array's numbers, with its formula for each one that changes. */
    public Scalar[] formulas(double[] values) {
        Scalar[] formulas = Arrays.stream(values).mapToObj(Terms::constant).toArray(Scalar[]::new);
        live.forEach(number -> formulas[number.index] = number.formula);
        return formulas;
    }

    public void release(LiveValues source) {
        subscriptions.forEach(source::cancel);
    }
}

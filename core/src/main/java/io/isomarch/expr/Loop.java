package io.isomarch.expr;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Scope;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.ArrayList;
import java.util.List;

/**
 * A counted loop, which stays a loop in the generated code.
 *
 * <pre>{@code
 * Loop loop = Loop.times(8);
 * Loop.Variable<Vec3> z = loop.variable(p);
 * z.set(z.get().abs().mul(2).sub(1));
 * loop.end();
 * Scalar result = z.get().length();
 * }</pre>
 *
 * <p>A loop begun inside another must end first.
 */
public final class Loop {
    /** The most rounds that a loop may have. */
    public static final int MAX_ROUNDS = 1024;

    private final Scope scope = new Scope();
    private final Scalar rounds;
    private final List<Term> initial = new ArrayList<>();
    private final List<Term> current = new ArrayList<>();
    private Condition exit = Terms.FALSE;
    private boolean ended;

    private Loop(Scalar rounds) {
        this.rounds = rounds;
    }

    /**
     * {@return a loop, ready for its body}
     *
     * @param rounds from 0 to {@link #MAX_ROUNDS}
     */
    public static Loop times(int rounds) {
        return new Loop(Scalar.of(Checks.count("rounds", rounds, 0, MAX_ROUNDS)));
    }

    /**
     * {@return a loop, ready for its body}
     *
     * @param rounds rounded down, and held to {@link #MAX_ROUNDS}
     */
    public static Loop times(Scalar rounds) {
        return new Loop(rounds.floor().clamp(0, MAX_ROUNDS));
    }

    /** {@return the number of the round, from 0} */
    public Scalar index() {
        requireOpen();
        return (Scalar) Terms.variable(scope, Scope.COUNTER, 1);
    }

    /**
     * {@return a value carried from round to round}
     *
     * @param <T> its type
     * @param start its value before the first round
     */
    public <T extends Value<T>> Variable<T> variable(T start) {
        requireOpen();
        Term first = (Term) start;
        initial.add(first);
        current.add(Terms.variable(scope, current.size(), first.width()));
        return new Variable<>(current.size() - 1);
    }

    /**
     * Makes a round the last one; that round still sets every variable.
     *
     * @param done when to stop
     */
    public void stopAfter(Condition done) {
        requireOpen();
        exit = exit.or(done);
    }

    /** Closes the body. From here on each variable gives its final value. */
    public void end() {
        requireOpen();
        ended = true;
        Term loop = Terms.loop(scope, (Term) rounds, (Term) exit, initial, current);
        for (int i = 0; i < current.size(); i++) {
            current.set(i, Terms.pick(loop, i, initial.get(i).width()));
        }
    }

    private void requireOpen() {
        if (ended) {
            throw new IllegalStateException("the loop has ended");
        }
    }

    /**
     * A value carried from round to round.
     *
     * @param <T> its type
     */
    public final class Variable<T extends Value<T>> {
        private final int index;

        private Variable(int index) {
            this.index = index;
        }

        /** {@return the value at this place in the body, or after the loop once that has ended} */
        @SuppressWarnings("unchecked")
        public T get() {
            return (T) current.get(index);
        }

        /**
         * Assigns the variable.
         *
         * @param value its new value
         */
        public void set(T value) {
            requireOpen();
            current.set(index, (Term) value);
        }
    }
}

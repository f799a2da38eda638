package io.isomarch.shape.fractal;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;

/**
 * How fast an orbit moves with its starting point. D bounds the orbit's slope and Q how fast D changes: by induction
 * |∇D| ≤ 2QD and |∇Q| ≤ Q². So for any 1-Lipschitz m of the orbit, {@code m/(D + Q|m|)} has slope at most 1.
 */
record Growth(Loop.Variable<Scalar> d, Loop.Variable<Scalar> q) {
    static Growth in(Loop loop) {
        return new Growth(loop.variable(Terms.ONE), loop.variable(Terms.ZERO));
    }

    /** A map that stretches by the factor, whose logarithm has slope at most twice the rate. */
    void stretch(Scalar factor, Scalar rate) {
        q.set(q.get().add(rate.mul(d.get())));
        d.set(d.get().mul(factor));
    }

    /** The starting point is added to the orbit. */
    void addStart() {
        d.set(d.get().add(1));
    }

    Scalar bound(Scalar margin) {
        return margin.div(d.get().add(q.get().mul(margin.abs())));
    }

    /**
     * No later round can give a bound above 1/Q, and past 1e17 the terms lose their precision in floats, so the loop
     * may stop.
     */
    Condition settles(Scalar best) {
        return best.mul(q.get()).greaterThan(1).or(d.get().greaterThan(1e17));
    }
}

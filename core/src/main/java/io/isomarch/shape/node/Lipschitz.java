package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/**
 * Lipschitz bounds of a function: limits on its slope, global and local.
 *
 * @param most the Lipschitz constant, which holds everywhere
 * @param here a bound on the slope at the point
 * @param change the Lipschitz constant of {@code here}
 */
public record Lipschitz(Scalar most, Scalar here, Scalar change) {
    public static Lipschitz of(Scalar most) {
        return new Lipschitz(most, most, Terms.ZERO);
    }

    /** The slope of {@code amplitude · f(frequency · p)}. */
    public Lipschitz scaled(Scalar amplitude, Scalar frequency) {
        Scalar factor = amplitude.mul(frequency);
        return new Lipschitz(
                most.mul(factor), here.mul(factor), change.mul(factor).mul(frequency));
    }

    public Lipschitz plus(Scalar other) {
        return new Lipschitz(most.add(other), here.add(other), change);
    }

    /**
     * A 1-Lipschitz function with the value's sign. Dividing by the slope here would not be one, but the r that solves
     * {@code |value| = here·r + change·r²/2} is: differentiating gives |∇r|·(here + change·r) ≤ here + change·r.
     */
    public Scalar step(Scalar value) {
        if (((Term) change).is(0)) {
            return value.div(most);
        }
        Scalar mean = here.add(here.square().add(value.abs().mul(change.mul(2))).sqrt())
                .mul(0.5);
        return value.div(mean.min(most));
    }
}

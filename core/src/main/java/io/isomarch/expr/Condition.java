package io.isomarch.expr;

import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/** A truth value. */
public sealed interface Condition permits Term.OfCondition {
    /**
     * {@return whether both hold}
     *
     * @param other the other condition
     */
    default Condition and(Condition other) {
        return Terms.apply(Op.AND, this, other);
    }

    /**
     * {@return whether either holds}
     *
     * @param other the other condition
     */
    default Condition or(Condition other) {
        return Terms.apply(Op.OR, this, other);
    }

    /** {@return the opposite} */
    default Condition not() {
        return Terms.apply(Op.NOT, this);
    }

    /**
     * {@return one of two values; both are computed}
     *
     * @param <T> their type
     * @param ifTrue the result where this holds
     * @param ifFalse the result elsewhere
     */
    default <T extends Value<T>> T select(T ifTrue, T ifFalse) {
        return Terms.apply(Op.SELECT, this, ifTrue, ifFalse);
    }
}

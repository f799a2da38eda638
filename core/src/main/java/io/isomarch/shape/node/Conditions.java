package io.isomarch.shape.node;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/** What can be told, as a shape is built, of a condition that may follow parameters. */
final class Conditions {
    private Conditions() {}

    /** Whether it is written out as true. */
    static boolean holds(Condition condition) {
        return ((Term) condition).is(1);
    }

    /** Whether it is written out as false. */
    static boolean fails(Condition condition) {
        return ((Term) condition).is(0);
    }

    /** For some values of its parameters. */
    static boolean mayHold(Condition condition) {
        return Node.highest(number(condition)) > 0;
    }

    /** For their initial values, at the time 0. */
    static boolean holdsAtFirst(Condition condition) {
        return ((Term) condition).isLiteral() ? holds(condition) : Interpreter.initially(number(condition)) > 0;
    }

    private static Scalar number(Condition condition) {
        return condition.select(Terms.ONE, Terms.ZERO);
    }
}

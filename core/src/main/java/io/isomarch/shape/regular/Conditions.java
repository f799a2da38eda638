package io.isomarch.shape.regular;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import java.util.stream.IntStream;

/** What can be told, as a shape is built, of a condition that may follow parameters. */
final class Conditions {
    /** How many values of a parameter are tried. It is prime, so that any pace reaches them all. */
    private static final int STOPS = 41;

    private Conditions() {}

    /** Whether it is written out as true. */
    static boolean holds(Condition condition) {
        return ((Term) condition).is(1);
    }

    /** Whether it is written out as false. */
    static boolean fails(Condition condition) {
        return ((Term) condition).is(0);
    }

    /** It is written out if the ranges of the two decide it. */
    static Condition isBelow(Scalar a, Scalar b) {
        if (!((Term) a).hasRange() || !((Term) b).hasRange()) {
            return a.lessThan(b);
        }
        Interval first = Ranges.of(a);
        Interval second = Ranges.of(b);
        return first.high() < second.low()
                ? Terms.FALSE.not()
                : first.low() >= second.high() ? Terms.FALSE : a.lessThan(b);
    }

    /** For some values of its parameters. */
    static boolean mayHold(Condition condition) {
        return Node.highest(number(condition)) > 0;
    }

    /** For their initial values, at the time 0. */
    static boolean holdsAtFirst(Condition condition) {
        return ((Term) condition).isLiteral() ? holds(condition) : Interpreter.initially(number(condition)) > 0;
    }

    /**
     * At any of some dozens of settings, which run through each parameter's range. Unlike {@link #mayHold} it is not misled where two
     * lengths follow one parameter.
     */
    static boolean holdsAtTimes(Condition condition) {
        if (((Term) condition).isLiteral()) {
            return holds(condition);
        }
        Interpreter interpreter = new Interpreter(number(condition));
        return interpreter.evaluate(leaf -> leaf instanceof Param param ? param.initial() : 0) > 0
                || IntStream.range(0, 3 * STOPS)
                        .anyMatch(setting -> interpreter.evaluate(leaf -> value(leaf, setting)) > 0);
    }

    /** In the first settings all parameters move, each at its own pace. In the others, half of them stay as they began. */
    private static double value(Term leaf, int setting) {
        if (!(leaf instanceof Param param)) {
            return setting / 4.0;
        }
        int own = param.name().hashCode();
        Interval range = Ranges.of(param);
        int stop = setting * (1 + Math.floorMod(own, STOPS - 1)) % STOPS;
        return setting >= STOPS && ((own * 0x9E3779B9) >>> (setting % Integer.SIZE) & 1) == 0
                ? param.initial()
                : range.low() + (range.high() - range.low()) * stop / (STOPS - 1);
    }

    private static Scalar number(Condition condition) {
        return condition.select(Terms.ONE, Terms.ZERO);
    }
}

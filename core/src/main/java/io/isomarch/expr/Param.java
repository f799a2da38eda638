package io.isomarch.expr;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;

/**
 * A number that a scene can change from frame to frame without compiling anything. Each scene holds its own value
 * for it. A parameter equals only itself, whatever its name.
 */
public sealed interface Param extends Scalar permits Term.OfParam {
    /**
     * {@return a new parameter} Shapes check their arguments over its whole range.
     *
     * @param name a label for messages and sliders; any text
     * @param initial its value until a scene sets one
     * @param min its least value
     * @param max its greatest value
     */
    static Param of(String name, double initial, double min, double max) {
        Checks.given("name", name);
        if (Checks.finite("min", min) > Checks.finite("max", max)) {
            throw new IllegalArgumentException("min must not exceed max (" + max + "), but is " + min);
        }
        return new Term.OfParam(name, Checks.within("initial", initial, min, max), min, max);
    }

    /** {@return the label} */
    String name();

    /** {@return the value until a scene sets one} */
    double initial();

    /** {@return the least value} */
    double min();

    /** {@return the greatest value} */
    double max();
}

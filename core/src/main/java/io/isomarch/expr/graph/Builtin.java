package io.isomarch.expr.graph;

import java.util.List;

/** A function with one result that is written by hand in GLSL, and answered in Java on the CPU. */
public interface Builtin extends Callee {
    String glslName();

    /** The shader chunk that defines it. */
    String chunk();

    /** The variables of the generated function that it takes, ahead of the call's arguments. */
    default List<String> context() {
        return List.of();
    }

    /** Replaces the arguments' components with the result's. */
    void evaluate(double[] numbers);
}

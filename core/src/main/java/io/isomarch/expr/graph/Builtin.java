package io.isomarch.expr.graph;

/** A function with one result that is written by hand in GLSL, and answered in Java on the CPU. */
public interface Builtin extends Callee {
    /** The shader must declare it before the scene's kinds. */
    String glslName();

    /** Replaces the arguments' components with the result's. */
    void evaluate(double[] numbers);
}

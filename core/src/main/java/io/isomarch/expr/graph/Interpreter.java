package io.isomarch.expr.graph;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Works out one number from parameter values, without garbage and without the cost of a generated class. */
public final class Interpreter {
    private final List<Tape.Step> steps;
    private final int result;
    private final double[] registers;

    public Interpreter(Scalar number) {
        Tape tape = new Tape(Terms.list(number));
        steps = tape.steps();
        result = tape.results().get(0);
        registers = new double[tape.registerCount()];
    }

    /** The function gives the value of each parameter and of the time. */
    public double evaluate(ToDoubleFunction<Term> leaves) {
        run(steps, leaves);
        return registers[result];
    }

    /** A number with its parameters at their initial values, at time 0. */
    public static double initially(Scalar number) {
        return new Interpreter(number).evaluate(leaf -> leaf instanceof Param param ? param.initial() : 0);
    }

    private void run(List<Tape.Step> block, ToDoubleFunction<Term> leaves) {
        double[] r = registers;
        for (int i = 0; i < block.size(); i++) {
            Tape.Step step = block.get(i);
            if (step instanceof Tape.Compute compute) {
                r[compute.target()] = compute.op().apply(r[compute.a()], r[compute.b()], r[compute.c()]);
            } else if (step instanceof Tape.Load load) {
                r[load.target()] =
                        load.leaf().op() == Op.CONSTANT ? load.leaf().value() : leaves.applyAsDouble(load.leaf());
            } else if (step instanceof Tape.Repeat loop) {
                for (int round = 0; round < r[loop.rounds()] && (round == 0 || r[loop.exit()] == 0); round++) {
                    r[loop.counter()] = round;
                    run(loop.body(), leaves);
                }
            } else {
                throw new IllegalStateException(
                        "a number that is worked out once cannot call a function or read bulk data");
            }
        }
    }
}

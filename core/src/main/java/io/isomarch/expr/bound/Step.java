package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Op;
import java.util.List;

/**
 * One operation of a {@link FlatFormula}, on the results of earlier ones.
 *
 * @param op as for a term, but {@link Op#LENGTH} is a p-norm, and {@link Op#CALL} an octave of noise
 * @param number the value of a constant, the dimension of an input, or the p of a norm
 * @param a the first of the operands, unboxed for the searches' sake. An operation with fewer than three repeats its last.
 */
record Step(Op op, List<Integer> args, double number, int a, int b, int c) {
    Step(Op op, List<Integer> args, double number) {
        this(op, args, number, operand(args, 0), operand(args, 1), operand(args, 2));
    }

    private static int operand(List<Integer> args, int index) {
        return args.isEmpty() ? -1 : args.get(Math.min(index, args.size() - 1));
    }

    int arg(int index) {
        return index == 0 ? a : index == 1 ? b : c;
    }

    boolean isConstant() {
        return op == Op.CONSTANT;
    }
}

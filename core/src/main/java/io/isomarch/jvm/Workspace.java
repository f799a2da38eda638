package io.isomarch.jvm;

import io.isomarch.expr.graph.Callee;
import java.util.Arrays;

/** One thread's working space for routines. */
public class Workspace {
    public final double[] in = new double[16];
    public double[] out = new double[32];

    private double[][] spills = new double[0][];
    private int depth;

    /**
     * Answers a call from generated code. Its arguments are in {@link #out}, and its results replace them. It may run
     * other routines.
     */
    public void call(Callee callee) {
        throw new IllegalStateException("nothing here answers " + callee);
    }

    /** Room for the registers of a routine that is split into several methods. */
    public final double[] enter(int registers) {
        if (depth == spills.length) {
            spills = Arrays.copyOf(spills, depth + 1);
            spills[depth] = new double[registers];
        } else if (spills[depth].length < registers) {
            spills[depth] = new double[registers];
        }
        return spills[depth++];
    }

    public final void leave() {
        depth--;
    }

    public final double[] results(int count) {
        if (out.length < count) {
            out = new double[count];
        }
        return out;
    }
}

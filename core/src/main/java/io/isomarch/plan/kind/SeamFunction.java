package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.shape.node.Seam;
import java.util.List;

/** A blend's formula as a function of its own, which an edit list picks for each operand at run time. */
public final class SeamFunction {
    /** The {@link Catalog} version that added it. */
    final int since;

    private final Seam seam;
    private final int style;
    private final Term formula;
    private final Routine routine;

    SeamFunction(Seam seam, int style, int since) {
        this.since = since;
        this.seam = seam;
        this.style = style;
        this.formula = (Term) seam.union(input("a", 0), input("b", 1), input("width", 2));
        this.routine = Bytecode.compile(List.of(formula));
    }

    private static Scalar input(String name, int slot) {
        return (Scalar) Terms.input(new Argument(name, slot, true), 1);
    }

    public Seam seam() {
        return seam;
    }

    /** Its number within its {@link KindSet}. */
    public int style() {
        return style;
    }

    /** In the inputs a, b and width. */
    public Term formula() {
        return formula;
    }

    public double union(double a, double b, double width, Workspace frame) {
        return Math.abs(a - b) < width ? routine.run(frame.in, 0, a, b, width, frame) : Math.min(a, b);
    }
}

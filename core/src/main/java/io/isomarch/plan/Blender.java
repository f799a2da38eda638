package io.isomarch.plan;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.shape.node.Seam;
import java.util.List;

/** A seam's formula as a function of its own, for lists. */
public final class Blender {
    /** The version of the code that it came with. */
    final int since;

    private final Seam seam;
    private final int style;
    private final Term formula;
    private final Routine routine;

    Blender(Seam seam, int style, int since) {
        this.since = since;
        this.seam = seam;
        this.style = style;
        this.formula = (Term) seam.union(input("a", 0), input("b", 1), input("width", 2));
        this.routine = Bytecode.compile(List.of(formula));
    }

    private static Scalar input(String name, int slot) {
        return (Scalar) Terms.input(new Argument(name, slot, true), 1);
    }

    /**
     * How far a run of such blends can carry an operand's influence. It can sway one that is a width nearer, which
     * sways the next, and so on. A fillet or a chamfer passes on only a share, so that under a billionth of a width is
     * left after this distance.
     */
    double reach(double width) {
        if (passesOnAll()) {
            return width > 0 ? Double.POSITIVE_INFINITY : 0;
        }
        return width * (seam instanceof Seam.Smooth ? 9 : 32);
    }

    /** On a tread of the stairs the result follows the farther operand alone. */
    boolean passesOnAll() {
        return seam instanceof Seam.Stairs;
    }

    Seam seam() {
        return seam;
    }

    /** Its number within its family. */
    public int style() {
        return style;
    }

    /** In the inputs a, b and width. */
    public Term formula() {
        return formula;
    }

    double union(double a, double b, double width, Workspace frame) {
        return Math.abs(a - b) < width ? routine.run(frame.in, 0, a, b, width, frame) : Math.min(a, b);
    }
}

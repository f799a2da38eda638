package io.isomarch.plan.kind;

import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.shape.node.Seam;
import java.util.List;

/**
 * A blend's formula as a function of its own, which an edit list picks for each operand at run time.
 *
 * @param style its number within its {@link KindSet}
 * @param since the {@link Catalog} version that added it
 * @param formula in the inputs a, b and width
 */
public record SeamFunction(Seam seam, int style, int since, Term formula, Routine routine) {
    static SeamFunction of(Seam seam, int style, int since) {
        Term formula =
                (Term) seam.union(Terms.varying("a", 0, 1), Terms.varying("b", 1, 1), Terms.varying("width", 2, 1));
        return new SeamFunction(seam, style, since, formula, Bytecode.compile(List.of(formula)));
    }

    public double union(double a, double b, double width, Workspace frame) {
        return Math.abs(a - b) < width ? routine.run(frame.in, 0, a, b, width, frame) : Math.min(a, b);
    }

    /**
     * The margin by which one side must lie above some value for the union to stay above it too, if the other side lies
     * above it by the lead.
     */
    public double margin(double lead, double width) {
        if (!(lead > 0 && seam instanceof Seam.Smooth)) {
            return width;
        }
        return lead >= width ? 0 : width + lead - 2 * Math.sqrt(width * lead);
    }
}

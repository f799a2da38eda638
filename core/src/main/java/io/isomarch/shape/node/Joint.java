package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Blend;
import java.util.List;

/** A seam of some width. */
public record Joint(Seam seam, Scalar width) implements Blend, Code.Source {
    public static final Joint HARD = new Joint(new Seam.Hard(), Terms.ZERO);

    public boolean isHard() {
        return seam instanceof Seam.Hard;
    }

    public Scalar union(Scalar a, Scalar b) {
        return seam.union(a, b, width);
    }

    @Override
    public Code code() {
        return Code.function(
                Code.methodFor(seam), width, seam instanceof Seam.Stairs stairs ? stairs.steps() : List.of());
    }

    @Override
    public String toString() {
        return Code.text(this);
    }
}

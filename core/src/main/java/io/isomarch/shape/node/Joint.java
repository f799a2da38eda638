package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Blend;

/** A seam of some width. */
public record Joint(Seam seam, Scalar width) implements Blend {
    public static final Joint HARD = new Joint(new Seam.Hard(), Terms.ZERO);

    public boolean isHard() {
        return seam instanceof Seam.Hard;
    }

    public Scalar union(Scalar a, Scalar b) {
        return seam.union(a, b, width);
    }
}

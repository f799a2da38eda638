package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;

/**
 * The formula of a blend. Every seam never falls as a or b rises, rises by c when both do, is at most
 * {@code min(a, b)}, and equals that where {@code |a − b| ≥ width}. Bounds and pruning rest on all four.
 */
public interface Seam {
    /** Must be defined at width 0. */
    Scalar union(Scalar a, Scalar b, Scalar width);

    /** The most by which the result lies below {@code min(a, b)}, as a share of the width. */
    double depth();

    /** No blend. */
    record Hard() implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            return a.min(b);
        }

        @Override
        public double depth() {
            return 0;
        }
    }

    /** The quadratic fillet. */
    record Smooth() implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            Scalar overlap = width.sub(a.sub(b).abs()).max(0);
            return a.min(b).sub(overlap.square().div(width.mul(4).max(Term.TINY)));
        }

        @Override
        public double depth() {
            return 0.25;
        }
    }
}

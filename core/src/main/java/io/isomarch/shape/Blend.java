package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Seam;

/** How two surfaces meet. One blend serves union, intersection and subtraction alike. */
public interface Blend {
    /**
     * {@return a fillet, {@code min(a, b) − max(k − |a − b|, 0)² / 4k}}
     *
     * @param k its width; 0 gives a hard edge
     */
    static Blend smooth(double k) {
        return smooth(Terms.constant(k));
    }

    /**
     * {@return a fillet, as {@link #smooth(double)}}
     *
     * @param k its width
     */
    static Blend smooth(Scalar k) {
        return new Joint(new Seam.Smooth(), Checks.nonNegative("k", k));
    }
}

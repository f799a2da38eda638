package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Seam;

/** How two surfaces meet. One blend serves union, intersection and subtraction alike. */
public sealed interface Blend permits Joint {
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

    /**
     * {@return a quarter circle, where the surfaces meet squarely}
     *
     * @param radius its radius
     */
    static Blend round(double radius) {
        return round(Terms.constant(radius));
    }

    /**
     * {@return as {@link #round(double)}}
     *
     * @param radius its radius
     */
    static Blend round(Scalar radius) {
        return new Joint(new Seam.Round(), Checks.nonNegative("radius", radius));
    }

    /**
     * {@return a flat bevel, {@code min(a, b, (a + b − r)/2)}}
     *
     * @param r how far it reaches along each surface
     */
    static Blend chamfer(double r) {
        return chamfer(Terms.constant(r));
    }

    /**
     * {@return as {@link #chamfer(double)}}
     *
     * @param r how far it reaches along each surface
     */
    static Blend chamfer(Scalar r) {
        return new Joint(new Seam.Chamfer(), Checks.nonNegative("r", r));
    }

    /**
     * {@return a flight of square steps}
     *
     * @param size how far it reaches along each surface
     * @param steps from 1 to 1,000
     */
    static Blend stairs(double size, int steps) {
        return stairs(Terms.constant(size), steps);
    }

    /**
     * {@return as {@link #stairs(double,int)}}
     *
     * @param size how far it reaches along each surface
     * @param steps from 1 to 1,000
     */
    static Blend stairs(Scalar size, int steps) {
        return new Joint(new Seam.Stairs(Checks.count("steps", steps, 1, 1000)), Checks.nonNegative("size", size));
    }
}

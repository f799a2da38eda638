package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.fractal.FoldStep;

/**
 * A map of the point, for {@link Shapes#fold(java.util.List, int, Shape)}. A fold acts on the point at which the base
 * shape is read, so the shape changes the other way: {@code Fold.scale(2)} halves it.
 */
public sealed interface Fold permits FoldStep {
    /**
     * {@return a reflection of whatever has {@code n·p < offset}, with n normalised}
     *
     * @param nx x of the normal
     * @param ny y of the normal
     * @param nz z of the normal
     * @param offset the plane's signed distance from the origin
     */
    static Fold plane(double nx, double ny, double nz, double offset) {
        return plane(constant(nx), constant(ny), constant(nz), constant(offset));
    }

    /**
     * {@return as {@link #plane(double,double,double,double)}}
     *
     * @param nx x of the normal
     * @param ny y of the normal
     * @param nz z of the normal
     * @param offset the plane's signed distance from the origin
     */
    static Fold plane(Scalar nx, Scalar ny, Scalar nz, Scalar offset) {
        return FoldStep.of(
                FoldStep.Move.PLANE,
                Checks.direction("normal", Checks.numbers("normal", nx, ny, nz)),
                Checks.number("offset", offset));
    }

    /** {@return the absolute value of each coordinate} */
    static Fold abs() {
        return FoldStep.of(FoldStep.Move.ABS);
    }

    /**
     * {@return a reflection of each coordinate that is beyond ±limit}
     *
     * @param limit half the side of the cube
     */
    static Fold box(double limit) {
        return box(constant(limit));
    }

    /**
     * {@return as {@link #box(double)}}
     *
     * @param limit half the side of the cube
     */
    static Fold box(Scalar limit) {
        return FoldStep.of(FoldStep.Move.BOX, Checks.nonNegative("limit", limit));
    }

    /**
     * {@return an inversion in a sphere, which inside the least radius becomes a plain scaling} It makes the shape
     * a fractal, whose field is only an estimate.
     *
     * @param minRadius from 0.001 to fixedRadius
     * @param fixedRadius the sphere's, up to 1,000
     */
    static Fold sphere(double minRadius, double fixedRadius) {
        return sphere(constant(minRadius), constant(fixedRadius));
    }

    /**
     * {@return as {@link #sphere(double,double)}}
     *
     * @param minRadius from 0.001 to fixedRadius
     * @param fixedRadius the sphere's, up to 1,000
     */
    static Fold sphere(Scalar minRadius, Scalar fixedRadius) {
        return FoldStep.sphere(minRadius, fixedRadius);
    }

    /** {@return the mirrors of a cube, which leave x ≥ y ≥ z ≥ 0} */
    static Fold menger() {
        return FoldStep.of(FoldStep.Move.MENGER);
    }

    /** {@return the mirrors of a tetrahedron with a corner at (1, 1, 1), which leave x ≥ y ≥ abs(z)} */
    static Fold sierpinski() {
        return FoldStep.of(FoldStep.Move.SIERPINSKI);
    }

    /**
     * {@return a right-handed turn about an axis through the origin}
     *
     * @param radians the angle
     * @param ax x of the axis
     * @param ay y of the axis
     * @param az z of the axis
     */
    static Fold rotate(double radians, double ax, double ay, double az) {
        return rotate(constant(radians), constant(ax), constant(ay), constant(az));
    }

    /**
     * {@return as {@link #rotate(double,double,double,double)}}
     *
     * @param radians the angle
     * @param ax x of the axis
     * @param ay y of the axis
     * @param az z of the axis
     */
    static Fold rotate(Scalar radians, Scalar ax, Scalar ay, Scalar az) {
        return FoldStep.of(
                FoldStep.Move.ROTATE,
                Checks.direction("axis", Checks.numbers("axis", ax, ay, az)),
                Checks.number("radians", radians));
    }

    /**
     * {@return a scaling about the origin}
     *
     * @param factor above 0
     */
    static Fold scale(double factor) {
        return scale(constant(factor));
    }

    /**
     * {@return as {@link #scale(double)}}
     *
     * @param factor above 0
     */
    static Fold scale(Scalar factor) {
        return FoldStep.of(FoldStep.Move.SCALE, Checks.positive("factor", factor));
    }

    /**
     * {@return a move}
     *
     * @param x how far along X
     * @param y how far along Y
     * @param z how far along Z
     */
    static Fold translate(double x, double y, double z) {
        return translate(constant(x), constant(y), constant(z));
    }

    /**
     * {@return as {@link #translate(double,double,double)}}
     *
     * @param x how far along X
     * @param y how far along Y
     * @param z how far along Z
     */
    static Fold translate(Scalar x, Scalar y, Scalar z) {
        return FoldStep.of(
                FoldStep.Move.TRANSLATE, Checks.number("x", x), Checks.number("y", y), Checks.number("z", z));
    }
}

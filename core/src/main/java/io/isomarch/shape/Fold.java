package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.fractal.FoldStep;
import java.util.function.UnaryOperator;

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
     * @param factor above 0, or below it to turn the point through the origin too
     */
    static Fold scale(double factor) {
        return scale(constant(factor));
    }

    /**
     * {@return as {@link #scale(double)}}
     *
     * @param factor above 0, or below it to turn the point through the origin too
     */
    static Fold scale(Scalar factor) {
        return FoldStep.of(FoldStep.Move.SCALE, Checks.nonZero("factor", factor));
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

    /** {@return the coordinates in order, which leaves x ≥ y ≥ z} */
    static Fold sort() {
        return FoldStep.of(FoldStep.Move.SORT);
    }

    /**
     * {@return reflections across the faces of a cube, as many as bring the point into it} It makes the shape endless.
     *
     * @param halfSide half the side of the cube
     */
    static Fold wrap(double halfSide) {
        return wrap(constant(halfSide));
    }

    /**
     * {@return as {@link #wrap(double)}}
     *
     * @param halfSide half the side of the cube
     */
    static Fold wrap(Scalar halfSide) {
        return FoldStep.of(FoldStep.Move.WRAP, Checks.positive("halfSide", halfSide));
    }

    /**
     * {@return an inversion in a sphere about the origin, of points outside it as of those inside} It makes the shape endless, and
     * a fractal whose field is only an estimate. Within a thousandth of the radius it is a plain scaling.
     *
     * @param radius the sphere's, from 0.001 to 1,000
     */
    static Fold inversion(double radius) {
        return inversion(constant(radius));
    }

    /**
     * {@return as {@link #inversion(double)}}
     *
     * @param radius the sphere's, from 0.001 to 1,000
     */
    static Fold inversion(Scalar radius) {
        return FoldStep.of(FoldStep.Move.INVERSION, Checks.within("radius", radius, 1e-3, 1e3));
    }

    /**
     * {@return a move by the orbit's starting point, as in the Mandelbrot set and the Mandelbox} It makes the shape a fractal whose
     * field is only an estimate, and cuts it to the least cube about the origin that holds the base.
     */
    static Fold addStart() {
        return FoldStep.of(FoldStep.Move.ADD_START);
    }

    /**
     * {@return the square of the point as the quaternion x + yi + zj + wk} It makes the shape a fractal whose field is only an
     * estimate.
     */
    static Fold square() {
        return FoldStep.of(FoldStep.Move.SQUARE);
    }

    /**
     * {@return a move by a quaternion} An orbit starts with w = 0. Scalings, sphere folds, inversions and squares act on w too,
     * and the base is read at {@code (x, y, hypot(z, w))}.
     *
     * @param x the real part
     * @param y the part along i
     * @param z the part along j
     * @param w the part along k
     */
    static Fold addQuaternion(double x, double y, double z, double w) {
        return addQuaternion(constant(x), constant(y), constant(z), constant(w));
    }

    /**
     * {@return as {@link #addQuaternion(double,double,double,double)}}
     *
     * @param x the real part
     * @param y the part along i
     * @param z the part along j
     * @param w the part along k
     */
    static Fold addQuaternion(Scalar x, Scalar y, Scalar z, Scalar w) {
        return FoldStep.of(
                FoldStep.Move.ADD_QUATERNION,
                Checks.number("x", x),
                Checks.number("y", y),
                Checks.number("z", z),
                Checks.number("w", w));
    }

    /**
     * {@return an orbit trap, which leaves the point as it is} {@link Patterns#traps()} then gives the least value of each of
     * the formula's components over the orbit, in place of the usual three.
     *
     * @param formula of the point at this place among the folds; called once
     */
    static Fold trap(UnaryOperator<Vec3> formula) {
        return FoldStep.trap(formula);
    }
}

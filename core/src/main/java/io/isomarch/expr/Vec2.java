package io.isomarch.expr;

import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/** A vector of two numbers. A {@link Scalar} operand applies to every component. */
public sealed interface Vec2 extends Value<Vec2> permits Term.OfVec2 {
    /**
     * {@return a vector}
     *
     * @param x the x component
     * @param y the y component
     */
    static Vec2 of(Scalar x, Scalar y) {
        return Terms.apply(Op.VECTOR, x, y);
    }

    /**
     * {@return a constant vector}
     *
     * @param x the x component
     * @param y the y component
     */
    static Vec2 of(double x, double y) {
        return of(Scalar.of(x), Scalar.of(y));
    }

    /**
     * {@return a vector with equal components}
     *
     * @param each every component
     */
    static Vec2 all(Scalar each) {
        return of(each, each);
    }

    /** {@return the x component} */
    default Scalar x() {
        return Terms.swizzle(this, "x");
    }

    /** {@return the y component} */
    default Scalar y() {
        return Terms.swizzle(this, "y");
    }

    /**
     * {@return this plus other}
     *
     * @param other the addend
     */
    default Vec2 add(Scalar other) {
        return Terms.apply(Op.ADD, this, other);
    }

    /**
     * {@return this minus other}
     *
     * @param other the subtrahend
     */
    default Vec2 sub(Scalar other) {
        return Terms.apply(Op.SUB, this, other);
    }

    /**
     * {@return this times other}
     *
     * @param other the factor
     */
    default Vec2 mul(Scalar other) {
        return Terms.apply(Op.MUL, this, other);
    }

    /**
     * {@return this divided by other}
     *
     * @param other the divisor
     */
    default Vec2 div(Scalar other) {
        return Terms.apply(Op.DIV, this, other);
    }

    /**
     * {@return the dot product}
     *
     * @param other the other vector
     */
    default Scalar dot(Vec2 other) {
        return Terms.apply(Op.DOT, this, other);
    }

    /** {@return the Euclidean length} */
    default Scalar length() {
        return Terms.apply(Op.LENGTH, this);
    }

    /** {@return this at length 1; the zero vector stays zero} */
    default Vec2 normalize() {
        return div(length().max(Term.TINY));
    }

    /** {@return the greatest component} */
    default Scalar maxComponent() {
        return x().max(y());
    }

    /** {@return the least component} */
    default Scalar minComponent() {
        return x().min(y());
    }

    /**
     * {@return the signed area that this and other span}
     *
     * @param other the other vector
     */
    default Scalar cross(Vec2 other) {
        return x().mul(other.y()).sub(y().mul(other.x()));
    }

    /**
     * {@return this turned from x towards y}
     *
     * @param radians the angle
     */
    default Vec2 rotate(Scalar radians) {
        Scalar cos = radians.cos();
        Scalar sin = radians.sin();
        return of(x().mul(cos).sub(y().mul(sin)), x().mul(sin).add(y().mul(cos)));
    }
}

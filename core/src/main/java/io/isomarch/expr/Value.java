package io.isomarch.expr;

import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/**
 * What numbers and vectors share. On a vector, each method works on every component.
 *
 * @param <T> the implementing type
 */
public sealed interface Value<T extends Value<T>> permits Scalar, Vec2, Vec3 {
    /**
     * {@return this plus other}
     *
     * @param other the addend
     */
    default T add(T other) {
        return apply(Op.ADD, this, other);
    }

    /**
     * {@return this plus other}
     *
     * @param other the addend
     */
    default T add(double other) {
        return apply(Op.ADD, this, Scalar.of(other));
    }

    /**
     * {@return this minus other}
     *
     * @param other the subtrahend
     */
    default T sub(T other) {
        return apply(Op.SUB, this, other);
    }

    /**
     * {@return this minus other}
     *
     * @param other the subtrahend
     */
    default T sub(double other) {
        return apply(Op.SUB, this, Scalar.of(other));
    }

    /**
     * {@return this times other}
     *
     * @param other the factor
     */
    default T mul(T other) {
        return apply(Op.MUL, this, other);
    }

    /**
     * {@return this times other}
     *
     * @param other the factor
     */
    default T mul(double other) {
        return apply(Op.MUL, this, Scalar.of(other));
    }

    /**
     * {@return this divided by other}
     *
     * @param other the divisor
     */
    default T div(T other) {
        return apply(Op.DIV, this, other);
    }

    /**
     * {@return this divided by other}
     *
     * @param other the divisor
     */
    default T div(double other) {
        return apply(Op.DIV, this, Scalar.of(other));
    }

    /**
     * {@return the lesser of the two}
     *
     * @param other the other value
     */
    default T min(T other) {
        return apply(Op.MIN, this, other);
    }

    /**
     * {@return the lesser of the two}
     *
     * @param other the other value
     */
    default T min(double other) {
        return apply(Op.MIN, this, Scalar.of(other));
    }

    /**
     * {@return the greater of the two}
     *
     * @param other the other value
     */
    default T max(T other) {
        return apply(Op.MAX, this, other);
    }

    /**
     * {@return the greater of the two}
     *
     * @param other the other value
     */
    default T max(double other) {
        return apply(Op.MAX, this, Scalar.of(other));
    }

    /**
     * {@return this held between two limits}
     *
     * @param low the lower limit
     * @param high the upper limit, which wins if they cross
     */
    default T clamp(T low, T high) {
        return max(low).min(high);
    }

    /**
     * {@return this held between two limits}
     *
     * @param low the lower limit
     * @param high the upper limit, which wins if they cross
     */
    default T clamp(double low, double high) {
        return max(low).min(high);
    }

    /**
     * {@return this at t = 0 and other at t = 1, linear in t}
     *
     * @param other the far end
     * @param t the position
     */
    default T mix(T other, Scalar t) {
        return apply(Op.MIX, this, other, t);
    }

    /**
     * {@return the remainder, which has the divisor's sign}
     *
     * @param divisor the period
     */
    default T mod(T divisor) {
        return sub(div(divisor).floor().mul(divisor));
    }

    /**
     * {@return the remainder, which has the divisor's sign}
     *
     * @param divisor the period
     */
    default T mod(double divisor) {
        return sub(div(divisor).floor().mul(divisor));
    }

    /** {@return minus this} */
    default T negate() {
        return apply(Op.NEGATE, this);
    }

    /** {@return the absolute value} */
    default T abs() {
        return apply(Op.ABS, this);
    }

    /** {@return −1, 0 or 1} */
    default T sign() {
        return apply(Op.SIGN, this);
    }

    /** {@return the greatest whole number not above this} */
    default T floor() {
        return apply(Op.FLOOR, this);
    }

    /** {@return the least whole number not below this} */
    default T ceil() {
        return negate().floor().negate();
    }

    /** {@return the nearest whole number, with halves going up} */
    default T round() {
        return add(0.5).floor();
    }

    /** {@return this less its floor} */
    default T fract() {
        return sub(floor());
    }

    /** {@return this times itself} */
    default T square() {
        return apply(Op.MUL, this, this);
    }

    /** {@return the square root, or 0 for a negative number} */
    default T sqrt() {
        return apply(Op.SQRT, max(0));
    }

    /** {@return the sine of an angle in radians} */
    default T sin() {
        return apply(Op.SIN, this);
    }

    /** {@return the cosine of an angle in radians} */
    default T cos() {
        return apply(Op.COS, this);
    }

    /** {@return e to the power of this} */
    default T exp() {
        return apply(Op.EXP, this);
    }

    /** {@return the natural logarithm of this, taken as at least 1e-30} */
    default T log() {
        return apply(Op.LOG, max(Term.TINY));
    }

    private T apply(Op op, Object... operands) {
        return Terms.apply(op, operands);
    }
}

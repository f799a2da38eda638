package io.isomarch.expr;

import io.isomarch.expr.graph.Noise;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/** A vector of three numbers. A {@link Scalar} operand applies to every component. */
public sealed interface Vec3 extends Value<Vec3> permits Term.OfVec3 {
    /**
     * {@return a vector}
     *
     * @param x the x component
     * @param y the y component
     * @param z the z component
     */
    static Vec3 of(Scalar x, Scalar y, Scalar z) {
        return Terms.apply(Op.VECTOR, x, y, z);
    }

    /**
     * {@return a constant vector}
     *
     * @param x the x component
     * @param y the y component
     * @param z the z component
     */
    static Vec3 of(double x, double y, double z) {
        return of(Scalar.of(x), Scalar.of(y), Scalar.of(z));
    }

    /**
     * {@return a vector with equal components}
     *
     * @param each every component
     */
    static Vec3 all(Scalar each) {
        return of(each, each, each);
    }

    /** {@return the x component} */
    default Scalar x() {
        return Terms.swizzle(this, "x");
    }

    /** {@return the y component} */
    default Scalar y() {
        return Terms.swizzle(this, "y");
    }

    /** {@return the z component} */
    default Scalar z() {
        return Terms.swizzle(this, "z");
    }

    /** {@return the x and y components} */
    default Vec2 xy() {
        return Terms.swizzle(this, "xy");
    }

    /** {@return the x and z components} */
    default Vec2 xz() {
        return Terms.swizzle(this, "xz");
    }

    /** {@return the y and z components} */
    default Vec2 yz() {
        return Terms.swizzle(this, "yz");
    }

    /**
     * {@return this plus other}
     *
     * @param other the addend
     */
    default Vec3 add(Scalar other) {
        return Terms.apply(Op.ADD, this, other);
    }

    /**
     * {@return this minus other}
     *
     * @param other the subtrahend
     */
    default Vec3 sub(Scalar other) {
        return Terms.apply(Op.SUB, this, other);
    }

    /**
     * {@return this times other}
     *
     * @param other the factor
     */
    default Vec3 mul(Scalar other) {
        return Terms.apply(Op.MUL, this, other);
    }

    /**
     * {@return this divided by other}
     *
     * @param other the divisor
     */
    default Vec3 div(Scalar other) {
        return Terms.apply(Op.DIV, this, other);
    }

    /**
     * {@return the dot product}
     *
     * @param other the other vector
     */
    default Scalar dot(Vec3 other) {
        return Terms.apply(Op.DOT, this, other);
    }

    /** {@return the Euclidean length} */
    default Scalar length() {
        return Terms.apply(Op.LENGTH, this);
    }

    /** {@return this at length 1; the zero vector stays zero} */
    default Vec3 normalize() {
        return Terms.isUnit(this) ? this : div(length().max(Term.TINY));
    }

    /** {@return the greatest component} */
    default Scalar maxComponent() {
        return x().max(y()).max(z());
    }

    /** {@return the least component} */
    default Scalar minComponent() {
        return x().min(y()).min(z());
    }

    /**
     * {@return the cross product}
     *
     * @param other the other vector
     */
    default Vec3 cross(Vec3 other) {
        return of(yz().cross(other.yz()), other.xz().cross(xz()), xy().cross(other.xy()));
    }

    /** {@return a pseudo-random number in [0, 1) for the unit cell that holds this point, the same on CPU and GPU} */
    default Scalar hash() {
        return Terms.apply(Op.HASH, floor());
    }

    /**
     * {@return smooth noise from −1 to 1, with features about one unit across, the same on CPU and GPU}
     *
     * @param octaves from 1 to 12; each is twice as fine and half as strong as the one before
     */
    default Scalar noise(int octaves) {
        return Noise.of(this, octaves);
    }
}

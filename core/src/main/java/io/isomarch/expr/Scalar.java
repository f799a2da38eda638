package io.isomarch.expr;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/** A number: a constant, a {@link Param}, the time, or arithmetic on those and on a point. */
public sealed interface Scalar extends Value<Scalar> permits Param, Term.OfScalar {
    /**
     * {@return a constant}
     *
     * @param value a finite number
     */
    static Scalar of(double value) {
        return Terms.constant(Checks.finite("value", value));
    }

    /** {@return the scene's time in seconds, which may be negative} */
    static Scalar time() {
        return Terms.TIME;
    }

    /**
     * {@return this, taken as at least 1e-30, to a power}
     *
     * @param exponent the power
     */
    default Scalar pow(Scalar exponent) {
        return Terms.apply(Op.POW, max(Term.TINY), exponent);
    }

    /**
     * {@return this to a power: by multiplication for a whole power up to 64, and otherwise as {@link
     * #pow(Scalar)}}
     *
     * @param exponent the power
     */
    default Scalar pow(double exponent) {
        int whole = (int) exponent;
        if (whole != exponent || Math.abs(exponent) > 64) {
            return pow(of(exponent));
        }
        if (whole <= 0) {
            return whole == 0 ? of(1) : of(1).div(pow(-whole));
        }
        int half = whole / 2;
        return whole % 2 == 0 ? pow(half).square() : pow(whole - 1).mul(this);
    }

    /** {@return the angle, from 0 to π, whose cosine is this, held to [−1, 1]} */
    default Scalar acos() {
        return Terms.apply(Op.ACOS, clamp(-1, 1));
    }

    /**
     * {@return the angle, from −π to π, of the point (x, this); 0 at the origin}
     *
     * @param x the other coordinate
     */
    default Scalar atan2(Scalar x) {
        return Terms.apply(Op.ATAN2, this, abs().add(x.abs()).greaterThan(0).select(x, of(1)));
    }

    /**
     * {@return the length of (this, other)}
     *
     * @param other the other leg
     */
    default Scalar hypot(Scalar other) {
        return Vec2.of(this, other).length();
    }

    /**
     * {@return 0 at one edge, 1 at the other and a smooth rise between}
     *
     * @param from the first edge
     * @param to the second edge, which must differ
     */
    default Scalar smoothstep(double from, double to) {
        if (from == to) {
            throw new IllegalArgumentException("from and to must differ, but both are " + from);
        }
        Scalar t = sub(from).div(to - from).clamp(0, 1);
        return t.square().mul(of(3).sub(t.mul(2)));
    }

    /**
     * {@return whether this is below other}
     *
     * @param other the other number
     */
    default Condition lessThan(Scalar other) {
        return Terms.apply(Op.LESS, this, other);
    }

    /**
     * {@return whether this is below other}
     *
     * @param other the other number
     */
    default Condition lessThan(double other) {
        return lessThan(of(other));
    }

    /**
     * {@return whether this is above other}
     *
     * @param other the other number
     */
    default Condition greaterThan(Scalar other) {
        return other.lessThan(this);
    }

    /**
     * {@return whether this is above other}
     *
     * @param other the other number
     */
    default Condition greaterThan(double other) {
        return greaterThan(of(other));
    }
}

package io.isomarch.expr.graph;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import org.jspecify.annotations.Nullable;

/** Argument checks. Each returns its argument, or throws with the argument's name and value. */
public final class Checks {
    /** The largest size of a shape's argument. Its square still fits a float, and endless bounds stay apart from it. */
    public static final double MAX_MAGNITUDE = 1e15;

    private Checks() {}

    public static <T> T given(String name, @Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException(name + " must not be null");
        }
        return value;
    }

    public static double finite(String name, double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException(name + " must be finite, but is " + value);
        }
        return value;
    }

    public static double within(String name, double value, double low, double high) {
        if (!(value >= low && value <= high)) {
            throw new IllegalArgumentException(name + " must be from " + low + " to " + high + ", but is " + value);
        }
        return value;
    }

    public static double aboveZero(String name, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " must be positive and finite, but is " + value);
        }
        return value;
    }

    public static double coordinate(String name, double value) {
        return within(name, value, -MAX_MAGNITUDE, MAX_MAGNITUDE);
    }

    public static int count(String name, int value, int low, int high) {
        if (value < low || value > high) {
            throw new IllegalArgumentException(
                    name + " must be from " + low + " to the limit of " + high + ", but is " + value);
        }
        return value;
    }

    /** A finite number that does not depend on the point. */
    public static Scalar number(String name, Scalar value) {
        return require(name, value, -MAX_MAGNITUDE, MAX_MAGNITUDE, "be finite and within ±1e15");
    }

    public static Vec3 numbers(String name, Vec3 value) {
        given(name, value);
        return numbers(name, value.x(), value.y(), value.z());
    }

    public static Vec3 numbers(String name, Scalar x, Scalar y, Scalar z) {
        return Vec3.of(number(name + " x", x), number(name + " y", y), number(name + " z", z));
    }

    public static Scalar nonNegative(String name, Scalar value) {
        return require(name, number(name, value), 0, MAX_MAGNITUDE, "not be negative");
    }

    public static Scalar positive(String name, Scalar value) {
        return require(name, number(name, value), 1 / MAX_MAGNITUDE, MAX_MAGNITUDE, "be positive (at least 1e-15)");
    }

    /** A number that keeps one sign. */
    public static Scalar nonZero(String name, Scalar value) {
        boolean negative =
                Ranges.stays(number(name, value), -MAX_MAGNITUDE, -1 / MAX_MAGNITUDE) == Ranges.Verdict.ALWAYS;
        return negative
                ? value
                : require(name, value, 1 / MAX_MAGNITUDE, MAX_MAGNITUDE, "stay above 0 or stay below it");
    }

    public static Scalar within(String name, Scalar value, double low, double high) {
        return require(name, value, low, high, "be from " + low + " to " + high);
    }

    /** A vector that is never zero. */
    public static Vec3 direction(String name, Vec3 value) {
        Vec3 checked = numbers(name, value);
        if (Ranges.stays(checked.length(), 1 / MAX_MAGNITUDE, Double.MAX_VALUE) != Ranges.Verdict.ALWAYS) {
            throw new IllegalArgumentException(name + " must not be zero, but is (" + describe(checked.x()) + ", "
                    + describe(checked.y()) + ", " + describe(checked.z()) + ")");
        }
        return checked;
    }

    /**
     * Refuses a value that is shown to pass a limit. Intervals cannot always settle this when both follow the same
     * parameter, so the caller's formula must also hold the value to the limit.
     */
    public static Scalar atMost(String name, Scalar value, String limitName, Scalar limit) {
        if (Ranges.stays(limit.sub(value), 0, Double.MAX_VALUE) == Ranges.Verdict.NOT_ALWAYS) {
            throw new IllegalArgumentException(
                    name + " must not exceed " + limitName + " (" + describe(limit) + "), but is " + describe(value));
        }
        return value;
    }

    private static Scalar require(String name, Scalar value, double low, double high, String rule) {
        if (!((Term) given(name, value)).isUniform()) {
            throw new IllegalArgumentException(
                    name + " may depend on parameters and time, but not on the point or on a loop's round");
        }
        if (Ranges.stays(value, low, high) != Ranges.Verdict.ALWAYS) {
            throw new IllegalArgumentException(name + " must " + rule + ", but is " + describe(value));
        }
        return value;
    }

    /** A number as a message shows it. */
    public static String describe(Scalar value) {
        if (((Term) value).op() == Op.CONSTANT) {
            return Double.toString(((Term) value).value());
        }
        Interval range = Ranges.of(value);
        return (value instanceof Param && ((Term) value).readsScene() ? "parameter \"" + value + "\"" : value)
                + ", which may run from " + range.low() + " to " + range.high();
    }
}

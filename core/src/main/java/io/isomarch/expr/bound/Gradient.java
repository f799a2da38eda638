package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Interval;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;

/**
 * Encloses a function's gradient over a region, in two ways that both hold. It is a vector of a box plus one of a ball; and
 * it is no longer than a limit. The box lets opposite terms cancel. The ball holds what may point anywhere, such as the
 * gradient of noise, for which a box would lose a factor of √3.
 */
record Gradient(Interval x, Interval y, Interval z, double ball, double length) {
    private static final Interval NIL = Interval.of(0);

    static final Gradient ZERO = new Gradient(NIL, NIL, NIL, 0, 0);

    /** At a jump. */
    static final Gradient INFINITE = within(Double.POSITIVE_INFINITY);

    static Gradient within(double radius) {
        return new Gradient(NIL, NIL, NIL, radius, radius);
    }

    static Gradient ofCoordinate(int axis) {
        Interval one = Interval.of(1);
        return new Gradient(axis == 0 ? one : NIL, axis == 1 ? one : NIL, axis == 2 ? one : NIL, 0, 1);
    }

    private static Gradient of(Interval x, Interval y, Interval z, double ball, double limit) {
        double length = Vector3d.length(x.magnitude(), y.magnitude(), z.magnitude()) + ball;
        return length < Double.POSITIVE_INFINITY
                ? new Gradient(x, y, z, ball, Math.min(length, limit))
                : limit < Double.POSITIVE_INFINITY ? within(limit) : INFINITE;
    }

    /** Zero times anything is zero here, since an infinite end stands for numbers that are merely large. */
    static Interval product(Interval a, Interval b) {
        double first = product(a.low(), b.low());
        double second = product(a.low(), b.high());
        double third = product(a.high(), b.low());
        double fourth = product(a.high(), b.high());
        return new Interval(
                Math.min(Math.min(first, second), Math.min(third, fourth)),
                Math.max(Math.max(first, second), Math.max(third, fourth)));
    }

    private static double product(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }

    boolean isZero() {
        return length == 0;
    }

    boolean isFinite() {
        return length < Double.POSITIVE_INFINITY;
    }

    Gradient times(Interval factor) {
        double size = factor.magnitude();
        return isZero() || size == 0
                ? ZERO
                : of(product(x, factor), product(y, factor), product(z, factor), product(ball, size), length * size);
    }

    Gradient times(double factor) {
        return times(Interval.of(factor));
    }

    Gradient plus(Gradient other) {
        return isZero()
                ? other
                : other.isZero()
                        ? this
                        : of(
                                sum(x, other.x),
                                sum(y, other.y),
                                sum(z, other.z),
                                ball + other.ball,
                                length + other.length);
    }

    private static Interval sum(Interval a, Interval b) {
        return new Interval(a.low() + b.low(), a.high() + b.high());
    }

    /** Either of the two. */
    Gradient hull(Gradient other) {
        return of(
                x.hull(other.x),
                y.hull(other.y),
                z.hull(other.z),
                Math.max(ball, other.ball),
                Math.max(length, other.length));
    }

    /** The same, where it is also known to be no longer than a limit. A box that is much larger gives way to a ball, unless it is flat. */
    Gradient limited(double limit) {
        boolean flat = isFinite() && ball == 0 && Math.min(x.magnitude(), Math.min(y.magnitude(), z.magnitude())) == 0;
        return length > 1.25 * limit && !flat ? within(limit) : new Gradient(x, y, z, ball, Math.min(length, limit));
    }

    /** The most by which a Jacobian with these rows lengthens any vector. */
    static double stretch(List<Gradient> rows) {
        double lengths = 0;
        double balls = 0;
        for (Gradient row : rows) {
            lengths += row.length * row.length;
            balls += row.ball * row.ball;
        }
        if (rows.size() == 1 || !(lengths < Double.POSITIVE_INFINITY)) {
            return Math.sqrt(lengths);
        }
        double box = Math.min(
                spectralNorm(rows, Interval::magnitude),
                spectralNorm(rows, Interval::middle) + spectralNorm(rows, entry -> entry.width() / 2));
        // Gershgorin's bound on JJᵀ sees that rows in separate axes, as a torus has, do not add up.
        double sums = 0;
        for (Gradient row : rows) {
            double sum = 0;
            for (Gradient other : rows) {
                sum += row.greatestDot(other);
            }
            sums = Math.max(sums, sum);
        }
        double byRows = Math.sqrt(Math.min(lengths, sums));
        return box + Math.sqrt(balls) < byRows ? box + Math.sqrt(balls) : byRows;
    }

    private double greatestDot(Gradient other) {
        double boxes = x.magnitude() * other.x.magnitude()
                + y.magnitude() * other.y.magnitude()
                + z.magnitude() * other.z.magnitude();
        return ball == 0 && other.ball == 0 ? Math.min(boxes, length * other.length) : length * other.length;
    }

    /** The root of the greatest eigenvalue of AᵀA, by the trigonometric solution of its cubic. */
    private static double spectralNorm(List<Gradient> rows, ToDoubleFunction<Interval> entry) {
        double xx = 0;
        double yy = 0;
        double zz = 0;
        double xy = 0;
        double xz = 0;
        double yz = 0;
        for (Gradient row : rows) {
            double a = entry.applyAsDouble(row.x);
            double b = entry.applyAsDouble(row.y);
            double c = entry.applyAsDouble(row.z);
            xx += a * a;
            yy += b * b;
            zz += c * c;
            xy += a * b;
            xz += a * c;
            yz += b * c;
        }
        double gershgorin = Math.max(
                xx + Math.abs(xy) + Math.abs(xz),
                Math.max(yy + Math.abs(xy) + Math.abs(yz), zz + Math.abs(xz) + Math.abs(yz)));
        double mean = (xx + yy + zz) / 3;
        xx -= mean;
        yy -= mean;
        zz -= mean;
        double spread = Math.sqrt((xx * xx + yy * yy + zz * zz + 2 * (xy * xy + xz * xz + yz * yz)) / 6);
        double determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
        double cosine = Math.max(-1, Math.min(1, determinant / (2 * spread * spread * spread)));
        // Where two eigenvalues meet, the arc cosine loses half of its digits.
        double greatest = mean + 2 * spread * (Math.cos(Math.acos(cosine) / 3) + 1e-7);
        return Math.sqrt(greatest < gershgorin ? greatest : gershgorin);
    }
}

package io.isomarch.expr.graph;

/** The numbers from {@code low} to {@code high}. An end is NaN or infinite where nothing is known. */
public record Interval(double low, double high) {
    public static final Interval ANY = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    public static Interval of(double value) {
        return new Interval(value, value);
    }

    private static Interval spanning(double a, double b) {
        return new Interval(Math.min(a, b), Math.max(a, b));
    }

    public Interval hull(Interval other) {
        return new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    /** Cut down to limits that are known to hold. An end of which nothing is known takes the limit. */
    public Interval within(Interval limits) {
        return new Interval(low > limits.low ? low : limits.low, high < limits.high ? high : limits.high);
    }

    public boolean contains(double value) {
        return low <= value && value <= high;
    }

    public double width() {
        return high - low;
    }

    /** The greatest absolute value. */
    public double magnitude() {
        return Math.max(-low, high);
    }

    public double middle() {
        return low / 2 + high / 2;
    }

    /** Encloses the operation's results over all values of its operands. */
    public static Interval apply(Op op, Interval a, Interval b, Interval c) {
        if (a.low == a.high && b.low == b.high && c.low == c.high) {
            return of(op.apply(a.low, b.low, c.low));
        }
        return switch (op) {
            case COPY, ADD, MIN, MAX, AND, OR, NOT, NEGATE, SIGN, FLOOR, SQRT, ACOS, EXP, LOG ->
                spanning(op.apply(a.low, b.low, 0), op.apply(a.high, b.high, 0));
            case SUB, LESS -> spanning(op.apply(a.low, b.high, 0), op.apply(a.high, b.low, 0));
            case MUL, POW -> corners(op, a, b, 0);
            case DIV -> b.contains(0) ? ANY : corners(op, a, b, 0);
            case MIX -> corners(op, a, b, c.low).hull(corners(op, a, b, c.high));
            case ABS -> a.abs();
            case SIN -> wave(a, op, Math.PI / 2);
            case COS -> wave(a, op, 0);
            case ATAN2 -> b.low > 0 || !a.contains(0) ? corners(op, a, b, 0) : new Interval(-Math.PI, Math.PI);
            case HASH -> new Interval(0, 1);
            case SELECT -> a.low == 1 ? b : a.high == 0 ? c : b.hull(c);
            default -> throw new IllegalStateException(op + " is not arithmetic");
        };
    }

    public Interval abs() {
        Interval ends = spanning(Math.abs(low), Math.abs(high));
        return contains(0) ? new Interval(0, ends.high) : ends;
    }

    private static Interval corners(Op op, Interval a, Interval b, double c) {
        return spanning(op.apply(a.low, b.low, c), op.apply(a.low, b.high, c))
                .hull(spanning(op.apply(a.high, b.low, c), op.apply(a.high, b.high, c)));
    }

    private static Interval wave(Interval angle, Op op, double crest) {
        Interval ends = spanning(op.apply(angle.low, 0, 0), op.apply(angle.high, 0, 0));
        return new Interval(angle.passes(crest + Math.PI) ? -1 : ends.low, angle.passes(crest) ? 1 : ends.high);
    }

    private boolean passes(double phase) {
        return Math.ceil((low - phase) / Math.PI / 2) <= Math.floor((high - phase) / Math.PI / 2);
    }
}

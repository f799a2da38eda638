package io.isomarch.expr.graph;

/** What a term computes. Truth values are 0 and 1. */
public enum Op {
    CONSTANT,
    PARAM,
    TIME,
    /** An argument of the generated function; the payload is an {@link Argument}. */
    INPUT,
    /** Numbers in an instance's row; the payload is their offset. */
    DATA,
    /** Stands for a {@link BulkData}, which is the payload. */
    HANDLE,
    /** A loop's counter or carried value; the payload is a {@link Scope.Slot}. */
    VARIABLE,
    /** Arguments: rounds, exit, the initial values, the next values. The payload is a {@link Scope}. */
    LOOP,
    /** A function that the back end supplies; the payload is a {@link Callee}. */
    CALL,
    /** One result of a loop or call; the payload is its index. */
    PICK,
    VECTOR,
    /** The payload names the components, as in GLSL. */
    SWIZZLE,
    DOT,
    LENGTH,
    HASH,
    COPY,
    ADD,
    SUB,
    MUL,
    DIV,
    MIN,
    MAX,
    MIX,
    NEGATE,
    ABS,
    SIGN,
    FLOOR,
    SQRT,
    SIN,
    COS,
    ACOS,
    ATAN2,
    EXP,
    LOG,
    POW,
    LESS,
    AND,
    OR,
    NOT,
    SELECT;

    /** The hash repeats after so many cells, so that a far cell has a twin whose number a float holds. */
    static final double HASH_PERIOD = 1 << 23;

    /** Computes one component. Operands that the operation lacks are ignored. */
    public double apply(double a, double b, double c) {
        return switch (this) {
            case COPY -> a;
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case MIN, AND -> Math.min(a, b);
            case MAX, OR -> Math.max(a, b);
            case MIX -> mix(a, b, c);
            case NEGATE -> -a;
            case ABS -> Math.abs(a);
            case SIGN -> Math.signum(a);
            case FLOOR -> Math.floor(a);
            case SQRT -> Math.sqrt(a);
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case ACOS -> Math.acos(a);
            case ATAN2 -> Math.atan2(a, b);
            case EXP -> Math.exp(a);
            case LOG -> Math.log(a);
            case POW -> Math.pow(a, b);
            case HASH -> hash(a, b, c);
            case LESS -> less(a, b);
            case NOT -> not(a);
            case SELECT -> select(a, b, c);
            default -> throw new IllegalStateException(this + " is not arithmetic");
        };
    }

    public static double mix(double a, double b, double t) {
        return a * (1 - t) + b * t;
    }

    public static double less(double a, double b) {
        return a < b ? 1 : 0;
    }

    public static double not(double a) {
        return 1 - a;
    }

    public static double select(double condition, double a, double b) {
        return condition != 0 ? a : b;
    }

    /** Integer mixing, cut to the 24 bits that a float holds, so that {@code hash.glsl} gives the same number. */
    public static double hash(double x, double y, double z) {
        int h = cell(x) * 0x2C1B3C6D + cell(y) * 0x297A2D39 + cell(z) * 0x61C88647 + 0x1F123BB5;
        h = (h ^ (h >>> 15)) * 0x735A2D97;
        h = (h ^ (h >>> 13)) * 0x4F6CDD1D;
        return ((h ^ (h >>> 16)) >>> 8) / 16777216.0;
    }

    private static int cell(double whole) {
        return (int) (long) whole << 9 >> 9;
    }
}

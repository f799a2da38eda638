package io.isomarch.expr.graph;

/**
 * An argument of a generated function.
 *
 * @param name its name in GLSL
 * @param slot where bytecode finds its first component
 * @param varying whether it changes from point to point; the others are fixed for an instance
 * @param ofMaterial whether a material reads it. Terms made from one keep every constant, even a factor of 1, so
 *     that materials which differ only in their constants have the same code.
 */
public record Argument(String name, int slot, boolean varying, boolean ofMaterial) {
    public Argument(String name, int slot, boolean varying) {
        this(name, slot, varying, false);
    }

    /** What a user's own formula takes. */
    public static final Argument POINT = new Argument("point", 0, true);

    /** What a fractal's estimator takes beside the point. */
    public static final Argument DERIVATIVE = new Argument("derivative", 3, true);

    /** As a user writes it: the variable of a lambda, or a call of {@code Patterns}. */
    Object code() {
        return equals(POINT) ? "p" : equals(DERIVATIVE) ? name : Code.function(name);
    }
}

package io.isomarch.expr.graph;

/**
 * An argument of a generated function.
 *
 * @param name its name in GLSL
 * @param slot where bytecode finds its first component
 * @param varying whether it changes from point to point; the others are fixed for an instance
 */
public record Argument(String name, int slot, boolean varying) {

    /** What a user's own formula takes. */
    public static final Argument POINT = new Argument("point", 0, true);
}

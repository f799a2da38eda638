package io.isomarch.gl.pass;

/**
 * One step of a draw. The {@link Pipeline} sets up every pass, then executes in order those that asked to run. Neither
 * method may allocate, and GL state is changed only through the context, which puts it back.
 */
interface Pass {
    /** Whether the pass runs in this draw. It may narrow the context's pixels for the others, but draws nothing. */
    boolean setUp(DrawContext draw);

    void execute(DrawContext draw);
}

package io.isomarch.jvm;

/** A compiled function. It holds no state, so any number of threads may run it, each with its own workspace. */
public abstract class Routine {
    protected Routine() {}

    /**
     * Inputs in slots 0 to 2 are x, y and z; an input in a later slot is read from {@link Workspace#in} at that index.
     *
     * @param data holds the row, and the inputs that do not vary
     * @param at the index of the row's first number
     * @return the first result; the others are left in {@link Workspace#out}, from index 1
     */
    public abstract double run(double[] data, int at, double x, double y, double z, Workspace workspace);
}

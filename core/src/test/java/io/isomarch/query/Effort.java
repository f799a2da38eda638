package io.isomarch.query;

/** The work that queries have done on this thread, which is the same on any machine. */
public final class Effort {
    private Effort() {}

    /** How often a shape's formula has run. Each operand of an edit list counts, and each that is read as a box. */
    public static long evaluations(Field field) {
        return field.queries().sampler.evaluator().evaluations() + field.queries().contacts.blocks.reads;
    }

    public static long evaluations(Walker walker) {
        return evaluations(walker.field());
    }
}

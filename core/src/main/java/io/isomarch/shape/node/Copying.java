package io.isomarch.shape.node;

/** An operator that makes copies of its child, which may abut. */
public interface Copying extends Operator {
    /** The same solid with its child mended, and with no low field where two copies meet. */
    Node mended(Node node, Seams seams);

    /** Whether it is a thread that keeps clear of its axis. Its numbers are then its pitch and its least radius. */
    default boolean isHollowThread() {
        return false;
    }
}

package io.isomarch.shape;

/** A coordinate axis. */
public enum Axis {
    /** To the right. */
    X,
    /** Up. */
    Y,
    /** Towards the viewer. */
    Z
}

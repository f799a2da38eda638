package io.isomarch.plan;

import org.joml.Vector3d;

/**
 * The point of a list's space that a shader's grid and operands are relative to. Moving it rewrites every operand's
 * row, so it stays until the eye has gone far.
 */
final class ListAnchor {
    /** How far the eye may go from it, in the world. Floats are good to 3e-5 there. */
    static final double REACH = 256;

    final Vector3d point = new Vector3d();
    /** {@link #REACH} in the list's units. */
    double reach = REACH;

    private final Vector3d wanted = new Vector3d();
    private double unit = 1;

    /** Notes the owner's anchor as the list sees it: the numbers of {@link ListSite.Wired#viewOfAnchor}. */
    void aim(double[] view, int at) {
        wanted.set(view[at], view[at + 1], view[at + 2]);
        unit = view[at + 3] > 0 ? view[at + 3] : 1;
    }

    /** Follows the owner's anchor if that is out of reach, or back at the origin, and tells whether it has moved. */
    boolean follow(double ownersReach) {
        reach = ownersReach * unit;
        boolean moves = wanted.distance(point) > reach || (wanted.equals(0, 0, 0) && !point.equals(0, 0, 0));
        if (moves) {
            point.set(wanted);
        }
        return moves;
    }
}

package io.isomarch.plan.list;

import io.isomarch.plan.kind.Anchoring;
import org.joml.Vector3d;

/**
 * The point that a list's grid and rows are relative to, so that floats stay precise near the eye. Moving it rewrites
 * every operand's row, so it stays until the eye has gone far.
 */
final class ListAnchor {

    final Vector3d point = new Vector3d();
    /** {@link Anchoring#LIST_REACH} in the list's units. */
    double reach = Anchoring.LIST_REACH;

    private final Vector3d wanted = new Vector3d();
    private double unit = 1;

    /** Notes the owner's anchor as the list sees it: a point, and the length of the owner's unit. */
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

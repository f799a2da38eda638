package io.isomarch.plan.row;

import io.isomarch.shape.node.Node;

/**
 * An instance's view of the edit list at one of its sites. The two exchange numbers through a slice of the instance's
 * arguments, laid out as {@link ListSite} says.
 */
public interface SiteList {
    /** Takes a chain of booleans that is drawn at a scale. */
    void assign(Node chain, double scale);

    /** Writes the list's handle and bounds, and a provisional slope. */
    void measure(double[] arguments, int site);

    /** Notes the level up to which the list's field must be true. */
    void level(double level);

    /** Brings the operands and the cells up to date for that level, and writes the slope and the grid. */
    void settle(double[] arguments, int site);

    /** Notes where the instance's anchor lies in the list's space, as {@link ListSite#VIEW_NUMBERS} numbers. */
    void aimAnchor(double[] view, int at);

    /** Moves the list's anchor if the instance's is out of reach. If so it writes the site anew, and returns true. */
    boolean followAnchor(double reach, double[] arguments, int site);

    void release();
}

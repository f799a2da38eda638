package io.isomarch.plan.list;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.kind.ListSite;
import io.isomarch.shape.node.Bounds;
import java.util.Arrays;
import org.joml.Vector3dc;

/**
 * The dense level of a {@link CellTree}: equal cubes that cover a hull, with some room around it.
 *
 * <p>The cubes of every list lie on one lattice, so a list that grows keeps the cells that it has. Their sides go by
 * doublings, and each size is shifted by a third of a side, to the left and right by turns. Halves then still nest,
 * no plane divides every size, so that one cube can hold any hull, and faces at round numbers miss the cubes' own.
 */
final class UniformGrid {
    /** The room around the hull, as a share of its longest side. */
    private static final double MARGIN = 0.04;

    /** How far a hull may soon grow at either end, as a share of its length along that axis. */
    private static final double GROWTH = 0.1;

    /** The least side, as a share of the hull's distance from the origin, which doubles can still place. */
    private static final double RESOLUTION = 0x1p-40;

    /** The lattice's sides are this times a power of two. Any would do; this one suits the benchmarks' sizes. */
    private static final double UNIT = 1.1875;

    final double[] corner = new double[3];
    /** All 0 for a list with no bounded operand, which has nothing to prune. */
    final int[] size = new int[3];

    double side = 1;

    private final double[] grown = new double[6];

    /** Where the lattice's cube of that side around a coordinate begins. */
    static double cubeStart(double coordinate, double side) {
        double shift = Math.getExponent(side) % 2 == 0 ? 1.0 / 3 : -1.0 / 3;
        return (Math.floor(coordinate / side - shift) + shift) * side;
    }

    /** Becomes the finest grid of no more cubes than the budget. A hull is its least corner, then its greatest. */
    void fit(double[] hull, long budget) {
        if (hull[0] >= Far.HORIZON) {
            clear();
            return;
        }
        double far = 0;
        for (double coordinate : hull) {
            far = Math.max(far, Math.abs(coordinate));
        }
        side = latticeSide(Math.max(length(hull) / (1 << 14), RESOLUTION * far)) / 2;
        do {
            side *= 2;
            for (int axis = 0; axis < 3; axis++) {
                // Whole blocks of cubes, so that a hull that creeps outwards seldom needs a new grid.
                double margin = margin(hull, axis);
                double block = Math.max(side, latticeSide(margin));
                corner[axis] = cubeStart(hull[axis] - margin, block);
                size[axis] = (int) Math.rint((cubeStart(hull[3 + axis] + margin, block) + block - corner[axis]) / side);
            }
        } while (count() > Math.max(budget, 8));
    }

    /**
     * The same for the hull once it has grown a little.
     *
     * @param least how far one operand or its blend may take the hull. A flat hull then gains a whole layer of cubes.
     */
    void fitAhead(double[] hull, double least, long budget) {
        for (int axis = 0; axis < 3; axis++) {
            double growth = Math.max(least, GROWTH * (hull[3 + axis] - hull[axis]));
            grown[axis] = hull[axis] - growth;
            grown[3 + axis] = hull[3 + axis] + growth;
        }
        fit(grown, budget);
    }

    void clear() {
        Arrays.fill(corner, 0);
        Arrays.fill(size, 0);
        side = 1;
    }

    private static double latticeSide(double atMost) {
        return Math.scalb(UNIT, Math.getExponent(atMost / UNIT));
    }

    /** A hull that is a point still needs room around it. */
    private static double length(double[] hull) {
        double longest = Bounds.longestSide(hull);
        return longest > 0 ? longest : 1;
    }

    /** Less across a long, thin hull, whose grid would otherwise be mostly empty. */
    private static double margin(double[] hull, int axis) {
        double shortest = Math.min(hull[3] - hull[0], Math.min(hull[4] - hull[1], hull[5] - hull[2]));
        return Math.max(
                MARGIN * (hull[3 + axis] - hull[axis]),
                Math.min(MARGIN * length(hull), shortest / 2 + length(hull) * 2e-3));
    }

    boolean matches(UniformGrid other) {
        return side == other.side && Arrays.equals(corner, other.corner) && Arrays.equals(size, other.size);
    }

    /** The side of the lattice's least cube that holds the whole grid. */
    double enclosingSide() {
        double enclosing = side;
        for (int axis = 0; axis < 3; axis++) {
            while (cubeStart(corner[axis] + side / 2, enclosing) + enclosing
                    < corner[axis] + (size[axis] - 0.5) * side) {
                enclosing *= 2;
            }
        }
        return enclosing;
    }

    /** The index along an axis of the cubes that begin at a coordinate, held between 0 and the size. */
    int place(int axis, double start) {
        return (int) Math.max(0, Math.min(size[axis], Math.rint((start - corner[axis]) / side)));
    }

    /** Whether it shares any volume with the lattice's cube of that centre and side. */
    boolean meets(double x, double y, double z, double cubeSide) {
        return meets(0, x, cubeSide) && meets(1, y, cubeSide) && meets(2, z, cubeSide);
    }

    private boolean meets(int axis, double centre, double cubeSide) {
        double reach = (cubeSide - Math.min(side, cubeSide)) / 2;
        return centre + reach > corner[axis] && centre - reach < corner[axis] + size[axis] * side;
    }

    private double room(double[] hull, int axis) {
        return Math.min(hull[axis] - corner[axis], corner[axis] + size[axis] * side - hull[3 + axis]);
    }

    long count() {
        return (long) size[0] * size[1] * size[2];
    }

    int index(int x, int y, int z) {
        return x + size[0] * (y + size[1] * z);
    }

    boolean holds(double x, double y, double z) {
        return x >= 0 && y >= 0 && z >= 0 && x < size[0] && y < size[1] && z < size[2];
    }

    /** Writes its numbers among a site's, for points that are relative to an anchor. */
    void describe(double[] out, int site, double[] hull, Vector3dc anchor, int address) {
        double room = Far.ENDLESS;
        for (int axis = 0; axis < 3; axis++) {
            double start = (anchor.get(axis) - corner[axis]) / side;
            out[site + ListSite.START + axis] = (float) start;
            out[site + ListSite.START_REST + axis] = start - (float) start;
            out[site + ListSite.SIZE + axis] = size[axis];
            room = Math.min(room, room(hull, axis));
        }
        out[site + ListSite.ADDRESS] = address;
        out[site + ListSite.SIDE] = side;
        // The shader counts a sliver of the outermost cubes as outside.
        out[site + ListSite.ROOM] = count() == 0 ? Far.ENDLESS : room - side / 512;
    }
}

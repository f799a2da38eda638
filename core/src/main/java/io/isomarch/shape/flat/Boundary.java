package io.isomarch.shape.flat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Finds which edges part the inside from the outside. Where subpaths overlap or abut, as in many fonts, the others would
 * leave a field of 0 inside the solid. Each edge is cut where any other meets it, and a piece is hidden if the winding rule
 * says the same of both its sides.
 */
final class Boundary {
    /** Edges that are nearer than this share of the size lie on each other. */
    private static final double TOUCH = 1e-11;

    /** How many nodes of the tree may be opened, for each edge and in all. Only a scribble needs more. */
    private static final double WORK_PER_EDGE = 2_000;

    private static final double MAX_WORK = 1.5e8;

    final List<Contour> contours = new ArrayList<>();

    private final EdgeTree tree;
    private final int insideBits;
    private final int maxEdges;
    private final double touch;
    private final double[] scratch = EdgeTree.scratch();
    private double[] cuts = new double[16];
    private int cutCount;
    private int edges;
    private double twiceArea;
    private double perimeter;

    Boundary(List<Contour> given, int insideBits, int maxEdges) {
        tree = new EdgeTree(given);
        this.insideBits = insideBits;
        this.maxEdges = maxEdges;
        touch = TOUCH * tree.size + 16 * Math.ulp(Math.abs(tree.centreX) + Math.abs(tree.centreY));
        given.forEach(contour -> contours.add(resolved(contour)));
        requireWork(edges);
    }

    /** Twice the area over the perimeter, which is the width of a strip; 0 if nothing is enclosed. */
    double width() {
        return perimeter > 0 ? Math.abs(twiceArea) / perimeter : 0;
    }

    private void requireWork(int count) {
        if (EdgeTree.visits(scratch) > Math.min(MAX_WORK, WORK_PER_EDGE * count)) {
            throw new IllegalArgumentException(
                    "the path is too tangled: finding its boundary passes the limit of work; split it into several outlines");
        }
    }

    private Contour resolved(Contour contour) {
        DoubleStream.Builder corners = DoubleStream.builder();
        BitSet hidden = new BitSet();
        int first = edges;
        for (int i = 0; i < contour.edges(); i++) {
            double x = contour.x(i) - tree.centreX;
            double y = contour.y(i) - tree.centreY;
            double ex = contour.x(i + 1) - contour.x(i);
            double ey = contour.y(i + 1) - contour.y(i);
            double length = Math.hypot(ex, ey);
            findCuts(x, y, ex, ey, length);
            double from = 0;
            for (int cut = 0; cut <= cutCount; cut++) {
                double to = cut < cutCount ? cuts[cut] : 1;
                if (cut == cutCount || Math.min(to - from, 1 - to) * length > 16 * touch) {
                    corners.add(contour.x(i) + from * ex).add(contour.y(i) + from * ey);
                    double middle = (from + to) / 2;
                    boolean shows =
                            parts(x + middle * ex, y + middle * ey, ex / length, ey / length, (to - from) * length);
                    hidden.set(edges++ - first, !shows);
                    from = to;
                    requireWork(maxEdges);
                }
            }
            if (edges > maxEdges) {
                throw PlanePath.tooManyEdges(maxEdges);
            }
        }
        return new Contour(corners.build().toArray(), hidden);
    }

    /** Where other edges cross this one, or end on it, as shares of its length and in order. */
    private void findCuts(double x, double y, double ex, double ey, double length) {
        cutCount = 0;
        scratch[EdgeTree.X] = x;
        scratch[EdgeTree.Y] = y;
        tree.near(scratch, tree.root(), ex, ey, (ax, ay, bx, by) -> {
            double a = (ex * (ay - y) - ey * (ax - x)) / length;
            double b = (ex * (by - y) - ey * (bx - x)) / length;
            // Every corner begins an edge, so an edge's far end has its own turn.
            if (Math.abs(a) <= 2 * touch || (a * b < 0 && Math.abs(b) > 2 * touch)) {
                double share = Math.abs(a) <= 2 * touch ? 0 : a / (a - b);
                double t = ((ax + share * (bx - ax) - x) * ex + (ay + share * (by - ay) - y) * ey) / (length * length);
                if (t > 0 && t < 1) {
                    cuts = cutCount == cuts.length ? Arrays.copyOf(cuts, 2 * cutCount) : cuts;
                    cuts[cutCount++] = t;
                }
            }
        });
        Arrays.sort(cuts, 0, cutCount);
    }

    /** Whether a piece, given by its middle and its direction, is of the boundary. If so it is added to the measures. */
    private boolean parts(double x, double y, double ux, double uy, double length) {
        boolean left = length > 0 && (tree.winding(scratch, x - touch * uy, y + touch * ux) & insideBits) != 0;
        boolean right = length > 0 && (tree.winding(scratch, x + touch * uy, y - touch * ux) & insideBits) != 0;
        if (left != right) {
            twiceArea += (left ? length : -length) * (x * uy - y * ux);
            perimeter += length;
        }
        return left != right;
    }
}

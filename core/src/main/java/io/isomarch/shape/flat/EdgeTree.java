package io.isomarch.shape.flat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A strip tree: a hierarchy of oriented boxes over contours, and within each over runs of its edges. A box about a smooth run
 * gets thin with the square of its length, so the nearest edge is found in about as many steps as the tree is deep.
 *
 * <p>The same walk finds the winding number, by a ray towards +x. A run whose box does not hold the point crosses that ray as
 * its chord does, so it need not be opened. The twin of {@link #read} is {@code outline.glsl}.
 */
final class EdgeTree {
    /** Where {@link #read} finds its arguments, after the handle, and keeps its state. */
    static final int X = 1;

    static final int Y = 2;
    private static final int LIMIT = 3;
    private static final int ROOT = 4;
    private static final int RULE = 5;
    private static final int STRETCH = 6;
    private static final int AXIS = 8;
    private static final int SNAP = 11;
    private static final int BEST = 12;
    private static final int WINDING = 13;
    private static final int VISITS = 14;

    /** The distance to no edge at all. A float holds its square. */
    static final double NONE = 1e16;

    private static final int LEAF_EDGES = 4;
    private static final int LEAF = 2 * (LEAF_EDGES + 1);

    /** A box is its centre, its long axis, its half sides, the heights of its run's ends, its link, and how much is hidden. */
    private static final int BOX = 10;

    private static final double SOME_HIDDEN = 0.25;
    private static final double ALL_HIDDEN = 0.5;

    /** As a share of the size. A point that floats take to be outside a box must really be. */
    private static final double PADDING = 3e-7;

    /** So many of a contour's top levels are split by length, which brings long edges near the root. */
    private static final int BY_LENGTH = 6;

    /** Everything here is relative to this point. */
    final double centreX;

    final double centreY;
    final double size;

    private final double[] corners;
    /** For each leaf, a bit for each edge of the boundary, and from bit 4 one for each hidden edge. */
    private final int[] masks;
    /** Two for each inner node. A link is 1 + an inner node's index, or −1 − a leaf's. */
    private final double[] boxes;

    private final int root;
    private int leaves;
    private int nodes;

    /** Hears of an edge. */
    interface EdgeVisitor {
        void visit(double ax, double ay, double bx, double by);
    }

    EdgeTree(List<Contour> contours) {
        double[] bounds = bounds(contours);
        centreX = (bounds[0] + bounds[2]) / 2;
        centreY = (bounds[1] + bounds[3]) / 2;
        size = Contour.size(bounds);
        masks = new int
                [contours.stream()
                        .mapToInt(contour -> (contour.edges() - 1) / LEAF_EDGES + 1)
                        .sum()];
        corners = new double[LEAF * masks.length];
        boxes = new double[2 * BOX * (masks.length - 1)];
        root = group(new ArrayList<>(contours));
    }

    private static double[] bounds(List<Contour> contours) {
        return Contour.bounds(contours.stream()
                .flatMapToDouble(each -> Arrays.stream(each.bounds))
                .toArray());
    }

    private int group(List<Contour> contours) {
        int first = leaves;
        if (contours.size() == 1) {
            add(contours.get(0));
            return run(first, leaves, 0);
        }
        double[] bounds = bounds(contours);
        int axis = bounds[2] - bounds[0] >= bounds[3] - bounds[1] ? 0 : 1;
        contours.sort(Comparator.comparingDouble(each -> each.bounds[axis] + each.bounds[2 + axis]));
        int node = nodes++;
        int half = contours.size() / 2;
        int left = group(contours.subList(0, half));
        int middle = leaves;
        int right = group(contours.subList(half, contours.size()));
        fit(2 * node, left, first, middle, true);
        fit(2 * node + 1, right, middle, leaves, true);
        return 1 + node;
    }

    private void add(Contour contour) {
        for (int first = 0; first < contour.edges(); first += LEAF_EDGES, leaves++) {
            for (int i = 0; i <= LEAF_EDGES; i++) {
                int corner = Math.min(first + i, contour.edges());
                corners[LEAF * leaves + 2 * i] = contour.x(corner) - centreX;
                corners[LEAF * leaves + 2 * i + 1] = contour.y(corner) - centreY;
                if (i < LEAF_EDGES && corner < contour.edges()) {
                    masks[leaves] |= 1 << (contour.hidden.get(corner) ? LEAF_EDGES + i : i);
                }
            }
        }
    }

    private int run(int from, int to, int depth) {
        if (to - from == 1) {
            return -1 - from;
        }
        int middle = (from + to) / 2;
        if (depth < BY_LENGTH) {
            double ahead = 0;
            int last = to - 1;
            for (middle = from; middle <= last; ) {
                ahead += ahead <= 0 ? length(middle++) : -length(last--);
            }
            middle = Math.min(middle, to - 1);
        }
        int node = nodes++;
        fit(2 * node, run(from, middle, depth + 1), from, middle, false);
        fit(2 * node + 1, run(middle, to, depth + 1), middle, to, false);
        return 1 + node;
    }

    private double length(int leaf) {
        double sum = 0;
        for (int at = LEAF * leaf; at < LEAF * leaf + 2 * LEAF_EDGES; at += 2) {
            sum += Math.sqrt(square(at, at + 2));
        }
        return sum;
    }

    private double square(int from, int to) {
        double x = corners[to] - corners[from];
        double y = corners[to + 1] - corners[from + 1];
        return x * x + y * y;
    }

    /** The least box about some leaves, of those along X, along their chord and along their longest edge. */
    private void fit(int box, int link, int from, int to, boolean isClosed) {
        int first = LEAF * from;
        int last = LEAF * to - 2;
        int longest = first;
        int mask = 0;
        for (int leaf = from; leaf < to; leaf++) {
            mask |= masks[leaf];
            for (int at = LEAF * leaf; at < LEAF * leaf + 2 * LEAF_EDGES; at += 2) {
                longest = square(at, at + 2) > square(longest, longest + 2) ? at : longest;
            }
        }
        int at = BOX * box;
        boxes[at + 4] = Double.POSITIVE_INFINITY;
        boxes[at + 5] = Double.POSITIVE_INFINITY;
        tryAlong(at, first, last, 1, 0);
        tryAlong(at, first, last, corners[last] - corners[first], corners[last + 1] - corners[first + 1]);
        tryAlong(at, first, last, corners[longest + 2] - corners[longest], corners[longest + 3] - corners[longest + 1]);
        boxes[at + 6] = isClosed ? 0 : corners[first + 1];
        boxes[at + 7] = isClosed ? 0 : corners[last + 1];
        boxes[at + 8] = link;
        boxes[at + 9] = mask >> LEAF_EDGES == 0 ? 0 : mask % (1 << LEAF_EDGES) == 0 ? ALL_HIDDEN : SOME_HIDDEN;
    }

    private void tryAlong(int box, int first, int last, double x, double y) {
        double length = Math.hypot(x, y);
        double ux = x / length;
        double uy = y / length;
        double low = Double.POSITIVE_INFINITY;
        double high = -low;
        double right = low;
        double left = -low;
        for (int at = first; at <= last; at += 2) {
            double along = corners[at] * ux + corners[at + 1] * uy;
            double across = corners[at + 1] * ux - corners[at] * uy;
            low = Math.min(low, along);
            high = Math.max(high, along);
            right = Math.min(right, across);
            left = Math.max(left, across);
        }
        double padding = Math.max(PADDING * size, 1e-18);
        double halfLength = (high - low) / 2 + padding;
        double halfWidth = (left - right) / 2 + padding;
        if (halfLength * halfWidth < boxes[box + 4] * boxes[box + 5]) {
            boolean turns = halfWidth > halfLength;
            boxes[box] = (ux * (low + high) - uy * (left + right)) / 2;
            boxes[box + 1] = (uy * (low + high) + ux * (left + right)) / 2;
            boxes[box + 2] = turns ? -uy : ux;
            boxes[box + 3] = turns ? ux : uy;
            boxes[box + 4] = Math.max(halfLength, halfWidth);
            boxes[box + 5] = Math.min(halfLength, halfWidth);
        }
    }

    /** 1 or −1, for both machines. */
    int root() {
        return root;
    }

    int texels() {
        return 4 * nodes + 3 * leaves;
    }

    /**
     * An inner node is two boxes of two texels: the centre and half the long side, as a vector; and half the width, the link and
     * the two heights. The link is an address from 1, negated for a leaf, plus what is hidden. A leaf is its corners and its mask.
     */
    float[] encode() {
        float[] numbers = new float[4 * texels()];
        for (int box = 0; box < 2 * nodes; box++) {
            int at = BOX * box;
            int link = (int) boxes[at + 8];
            double address = link > 0 ? 4 * link - 3 : 3 * link + 2 - 4 * nodes;
            double half = boxes[at + 4];
            double[] texels = {
                boxes[at],
                boxes[at + 1],
                half * boxes[at + 2],
                half * boxes[at + 3],
                boxes[at + 5],
                address + boxes[at + 9],
                boxes[at + 6],
                boxes[at + 7]
            };
            for (int i = 0; i < texels.length; i++) {
                numbers[8 * box + i] = (float) texels[i];
            }
        }
        for (int leaf = 0; leaf < leaves; leaf++) {
            for (int i = 0; i <= LEAF; i++) {
                numbers[16 * nodes + 12 * leaf + i] = i < LEAF ? (float) corners[LEAF * leaf + i] : masks[leaf];
            }
        }
        return numbers;
    }

    /**
     * Leaves the signed distance in the first number. Past the limit its size may be a lower bound.
     *
     * <p>The arguments are the point, the limit and the root; the bits of the winding number that mean inside; a factor along
     * each axis; and for a lathe the normal and offset of its axis, and how near to that an edge lies on it, or else 0.
     */
    void read(double[] n) {
        n[BEST] = NONE * NONE;
        n[WINDING] = 0;
        visit(n, (int) n[ROOT], 0);
        n[0] = ((int) n[WINDING] & (int) n[RULE]) == 0 ? Math.sqrt(n[BEST]) : -Math.sqrt(n[BEST]);
    }

    /** Room for {@link #winding} and {@link #near} to work in. */
    static double[] scratch() {
        double[] n = new double[VISITS + 1];
        n[STRETCH] = 1;
        n[STRETCH + 1] = 1;
        return n;
    }

    /** How many nodes those have opened. */
    static double visits(double[] scratch) {
        return scratch[VISITS];
    }

    int winding(double[] scratch, double x, double y) {
        scratch[X] = x;
        scratch[Y] = y;
        scratch[BEST] = Double.MIN_VALUE;
        scratch[WINDING] = 0;
        visit(scratch, root, 0);
        return (int) scratch[WINDING];
    }

    /** Gaps are squared. A node whose gap is above 0 has been counted in the winding number. */
    private void visit(double[] n, int link, double gap) {
        n[VISITS]++;
        if (link < 0) {
            leaf(n, -1 - link, gap);
            return;
        }
        int left = 2 * BOX * (link - 1);
        double toLeft = gap(n, left, gap);
        double toRight = gap(n, left + BOX, gap);
        boolean leftFirst = toLeft <= toRight;
        if (Math.min(toLeft, toRight) < n[BEST]) {
            visit(n, (int) boxes[left + (leftFirst ? 8 : BOX + 8)], Math.min(toLeft, toRight));
        }
        if (Math.max(toLeft, toRight) < n[BEST]) {
            visit(n, (int) boxes[left + (leftFirst ? BOX + 8 : 8)], Math.max(toLeft, toRight));
        }
    }

    private double gap(double[] n, int at, double parent) {
        double sx = n[STRETCH];
        double sy = n[STRETCH + 1];
        double ux = boxes[at + 2];
        double uy = boxes[at + 3];
        double halfLength = boxes[at + 4];
        double halfWidth = boxes[at + 5];
        if (sx != 1 || sy != 1) {
            // The box about the parallelogram that this one has become.
            double length = Math.sqrt(ux * ux * sx * sx + uy * uy * sy * sy);
            halfLength = halfLength * length + halfWidth * Math.abs(ux * uy * (sy * sy - sx * sx)) / length;
            halfWidth *= sx * sy / length;
            ux *= sx / length;
            uy *= sy / length;
        }
        double x = n[X] - boxes[at] * sx;
        double y = n[Y] - boxes[at + 1] * sy;
        double along = beyond(x * ux + y * uy, halfLength);
        double across = beyond(y * ux - x * uy, halfWidth);
        double gap = Math.max(parent, along * along + across * across);
        if (parent == 0 && along * ux < across * uy) {
            n[WINDING] += rise(boxes[at + 6] * sy, boxes[at + 7] * sy, n[Y]);
        }
        if (boxes[at + 9] == 0 && gap > n[LIMIT] * n[LIMIT] && gap > 4 * halfWidth * halfWidth) {
            n[BEST] = Math.min(n[BEST], gap);
        }
        return boxes[at + 9] == ALL_HIDDEN && gap > 0 ? Double.POSITIVE_INFINITY : gap;
    }

    private static double beyond(double place, double half) {
        return place > half ? place - half : place < -half ? place + half : 0;
    }

    private static int rise(double from, double to, double y) {
        return (to > y ? 1 : 0) - (from > y ? 1 : 0);
    }

    private void leaf(double[] n, int leaf, double gap) {
        for (int i = 0, at = LEAF * leaf; i < LEAF_EDGES; i++, at += 2) {
            double ax = corners[at] * n[STRETCH];
            double ay = corners[at + 1] * n[STRETCH + 1];
            double by = corners[at + 3] * n[STRETCH + 1];
            double ex = corners[at + 2] * n[STRETCH] - ax;
            double ey = by - ay;
            double x = n[X] - ax;
            double y = n[Y] - ay;
            int rise = rise(ay, by, n[Y]);
            n[WINDING] += gap == 0 && (ex * y - ey * x) * rise > 0 ? rise : 0;
            double from = 0;
            double to = 1;
            boolean counts = (masks[leaf] >> i & 1) != 0;
            if (n[SNAP] > 0) {
                double start = ax * n[AXIS] + ay * n[AXIS + 1] - n[AXIS + 2];
                double end = start + ex * n[AXIS] + ey * n[AXIS + 1];
                counts &= Math.max(start, end) > n[SNAP];
                from = start < 0 ? start / (start - end) : 0;
                to = end < 0 ? start / (start - end) : 1;
            }
            if (counts) {
                double t = Math.max(from, Math.min(to, (x * ex + y * ey) / (ex * ex + ey * ey + Double.MIN_NORMAL)));
                n[BEST] = Math.min(n[BEST], (x - t * ex) * (x - t * ex) + (y - t * ey) * (y - t * ey));
            }
        }
    }

    /** Visits at least the edges that touch a segment, which runs from the scratch's point. */
    void near(double[] scratch, int link, double ex, double ey, EdgeVisitor visitor) {
        scratch[VISITS]++;
        if (link < 0) {
            for (int i = 0, at = LEAF * (-1 - link); i < LEAF_EDGES; i++, at += 2) {
                visitor.visit(corners[at], corners[at + 1], corners[at + 2], corners[at + 3]);
            }
            return;
        }
        for (int at = 2 * BOX * (link - 1); at < 2 * BOX * link; at += BOX) {
            double ux = boxes[at + 2];
            double uy = boxes[at + 3];
            double x = scratch[X] + ex / 2 - boxes[at];
            double y = scratch[Y] + ey / 2 - boxes[at + 1];
            double along = Math.abs(ex * ux + ey * uy);
            double across = Math.abs(ey * ux - ex * uy);
            // The three axes that could part them.
            if (Math.abs(x * ux + y * uy) <= boxes[at + 4] + along / 2
                    && Math.abs(y * ux - x * uy) <= boxes[at + 5] + across / 2
                    && Math.abs(ex * y - ey * x) <= boxes[at + 4] * across + boxes[at + 5] * along) {
                near(scratch, (int) boxes[at + 8], ex, ey, visitor);
            }
        }
    }
}

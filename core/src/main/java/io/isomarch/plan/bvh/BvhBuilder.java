package io.isomarch.plan.bvh;

import io.isomarch.expr.graph.Far;
import io.isomarch.shape.node.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.joml.Vector3d;

/** Builds a {@link Bvh} from the top down, by the surface area heuristic over bins, without garbage. */
final class BvhBuilder {
    private static final int BINS = 12;

    /** Leaves the tree room to grow by insertion. */
    private static final int BUILT_HEIGHT = Bvh.MAX_HEIGHT - 5;

    private final Bvh bvh;
    private final List<Bvh.Branch> leaves = new ArrayList<>();
    private final double[] centres = new double[6];
    private final double[] sweep = new double[6];
    private final double[][] binBoxes = new double[BINS][6];
    private final int[] binCounts = new int[BINS];
    private final double[] costAbove = new double[BINS];

    BvhBuilder(Bvh bvh) {
        this.bvh = bvh;
    }

    /** Half the area of the box around two boxes. */
    static double area(double[] a, double[] b) {
        double x = Math.max(a[3], b[3]) - Math.min(a[0], b[0]);
        double y = Math.max(a[4], b[4]) - Math.min(a[1], b[1]);
        double z = Math.max(a[5], b[5]) - Math.min(a[2], b[2]);
        return x * y + y * z + z * x;
    }

    private static double centre(Bvh.Branch leaf, int axis) {
        double[] box = leaf.box;
        boolean endless = box[3 + axis] - box[axis] > Far.HORIZON;
        return endless ? leaf.origin.get(axis) : (box[axis] + box[3 + axis]) / 2;
    }

    void add(Bvh.Branch leaf) {
        leaves.add(leaf);
    }

    /** Builds a tree of the leaves added, and sets the anchor to the middle of one of them. */
    Bvh.Branch build(Vector3d anchor) {
        Bvh.Branch root = build(0, leaves.size(), BUILT_HEIGHT);
        Bvh.Branch median = leaves.get(leaves.size() / 2);
        anchor.set(centre(median, 0), centre(median, 1), centre(median, 2));
        leaves.clear();
        return root;
    }

    private Bvh.Branch build(int from, int to, int height) {
        if (to - from == 1) {
            return leaves.get(from);
        }
        int middle = split(from, to);
        int most = 1 << (height - 1);
        middle = Math.max(Math.min(middle, from + most), to - most);
        return Bvh.join(bvh.newNode(), build(from, middle, height - 1), build(middle, to, height - 1));
    }

    /** Orders the range into two groups, and returns where the second begins. */
    private int split(int from, int to) {
        Bounds.clear(centres);
        int largest = from;
        for (int i = from; i < to; i++) {
            Bvh.Branch leaf = leaves.get(i);
            largest = leaf.area() > leaves.get(largest).area() ? i : largest;
            for (int axis = 0; axis < 3; axis++) {
                centres[axis] = Math.min(centres[axis], centre(leaf, axis));
                centres[3 + axis] = Math.max(centres[3 + axis], centre(leaf, axis));
            }
        }
        Collections.swap(leaves, from, largest);
        int axis = 0;
        for (int other = 1; other < 3; other++) {
            axis = centres[3 + other] - centres[other] > centres[3 + axis] - centres[axis] ? other : axis;
        }
        int boundary = bestBoundary(from, to, axis);
        if (boundary <= 0) {
            return boundary < 0 ? from + 1 : (from + to) / 2;
        }
        int middle = from;
        for (int i = from; i < to; i++) {
            if (bin(leaves.get(i), axis) < boundary) {
                Collections.swap(leaves, i, middle++);
            }
        }
        return middle;
    }

    private int bin(Bvh.Branch leaf, int axis) {
        return Math.min(
                BINS - 1, (int) (BINS * (centre(leaf, axis) - centres[axis]) / (centres[3 + axis] - centres[axis])));
    }

    /**
     * The first bin of the second group; 0 if the centres coincide; or −1 to set the first leaf, the largest, apart.
     * A floor among small things would otherwise swell every box above it.
     */
    private int bestBoundary(int from, int to, int axis) {
        Arrays.fill(binCounts, 0);
        for (double[] box : binBoxes) {
            Bounds.clear(box);
        }
        Bounds.clear(sweep);
        for (int i = from; i < to; i++) {
            int bin = bin(leaves.get(i), axis);
            binCounts[bin]++;
            Bounds.hull(binBoxes[bin], leaves.get(i).box, binBoxes[bin]);
            if (i > from) {
                Bounds.hull(sweep, leaves.get(i).box, sweep);
            }
        }
        double[] largest = leaves.get(from).box;
        double apart = area(largest, largest) + area(sweep, sweep) * (to - from - 1);
        double best = area(largest, sweep) * (to - from) * (1 - 1e-9);
        int boundary = apart < best ? -1 : 0;
        best = boundary < 0 ? apart : Double.POSITIVE_INFINITY;
        Bounds.clear(sweep);
        for (int bin = BINS - 1, count = 0; bin > 0; bin--) {
            Bounds.hull(sweep, binBoxes[bin], sweep);
            count += binCounts[bin];
            costAbove[bin] = count == 0 ? Double.POSITIVE_INFINITY : area(sweep, sweep) * count;
        }
        Bounds.clear(sweep);
        for (int bin = 1, count = 0; bin < BINS; bin++) {
            Bounds.hull(sweep, binBoxes[bin - 1], sweep);
            count += binCounts[bin - 1];
            double cost = area(sweep, sweep) * count + costAbove[bin];
            if (count > 0 && cost < best) {
                best = cost;
                boundary = bin;
            }
        }
        return boundary;
    }
}

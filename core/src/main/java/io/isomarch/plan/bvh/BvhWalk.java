package io.isomarch.plan.bvh;

import io.isomarch.plan.layout.BvhChild;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Visits the leaves of a {@link Bvh} that lie near a box, or that the box meets as it moves along a line. Nearer ones
 * come sooner. It reads only the heap, makes no garbage, and is for one thread.
 */
public final class BvhWalk {
    private static final int AT_ROOT = -1;
    private static final double MISSED = Double.POSITIVE_INFINITY;

    /** The stack: where each waiting {@link BvhChild} begins in the heap's data, and its measures. */
    private int[] children = new int[Bvh.MAX_HEIGHT + 2];

    private double[] enters = new double[children.length];
    private double[] exits = new double[children.length];
    private int size;

    private final Vector3d start = new Vector3d();
    private final Vector3d half = new Vector3d();
    private final Vector3d inverse = new Vector3d();
    private boolean moving;
    private boolean sorted;
    private int current;

    private double enter;

    private double exit;

    /** Begins a walk from a point, given as an origin and a small step so that it keeps its precision far out. */
    public void begin(Bvh bvh, Vector3dc origin, double x, double y, double z) {
        start.set(origin).sub(bvh.anchor()).add(x, y, z);
        half.zero();
        moving = false;
        sorted = false;
        size = 0;
        current = AT_ROOT;
    }

    /** Makes the point a box that holds the half axis both ways, with the margin to spare. */
    public void widen(Vector3dc halfAxis, double margin) {
        half.set(halfAxis).absolute().add(margin, margin, margin);
    }

    /** If sorted, leaves come strictly in the order of entry, and so the same however the tree was built. */
    public void aim(Vector3dc direction, boolean isSorted) {
        inverse.set(inverse(direction.x()), inverse(direction.y()), inverse(direction.z()));
        moving = true;
        sorted = isSorted;
    }

    /** Finite, since zero times infinity is NaN. */
    private static double inverse(double value) {
        return Math.abs(value) < 1e-200 ? 1e200 : 1 / value;
    }

    /** Moves to the next leaf within the limit, and tells whether there is one. A moving box needs a finite limit. */
    public boolean advance(Bvh bvh, double limit) {
        double[] data = bvh.heap.data();
        // For a box at rest, squared distances are compared, which saves two square roots per node.
        double reach = moving ? limit : limit * Math.abs(limit);
        int link = current == AT_ROOT ? bvh.rootAddress() : 0;
        while (link >= 0) {
            if (link == 0 || !(moving ? descendMoving(data, link, reach) : descendAtRest(data, link, reach))) {
                do {
                    if (size == 0) {
                        return false;
                    }
                } while (enters[--size] > reach);
                current = children[size];
                enter = enters[size];
                exit = exits[size];
            }
            link = BvhChild.link(data, current);
        }
        return true;
    }

    /** Pushes a node's farther child, and returns whether to descend into the nearer. */
    private boolean descendAtRest(double[] data, int node, double reach) {
        int left = BvhChild.left(node);
        int right = BvhChild.right(node);
        double leftGap = gapSquared(data, left);
        double rightGap = gapSquared(data, right);
        current = leftGap <= rightGap ? left : right;
        children[size] = left + right - current;
        enters[size] = Math.max(leftGap, rightGap);
        size += Math.max(leftGap, rightGap) <= reach ? 1 : 0;
        return Math.min(leftGap, rightGap) <= reach;
    }

    private double gapSquared(double[] data, int child) {
        int min = child + BvhChild.LOW;
        int max = child + BvhChild.HIGH;
        return Vector3d.lengthSquared(
                Math.max(0, Math.max(data[min] - start.x, start.x - data[max]) - half.x),
                Math.max(0, Math.max(data[min + 1] - start.y, start.y - data[max + 1]) - half.y),
                Math.max(0, Math.max(data[min + 2] - start.z, start.z - data[max + 2]) - half.z));
    }

    /** The same for a moving box. */
    private boolean descendMoving(double[] data, int node, double reach) {
        int left = BvhChild.left(node);
        int right = BvhChild.right(node);
        measure(data, left + BvhChild.LOW, left + BvhChild.HIGH, start);
        double leftEnter = enter;
        double leftExit = exit;
        measure(data, right + BvhChild.LOW, right + BvhChild.HIGH, start);
        if (leftEnter <= enter) {
            push(right, enter, exit, reach);
            current = left;
            enter = leftEnter;
            exit = leftExit;
        } else {
            push(left, leftEnter, leftExit, reach);
            current = right;
        }
        if (sorted) {
            push(current, enter, exit, reach);
        }
        return !sorted && enter <= reach;
    }

    private void push(int child, double from, double to, double reach) {
        children[size] = child;
        enters[size] = from;
        exits[size] = to;
        size += from <= reach ? 1 : 0;
        if (sorted && from <= reach) {
            sink(child, from, to);
        }
    }

    /** Insertion sort: sinks the top of the stack below the entries that are entered sooner. */
    private void sink(int child, double from, double to) {
        int i = size - 1;
        for (; i > 0 && enters[i - 1] < from; i--) {
            children[i] = children[i - 1];
            enters[i] = enters[i - 1];
            exits[i] = exits[i - 1];
        }
        children[i] = child;
        enters[i] = from;
        exits[i] = to;
        if (size == children.length) {
            children = Arrays.copyOf(children, 4 * size);
            enters = Arrays.copyOf(enters, 4 * size);
            exits = Arrays.copyOf(exits, 4 * size);
        }
    }

    public int number(Bvh bvh) {
        return BvhChild.part(bvh.heap.data(), current);
    }

    /** Where the leaf's {@link BvhChild} begins in the heap's data. */
    public int child() {
        return current;
    }

    /** For a moving box: how far it goes before it meets the leaf's box. */
    public double enter() {
        return enter;
    }

    /** For a moving box: how far it goes before it has passed the leaf's box. */
    public double exit() {
        return exit;
    }

    /** Sets {@link #enter()} and {@link #exit()} by a box in the world, for a walk that began at this origin. */
    public void measure(double[] box, Vector3d origin) {
        measure(box, 0, 3, origin);
    }

    private void measure(double[] data, int min, int max, Vector3d centre) {
        double x0 = data[min] - centre.x - half.x;
        double y0 = data[min + 1] - centre.y - half.y;
        double z0 = data[min + 2] - centre.z - half.z;
        double x1 = data[max] - centre.x + half.x;
        double y1 = data[max + 1] - centre.y + half.y;
        double z1 = data[max + 2] - centre.z + half.z;

        x0 *= inverse.x;
        y0 *= inverse.y;
        z0 *= inverse.z;
        x1 *= inverse.x;
        y1 *= inverse.y;
        z1 *= inverse.z;
        double from = Math.max(Math.max(0, Math.min(x0, x1)), Math.max(Math.min(y0, y1), Math.min(z0, z1)));
        exit = Math.min(Math.max(x0, x1), Math.min(Math.max(y0, y1), Math.max(z0, z1)));
        enter = from <= exit ? from : MISSED;
    }
}

package io.isomarch.query;

import io.isomarch.plan.Bvh;
import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.layout.BvhChild;
import java.util.Arrays;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Visits the indexed parts that a box meets as it moves along a line, or that lie near it. Nearer ones come sooner. */
final class Traversal {
    private static final int ROOT = -1;
    private static final double MISSED = Double.POSITIVE_INFINITY;

    /** The stretch of the line along which the box meets the last part's. For a box at rest, the gap between them. */
    double enter;

    double exit;

    /** The parts to leave out for now, beside those that the field's view does. */
    @Nullable
    Predicate<Part> passed;

    private final Sampler sampler;
    /** Where in the heap's data each waiting child of the index begins. */
    private int[] children = new int[Bvh.MAX_HEIGHT + 2];

    private double[] enters = new double[children.length];
    private double[] exits = new double[children.length];
    private final Vector3d start = new Vector3d();
    private final Vector3d half = new Vector3d();
    private final Vector3d inverse = new Vector3d();
    private boolean moving;
    private boolean sorted;
    private int size;
    private int current;

    Traversal(Sampler sampler) {
        this.sampler = sampler;
    }

    /** The box is about the sampler's origin, and holds the half axis both ways with the margin to spare. */
    void around(Vector3dc halfAxis, double margin) {
        Bvh bvh = sampler.plan().bvh();
        start.set(sampler.origin).sub(bvh.anchor());
        half.set(halfAxis).absolute().add(margin, margin, margin);
        moving = false;
        sorted = false;
        size = 0;
        current = ROOT;
    }

    void along(Vector3dc direction, Vector3dc halfAxis, double margin) {
        around(halfAxis, margin);
        inverse.set(inverse(direction.x()), inverse(direction.y()), inverse(direction.z()));
        moving = true;
    }

    /** As {@link #along}, but strictly in the order of entry, and so the same however the index was built. */
    void inOrderAlong(Vector3dc direction, Vector3dc halfAxis, double margin) {
        along(direction, halfAxis, margin);
        sorted = true;
    }

    /** Finite, since zero times infinity is no number. */
    private static double inverse(double value) {
        return Math.abs(value) < 1e-200 ? 1e200 : 1 / value;
    }

    /** Moves to the next part that is entered within the limit, which is finite, and tells whether there is one. */
    boolean advance(double limit) {
        double[] data = sampler.plan().heap().data();
        if (current == ROOT) {
            open(data, sampler.plan().bvh().rootAddress(), limit);
        }
        while (size > 0) {
            current = children[--size];
            int link = BvhChild.link(data, current);
            if (enters[size] > limit || link == 0) {
                continue;
            }
            if (link > 0) {
                open(data, link, limit);
            } else if (sampler.includes(number()) && (passed == null || !passed.test(part()))) {
                enter = enters[size];
                exit = exits[size];
                return true;
            }
        }
        return false;
    }

    /** Whether a plane, which is not indexed, is to be visited. */
    boolean includes(Part plane) {
        return sampler.includes(plane) && (passed == null || !passed.test(plane));
    }

    /** In a large scene, each object that is read misses the cache; the heap alone says most of what a ray needs. */
    int number() {
        return BvhChild.part(sampler.plan().heap().data(), current);
    }

    /** Of the part's header in the heap. */
    int address() {
        return -BvhChild.link(sampler.plan().heap().data(), current);
    }

    /** As {@link Solid#size}. */
    double partSize() {
        return Solid.size(sampler.plan().heap().data(), current + BvhChild.LOW, current + BvhChild.HIGH);
    }

    Part part() {
        return sampler.plan().part(number());
    }

    /** Sets the stretch by the part's own bounds. The index's are a little wider, by how it came to be built. */
    void measurePart() {
        measure(part().box(), 0, 3, sampler.origin);
    }

    private void open(double[] data, int node, double limit) {
        int left = BvhChild.left(node);
        int right = BvhChild.right(node);
        measure(data, left + BvhChild.LOW, left + BvhChild.HIGH, start);
        double leftEnter = enter;
        double leftExit = exit;
        measure(data, right + BvhChild.LOW, right + BvhChild.HIGH, start);
        if (leftEnter <= enter) {
            push(right, enter, exit, limit);
            push(left, leftEnter, leftExit, limit);
        } else {
            push(left, leftEnter, leftExit, limit);
            push(right, enter, exit, limit);
        }
    }

    private void push(int child, double from, double to, double limit) {
        children[size] = child;
        enters[size] = from;
        exits[size] = to;
        size += from <= limit ? 1 : 0;
        if (sorted && from <= limit) {
            sink(child, from, to);
        }
    }

    /** Moves the newest child below those that are entered sooner. */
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

    private void measure(double[] data, int min, int max, Vector3d centre) {
        double x0 = data[min] - centre.x - half.x;
        double y0 = data[min + 1] - centre.y - half.y;
        double z0 = data[min + 2] - centre.z - half.z;
        double x1 = data[max] - centre.x + half.x;
        double y1 = data[max + 1] - centre.y + half.y;
        double z1 = data[max + 2] - centre.z + half.z;
        if (!moving) {
            enter = Vector3d.length(
                    Math.max(0, Math.max(x0, -x1)), Math.max(0, Math.max(y0, -y1)), Math.max(0, Math.max(z0, -z1)));
            return;
        }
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

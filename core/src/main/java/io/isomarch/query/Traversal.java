package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.bvh.BvhWalk;
import io.isomarch.plan.layout.BvhChild;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Visits the parts that a query may see: first the planes, which have no bounds and so are not indexed, and then those
 * that a {@link BvhWalk} from the sampler's origin finds.
 */
final class Traversal {
    /** The parts to leave out for now, beside those that the field's view does. */
    @Nullable
    Predicate<Part> passed;

    private final Sampler sampler;
    private final BvhWalk walk = new BvhWalk();
    private int nextPlane;

    Traversal(Sampler sampler) {
        this.sampler = sampler;
    }

    /** The box is about the sampler's origin, and holds the half axis both ways with the margin to spare. */
    void around(Vector3dc halfAxis, double margin) {
        walk.begin(sampler.plan().bvh(), sampler.origin, 0, 0, 0);
        walk.widen(halfAxis, margin);
        nextPlane = 0;
    }

    /** As {@link BvhWalk#aim}. */
    void along(Vector3dc direction, Vector3dc halfAxis, double margin, boolean sorted) {
        around(halfAxis, margin);
        walk.aim(direction, sorted);
    }

    /** The next plane, or null after the last. */
    @Nullable
    Part nextPlane() {
        List<Part> planes = sampler.plan().planes();
        while (nextPlane < planes.size()) {
            Part plane = planes.get(nextPlane++);
            if (sampler.includes(plane.number()) && (passed == null || !passed.test(plane))) {
                return plane;
            }
        }
        return null;
    }

    /** Moves to the next indexed part that is entered within the limit, and tells whether there is one. */
    boolean advance(double limit) {
        while (walk.advance(sampler.plan().bvh(), limit)) {
            if (sampler.includes(number()) && (passed == null || !passed.test(part()))) {
                return true;
            }
        }
        return false;
    }

    /** Where the stretch of the line begins along which the moving box meets the part's. */
    double enter() {
        return walk.enter();
    }

    double exit() {
        return walk.exit();
    }

    private int number() {
        return walk.number(sampler.plan().bvh());
    }

    /** Of the part's header in the heap, which gives its pose with fewer cache misses than the part does. */
    int address() {
        return -BvhChild.link(sampler.plan().heap().data(), walk.child());
    }

    /** As {@link Solid#size}. */
    double partSize() {
        return Solid.size(sampler.plan().heap().data(), walk.child() + BvhChild.LOW, walk.child() + BvhChild.HIGH);
    }

    Part part() {
        return sampler.plan().part(number());
    }

    /** Recomputes the interval from the part's own bounds. The BVH's are a little wider, depending on its history. */
    void measurePart() {
        walk.measure(part().box(), sampler.origin);
    }
}

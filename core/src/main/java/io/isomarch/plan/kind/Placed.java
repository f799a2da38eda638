package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import org.jspecify.annotations.Nullable;

/**
 * A piece of an object, taken apart into what decides its kind and what becomes its pose.
 *
 * @param shape the piece in its own space, with a material
 * @param placement the node that placed it, if any
 */
public record Placed(Node shape, @Nullable Node placement) {
    public static Placed of(Node piece, boolean asList) {
        Node painted = Painted.of(piece, Paint.DEFAULT);
        Node placed = Painted.isPlain(painted) ? painted.child() : painted;
        if (asList || !(placed.operator() instanceof Placement)) {
            return new Placed(withBarePlane(painted), null);
        }
        Node own = Painted.isPlain(painted) ? Painted.like(painted, placed.child()) : placed.child();
        return new Placed(withBarePlane(own), placed);
    }

    /**
     * A placement under a patterned material cannot fold into the pose, as that would move the pattern. For a plane it is
     * folded into the normal and offset instead, so that the plane is still intersected analytically.
     */
    private static Node withBarePlane(Node painted) {
        if (!(painted.operator() instanceof Painted)
                || !(painted.child().operator() instanceof Placement how)
                || !painted.child().child().operator().isPlane()) {
            return painted;
        }
        Node placed = painted.child();
        Node plane = placed.child();
        Vec3 normal = how.rotated()
                ? Axes.each(axis -> how.rotation(placed).row(axis).dot(plane.vector(0)))
                : plane.vector(0);
        Scalar offset = plane.number(3).mul(how.factor(placed)).add(normal.dot(placed.vector(0)));
        return Painted.like(painted, Node.of(plane.operator(), normal, offset));
    }

    /** The most by which the placement scales the shape. */
    public double scale() {
        return placement == null ? 1 : greatestScale(placement);
    }

    /** The most by which a node's own operator scales its child: 1 for all but placements. */
    public static double greatestScale(Node node) {
        int count = node.numbers().size();
        return node.operator() instanceof Placement how && how.scaled() ? node.greatest(count - 1, count) : 1;
    }
}

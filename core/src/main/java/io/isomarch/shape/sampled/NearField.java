package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Reads a clay's spline with its derivatives, deep in the region, where it alone gives the solid. That takes one brick, and
 * neither the base nor the coarse levels. It serves one thread.
 */
public final class NearField {
    /** Up to this many cells from the surface, the spline is not affected by the clamp at the band. */
    private static final double SIGHT = 3;

    /** The side of a cell, in the shape's space. */
    public double cell;

    /** The derivatives that {@link #derive} last found. */
    public final Vector3d gradient = new Vector3d();

    public final Matrix3d hessian = new Matrix3d();

    private final Vector3d corner = new Vector3d();
    private final Vector3d leafCorner = new Vector3d();
    private final Vector3d place = new Vector3d();
    private @Nullable Node shape;
    private @Nullable Branch root;
    private int height;
    private Leaf leaf = Leaf.UNTOUCHED;
    private double depth;
    private double perCell;

    /** Tells whether a shape is a clay, which it then reads. */
    @SuppressWarnings("ReferenceEquality")
    public boolean select(Node next) {
        if (next == shape) {
            return true;
        }
        Node node = next;
        while (node.operator() instanceof Painted) {
            node = node.child();
        }
        if (!(node.operator() instanceof Sculpted)) {
            return false;
        }
        shape = next;
        leafCorner.set(Double.NaN);
        root = (Branch) ((Term) node.number(Sculpted.SOLID)).payload();
        corner.set(number(node, 1), number(node, 2), number(node, 3));
        height = (int) number(node, 4);
        cell = ((Term) node.number(Sculpted.CELL)).value();
        perCell = 1 / cell;
        return true;
    }

    private static double number(Node clay, int ofTree) {
        return ((Term) clay.number(Sculpted.SOLID + ofTree)).value();
    }

    /** The spline, or above the horizon a lower bound. It is NaN where the base may be nearer, or the band ends. */
    public double value(Vector3dc p, double horizon) {
        double value = locate(p) ? leaf.solid().at(place.x, place.y, place.z) : Double.NaN;
        return isInSight(value) || Math.min(value, depth) * cell >= horizon
                ? Math.min(value, depth) * cell
                : Double.NaN;
    }

    /** The spline and its derivatives, or NaN in the same places. */
    public double derive(Vector3dc p) {
        if (!locate(p)) {
            return Double.NaN;
        }
        double value = leaf.solid().derive(place, gradient, hessian);
        hessian.scale(perCell);
        return isInSight(value) ? value * cell : Double.NaN;
    }

    private boolean isInSight(double value) {
        return Math.abs(value) < Math.min(SIGHT, depth);
    }

    private boolean locate(Vector3dc p) {
        p.mul(perCell, place).sub(Sculpted.SHIFT).mul(1.0 / Brick.CELLS);
        double u = Math.floor(place.x);
        double v = Math.floor(place.y);
        double w = Math.floor(place.z);
        if (u != leafCorner.x || v != leafCorner.y || w != leafCorner.z) {
            leafCorner.set(u, v, w);
            int x = (int) (u + corner.x);
            int y = (int) (v + corner.y);
            int z = (int) (w + corner.z);
            leaf = root != null && (x | y | z) >>> (2 * height) == 0
                    ? (Leaf) BrickTree.find(root, height, 0, x, y, z)
                    : Leaf.UNTOUCHED;
        }
        place.sub(u, v, w);
        depth = -leaf.regionAt(place.x, place.y, place.z);
        return depth >= Sculpted.FADE_WIDTH;
    }
}

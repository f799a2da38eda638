package io.isomarch.clay.soup;

import java.util.function.IntPredicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Casts rays at a tree's triangles, from either side. */
final class RayCaster {
    /** Triangles are this much larger, so that no ray slips between two. */
    private static final double OVERLAP = 1e-7;

    private final TriangleTree tree;
    private final Vector3d origin = new Vector3d();
    private final Vector3d direction = new Vector3d();
    private final Vector3d inverse = new Vector3d();
    private IntPredicate filter = t -> true;
    private double length;

    /** The last one hit. */
    int triangle;

    RayCaster(TriangleTree tree) {
        this.tree = tree;
    }

    /** How far the first hit is, or the limit. */
    double cast(Vector3dc from, Vector3dc along, double limit) {
        return cast(from, along, limit, t -> true);
    }

    double cast(Vector3dc from, Vector3dc along, double limit, IntPredicate chosen) {
        origin.set(from);
        direction.set(along);
        // A finite stand-in for 1/0 keeps the slab test free of NaN.
        inverse.set(1 / (along.x() + 1e-30), 1 / (along.y() + 1e-30), 1 / (along.z() + 1e-30));
        filter = chosen;
        length = limit;
        visit(0);
        return length;
    }

    private void visit(int node) {
        if (!meetsBox(node)) {
            return;
        }
        int link = tree.links[2 * node];
        if (tree.isLeaf(node)) {
            for (int i = link; i < tree.links[2 * node + 1]; i++) {
                intersect(tree.order[i]);
            }
        } else {
            visit(node + 1);
            visit(link);
        }
    }

    private boolean meetsBox(int node) {
        float[] b = tree.boxes;
        int at = 6 * node;
        double x0 = (b[at] - OVERLAP - origin.x) * inverse.x;
        double y0 = (b[at + 1] - OVERLAP - origin.y) * inverse.y;
        double z0 = (b[at + 2] - OVERLAP - origin.z) * inverse.z;
        double x1 = (b[at + 3] + OVERLAP - origin.x) * inverse.x;
        double y1 = (b[at + 4] + OVERLAP - origin.y) * inverse.y;
        double z1 = (b[at + 5] + OVERLAP - origin.z) * inverse.z;
        return Math.max(Math.max(0, Math.min(x0, x1)), Math.max(Math.min(y0, y1), Math.min(z0, z1)))
                <= Math.min(Math.min(length, Math.max(x0, x1)), Math.min(Math.max(y0, y1), Math.max(z0, z1)));
    }

    /** Möller and Trumbore's test. */
    private void intersect(int t) {
        float[] c = tree.triangles.corners;
        int at = 9 * t;
        double px = origin.x - c[at];
        double py = origin.y - c[at + 1];
        double pz = origin.z - c[at + 2];
        double ex = (double) c[at + 3] - c[at];
        double ey = (double) c[at + 4] - c[at + 1];
        double ez = (double) c[at + 5] - c[at + 2];
        double fx = (double) c[at + 6] - c[at];
        double fy = (double) c[at + 7] - c[at + 1];
        double fz = (double) c[at + 8] - c[at + 2];
        double hx = direction.y * fz - direction.z * fy;
        double hy = direction.z * fx - direction.x * fz;
        double hz = direction.x * fy - direction.y * fx;
        double qx = py * ez - pz * ey;
        double qy = pz * ex - px * ez;
        double qz = px * ey - py * ex;
        double scale = 1 / (ex * hx + ey * hy + ez * hz);
        double u = scale * (px * hx + py * hy + pz * hz);
        double v = scale * direction.dot(qx, qy, qz);
        double distance = scale * (fx * qx + fy * qy + fz * qz);
        boolean isWithin = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP;
        if (isWithin && distance >= 0 && distance < length && filter.test(t)) {
            length = distance;
            triangle = t;
        }
    }
}

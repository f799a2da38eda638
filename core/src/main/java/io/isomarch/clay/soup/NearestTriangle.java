package io.isomarch.clay.soup;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds the nearest point of a tree's triangles. It starts from its last answer, so points should come in order. */
final class NearestTriangle {
    /**
     * An answer may be too long by this share. Without it, a point a few cells from a fine mesh would visit every triangle
     * that is all but as near, and the time would follow their number.
     */
    static final double TOLERANCE = 0.004;

    private static final double PRUNING = (1 - TOLERANCE) * (1 - TOLERANCE);

    private final TriangleTree tree;
    private double x;
    private double y;
    private double z;
    private double squared;

    /** The last triangle found, and the point's shares of its second and third corners. */
    int triangle;

    double u;
    double v;

    NearestTriangle(TriangleTree tree) {
        this.tree = tree;
    }

    /** The distance, or the limit if nothing is nearer than that. */
    double distance(Vector3dc point, double limit) {
        x = point.x();
        y = point.y();
        z = point.z();
        squared = limit * limit;
        if (tree.nodes > 0 && toBox(0) < squared) {
            measure(triangle);
            visit(0);
        }
        return squared < limit * limit ? Math.sqrt(squared) : limit;
    }

    Vector3d point(Vector3d dest) {
        return tree.triangles.point(triangle, u, v, dest);
    }

    int tag() {
        return tree.triangles.tags[triangle];
    }

    private void visit(int node) {
        int link = tree.links[2 * node];
        if (tree.isLeaf(node)) {
            for (int i = link; i < tree.links[2 * node + 1]; i++) {
                measure(tree.order[i]);
            }
            return;
        }
        double first = toBox(node + 1);
        double second = toBox(link);
        if (Math.min(first, second) < PRUNING * squared) {
            visit(first < second ? node + 1 : link);
            if (Math.max(first, second) < PRUNING * squared) {
                visit(first < second ? link : node + 1);
            }
        }
    }

    private double toBox(int node) {
        float[] b = tree.boxes;
        int at = 6 * node;
        double dx = Math.max(0, Math.max(b[at] - x, x - b[at + 3]));
        double dy = Math.max(0, Math.max(b[at + 1] - y, y - b[at + 4]));
        double dz = Math.max(0, Math.max(b[at + 2] - z, z - b[at + 5]));
        return dx * dx + dy * dy + dz * dz;
    }

    /** Minimises the squared distance, a quadratic in the two shares, over the face or else over each edge. */
    private void measure(int t) {
        float[] c = tree.triangles.corners;
        int at = 9 * t;
        double px = x - c[at];
        double py = y - c[at + 1];
        double pz = z - c[at + 2];
        double ex = (double) c[at + 3] - c[at];
        double ey = (double) c[at + 4] - c[at + 1];
        double ez = (double) c[at + 5] - c[at + 2];
        double fx = (double) c[at + 6] - c[at];
        double fy = (double) c[at + 7] - c[at + 1];
        double fz = (double) c[at + 8] - c[at + 2];
        double ee = ex * ex + ey * ey + ez * ez;
        double ef = ex * fx + ey * fy + ez * fz;
        double ff = fx * fx + fy * fy + fz * fz;
        double pe = px * ex + py * ey + pz * ez;
        double pf = px * fx + py * fy + pz * fz;
        double pp = px * px + py * py + pz * pz;
        double determinant = ee * ff - ef * ef;
        double s = ff * pe - ef * pf;
        double r = ee * pf - ef * pe;
        if (s >= 0 && r >= 0 && s + r <= determinant && determinant > 1e-12 * ee * ff) {
            offer(t, s / determinant, r / determinant, pp - (s * pe + r * pf) / determinant);
            return;
        }
        s = share(pe, ee);
        offer(t, s, 0, pp + s * (s * ee - 2 * pe));
        r = share(pf, ff);
        offer(t, 0, r, pp + r * (r * ff - 2 * pf));
        double along = pf - pe - ef + ee;
        double length = ee - 2 * ef + ff;
        r = share(along, length);
        offer(t, 1 - r, r, pp - 2 * pe + ee + r * (r * length - 2 * along));
    }

    private static double share(double part, double whole) {
        return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
    }

    private void offer(int t, double second, double third, double squaredDistance) {
        if (squaredDistance < squared) {
            squared = Math.max(0, squaredDistance);
            triangle = t;
            u = second;
            v = third;
        }
    }
}

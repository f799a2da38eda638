package io.isomarch.shape.patch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/**
 * A simple polygon as a tree that names each edge once, so that it has no seam inside. A run of edges, with both its ends drawn
 * out, is parted at a corner of its convex hull. It is the intersection of the two runs if that corner is convex, and otherwise
 * their union.
 */
final class PolygonFaces {
    private static final double STRAIGHT = 1e-12;

    /** Anticlockwise. */
    private final List<Vector2d> corners;

    private PolygonFaces(List<Vector2d> corners) {
        this.corners = new ArrayList<>(corners);
    }

    /** It is null if two edges meet anywhere but at their ends. */
    static @Nullable FaceTree of(List<Vector2d> corners) {
        PolygonFaces polygon = new PolygonFaces(corners);
        for (int i = corners.size() - 1; i >= 0; i--) {
            boolean repeated = polygon.corner(i).equals(polygon.corner(i + 1));
            if (repeated
                    || (Math.abs(polygon.turn(i)) < STRAIGHT
                            && polygon.edge(i - 1).dot(polygon.edge(i)) > 0)) {
                polygon.corners.remove(i);
            }
            if (polygon.corners.size() < 3) {
                return null;
            }
        }
        if (!polygon.isSimple()) {
            return null;
        }
        int count = polygon.corners.size();
        Vector2d way = new Vector2d(0.8, 0.6).add(1e-3, 0);
        if (polygon.turn(polygon.furthest(0, count, way)) < 0) {
            Collections.reverse(polygon.corners);
        }
        int first = polygon.furthest(0, count, way);
        int second = polygon.furthest(first + 1, first + count, way.negate());
        return polygon.run(first, second).and(polygon.run(second, first + count));
    }

    /** The same for its part before a lathe's axis, where {@code p · normal > offset}. The axis is no face of it. */
    static @Nullable FaceTree of(List<Vector2d> corners, Vector2d normal, double offset) {
        double snap = 1e-9
                * corners.stream().mapToDouble(corners.get(0)::distance).max().orElseThrow();
        List<Vector2d> clipped = new ArrayList<>();
        for (int i = 0; i < corners.size(); i++) {
            Vector2d from = corners.get(i);
            Vector2d to = corners.get((i + 1) % corners.size());
            double start = from.dot(normal) - offset;
            double end = to.dot(normal) - offset;
            if (start > snap) {
                clipped.add(from);
            }
            if ((start > snap) != (end > snap)) {
                clipped.add(from.lerp(to, Math.max(0, Math.min(1, start / (start - end))), new Vector2d()));
            }
        }
        FaceTree closed = clipped.size() < 3 ? null : of(clipped);
        Face axis = Face.plane(-normal.x, -normal.y, 0, -offset);
        return closed == null
                ? null
                : closed.map(leaf -> leaf.face.coincides(axis, 1e3 * snap, 1e9 * snap) ? FaceTree.EVERYWHERE : leaf);
    }

    private Vector2d corner(int index) {
        return corners.get(Math.floorMod(index, corners.size()));
    }

    /** The direction from a corner to the next. */
    private Vector2d edge(int index) {
        return corner(index + 1).sub(corner(index), new Vector2d()).normalize();
    }

    private double turn(int corner) {
        return cross(edge(corner - 1), edge(corner));
    }

    private static double cross(Vector2d a, Vector2d b) {
        return a.x * b.y - a.y * b.x;
    }

    private boolean isSimple() {
        for (int i = 0; i < corners.size(); i++) {
            if (!(Math.abs(turn(i)) >= STRAIGHT)) {
                return false;
            }
            for (int j = i + 2; j < Math.min(corners.size(), i + corners.size() - 1); j++) {
                if (!clears(i, j) && !clears(j, i)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether another edge lies wholly to one side of an edge, or past one of its ends. */
    private boolean clears(int edge, int other) {
        Vector2d way = edge(edge);
        Vector2d a = corner(other).sub(corner(edge), new Vector2d());
        Vector2d b = corner(other + 1).sub(corner(edge), new Vector2d());
        double length = corner(edge).distance(corner(edge + 1));
        double gap = 1e-6 * length;
        return Math.min(cross(way, a), cross(way, b)) > gap
                || Math.max(cross(way, a), cross(way, b)) < -gap
                || Math.max(way.dot(a), way.dot(b)) < -gap
                || Math.min(way.dot(a), way.dot(b)) > length + gap;
    }

    private int furthest(int from, int to, Vector2d way) {
        int best = from;
        for (int i = from + 1; i < to; i++) {
            best = corner(i).dot(way) > corner(best).dot(way) ? i : best;
        }
        return best;
    }

    /** What lies to the left of the edges between two corners. */
    private FaceTree run(int from, int to) {
        Vector2d first = edge(from);
        if (to == from + 1) {
            return FaceTree.of(Face.plane(first.y, -first.x, 0, cross(corner(from), first)));
        }
        // Both ends run away from this direction.
        Vector2d way = first.sub(edge(to - 1), new Vector2d());
        int middle = furthest(from + 1, to, way.length() < 1e-9 ? new Vector2d(first.y, -first.x) : way);
        return FaceTree.join(turn(middle) < 0, List.of(run(from, middle), run(middle, to)));
    }
}

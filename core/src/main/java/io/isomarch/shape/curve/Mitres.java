package io.isomarch.shape.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The geometry of a sweep. Each segment has a <i>cell</i>, between the mitre planes at its ends, and a frame for the profile. The
 * next frame is this one's reflection in their plane, so both give a point of it the same place in the profile. That is also
 * the transport that twists least.
 */
final class Mitres {
    /** A node of the tree, in texels; a leaf has as many again for its frame. */
    static final int NODE = 4;

    /** Stands for no end. */
    static final double OPEN = 1e15;

    /** The cosine of half the sharpest turn, which is about 168°. */
    private static final double LEAST_LEAN = 0.1;

    /** As a share of the profile's size. With less, rays would creep beside the bend. */
    private static final double LEAST_CLEARANCE = 0.02;

    /** Without those that repeat, or lie on a straight stretch. A closed path ends with its first. */
    final List<Vector3dc> points = new ArrayList<>();

    final boolean isClosed;
    final int segments;
    /** The profile's X in each segment, at its start. */
    final Vector3d[] across;

    final Vector3d[] tangents;
    /** The radius, at each point, of a tube that holds the solid. */
    final double[] radii;
    /** The least of the cells' clearances. A twisted sweep has less, since its slope grows with it. */
    final double clearance;
    /** The solid's bounds. */
    final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);

    final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
    /** The cosine of half the sharpest turn. */
    double lean = 1;
    /** The most that the twist of a closed path adds to the slope, for each unit from the path. */
    double shear;

    /** How far the profile stays from where the two planes of each cell meet. */
    private final double[] clearances;
    /** The least length over which each cell makes its share of the twist. */
    private final double[] spans;

    private final Vector3d[] normals;
    private final Vector3d centre;
    private final double size;
    private final double[] profile;
    private final double reach;
    /** Radians for each unit of length. */
    private final double twist;

    /** The profile's bounds are the least x and y, and the greatest. */
    Mitres(SpacePath path, double[] profile) {
        this.profile = profile;
        reach = Math.hypot(Math.max(-profile[0], profile[2]), Math.max(-profile[1], profile[3]));
        centre = path.centre();
        size = path.max().distance(path.min());
        path.points().forEach(this::add);
        segments = points.size() - 1;
        if (segments == 0) {
            throw new IllegalArgumentException("path must have a length, but all its points are the same");
        }
        // Points that were worked out in floats come back only so near.
        isClosed = points.get(0).distance(points.get(segments)) <= 1e-6 * size;
        points.set(segments, points.get(isClosed ? 0 : segments));
        tangents = new Vector3d[segments];
        Arrays.setAll(
                tangents,
                i -> points.get(i + 1).sub(points.get(i), new Vector3d()).normalize());
        normals = new Vector3d[segments + 1];
        radii = new double[segments + 1];
        Arrays.setAll(normals, this::mitre);

        across = new Vector3d[segments + 1];
        // The profile's Y starts as near to the world's as it can.
        across[0] = new Vector3d(0, 1, 0).cross(tangents[0]);
        if (across[0].length() < 1e-9) {
            across[0].set(1, 0, 0).fma(-tangents[0].x, tangents[0]);
        }
        across[0].normalize();
        double length = transport(0);
        // A path that leaves its plane comes back turned, and takes that out evenly.
        double mismatch = isClosed ? across[segments].angleSigned(across[0], tangents[0]) : 0;
        twist = Math.abs(mismatch) < 1e-11 ? 0 : mismatch / length;
        transport(twist);
        clearances = new double[segments];
        spans = new double[segments];
        Arrays.setAll(clearances, this::clearance);
        double least = Arrays.stream(clearances).min().orElseThrow();
        clearance = twist == 0 ? least : Math.min(least, 2 * reach);
    }

    private void add(Vector3dc point) {
        int last = points.size() - 1;
        if (last >= 0 && point.distance(points.get(last)) <= 1e-9 * size) {
            return;
        }
        if (last >= 1) {
            Vector3d before =
                    points.get(last).sub(points.get(last - 1), new Vector3d()).normalize();
            if (before.distance(point.sub(points.get(last), new Vector3d()).normalize()) < 1e-9) {
                points.remove(last);
            }
        }
        points.add(point);
    }

    private Vector3d mitre(int point) {
        Vector3d before = tangents[point > 0 ? point - 1 : isClosed ? segments - 1 : 0];
        Vector3d sum = tangents[point < segments ? point : isClosed ? 0 : segments - 1].add(before, new Vector3d());
        double cosine = sum.length() / 2;
        if (cosine < LEAST_LEAN) {
            throw new IllegalArgumentException(
                    "path must turn by under 168°, but doubles back at " + text(points.get(point)));
        }
        lean = Math.min(lean, cosine);
        radii[point] = reach / cosine;
        return sum.normalize();
    }

    private static String text(Vector3dc point) {
        return "(" + (float) point.x() + ", " + (float) point.y() + ", " + (float) point.z() + ")";
    }

    private double length(int segment) {
        return points.get(segment).distance(points.get(segment + 1));
    }

    /** Sets each frame from the first, and returns the path's length. */
    private double transport(double rate) {
        double total = 0;
        for (int i = 0; i < segments; i++) {
            double angle = rate * length(i);
            across[i + 1] = up(i).mul(Math.sin(angle))
                    .fma(Math.cos(angle), across[i])
                    .reflect(normals[i + 1])
                    .normalize();
            total += length(i);
        }
        return total;
    }

    /** The profile's Y. */
    Vector3d up(int segment) {
        return tangents[segment].cross(across[segment], new Vector3d());
    }

    /** Also adds the cell's corners to the bounds. */
    private double clearance(int segment) {
        Vector3d tangent = tangents[segment];
        Vector3d start = normals[segment].div(normals[segment].dot(tangent), new Vector3d());
        Vector3d end = normals[segment + 1].div(normals[segment + 1].dot(tangent), new Vector3d());
        double angle = Math.abs(twist) * length(segment);
        double spare = reach * Math.min(angle, 2);
        double shortest = Double.POSITIVE_INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            Vector3d place = up(segment)
                    .mul(corner < 2 ? profile[1] - spare : profile[3] + spare)
                    .fma(corner % 2 == 0 ? profile[0] - spare : profile[2] + spare, across[segment]);
            shortest = Math.min(shortest, length(segment) + place.dot(start) - place.dot(end));
            for (int side = 0; side < 2; side++) {
                Vector3d at = new Vector3d(place).fma(-place.dot(side == 0 ? start : end), tangent);
                min.min(at.add(points.get(segment + side)));
                max.max(at);
            }
        }
        double clearance = Math.min(shortest / start.distance(end), 16 * (size + reach));
        if (!(clearance > LEAST_CLEARANCE * Math.max(profile[2] - profile[0], profile[3] - profile[1]))) {
            throw new IllegalArgumentException(
                    "path bends too tightly for the profile's bounds, which would cross themselves between "
                            + text(points.get(segment)) + " and " + text(points.get(segment + 1))
                            + "; widen the bend, leave a corner longer sides, or use tube");
        }
        // Within half of it the cell keeps half of its length, over which it makes its turn.
        spans[segment] = shortest * lean / 2;
        shear = Math.max(shear, angle / spans[segment]);
        return twist == 0 ? clearance : clearance / 2;
    }

    /**
     * A tree over the cells, parents first. A node is the planes at its ends, a ball that holds its solid, and then the spread of
     * its normals, the node after its last leaf, 1 for a leaf, and the least clearance of its cells and their neighbours. A leaf's
     * frame is the planes that give x, y and the way along, and then where along it the solid begins and ends, its span and its twist.
     */
    double[] texels() {
        double[] numbers = new double[4 * NODE * (3 * segments - 1)];
        node(numbers, 0, 0, segments);
        return numbers;
    }

    private int node(double[] numbers, int at, int first, int last) {
        Vector3d middle = points.get(first).lerp(points.get(last), 0.5, new Vector3d());
        double radius = 0;
        double spread = 0;
        double behind = 0;
        double ahead = 0;
        double room = clearances[Math.floorMod(first - 1, segments)];
        Vector3d way = new Vector3d();
        for (int i = first; i <= last; i++) {
            room = Math.min(room, clearances[i % segments]);
            Vector3dc point = points.get(i);
            radius = Math.max(radius, point.distance(middle) + radii[i]);
            spread =
                    Math.max(spread, Math.max(normals[i].distance(normals[first]), normals[i].distance(normals[last])));
            behind = Math.max(behind, points.get(first).sub(point, way).dot(normals[first]));
            ahead = Math.max(ahead, point.sub(points.get(last), way).dot(normals[last]));
        }
        boolean isLeaf = last - first == 1;
        boolean begins = first == 0 && !isClosed;
        boolean ends = last == segments && !isClosed;
        // A leaf shares its planes with its neighbours. Its parents' must hold it in floats too.
        double rounding = 1e-5 * size;
        plane(numbers, at, normals[first], first, begins ? OPEN : isLeaf ? 0 : behind + rounding);
        plane(numbers, at + 1, normals[last], last, ends ? -OPEN : isLeaf ? 0 : -ahead - rounding);
        put(numbers, at + 2, middle.sub(centre), radius);
        int next = at + 2 * NODE;
        if (isLeaf) {
            plane(numbers, at + NODE, across[first], first, 0);
            plane(numbers, at + NODE + 1, up(first), first, 0);
            plane(numbers, at + NODE + 2, tangents[first], first, 0);
            put(
                    numbers,
                    at + NODE + 3,
                    way.set(begins ? 0 : -OPEN, ends ? length(first) : OPEN, spans[first]),
                    twist * length(first));
        } else {
            int half = (first + last) / 2;
            next = node(numbers, node(numbers, at + NODE, first, half), half, last);
        }
        put(numbers, at + 3, way.set(isLeaf ? 0 : spread, next, isLeaf ? 1 : 0), room);
        return next;
    }

    private void plane(double[] numbers, int texel, Vector3dc normal, int point, double shift) {
        put(
                numbers,
                texel,
                normal,
                shift - points.get(point).sub(centre, new Vector3d()).dot(normal));
    }

    private static void put(double[] numbers, int texel, Vector3dc xyz, double w) {
        for (int i = 0; i < 4; i++) {
            numbers[4 * texel + i] = i < 3 ? xyz.get(i) : w;
        }
    }
}

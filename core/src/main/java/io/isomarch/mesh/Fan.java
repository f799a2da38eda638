package io.isomarch.mesh;

import java.util.stream.Stream;
import org.joml.Intersectiond;
import org.joml.Vector3d;

/**
 * The triangles round one vertex, the <i>hub</i>, and what it costs to collapse the hub into a neighbour.
 *
 * <p>Seen along a direction in which neither has a fold, the fans before and after cover the same polygon. That pairs their
 * points, and the gap between a pair is greatest at the hub or where two edges cross. Adding those gaps up, triangle by
 * triangle, bounds the Hausdorff distance to the first mesh. Colours are compared at the same places.
 */
final class Fan {
    /** The cost of a collapse grows with its square. */
    static final int MAX_SIZE = 40;

    /** A triangle that is thinner than this, for its length, has no normal to rely on. */
    private static final double SLIVER = 1e-3;

    /** The cosine of the most that one collapse may turn a triangle. */
    private static final double MAX_TURN = 0.5;

    private static final double ROUNDING = 1e-9;

    private static final int SPOKE_POINTS = 8;

    int size;
    /** Anticlockwise. Triangle i has the hub and neighbours i and i + 1. */
    final int[] neighbours = new int[MAX_SIZE];

    final int[] triangles = new int[MAX_SIZE];
    /** From the hub to each neighbour. */
    final Vector3d[] spokes = vectors();
    /** Unit vectors, or zero for a sliver or a triangle that is turned over. */
    final Vector3d[] normals = vectors();
    /** The two normals that differ most. */
    final Vector3d oneSide = new Vector3d();

    final Vector3d otherSide = new Vector3d();

    /** After {@link #collapse}: each triangle's error in distance and in colour, and the most that the surface has just moved. */
    final double[] distanceErrors = new double[MAX_SIZE];

    final double[] colorErrors = new double[MAX_SIZE];
    double deviation;

    private final Mesh mesh;
    private final float[] errors;
    /** The spokes, with z along the direction of view. */
    private final Vector3d[] seen = vectors();

    private final Vector3d view = new Vector3d();
    private final Vector3d right = new Vector3d();
    private final Vector3d up = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    private int hub;
    private double thinnest;
    private boolean isFolded;
    private boolean isPlain;

    /** The errors are two for each triangle: in distance and in colour. */
    Fan(Mesh mesh, float[] errors) {
        this.mesh = mesh;
        this.errors = errors;
    }

    private static Vector3d[] vectors() {
        return Stream.generate(Vector3d::new).limit(MAX_SIZE).toArray(Vector3d[]::new);
    }

    int after(int i) {
        return i + 1 == size ? 0 : i + 1;
    }

    int before(int i) {
        return (i == 0 ? size : i) - 1;
    }

    /** Works out the geometry, once the neighbours are in place. */
    void measure(int vertex) {
        hub = vertex;
        isPlain = true;
        scratch.set(mesh.positions[3 * hub], mesh.positions[3 * hub + 1], mesh.positions[3 * hub + 2]);
        for (int i = 0; i < size; i++) {
            int at = 3 * neighbours[i];
            spokes[i]
                    .set(mesh.positions[at], mesh.positions[at + 1], mesh.positions[at + 2])
                    .sub(scratch);
            for (int channel = 0; channel < 3; channel++) {
                isPlain &= mesh.colors[at + channel] == mesh.colors[3 * hub + channel];
            }
        }
        addNormal(hub, view.zero());
        thinnest = SLIVER;
        for (int i = 0; i < size; i++) {
            Vector3d a = spokes[i];
            Vector3d b = spokes[after(i)];
            double area = a.cross(b, normals[i]).length();
            double thickness = area / Math.max(Math.max(a.lengthSquared(), b.lengthSquared()), a.distanceSquared(b));
            thinnest = Math.min(thinnest, thickness);
            normals[i].mul(thickness > SLIVER / 2 && normals[i].dot(view) > -0.5 * area ? 1 / area : 0);
        }
        furthest(view, oneSide);
        furthest(oneSide, otherSide);
        project();
    }

    private Vector3d addNormal(int vertex, Vector3d sum) {
        return sum.add(mesh.normals[3 * vertex], mesh.normals[3 * vertex + 1], mesh.normals[3 * vertex + 2]);
    }

    private void furthest(Vector3d from, Vector3d dest) {
        double least = 2;
        dest.set(from);
        for (int i = 0; i < size; i++) {
            if (normals[i].lengthSquared() > 0 && normals[i].dot(from) < least) {
                least = normals[i].dot(from);
                dest.set(normals[i]);
            }
        }
    }

    private void project() {
        oneSide.add(otherSide, view).normalize();
        right.zero().setComponent(view.minComponent(), 1).cross(view).normalize();
        view.cross(right, up);
        for (int i = 0; i < size; i++) {
            seen[i].set(spokes[i].dot(right), spokes[i].dot(up), spokes[i].dot(view));
        }
        int turns = 0;
        isFolded = false;
        for (int i = 0; i < size; i++) {
            Vector3d a = seen[i];
            Vector3d b = seen[after(i)];
            isFolded |= !(cross(a, b) > ROUNDING * a.distanceSquared(b));
            turns += a.y < 0 && b.y >= 0 ? 1 : 0;
        }
        isFolded |= turns != 1;
    }

    private static double cross(Vector3d a, Vector3d b) {
        return a.x * b.y - a.y * b.x;
    }

    /** Works out the errors for the hub's moving to a neighbour. It is false if that would spoil a triangle. */
    boolean collapse(int target) {
        deviation = 0;
        double slabs = 0;
        for (int i = after(target); i != before(target); i = after(i)) {
            if (!staysSound(target, i)) {
                return false;
            }
            distanceErrors[i] = 0;
            colorErrors[i] = 0;
            if (isFolded) {
                double larger = Math.max(
                        normal.length(),
                        spokes[i].cross(spokes[after(i)], scratch).length());
                slabs += Math.abs(normal.dot(spokes[target])) / larger;
            }
        }
        if (isFolded) {
            unfold(target, Math.max(slabs, overhang(target)));
        } else {
            overlay(target);
        }
        return true;
    }

    /** Leaves the new triangle's normal, with twice its area for length. */
    private boolean staysSound(int target, int i) {
        Vector3d apex = spokes[target];
        Vector3d a = spokes[i];
        Vector3d b = spokes[after(i)];
        double area = a.sub(apex, normal).cross(b.sub(apex, scratch)).length();
        double longest = Math.max(Math.max(a.distanceSquared(apex), b.distanceSquared(apex)), a.distanceSquared(b));
        addNormal(neighbours[target], addNormal(neighbours[i], addNormal(neighbours[after(i)], scratch.zero())));
        return area > Math.max(thinnest, 1e-6) * longest
                && normal.dot(view) > 0.02 * area
                && normal.dot(scratch) > 0
                && (isFolded || normal.dot(normals[i]) >= MAX_TURN * area * normals[i].lengthSquared());
    }

    /**
     * The mesher leaves a few folds beside sharp edges, where points cannot be paired. What changes there lies in the
     * tetrahedra that the triangles sweep, so their thicknesses are the error, or else the {@link #overhang}.
     */
    private void unfold(int target, double slabs) {
        double color = 0;
        for (int i = 0; i < size; i++) {
            color = Math.max(color, colorGap(hub, hub, 0, neighbours[i], hub, 0, hub, 0));
        }
        for (int i = after(target); i != before(target); i = after(i)) {
            for (int old = 0; old < size; old++) {
                charge(i, old, slabs, color);
            }
        }
    }

    /** How far the old fan reaches from the new one, by points along its spokes. A fin has no thickness, but may stand far out. */
    private double overhang(int target) {
        Vector3d apex = spokes[target];
        double most = 0;
        for (int step = 0; step < SPOKE_POINTS; step++) {
            for (int spoke = 0; spoke < (step == 0 ? 1 : size); spoke++) {
                Vector3d p = spokes[spoke].mul((double) step / SPOKE_POINTS, normal);
                double least = Double.POSITIVE_INFINITY;
                for (int i = after(target); i != before(target) && least > most; i = after(i)) {
                    Vector3d a = spokes[i];
                    Vector3d b = spokes[after(i)];
                    Intersectiond.findClosestPointOnTriangle(
                            apex.x, apex.y, apex.z, a.x, a.y, a.z, b.x, b.y, b.z, p.x, p.y, p.z, scratch);
                    least = Math.min(least, scratch.distance(p));
                }
                most = Math.max(most, least);
            }
        }
        return most;
    }

    private void overlay(int target) {
        Vector3d apex = seen[target];
        int top = neighbours[target];
        for (int i = after(target); i != before(target); i = after(i)) {
            Vector3d a = seen[i];
            Vector3d b = seen[after(i)];
            charge(i, i, 0, 0);
            double whole = cross(a, b) + cross(b, apex) + cross(apex, a);
            double toA = cross(b, apex) / whole;
            double toB = cross(apex, a) / whole;
            if (toA > -ROUNDING && toB > -ROUNDING) {
                double gap = Math.abs(apex.z + toA * (a.z - apex.z) + toB * (b.z - apex.z));
                double color = colorGap(hub, hub, 0, top, neighbours[i], toA, neighbours[after(i)], toB);
                for (int old = 0; old < size; old++) {
                    charge(i, old, gap, color);
                }
            }
            // Where the new edge from the apex to a crosses the old spokes.
            for (int spoke = after(target); i != after(target) && spoke != target; spoke = after(spoke)) {
                Vector3d end = seen[spoke];
                double slant = cross(end, a) - cross(end, apex);
                double along = cross(apex, end) / slant;
                double out = cross(apex, a) / slant;
                if (spoke != i && along > 0 && along < 1 && out > 0 && out < 1) {
                    double gap = Math.abs(out * end.z - apex.z - along * (a.z - apex.z));
                    double color = colorGap(hub, neighbours[spoke], out, top, neighbours[i], along, top, 0);
                    charge(i, spoke, gap, color);
                    charge(i, before(spoke), gap, color);
                    charge(before(i), spoke, gap, color);
                    charge(before(i), before(spoke), gap, color);
                }
            }
        }
    }

    /** A new triangle and an old one share a place, where they differ by so much. */
    private void charge(int triangle, int old, double gap, double color) {
        deviation = Math.max(deviation, gap);
        distanceErrors[triangle] = Math.max(distanceErrors[triangle], errors[2 * triangles[old]] + gap);
        colorErrors[triangle] = Math.max(colorErrors[triangle], errors[2 * triangles[old] + 1] + color);
    }

    /** Between a point of an edge and one of a triangle. Roots of linear colours differ about as the eye sees them. */
    private double colorGap(int from, int to, double share, int apex, int a, double toA, int b, double toB) {
        double gap = 0;
        for (int channel = 0; channel < 3 && !isPlain; channel++) {
            double old = (1 - share) * color(from, channel) + share * color(to, channel);
            double next = (1 - toA - toB) * color(apex, channel) + toA * color(a, channel) + toB * color(b, channel);
            gap = Math.max(gap, Math.abs(Math.sqrt(old + 1e-3) - Math.sqrt(next + 1e-3)));
        }
        return gap;
    }

    private double color(int vertex, int channel) {
        return mesh.colors[3 * vertex + channel];
    }
}

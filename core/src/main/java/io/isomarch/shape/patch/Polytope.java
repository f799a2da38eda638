package io.isomarch.shape.patch;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A convex polyhedron, as its corners and the three sides that meet at each. */
final class Polytope {
    final Vector3dc centre;
    final double radius;

    private final double[] corners;

    /** For each corner, a bit for each of its sides. Two corners that share two sides share an edge. */
    private final long[] sides;

    private Polytope(double[] corners, long[] sides) {
        this.corners = corners;
        this.sides = sides;
        Vector3d sum = new Vector3d();
        for (int i = 0; i < corners.length; i += 3) {
            sum.add(corners[i], corners[i + 1], corners[i + 2]);
        }
        centre = sum.div(sides.length);
        double most = 0;
        for (int i = 0; i < corners.length; i += 3) {
            most = Math.max(most, centre.distanceSquared(corners[i], corners[i + 1], corners[i + 2]));
        }
        radius = Math.sqrt(most);
    }

    /** From the least corner and the greatest. */
    static Polytope of(double[] box) {
        double[] corners = new double[24];
        long[] sides = new long[8];
        for (int i = 0; i < corners.length; i++) {
            int side = i % 3 + 3 * (((i / 3) >> (i % 3)) & 1);
            corners[i] = box[side];
            sides[i / 3] |= 1L << side;
        }
        return new Polytope(corners, sides);
    }

    double[] bounds() {
        double[] box = {corners[0], corners[1], corners[2], corners[0], corners[1], corners[2]};
        for (int i = 0; i < corners.length; i++) {
            box[i % 3] = Math.min(box[i % 3], corners[i]);
            box[i % 3 + 3] = Math.max(box[i % 3 + 3], corners[i]);
        }
        return box;
    }

    private double at(Face face, int corner) {
        return face.at(corners[3 * corner], corners[3 * corner + 1], corners[3 * corner + 2]);
    }

    /** The greatest value of a face's field in it, or more. With a sign of −1, the same for the negated field. */
    double greatest(Face face, double sign) {
        double most = Double.NEGATIVE_INFINITY;
        if (sign * face.radial() > 0) {
            for (int i = 0; i < sides.length; i++) {
                double value = sign * at(face, i);
                most = value > most ? value : most;
            }
            return most;
        }
        Vector3dc normal = face.isPlane() ? face.axis() : face.gradient(centre);
        double x = sign * normal.x();
        double y = sign * normal.y();
        double z = sign * normal.z();
        for (int i = 0; i < corners.length; i += 3) {
            double value = x * corners[i] + y * corners[i + 1] + z * corners[i + 2];
            most = value > most ? value : most;
        }
        return most + sign * face.at(centre) - centre.dot(x, y, z);
    }

    /** The corner at which a field lies furthest below its tangent. */
    Vector3d furthestBelow(Face face, Face tangent) {
        int best = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < sides.length; i++) {
            double gap = at(tangent, i) - at(face, i);
            best = gap > most ? i : best;
            most = Math.max(most, gap);
        }
        return new Vector3d(corners[3 * best], corners[3 * best + 1], corners[3 * best + 2]);
    }

    /**
     * Its part behind a plane, or null. It stays whole if it has too many sides to take another.
     *
     * @param slack how far the plane may be moved out, so that it passes through no corner
     */
    @Nullable
    Polytope behind(Face plane, double slack) {
        double[] heights = new double[sides.length];
        long taken = 0;
        for (int i = 0; i < sides.length; i++) {
            heights[i] = at(plane, i);
            taken |= sides[i];
        }
        double level = 0;
        for (int tries = 0; tries < 8 && passesCorner(heights, level, slack / 32); tries++) {
            level += slack / 8;
        }
        long side = Long.lowestOneBit(~taken);
        double[] kept = new double[6 * sides.length];
        long[] keptSides = new long[2 * sides.length];
        int count = 0;
        for (int i = 0; i < sides.length; i++) {
            for (int j = 0; j < sides.length && heights[i] <= level; j++) {
                if (i == j || (heights[j] > level && Long.bitCount(sides[i] & sides[j]) > 1)) {
                    if (side == 0 || count == keptSides.length) {
                        return this;
                    }
                    double share = i == j ? 0 : (level - heights[i]) / (heights[j] - heights[i]);
                    for (int axis = 0; axis < 3; axis++) {
                        double from = corners[3 * i + axis];
                        kept[3 * count + axis] = from + share * (corners[3 * j + axis] - from);
                    }
                    keptSides[count++] = i == j ? sides[i] : (sides[i] & sides[j]) | side;
                }
            }
        }
        return count == 0 ? null : new Polytope(Arrays.copyOf(kept, 3 * count), Arrays.copyOf(keptSides, count));
    }

    private static boolean passesCorner(double[] heights, double level, double within) {
        for (double height : heights) {
            if (Math.abs(height - level) < within) {
                return true;
            }
        }
        return false;
    }
}

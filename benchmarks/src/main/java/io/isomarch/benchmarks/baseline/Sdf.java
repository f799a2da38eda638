package io.isomarch.benchmarks.baseline;

import io.isomarch.benchmarks.scenes.Point;
import org.joml.Matrix3d;
import org.joml.Vector3dc;

/** A distance function, as a person would compose one in Java without a library: a tree of lambdas. */
@FunctionalInterface
public interface Sdf {
    double at(double x, double y, double z);

    static Sdf sphere(double radius) {
        return (x, y, z) -> length(x, y, z) - radius;
    }

    static Sdf box(double hx, double hy, double hz) {
        return (x, y, z) -> {
            double a = Math.abs(x) - hx;
            double b = Math.abs(y) - hy;
            double c = Math.abs(z) - hz;
            return length(Math.max(a, 0), Math.max(b, 0), Math.max(c, 0)) + Math.min(Math.max(a, Math.max(b, c)), 0);
        };
    }

    static Sdf torus(double major, double minor) {
        return (x, y, z) -> length(length(x, z) - major, y) - minor;
    }

    static Sdf cylinder(double radius, double halfHeight) {
        return (x, y, z) -> corner(length(x, z) - radius, Math.abs(y) - halfHeight);
    }

    /** The distance to the intersection of two shapes that meet at right angles. */
    static double corner(double a, double b) {
        return length(Math.max(a, 0), Math.max(b, 0)) + Math.min(Math.max(a, b), 0);
    }

    static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }

    static double length(double x, double y, double z) {
        return Math.sqrt(x * x + y * y + z * z);
    }

    static double smoothMin(double a, double b, double k) {
        double overlap = Math.max(k - Math.abs(a - b), 0);
        return Math.min(a, b) - overlap * overlap * (0.25 / k);
    }

    static Sdf union(Sdf... parts) {
        return (x, y, z) -> {
            double least = Double.POSITIVE_INFINITY;
            for (Sdf part : parts) {
                least = Math.min(least, part.at(x, y, z));
            }
            return least;
        };
    }

    static Sdf blend(double k, Sdf... parts) {
        return (x, y, z) -> {
            double least = parts[0].at(x, y, z);
            for (int i = 1; i < parts.length; i++) {
                least = smoothMin(least, parts[i].at(x, y, z), k);
            }
            return least;
        };
    }

    default Sdf moved(double dx, double dy, double dz) {
        return (x, y, z) -> at(x - dx, y - dy, z - dz);
    }

    default Sdf turned(double angle, Point axis) {
        Matrix3d m = new Matrix3d().rotation(-angle, axis.x(), axis.y(), axis.z());
        return (x, y, z) -> at(
                m.m00 * x + m.m10 * y + m.m20 * z,
                m.m01 * x + m.m11 * y + m.m21 * z,
                m.m02 * x + m.m12 * y + m.m22 * z);
    }

    default Sdf grown(double by) {
        return (x, y, z) -> at(x, y, z) - by;
    }

    default Sdf within(Sdf other) {
        return (x, y, z) -> Math.max(at(x, y, z), other.at(x, y, z));
    }

    default Sdf less(Sdf other) {
        return (x, y, z) -> Math.max(at(x, y, z), -other.at(x, y, z));
    }

    /** Sphere tracing along a unit direction, to a thousandth of a unit. Returns infinity for a miss. */
    default double trace(Vector3dc origin, Vector3dc direction, double maxDistance) {
        double t = 0;
        for (int step = 0; step < 256 && t <= maxDistance; step++) {
            double distance =
                    at(origin.x() + t * direction.x(), origin.y() + t * direction.y(), origin.z() + t * direction.z());
            if (distance < 1e-3) {
                return t;
            }
            t += distance;
        }
        return Double.POSITIVE_INFINITY;
    }
}

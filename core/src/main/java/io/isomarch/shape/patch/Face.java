package io.isomarch.shape.patch;

import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * All that lies behind a plane, a cylinder, a cone or a sphere. Its field is {@code radial·ρ + axial·y + shift}, for a point
 * that is y along the axis and ρ from it. The two factors make a unit vector, and a sphere's axis is zero.
 */
record Face(Vector3dc centre, Vector3dc axis, double radial, double axial, double shift) {
    private static final Vector3dc ZERO = new Vector3d();

    /** Directions that differ by this much differ by rounding. */
    static final double PARALLEL = 1e-12;

    static Face plane(Vector3dc normal, double offset) {
        return new Face(ZERO, normal, 0, 1, -offset);
    }

    static Face plane(double x, double y, double z, double offset) {
        double length = Vector3d.length(x, y, z);
        return plane(new Vector3d(x, y, z).div(length), offset / length);
    }

    static Face ball(Vector3dc centre, double radius) {
        return new Face(centre, ZERO, 1, 0, -radius);
    }

    /** Where {@code radial·ρ + axial·y < offset}, about Y. */
    static Face lathe(double radial, double axial, double offset) {
        double length = Math.hypot(radial, axial);
        return Math.abs(radial) < PARALLEL * length
                ? plane(0, axial, 0, offset)
                : new Face(ZERO, new Vector3d(0, 1, 0), radial / length, axial / length, -offset / length);
    }

    boolean isPlane() {
        return radial == 0;
    }

    double at(double x, double y, double z) {
        if (isPlane()) {
            return x * axis.x() + y * axis.y() + z * axis.z() + shift;
        }
        double dx = x - centre.x();
        double dy = y - centre.y();
        double dz = z - centre.z();
        double along = dx * axis.x() + dy * axis.y() + dz * axis.z();
        return radial * Vector3d.length(dx - along * axis.x(), dy - along * axis.y(), dz - along * axis.z())
                + axial * along
                + shift;
    }

    double at(Vector3dc p) {
        return at(p.x(), p.y(), p.z());
    }

    /** The way from the axis to a point. */
    Vector3d spoke(Vector3dc p) {
        double dx = p.x() - centre.x();
        double dy = p.y() - centre.y();
        double dz = p.z() - centre.z();
        double along = axis.dot(dx, dy, dz);
        return new Vector3d(dx - along * axis.x(), dy - along * axis.y(), dz - along * axis.z());
    }

    Vector3d gradient(Vector3dc p) {
        Vector3d spoke = spoke(p);
        return spoke.mul(isPlane() ? 0 : radial / (spoke.length() + Double.MIN_NORMAL))
                .fma(axial, axis);
    }

    /** The affine function that agrees with the field about a point. */
    Face tangent(Vector3dc p) {
        Vector3dc normal = gradient(p);
        return plane(normal, normal.dot(p) - at(p));
    }

    Face negate() {
        return isPlane() ? plane(axis.negate(new Vector3d()), shift) : new Face(centre, axis, -radial, -axial, -shift);
    }

    Face grown(double by) {
        return new Face(centre, axis, radial, axial, shift - by);
    }

    /** As by a {@link Pose}. The centre slides along the axis to the origin's side, so that equal faces read alike. */
    Face placed(double factor, Quaterniondc turn, Vector3dc by) {
        Vector3d way = turn.transform(axis, new Vector3d()).mul(Math.signum(factor));
        Vector3d point = turn.transform(centre, new Vector3d()).mul(factor).add(by);
        double along = point.dot(way);
        return new Face(
                isPlane() ? ZERO : point.fma(-along, way),
                way,
                radial,
                axial,
                shift * Math.abs(factor) - axial * along);
    }

    /** Whether the two fields differ by no more than a gap, as far as a reach from the origin. */
    boolean coincides(Face other, double gap, double reach) {
        if (Math.abs(shift - other.shift) > gap || Math.abs(radial - other.radial) * reach > gap) {
            return false;
        }
        double way = isPlane() || axis.dot(other.axis) >= 0 ? 1 : -1;
        double askew = new Vector3d(other.axis).mul(way).distance(axis) + Math.abs(axial - way * other.axial);
        return askew * reach + centre.distance(other.centre) <= gap;
    }
}

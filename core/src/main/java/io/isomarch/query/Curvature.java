package io.isomarch.query;

import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** How a surface curves at a point: its second fundamental form, positive where it is convex. */
final class Curvature {
    /** How many numbers {@link #store} writes. */
    static final int NUMBERS = 9;

    /** A field, which above the horizon may be a mere lower bound. */
    interface Source {
        double field(Vector3dc p, double horizon);
    }

    /** With the normal, an orthonormal basis. */
    final Vector3d u = new Vector3d();

    final Vector3d v = new Vector3d();
    final Vector3d normal = new Vector3d();

    private final Vector3d probe = new Vector3d();
    double uu;
    double uv;
    double vv;

    /** Makes it the same in every direction. */
    void set(Vector3dc unitNormal, double curvature) {
        normal.set(unitNormal);
        normal.cross(Vectors.perpendicular(normal, u), v);
        uu = curvature;
        uv = 0;
        vv = curvature;
    }

    /** Takes it from a field's second derivatives and its slope, at a height above the surface. */
    void set(Vector3dc unitNormal, Matrix3dc hessian, double slope, double height) {
        set(unitNormal, 0);
        uu = hessian.transform(u, probe).dot(u) / slope;
        uv = probe.dot(v) / slope;
        vv = hessian.transform(v, probe).dot(v) / slope;
        // Each radius of curvature is shorter by the height. An edge's would be 0, so there is a floor.
        double product = uu * vv - uv * uv;
        double growth = 1 / Math.max(0.2, 1 - height * (uu + vv) + height * height * product);
        uu = growth * (uu - height * product);
        uv *= growth;
        vv = growth * (vv - height * product);
    }

    /** Measures it from three samples, at the point of the solid's last tangent plane. */
    void measure(Solid solid, Vector3dc p, double field, Vector3dc unitNormal, double scale) {
        double h = Math.max(1e-3 * scale, 100 * solid.resolution(p, scale));
        measure(solid, p, field, unitNormal, solid.slope, h, 4 * scale);
    }

    /** The same for any field, over a step h. */
    void measure(
            Source source, Vector3dc p, double field, Vector3dc unitNormal, double slope, double h, double horizon) {
        set(unitNormal, 0);
        double perRise = 2 / (h * h * slope);
        uu = perRise * (source.field(p.fma(h, u, probe), horizon) - field);
        vv = perRise * (source.field(p.fma(h, v, probe), horizon) - field);
        uv = (perRise * (source.field(probe.fma(h, u), horizon) - field) - uu - vv) / 2;
    }

    /** Takes another's, turned the least way to a normal. */
    void set(Curvature other, Vector3dc unitNormal) {
        normal.set(unitNormal).cross(Vectors.reject(u.set(other.u), normal).normalize(), v);
        uu = other.uu;
        uv = other.uv;
        vv = other.vv;
    }

    void store(double[] dest, int at) {
        for (int axis = 0; axis < 3; axis++) {
            dest[at + axis] = normal.get(axis);
            dest[at + 3 + axis] = u.get(axis);
        }
        dest[at + 6] = uu;
        dest[at + 7] = uv;
        dest[at + 8] = vv;
    }

    void load(double[] from, int at) {
        normal.set(from[at], from[at + 1], from[at + 2]).cross(u.set(from[at + 3], from[at + 4], from[at + 5]), v);
        uu = from[at + 6];
        uv = from[at + 7];
        vv = from[at + 8];
    }

    /** Turns a unit normal by its change over a step, from the shape operator. */
    Vector3d turn(Vector3dc step, Vector3d dest) {
        double a = step.dot(u);
        double b = step.dot(v);
        return dest.fma(uu * a + uv * b, u).fma(uv * a + vv * b, v).normalize();
    }

    double least() {
        return uu + vv - greatest();
    }

    double greatest() {
        return (uu + vv) / 2 + Math.sqrt((uu - vv) * (uu - vv) / 4 + uv * uv);
    }

    /** The distance from the surface of a point at this offset, if each normal section went on as a circle. */
    double distance(Vector3dc offset) {
        double y = offset.dot(normal);
        double xx = Math.max(offset.lengthSquared() - y * y, 1e-12 * y * y);
        double a = offset.dot(u);
        double b = offset.dot(v);
        double k = (uu * a * a + 2 * uv * a * b + vv * b * b) / xx;
        return (k * (xx + y * y) + 2 * y) / (1 + Math.sqrt(k * k * xx + (1 + k * y) * (1 + k * y)));
    }
}

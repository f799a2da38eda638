package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Newton's step over a curved surface, to where it is nearest to an axis. This is the inner loop of an overlap, so it works in
 * scalars, in the frame of the curvature.
 */
final class Foot {
    /** The point that the step leads to, its distance from the axis, and the step's length. */
    final Vector3d point = new Vector3d();

    double distance;
    double length;

    /** If positive, steps are rounded to this, so that like questions lead to the very same point. */
    double grain;

    /** How fast the distance is still falling where the axis ends, or 0. */
    double fall;

    /**
     * @param from the point of the surface where it curves so
     * @param place where on the axis to begin
     * @param slide how far from there it may look
     */
    void find(Vector3dc from, Curvature k, Segment axis, double place, double slide, double longest) {
        axis.centre.fma(place, axis.direction, point).sub(from);
        double x = point.dot(k.u);
        double y = point.dot(k.v);
        double height = point.dot(k.normal);
        // The inverse of 1 + height × curvature. Near a hollow's centre it has no end, and is damped.
        double a = 1 + Math.max(0, height) * k.uu;
        double b = Math.max(0, height) * k.uv;
        double c = 1 + Math.max(0, height) * k.vv;
        if (Math.min(a, c) - Math.abs(b) < 0.1) {
            double damping = Math.max(0, 0.1 - (a + c) / 2 + Math.sqrt((a - c) * (a - c) / 4 + b * b));
            a += damping;
            c += damping;
        }
        double inverse = 1 / (a * c - b * b);
        fall = 0;
        if (axis.halfLength > 0) {
            double p = axis.direction.dot(k.u);
            double q = axis.direction.dot(k.v);
            double lean = axis.direction.dot(k.normal);
            double du = (c * p - b * q) * inverse;
            double dv = (a * q - b * p) * inverse;
            double turnU = k.uu * du + k.uv * dv;
            double turnV = k.uv * du + k.vv * dv;
            // The first two derivatives of the distance along the axis.
            double rate = lean + x * turnU + y * turnV;
            double growth = p * turnU + q * turnV;
            double wanted = place - rate * slide / Math.max(growth * slide, Math.abs(rate) + 1e-5);
            double shift = axis.clamp(wanted) - place;
            fall = Math.abs(wanted) > axis.halfLength ? Math.max(0, -Math.signum(wanted) * (rate + growth * shift)) : 0;
            x += shift * p;
            y += shift * q;
        }
        double du = (c * x - b * y) * inverse;
        double dv = (a * y - b * x) * inverse;
        if (grain > 0) {
            du = grain * Math.rint(du / grain);
            dv = grain * Math.rint(dv / grain);
        }
        length = Math.sqrt(du * du + dv * dv);
        if (length > longest) {
            du *= longest / length;
            dv *= longest / length;
            length = longest;
        }
        double sag = (k.uu * du * du + k.vv * dv * dv) / 2 + k.uv * du * dv;
        // Over a long step a circle is truer than a parabola.
        if (Math.abs(sag) > 0.02 * length) {
            sag *= 2 / (1 + Math.sqrt(Math.max(0.25, 1 - 4 * sag * sag / (length * length))));
            sag = Math.max(-length, Math.min(length, sag));
        }
        from.fma(du, k.u, point).fma(dv, k.v).fma(-sag, k.normal);
        distance = axis.distance(point);
    }
}

package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The sphere or plane that fits the field at one point. It is the whole face of a ball or a block. */
final class FittedFace {
    /** The sampled point's projection onto the surface. */
    final Vector3d foot = new Vector3d();

    final Vector3d normal = new Vector3d();
    /** Positive where the solid is convex. */
    double curvature;
    /** The length of the field's gradient. */
    double slope;
    /** Whether it has predicted the field far from its foot, and so is the true face and not just a local fit. */
    boolean exact;

    /** The signed distance from it. */
    double height(Vector3dc p) {
        double power = power(p);
        return 2 * power / (1 + Math.sqrt(Math.max(0, 1 + 2 * curvature * power)));
    }

    /** The implicit equation of the sphere or plane, scaled so that its gradient has length 1 on the surface. */
    double power(Vector3dc p) {
        return normal.dot(p) - normal.dot(foot) + curvature / 2 * foot.distanceSquared(p);
    }

    /** The gradient of {@link #power}. */
    Vector3d gradient(Vector3dc p, Vector3d dest) {
        return p.sub(foot, dest).mul(curvature).add(normal);
    }

    Vector3d normalAt(Vector3dc p, Vector3d dest) {
        return gradient(p, dest).normalize();
    }

    /** An estimate of the fit's error near a point, which grows with the square of the distance from the foot. */
    double doubt(Vector3dc p, double scale) {
        return exact ? 0 : foot.distanceSquared(p) / (2 * scale);
    }
}

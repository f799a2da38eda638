package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The manual's sliding loop, for a ball or an upright capsule. */
final class Slider {
    /** The centre of the lower end. */
    final Vector3d position = new Vector3d();

    private final Field field;
    private final double radius;
    private final double axis;
    private final Hit hit = new Hit();

    Slider(Field field, double radius, double axis) {
        this.field = field;
        this.radius = radius;
        this.axis = axis;
    }

    /** Puts it on whatever is below a point. */
    Slider dropFrom(double x, double y, double z) {
        position.set(x, y, z);
        if (!field.sweep(position, new Vector3d(0, -1, 0), radius, 100, hit)) {
            throw new AssertionError("Nothing is below " + position);
        }
        position.y -= hit.distance();
        return this;
    }

    void slide(Vector3dc displacement) {
        Vector3d move = new Vector3d(displacement);
        Vector3d normal = new Vector3d();
        for (int i = 0; i < 4 && move.length() > 1e-9; i++) {
            if (!field.sweepCapsule(position, position.add(0, axis, 0, normal), move, radius, move.length(), hit)) {
                position.add(move);
                break;
            }
            double share = hit.distance() / move.length();
            position.fma(share, move).fma(hit.depth(), hit.normal(normal));
            move.mul(1 - share).fma(-Math.min(0, move.dot(normal)), normal);
        }
    }
}

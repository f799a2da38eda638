package io.isomarch.examples.game;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.SceneObject;
import org.joml.Vector3d;

/** An upright capsule, or with no height a ball, that falls, slides and bounces against the rest of the scene. */
final class Mover {
    private static final double GRAVITY = 12;

    private static final int MAX_CONTACTS = 4;

    /** The centre of the lower end. */
    final Vector3d position = new Vector3d();

    final Vector3d velocity = new Vector3d();
    final SceneObject object;
    /** The normal of the last surface that it met. */
    final Vector3d normal = new Vector3d(0, 1, 0);

    boolean grounded;

    private final Field surroundings;
    private final double radius;
    private final double height;
    private final double bounce;
    private final Hit hit = new Hit();
    private final Vector3d top = new Vector3d();

    Mover(Field field, SceneObject object, double radius, double height, double bounce) {
        this.object = object;
        this.surroundings = field.without(object);
        this.radius = radius;
        this.height = height;
        this.bounce = bounce;
    }

    void step(double seconds) {
        // Building, or another mover, may have put something where it stands.
        for (int i = 0; i < MAX_CONTACTS && surroundings.overlapCapsule(position, top(), radius, hit); i++) {
            position.fma(hit.depth(), hit.normal(normal));
        }
        velocity.y -= GRAVITY * seconds;
        grounded = false;
        double left = seconds;
        for (int i = 0; i < MAX_CONTACTS && velocity.lengthSquared() > 1e-12; i++) {
            double speed = velocity.length();
            if (!surroundings.sweepCapsule(position, top(), velocity, radius, speed * left, hit)) {
                position.fma(left, velocity);
                return;
            }
            position.fma(hit.distance() / speed, velocity);
            left = Math.max(0, left - hit.distance() / speed);
            double closing = Math.max(0, -velocity.dot(hit.normal(normal)));
            velocity.fma(closing > 1 ? closing * (1 + bounce) : closing, normal);
            grounded |= isLevel(normal.y);
        }
    }

    /** Whether one can stand where the normal points this much upwards. */
    static boolean isLevel(double upwards) {
        return upwards > 0.6;
    }

    private Vector3d top() {
        return position.add(0, height, 0, top);
    }
}

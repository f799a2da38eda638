package io.isomarch.examples.game;

import static io.isomarch.shape.Shapes.sphere;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A ball that falls, bounces and rolls, by sweeps of its own. */
final class Ball {
    private static final double RADIUS = 0.3;
    private static final double DRAG = 1;
    private static final double BOUNCE = 0.4;
    private static final int MAX_CONTACTS = 4;
    private static final Shape SHAPE =
            sphere(RADIUS).material(Material.color(Patterns.palette(Patterns.checker(RADIUS), 0xf2efe6, 0xd8402c)));

    final Vector3d position = new Vector3d();
    final Vector3d velocity = new Vector3d();
    final SceneObject object;

    private final Field others;
    private final Hit hit = new Hit();
    private final Vector3d normal = new Vector3d();
    private final Quaterniond rotation = new Quaterniond();
    private final Vector3d spin = new Vector3d();
    private final Matrix4d pose = new Matrix4d();

    Ball(Scene scene, Field field, Vector3dc start) {
        object = scene.add(SHAPE);
        object.layers(World.BALL);
        object.tag(this);
        others = field.without(object);
        object.pose(pose.translation(position.set(start)));
    }

    void step(double seconds) {
        // Building, or another body, may have put something where it lies.
        for (int i = 0; i < MAX_CONTACTS && others.overlap(position, RADIUS, hit); i++) {
            position.fma(hit.depth(), hit.normal(normal));
        }
        velocity.y -= World.GRAVITY * seconds;
        if (fly(seconds)) {
            velocity.mul(1 - DRAG * seconds);
            normal.cross(velocity, spin).div(RADIUS);
        }
        rotation.integrate(seconds, spin.x, spin.y, spin.z).normalize();
        object.pose(pose.translation(position).rotate(rotation));
    }

    /** Tells whether it touched anything. */
    private boolean fly(double seconds) {
        double left = seconds;
        int contacts = 0;
        for (; contacts < MAX_CONTACTS && velocity.lengthSquared() > 1e-12; contacts++) {
            double speed = velocity.length();
            if (!others.sweep(position, velocity, RADIUS, speed * left, hit)) {
                position.fma(left, velocity);
                break;
            }
            position.fma(hit.distance() / speed, velocity).fma(hit.depth(), hit.normal(normal));
            left = Math.max(0, left - hit.distance() / speed);
            double closing = Math.max(0, -velocity.dot(normal));
            velocity.fma(closing > 1 ? closing * (1 + BOUNCE) : closing, normal);
        }
        return contacts > 0;
    }
}

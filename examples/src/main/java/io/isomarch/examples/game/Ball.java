package io.isomarch.examples.game;

import static io.isomarch.shape.Shapes.sphere;

import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A ball that rolls. */
final class Ball {
    private static final double RADIUS = 0.3;
    private static final double DRAG = 1;
    private static final Shape SHAPE =
            sphere(RADIUS).material(Material.color(Patterns.palette(Patterns.checker(RADIUS), 0xf2efe6, 0xd8402c)));

    final Mover mover;

    private final Quaterniond rotation = new Quaterniond();
    private final Vector3d spin = new Vector3d();
    private final Matrix4d pose = new Matrix4d();

    Ball(Scene scene, Field field, Vector3dc position) {
        mover = new Mover(field, scene.add(SHAPE), RADIUS, 0, 0.4);
        mover.position.set(position);
        mover.object.pose(pose.translation(position));
    }

    void step(double seconds) {
        mover.step(seconds);
        if (mover.grounded) {
            mover.velocity.mul(1 - DRAG * seconds);
            mover.normal.cross(mover.velocity, spin).div(RADIUS);
        }
        rotation.integrate(seconds, spin.x, spin.y, spin.z).normalize();
        mover.object.pose(pose.translation(mover.position).rotate(rotation));
    }
}

package io.isomarch.examples.game;

import static io.isomarch.shape.Shapes.capsule;

import io.isomarch.gl.Camera;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.Walker;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Material;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The figure that the user steers, and the camera that follows it. */
final class Player {
    private static final double RADIUS = 0.3;
    private static final double HEIGHT = 1.3;
    private static final double SPEED = 4;
    private static final double TURN_RATE = 2.2;
    private static final double JUMP_SPEED = 5.5;
    private static final double CAMERA_DISTANCE = 6;

    final Walker walker;
    final Vector3d feet = new Vector3d();
    /** The scene without the figure, for the camera and the mouse. */
    final Field others;

    final Camera camera = new Camera().clip(0.1, 150);

    private final SceneObject figure;
    private final Vector3d velocity = new Vector3d();
    private final Vector3d move = new Vector3d();
    private final Hit hit = new Hit();
    private final Matrix4d pose = new Matrix4d();
    private final Vector3d head = new Vector3d();
    private final Vector3d back = new Vector3d();
    private double heading;

    Player(Scene scene, Field field, Vector3dc start) {
        figure = scene.add(capsule(0, RADIUS, 0, 0, HEIGHT - RADIUS, 0, RADIUS).material(Material.color(0x3d7edb)));
        figure.layers(World.FIGURE);
        others = field.without(figure);
        walker = Walker.of(others, RADIUS, HEIGHT).position(start);
        follow();
    }

    /** Puts the figure where it once stood. */
    void place(Matrix4dc figurePose) {
        walker.position(figurePose.getTranslation(feet));
        heading = Math.atan2(figurePose.m20(), figurePose.m22());
        velocity.zero();
        follow();
    }

    /** Forward and turn run from −1 to 1; a positive turn is to the left. */
    void step(double seconds, double forward, double turn, boolean jump) {
        heading += TURN_RATE * turn * seconds;
        double flying = walker.hitCeiling() ? 0 : velocity.y;
        double rise = (walker.isGrounded() ? (jump ? JUMP_SPEED : 0) : flying) - World.GRAVITY * seconds;
        velocity.set(-SPEED * forward * Math.sin(heading), rise, -SPEED * forward * Math.cos(heading));
        walker.move(velocity.mul(seconds, move));
        follow();
    }

    /** The camera backs away from the head as far as a small sphere can. */
    private void follow() {
        figure.pose(pose.translation(walker.getPosition(feet)).rotateY(heading));
        feet.add(0, HEIGHT - RADIUS, 0, head);
        back.set(Math.sin(heading), 0.25, Math.cos(heading)).normalize();
        double room = others.sweep(head, back, 0.2, CAMERA_DISTANCE, hit) ? hit.distance() : CAMERA_DISTANCE;
        camera.lookAt(back.mul(Math.max(room, 2 * RADIUS)).add(head), head, 0);
    }
}

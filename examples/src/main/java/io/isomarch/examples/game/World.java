package io.isomarch.examples.game;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The game's state and rules. It uses no GL, so a server could run it. */
final class World {
    /** What falls below this is lost. */
    static final double ABYSS = -15;

    static final double GRAVITY = 12;

    private static final int MAX_BALLS = 24;
    private static final Blend SOFT = Blend.smooth(0.15);
    private static final Material CLAY = Material.color(0xc98a55);

    final Scene scene = Scene.of();
    final SceneObject terrain = scene.add(island());
    final List<Ball> balls = new ArrayList<>();
    final Player player;

    private final Field field = Field.of(scene);
    private final Field movers = field.without(terrain);
    private final Hit picked = new Hit();

    World() {
        scene.lighting(Lighting.daylight());
        player = new Player(scene, field);
        for (int i = -1; i <= 1; i++) {
            balls.add(new Ball(scene, field, new Vector3d(-3 + i, 4, -1)));
        }
    }

    private static Shape island() {
        Blend slope = Blend.smooth(1);
        return roundedBox(12, 2, 12, 0.5)
                .translate(0, -2, 0)
                .union(sphere(5).translate(-3, -2.4, -3), slope)
                .union(sphere(3.5).translate(4.5, -2, -1), slope)
                .subtract(sphere(4).translate(-4, 3.3, 4.5), slope)
                .material(Material.color(Patterns.palette(
                        Patterns.gradient(Axis.Y, -1.5, 2.5), 0x6b4f36, 0x5c8f3f, 0x79a64d, 0xb8b59a)));
    }

    void step(double seconds, double forward, double turn, boolean jump) {
        player.step(seconds, forward, turn, jump);
        for (int i = balls.size() - 1; i >= 0; i--) {
            balls.get(i).step(seconds);
            if (balls.get(i).position.y < ABYSS) {
                scene.remove(balls.remove(i).object);
            }
        }
    }

    private boolean pick(Vector3dc origin, Vector3dc direction) {
        return player.others.raycast(origin, direction, 100, picked);
    }

    /** Digs where the ray meets the ground, or kicks the ball that it meets. */
    void strike(Vector3dc origin, Vector3dc direction) {
        if (!pick(origin, direction)) {
            return;
        }
        if (picked.object().equals(terrain)) {
            terrain.shape(terrain.shape().subtract(sphere(0.6).translate(picked.localPosition()), SOFT));
        }
        for (Ball ball : balls) {
            if (picked.object().equals(ball.object)) {
                ball.velocity.set(direction.x(), 0.8, direction.z()).mul(6);
            }
        }
    }

    void build(Vector3dc origin, Vector3dc direction) {
        // Nothing may be walled in.
        if (pick(origin, direction) && !movers.overlap(picked.position(), 0.7, new Hit())) {
            terrain.shape(terrain.shape().union(sphere(0.5).material(CLAY).translate(picked.localPosition()), SOFT));
        }
    }

    void dropBall(Vector3dc origin, Vector3dc direction) {
        if (pick(origin, direction)) {
            if (balls.size() == MAX_BALLS) {
                scene.remove(balls.remove(0).object);
            }
            balls.add(new Ball(scene, field, picked.position(new Vector3d()).add(0, 2, 0)));
        }
    }
}

package io.isomarch.testing;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.fail;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.Walker;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A seeded player: it walks, jumps, digs, builds, undoes, spawns and removes. After each tick it fails if it has gone
 * through a solid, is in one, or has stopped with the way free. Signs of the distance say what is solid.
 */
public final class Bot {
    /** What it plays on. Each has its top near y = 0. */
    public enum Terrain {
        FLAT,
        NOISY,
        BLENDED,
        FRACTAL;

        public Shape shape() {
            Shape slab = box(14, 5, 14).translate(0, -5, 0);
            return switch (this) {
                case FLAT -> slab;
                case NOISY -> slab.noise(1, 0.15, 3);
                case BLENDED ->
                    slab.union(sphere(5).translate(-3, -3.5, -3), Blend.smooth(1))
                            .subtract(sphere(4).translate(3, 3.3, 3), Blend.smooth(1));
                case FRACTAL -> menger(9).scale(4.5).translate(0, -4.5, 0).union(slab.translate(0, -0.25, 0));
            };
        }
    }

    public static final int TICKS_PER_SECOND = 60;

    private static final double RADIUS = 0.3;
    private static final double HEIGHT = 1.8;
    private static final double PACE = 4.0 / TICKS_PER_SECOND;
    private static final double ARENA = 6;
    private static final int MAX_PROPS = 12;
    private static final Blend SOFT = Blend.smooth(0.15);
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    /** How far it has walked, and in how many ticks it stood on the ground. */
    public double walked;

    public int groundedTicks;
    /** In how many ticks some solid reached a few hundredths of the radius into it. */
    public int grazingTicks;
    /** In how many it fell short with the way free. Twice in a row is a stop. */
    public int stalledTicks;

    private final Dice dice;
    private final Terrain terrain;
    private final Scene scene = Scene.of();
    private final SceneObject land;
    private final SceneObject figure;
    private final Field field;
    private final Walker walker;
    private final Deque<Shape> undo = new ArrayDeque<>();
    private final List<SceneObject> props = new ArrayList<>();
    private final Hit hit = new Hit();
    private final Vector3d feet = new Vector3d();
    private double heading;
    private double fall;
    private int ticks;
    private int blockedTicks;
    private boolean stalled;

    public Bot(Terrain terrain, long seed) {
        this.terrain = terrain;
        dice = new Dice(seed);
        land = scene.add(terrain.shape());
        if (terrain == Terrain.FRACTAL) {
            scene.add(mandelbulb(8, 6).scale(2).translate(3, -1.7, 3));
        }
        figure = scene.add(capsule(0, RADIUS, 0, 0, HEIGHT - RADIUS, 0, RADIUS));
        field = Field.of(scene).without(figure);
        walker = Walker.of(field, RADIUS, HEIGHT);
        respawn();
    }

    public Scene scene() {
        return scene;
    }

    /** The field that has watched every change. It leaves the figure out. */
    public Field field() {
        return field;
    }

    public SceneObject figure() {
        return figure;
    }

    public Walker walker() {
        return walker;
    }

    public void tick() {
        ticks++;
        boolean changed = dice.chance(1.0 / 20);
        if (changed) {
            change();
            walker.move(new Vector3d());
            walker.getPosition(feet);
        }
        steer();
        boolean wasGrounded = walker.isGrounded();
        fall = !wasGrounded ? fall + 12.0 / TICKS_PER_SECOND : dice.chance(0.01) ? -5.5 : 0.2;
        Vector3d level = new Vector3d(Math.sin(heading), 0, Math.cos(heading)).mul(PACE);
        Vector3d before = new Vector3d(feet);
        walker.move(new Vector3d(level.x, -fall / TICKS_PER_SECOND, level.z));
        walker.getPosition(feet);
        figure.pose(new Matrix4d().translation(feet));

        check(before, level, wasGrounded && fall > 0);
        double progress = new Vector3d(feet).sub(before).dot(level) / PACE;
        walked += progress;
        groundedTicks += walker.isGrounded() ? 1 : 0;
        blockedTicks = progress < PACE / 10 ? blockedTicks + 1 : 0;
        if (feet.y < -8 || ticks % 900 == 0) {
            respawn();
        }
    }

    private void steer() {
        if (Math.max(Math.abs(feet.x), Math.abs(feet.z)) > ARENA) {
            heading = Math.atan2(-feet.x, -feet.z);
        } else if (blockedTicks > 10 || dice.chance(0.01)) {
            // Often along an axis, and so square to the faces of blocks.
            heading = dice.chance(0.5) ? dice.count(0, 3) * Math.PI / 2 : dice.between(0, 2 * Math.PI);
        }
    }

    private void respawn() {
        walker.position(feet.set(dice.count(-4, 4), 4, dice.count(-4, 4))).move(new Vector3d());
        walker.getPosition(feet);
        fall = 0;
    }

    private void change() {
        Vector3d above = new Vector3d(feet).add(dice.between(-1.5, 1.5), 20, dice.between(-1.5, 1.5));
        if (!field.raycast(above, DOWN, 25, hit)) {
            return;
        }
        Vector3d spot = hit.position(new Vector3d());
        // Blocks lie on a grid, so that their faces coincide with each other's and with the flat ground.
        Vector3d cell = new Vector3d(spot).mul(2).round().div(2);
        Shape brush = dice.chance(0.6) ? sphere(0.5).translate(spot) : null;
        Shape block = box(0.5, 0.25, 0.5).translate(cell.x, cell.y - 0.25 * dice.count(-1, 1), cell.z);
        switch (dice.count(0, 9)) {
            case 0, 1, 2 ->
                edit(
                        brush != null
                                ? land.shape().subtract(brush, SOFT)
                                : land.shape().subtract(block));
            case 3, 4, 5 ->
                edit(
                        brush != null
                                ? land.shape().union(brush, SOFT)
                                : land.shape().union(block));
            case 6, 7 -> land.shape(undo.isEmpty() ? land.shape() : undo.pop());
            case 8 -> spawn(cell);
            default -> {
                if (!props.isEmpty()) {
                    scene.remove(props.remove(dice.count(0, props.size() - 1)));
                }
            }
        }
    }

    private void edit(Shape next) {
        undo.push(land.shape());
        land.shape(next);
    }

    private void spawn(Vector3dc at) {
        if (props.size() < MAX_PROPS) {
            SceneObject prop = scene.add(dice.chance(0.5) ? box(0.5, 0.25, 0.5) : sphere(0.4));
            prop.pose(new Matrix4d().translation(at));
            props.add(prop);
        }
    }

    private void check(Vector3dc before, Vector3dc level, boolean walking) {
        Vector3d move = feet.sub(before, new Vector3d());
        if (move.length() > 0
                && field.raycast(before.add(0, HEIGHT / 2, 0, new Vector3d()), move, move.length(), hit)) {
            failure("went through a solid", before, level);
        }
        // The manual lets a body graze what is lower than an eighth of its radius.
        if (hasSolidIn(feet, terrain == Terrain.FRACTAL ? 0.95 : 0.97, 40)) {
            grazingTicks++;
            if (hasSolidIn(feet, 7 / 8.0, 400)) {
                failure("is in a solid", before, level);
            }
        }
        // To slide off a steep edge is not to stop.
        boolean stalls = walking && move.dot(level) / PACE - Math.min(0, move.y) < PACE / 2 && isFree(before, level);
        if (stalls && stalled) {
            failure("stopped with the way free", before, level);
        }
        stalled = stalls;
        stalledTicks += stalls ? 1 : 0;
    }

    /** Whether it would meet nothing on a way that rises at 20°, far less than it can climb. */
    private boolean isFree(Vector3dc from, Vector3dc level) {
        for (double share : new double[] {1, 0.5, 0.25}) {
            Vector3d place = from.fma(share, level, new Vector3d()).add(0, share * PACE * 0.36, 0);
            if (hasSolidIn(place, 1, 300)
                    || field.overlapCapsule(
                            place.add(0, RADIUS, 0, new Vector3d()),
                            place.add(0, HEIGHT - RADIUS, 0, new Vector3d()),
                            terrain == Terrain.FRACTAL ? 1.03 * RADIUS : RADIUS,
                            hit)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasSolidIn(Vector3dc place, double shareOfRadius, int samples) {
        Dice points = new Dice(ticks);
        for (int i = 0; i < samples; i++) {
            double height = Math.max(RADIUS, Math.min(HEIGHT - RADIUS, points.between(-HEIGHT, 1.2 * HEIGHT)));
            Vector3d p =
                    points.direction().mul(shareOfRadius * RADIUS).add(place).add(0, height, 0);
            if (field.distance(p) < -1e-5) {
                return true;
            }
        }
        return false;
    }

    private void failure(String what, Vector3dc before, Vector3dc level) {
        fail("In tick %d on %s ground the bot %s: from %s by %s to %s", ticks, terrain, what, before, level, feet);
    }
}

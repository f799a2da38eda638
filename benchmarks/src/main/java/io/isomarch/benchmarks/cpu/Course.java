package io.isomarch.benchmarks.cpu;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.cylinder;
import static io.isomarch.shape.Shapes.sphere;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.Walker;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The walk scene: a body of radius 0.3 moves by (0.04, −0.03, 0) a tick over some ground, which is dug one edit at a time.
 * After each lane it starts again on the next, before a crater's wall can bring it to a rest that would cost nothing.
 */
final class Course {
    static final double RADIUS = 0.3;
    static final int LANES = 16;
    static final int TICKS_PER_LANE = 70;

    private static final Vector3dc TICK = new Vector3d(0.04, -0.03, 0);
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);
    private static final Blend SOFT = Blend.smooth(0.15);

    final Field field;
    /** The centre of the body's lower end. */
    final Vector3d position = new Vector3d();

    private final Scene scene = Scene.of();
    private final double axis;
    private final Walker walker;
    private final Hit hit = new Hit();
    private final Vector3d[] starts = new Vector3d[LANES];
    private final Vector3d move = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    private int ticks;

    /** The ground is flat, noise, digs, hardDigs, tunnel, cubes, cylinders or stairs, and the body a ball or a capsule 1.8 high. */
    Course(String ground, String body) {
        field = Field.of(scene);
        axis = switch (body) {
            case "ball" -> 0;
            case "capsule" -> 1.2;
            default -> throw new IllegalArgumentException("no body is called " + body);
        };
        walker = Walker.of(field, RADIUS, axis + 2 * RADIUS);
        Shape slab = box(24, 5, 24).translate(0, -5, 0);
        switch (ground) {
            case "flat" -> scene.add(slab);
            case "noise" -> scene.add(slab.noise(1, 0.15, 3));
            case "digs" -> dig(scene.add(slab), false);
            case "hardDigs" -> dig(scene.add(slab), true);
            case "cubes" -> mine(scene.add(box(20, 8, 8)));
            case "cylinders" -> drill(scene.add(box(20, 8, 8)));
            case "stairs" -> carve(scene.add(box(20, 8, 8)));
            case "tunnel" -> bore(scene.add(box(20, 8, 8)));
            default -> throw new IllegalArgumentException("no ground is called " + ground);
        }
        for (int lane = 0; lane < LANES; lane++) {
            starts[lane] = new Vector3d(
                    -2,
                    Set.of("tunnel", "cubes", "cylinders", "stairs").contains(ground) ? -0.3 : 9,
                    0.05 * lane - 0.4);
            field.sweep(starts[lane], DOWN, RADIUS, 99, hit);
            starts[lane].y -= hit.distance();
        }
    }

    /** A brush wanders over the ground, and digs 100 times where it is. */
    private void dig(SceneObject land, boolean hard) {
        Random random = new Random(1);
        Vector3d above = new Vector3d(0, 30, 0);
        for (int i = 0; i < 100; i++) {
            field.raycast(above.add(0.25 * random.nextGaussian(), 0, 0.25 * random.nextGaussian()), DOWN, 99, hit);
            Shape brush = sphere(0.5).translate(hit.position(scratch).add(0, 0.45, 0));
            land.shape(hard ? land.shape().subtract(brush) : land.shape().subtract(brush, SOFT));
        }
    }

    private void bore(SceneObject rock) {
        for (int i = 0; i < 600; i++) {
            rock.shape(rock.shape().subtract(sphere(1.3).translate(0.05 * i - 15, 0, 0), SOFT));
            field.distance(0, 0, 0);
        }
    }

    /** A tunnel of unit cubes that abut, two wide and two high. */
    private void mine(SceneObject rock) {
        for (int i = 0; i < 80; i++) {
            int along = i / 4;
            rock.shape(rock.shape().subtract(box(0.5, 0.5, 0.5).translate(along - 9.5, i % 2 - 0.5, i / 2 % 2 - 0.5)));
            field.distance(0, 0, 0);
        }
    }

    private void drill(SceneObject rock) {
        for (int i = 0; i < 20; i++) {
            rock.shape(rock.shape()
                    .subtract(cylinder(1.3, 0.5).rotate(Math.PI / 2, Axis.Z).translate(i - 9.5, 0, 0)));
            field.distance(0, 0, 0);
        }
    }

    /** Treads of 0.25 and risers of 0.2, each the floor of a cutter that abuts the next. */
    private void carve(SceneObject rock) {
        for (int i = -8; i < 24; i++) {
            rock.shape(rock.shape().subtract(box(0.125, 1.5, 1).translate(0.25 * i - 1.875, 0.3 + 0.2 * i, 0)));
            field.distance(0, 0, 0);
        }
    }

    private void beginTick() {
        if (ticks % TICKS_PER_LANE == 0) {
            walker.position(position.set(starts[ticks / TICKS_PER_LANE]).sub(0, RADIUS, 0, scratch));
        }
        ticks = (ticks + 1) % (LANES * TICKS_PER_LANE);
    }

    /** One tick of a {@link Walker}. */
    Vector3dc walk() {
        beginTick();
        walker.move(TICK);
        return walker.getPosition(position).add(0, RADIUS, 0);
    }

    /** One tick of the manual's sliding loop. */
    Vector3dc slide() {
        beginTick();
        move.set(TICK);
        for (int i = 0; i < 4 && move.length() > 1e-9; i++) {
            if (!sweep(position, move)) {
                return position.add(move);
            }
            double share = hit.distance() / move.length();
            position.fma(share, move).fma(hit.depth(), hit.normal(scratch));
            move.mul(1 - share).fma(-Math.min(0, move.dot(scratch)), scratch);
        }
        return position;
    }

    boolean sweep(Vector3dc from, Vector3dc by) {
        return field.sweepCapsule(from, from.add(0, axis, 0, scratch), by, RADIUS, by.length(), hit);
    }

    boolean overlap(Vector3dc at) {
        return field.overlapCapsule(at, at.add(0, axis, 0, scratch), RADIUS, hit);
    }
}

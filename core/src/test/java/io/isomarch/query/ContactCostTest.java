package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a tick of a walk costs, in evaluations, as a multiple of what a distance at the feet does. */
class ContactCostTest {
    private static final Shape SLAB = box(24, 5, 24).translate(0, -5, 0);
    private static final Blend SOFT = Blend.smooth(0.15);
    private static final Vector3dc TICK = new Vector3d(0.04, -0.03, 0);
    private static final double RADIUS = 0.3;

    enum Course {
        NOISE,
        DIGS,
        DIGS_IN_NOISE,
        TUNNEL;

        Shape shape() {
            return switch (this) {
                case NOISE -> SLAB.noise(1, 0.15, 3);
                case DIGS -> dug(SLAB);
                case DIGS_IN_NOISE -> dug(NOISE.shape());
                case TUNNEL -> tunnel();
            };
        }

        double dropHeight() {
            return this == TUNNEL ? -0.5 : 9;
        }
    }

    /** A brush wanders over the ground, and digs 100 times where it is. */
    private static Shape dug(Shape ground) {
        Scene scene = Scene.of();
        SceneObject land = scene.add(ground);
        Field field = Field.of(scene);
        Random random = new Random(1);
        Vector3d above = new Vector3d(0, 30, 0);
        Hit hit = new Hit();
        for (int i = 0; i < 100; i++) {
            above.add(0.25 * random.nextGaussian(), 0, 0.25 * random.nextGaussian());
            field.raycast(above, new Vector3d(0, -1, 0), 99, hit);
            land.shape(
                    land.shape().subtract(sphere(0.5).translate(hit.position()).translate(0, 0.45, 0), SOFT));
        }
        return land.shape();
    }

    private static Shape tunnel() {
        Shape rock = box(20, 8, 8);
        for (int i = 0; i < 600; i++) {
            rock = rock.subtract(sphere(1.3).translate(i * 0.05 - 15, 0, 0), SOFT);
        }
        return rock;
    }

    @ParameterizedTest
    @EnumSource
    void aTickCostsAtMost200DistancesForABallAnd500ForACapsule(Course course) {
        Scene scene = Scene.of(course.shape());
        SceneObject figure = scene.add(sphere(RADIUS));
        Field field = Field.of(scene).without(figure);
        for (double axis : new double[] {0, 1.2}) {
            Slider slider = new Slider(field, RADIUS, axis);
            Walker walker = Walker.of(field, RADIUS, axis + 2 * RADIUS);
            double sliding = 0;
            double walking = 0;
            for (double z : new double[] {-0.4, 0, 0.4}) {
                slider.dropFrom(-2, course.dropHeight(), z);
                Supplier<Vector3d> feet = () -> slider.position.sub(0, RADIUS, 0, new Vector3d());
                walker.position(feet.get());
                sliding += cost(field, figure, slider::slide, feet, () -> Effort.evaluations(field)) / 3;
                walking += cost(
                                field,
                                figure,
                                walker::move,
                                () -> walker.getPosition(new Vector3d()),
                                () -> Effort.evaluations(walker))
                        / 3;
            }
            assertThat(sliding).as("the sliding loop").isBetween(10.0, axis == 0 ? 200.0 : 500.0);
            assertThat(walking).as("a walker").isBetween(10.0, axis == 0 ? 200.0 : 500.0);
        }
    }

    private static double cost(
            Field field, SceneObject figure, Consumer<Vector3dc> move, Supplier<Vector3d> feet, LongSupplier work) {
        long ticks = 0;
        long distances = 0;
        for (int i = 0; i < 60; i++) {
            ticks -= work.getAsLong();
            move.accept(TICK);
            ticks += work.getAsLong();
            figure.pose(new Matrix4d().translation(feet.get()));
            distances -= Effort.evaluations(field);
            field.distance(feet.get());
            distances += Effort.evaluations(field);
        }
        return (double) ticks / distances;
    }

    @Test
    void anAnswerDoesNotDependOnWhatWasAskedBefore() {
        Scene scene = Scene.of();
        SceneObject land = scene.add(Course.DIGS_IN_NOISE.shape());
        Slider used = new Slider(Field.of(scene), RADIUS, 1.2).dropFrom(-2, 9, 0);
        for (int tick = 0; tick < 60; tick++) {
            if (tick % 10 == 9) {
                land.pose(new Matrix4d().translation(0, 0.001 * tick, 0));
            }
            Slider fresh = new Slider(Field.of(scene), RADIUS, 1.2);
            fresh.position.set(used.position);
            used.slide(TICK);
            fresh.slide(TICK);
            assertThat(used.position).isEqualTo(fresh.position);
        }
    }
}

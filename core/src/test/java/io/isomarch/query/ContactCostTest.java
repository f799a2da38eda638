package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Node;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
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
        HARD_DIGS,
        HARD_DIGS_IN_NOISE,
        TUNNEL,
        /** Each seam between two cubes is a phantom. */
        TUNNEL_OF_CUBES,
        /** Two cubes wide and two high, so that phantoms also run along it. */
        TUNNEL_OF_VOXELS,
        /** The same, turned about its length. */
        TUNNEL_OF_TURNED_VOXELS,
        /** Cubes that are not known for boxes, and so are left to the descents. */
        TUNNEL_OF_OTHER_VOXELS,
        TUNNEL_OF_CYLINDERS,
        STAIRS,
        NARROW_STAIRS;

        Shape shape() {
            return switch (this) {
                case NOISE -> SLAB.noise(1, 0.15, 3);
                case DIGS -> dug(SLAB, ContactCostTest::cutSmoothly);
                case DIGS_IN_NOISE -> dug(NOISE.shape(), ContactCostTest::cutSmoothly);
                case HARD_DIGS -> dug(SLAB, Shape::subtract);
                case HARD_DIGS_IN_NOISE -> dug(NOISE.shape(), Shape::subtract);
                case TUNNEL -> tunnel();
                case TUNNEL_OF_CUBES -> cubes(1, 0);
                case TUNNEL_OF_VOXELS -> cubes(2, 0);
                case TUNNEL_OF_TURNED_VOXELS ->
                    ((Node) cubes(2, 0)).mapOperands(cube -> (Node) cube.rotate(0.1, Axis.X));
                case TUNNEL_OF_OTHER_VOXELS -> cubes(2, 0, ContactCostTest::otherCube);
                case TUNNEL_OF_CYLINDERS ->
                    cubes(1, 0, half -> cylinder(1.3, half).rotate(Math.PI / 2, Axis.Z));
                case STAIRS -> stairs(0.5);
                case NARROW_STAIRS -> stairs(0.25);
            };
        }

        /** Less would mean that the work is not being counted. Among boxes a tick reads each only a few times. */
        double least() {
            if (this == TUNNEL_OF_CYLINDERS) {
                return 0.5;
            }
            return compareTo(TUNNEL) > 0 && this != TUNNEL_OF_OTHER_VOXELS ? 1 : 10;
        }

        double dropHeight() {
            return compareTo(TUNNEL) >= 0 ? -0.5 : 9;
        }
    }

    private static Shape cutSmoothly(Shape ground, Shape brush) {
        return ground.subtract(brush, SOFT);
    }

    /** A brush wanders over the ground, and digs 100 times where it is. */
    private static Shape dug(Shape ground, BinaryOperator<Shape> cut) {
        Scene scene = Scene.of();
        SceneObject land = scene.add(ground);
        Field field = Field.of(scene);
        Random random = new Random(1);
        Vector3d above = new Vector3d(0, 30, 0);
        Hit hit = new Hit();
        for (int i = 0; i < 100; i++) {
            above.add(0.25 * random.nextGaussian(), 0, 0.25 * random.nextGaussian());
            field.raycast(above, new Vector3d(0, -1, 0), 99, hit);
            land.shape(cut.apply(
                    land.shape(), sphere(0.5).translate(hit.position()).translate(0, 0.45, 0)));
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

    /** A tunnel of side 2, and so many cubes across. */
    private static Shape cubes(int across, double middle) {
        return cubes(across, middle, half -> box(half, half, half));
    }

    private static Shape otherCube(double half) {
        return roundedBox(half, half, half, 0);
    }

    private static Shape cubes(int across, double middle, DoubleFunction<Shape> cube) {
        double half = 1.0 / across;
        Shape rock = box(middle + 20, 8, 8);
        for (double x = middle - 9 + half; x < middle + 9; x += 2 * half) {
            for (double y = half - 1; y < 1; y += 2 * half) {
                for (double z = half - 1; z < 1; z += 2 * half) {
                    rock = rock.subtract(cube.apply(half).translate(x, y, z));
                }
            }
        }
        return rock;
    }

    /** Each tread is the floor of a cutter that abuts the next. */
    private static Shape stairs(double tread) {
        Shape rock = box(20, 8, 8);
        for (int i = -8; i < 20; i++) {
            rock = rock.subtract(box(tread / 2, 1.5, 1).translate(tread * (i + 0.5) - 2, 0.3 + 0.2 * i, 0));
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
            assertThat(sliding).as("the sliding loop").isBetween(course.least(), axis == 0 ? 200.0 : 500.0);
            assertThat(walking).as("a walker").isBetween(course.least(), axis == 0 ? 200.0 : 500.0);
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

    @ParameterizedTest
    @EnumSource(names = {"TUNNEL_OF_VOXELS", "TUNNEL_OF_OTHER_VOXELS"})
    void phantomsCostNoMoreFarFromTheOrigin(Course course) {
        Field field = Field.of(Scene.of(
                course == Course.TUNNEL_OF_VOXELS ? cubes(2, 10_000) : cubes(2, 10_000, ContactCostTest::otherCube)));
        Slider slider = new Slider(field, RADIUS, 1.2).dropFrom(9_998, -0.5, 0.4);
        long ticks = -Effort.evaluations(field);
        for (int i = 0; i < 60; i++) {
            slider.slide(TICK);
        }
        ticks += Effort.evaluations(field);
        long distances = -Effort.evaluations(field);
        for (int i = 0; i < 60; i++) {
            field.distance(9_998 + i * TICK.x(), -1, 0.4);
        }
        distances += Effort.evaluations(field);
        assertThat((double) ticks / distances).isBetween(course.least(), 500.0);
    }

    @ParameterizedTest
    @EnumSource(names = {"DIGS", "HARD_DIGS"})
    void aSweepFromAfarCostsAtMost200Distances(Course course) {
        Field field = Field.of(Scene.of(course.shape()));
        Hit hit = new Hit();
        long sweeps = 0;
        long distances = 0;
        for (double x = -1.5; x < 1.5; x += 0.1) {
            long before = Effort.evaluations(field);
            field.sweep(new Vector3d(x, 12, 0.3 * x), new Vector3d(0, -1, 0), RADIUS, 30, hit);
            long between = Effort.evaluations(field);
            field.distance(hit.position());
            sweeps += between - before;
            distances += Effort.evaluations(field) - between;
        }
        assertThat((double) sweeps / distances).isBetween(10.0, 200.0);
    }

    /** Among fine detail an answer follows from where the steps fall, so even their last digits must be the same. */
    @Test
    void anAnswerDoesNotDependOnTheIndex() {
        Shape ground = Course.DIGS_IN_NOISE.shape();
        Shape boulder = sphere(0.4).translate(0.5, -0.5, 0);
        Field plain = Field.of(Scene.of(ground, boulder));
        Field other = Field.of(Scene.of(boulder, sphere(1).translate(300, 70, 0), ground));
        Hit hit = new Hit();
        for (double x = -1.5; x < 1.5; x += 0.1) {
            Vector3d above = new Vector3d(x, 12, 0.3 * x);
            assertThat(plain.sweep(above, new Vector3d(0, -1, 0), RADIUS, 30, hit))
                    .isTrue();
            double distance = hit.distance();
            other.sweep(above, new Vector3d(0, -1, 0), RADIUS, 30, hit);
            assertThat(hit.distance()).isEqualTo(distance);
        }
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

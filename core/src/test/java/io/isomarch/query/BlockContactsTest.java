package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static io.isomarch.shape.Shapes.cylinder;
import static io.isomarch.shape.Shapes.roundedCylinder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Blocks are built, dug and trimmed on a lattice, and the lattice's filled cells are the oracle. */
class BlockContactsTest {
    private static final int SIDE = 12;
    private static final double CELL = 0.25;

    private final boolean[] filled = new boolean[SIDE * SIDE * SIDE];

    static IntStream seeds() {
        // In 30, no block cuts at the centre of a capsule whose end meets one.
        return IntStream.concat(IntStream.range(0, Integer.getInteger("lattices", 12)), IntStream.of(30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anOverlapOfAnyCapsuleIsAsDeepAsTheNearestCellMakesIt(int seed) {
        Dice dice = new Dice(seed);
        Scene scene = Scene.of();
        // Every second world has its blocks turned, and every second pair is posed.
        double angle = seed % 2;
        Vector3d axis = dice.direction();
        Matrix4d pose = seed % 4 < 2
                ? new Matrix4d()
                : new Matrix4d().translation(9, 3, 1).rotateX(2).scale(1.5);
        SceneObject object = scene.add(block(dice, SIDE, 0).rotate(angle, axis.x, axis.y, axis.z));
        object.pose(pose);
        Field field = Field.of(scene);
        for (int i = 0; i < 60; i++) {
            int mode = i == 20 ? 2 : dice.chance(0.7) ? 1 : 0;
            Shape block = block(dice, mode == 2 ? SIDE - 2 : 0, mode).rotate(angle, axis.x, axis.y, axis.z);
            Shape shape = object.shape();
            object.shape(mode == 0 ? shape.union(block) : mode == 1 ? shape.subtract(block) : shape.intersect(block));
        }
        Matrix4d toWorld = new Matrix4d(pose).rotate(angle, axis);
        double scale = toWorld.getScale(new Vector3d()).x;
        Hit hit = new Hit();
        int overlaps = 0;
        for (int i = 0; i < 150; i++) {
            Vector3d a = dice.point(1.8).add(1.5, 1.5, 1.5);
            Vector3d b = dice.direction().mul(i % 3 * 0.4).add(a);
            double room = room(a, b);
            double radius = room + (i % 2 == 0 ? 0.002 : -0.002);
            if (room < 0.02) {
                continue;
            }
            boolean found = field.overlapCapsule(
                    toWorld.transformPosition(a), toWorld.transformPosition(b), scale * radius, hit);
            assertThat(found).as("from %s to %s", a, b).isEqualTo(radius > room);
            if (found) {
                assertThat(hit.depth() / scale).isCloseTo(0.002, within(2e-5));
                overlaps++;
            }
        }
        assertThat(overlaps).isGreaterThan(10);
        assertThat(field.queries().contacts.blocks.reads).isGreaterThan(100);
    }

    /** The same bores, written so that they are not known for cylinders, are left to the descents. */
    @ParameterizedTest
    @MethodSource("seeds")
    void amongBoresAnOverlapIsOnTheSolidAndNoneIsDeeper(int seed) {
        Dice dice = new Dice(seed);
        Shape rock = box(2, 2, 2);
        Shape disguised = rock;
        for (int i = 0; i < 8; i++) {
            double radius = 0.2 * dice.count(2, 5);
            Vector3d middle = new Vector3d(0.5 * i - 1.75, 0, dice.chance(0.2) ? 0.2 : 0);
            rock = rock.subtract(
                    cylinder(radius, 0.25).rotate(Math.PI / 2, Axis.Z).translate(middle));
            disguised = disguised.subtract(
                    roundedCylinder(radius, 0.25, 0).rotate(Math.PI / 2, Axis.Z).translate(middle));
            Shape block = box(0.5, 0.25, 0.25)
                    .translate(middle)
                    .translate(0, 0.2 * dice.count(-4, 4), 0.2 * dice.count(-4, 4));
            if (dice.chance(0.4)) {
                rock = i % 2 == 0 ? rock.union(block) : rock.subtract(block);
                disguised = i % 2 == 0 ? disguised.union(block) : disguised.subtract(block);
            }
        }
        Field field = Field.of(rock);
        Field other = Field.of(disguised);
        Hit hit = new Hit();
        int overlaps = 0;
        for (int i = 0; i < 100; i++) {
            Vector3d a = dice.point(1).mul(2.2, 0.6, 0.6);
            Vector3d b = (i % 2 == 0 ? dice.direction() : new Vector3d(0, 1, 0))
                    .mul(i % 3 * 0.3)
                    .add(a);
            double known = other.overlapCapsule(a, b, 0.3, hit) ? hit.depth() : 0;
            if (known > 0.25) {
                continue;
            }
            double depth = field.overlapCapsule(a, b, 0.3, hit) ? hit.depth() : 0;
            assertThat(depth).as("from %s to %s", a, b).isGreaterThan(known - 1e-4);
            if (depth > 0) {
                Vector3d point = hit.position(new Vector3d());
                assertThat(Stream.generate(() -> dice.point(1e-3).add(point))
                                .limit(5000)
                                .anyMatch(p -> field.distance(p) < -1e-5))
                        .as("solid at %s", point)
                        .isTrue();
                overlaps++;
            }
        }
        assertThat(overlaps).isGreaterThan(10);
        assertThat(field.queries().contacts.blocks.reads).isGreaterThan(100);
    }

    /** A cube of so many cells, or a random block, which is added (0), subtracted (1) or intersected (2). */
    private Shape block(Dice dice, int cells, int mode) {
        Vector3d size =
                cells > 0 ? new Vector3d(cells) : new Vector3d(dice.count(1, 6), dice.count(1, 6), dice.count(1, 6));
        Vector3d low = new Vector3d(
                dice.count(0, SIDE - (int) size.x),
                dice.count(0, SIDE - (int) size.y),
                dice.count(0, SIDE - (int) size.z));
        Vector3d middle = low.fma(0.5, size).mul(CELL);
        Vector3d half = size.mul(CELL / 2);
        for (int i = 0; i < filled.length; i++) {
            Vector3d beyond = centre(i).sub(middle).absolute().sub(half);
            boolean inside = beyond.get(0) < 0 && beyond.get(1) < 0 && beyond.get(2) < 0;
            filled[i] = mode == 0 ? filled[i] || inside : filled[i] && inside == (mode == 2);
        }
        return box(half.x, half.y, half.z).translate(middle);
    }

    private static Vector3d centre(int cell) {
        int y = cell / SIDE % SIDE;
        int z = cell / (SIDE * SIDE);
        return new Vector3d(cell % SIDE + 0.5, y + 0.5, z + 0.5).mul(CELL);
    }

    /** The distance to a cell is convex along the axis, so a ternary search finds its least. */
    private double room(Vector3dc a, Vector3dc b) {
        double room = 9;
        for (int i = 0; i < filled.length; i++) {
            if (!filled[i] || gap(a, b, 0.5, i) - a.distance(b) / 2 >= room) {
                continue;
            }
            double low = 0;
            double high = 1;
            while (high - low > 1e-6) {
                double third = (high - low) / 3;
                if (gap(a, b, low + third, i) < gap(a, b, high - third, i)) {
                    high -= third;
                } else {
                    low += third;
                }
            }
            room = Math.min(room, gap(a, b, low, i));
        }
        return room;
    }

    private static double gap(Vector3dc a, Vector3dc b, double share, int cell) {
        Vector3d beyond = a.lerp(b, share, new Vector3d()).sub(centre(cell)).absolute();
        return beyond.sub(CELL / 2, CELL / 2, CELL / 2).max(new Vector3d()).length();
    }
}

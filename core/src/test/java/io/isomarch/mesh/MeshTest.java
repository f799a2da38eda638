package io.isomarch.mesh;

import static io.isomarch.mesh.Soundness.assertSound;
import static io.isomarch.mesh.Soundness.vector;
import static io.isomarch.mesh.Soundness.vectors;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Image;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MeshTest {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("scenes", 40));
    }

    private static Mesh sound(Shape shape, double cellSize) {
        Mesh mesh = Mesh.of(Scene.of(shape), cellSize);
        assertSound(mesh);
        return mesh;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyRandomSceneGivesASoundMeshOnItsSurface(int seed) {
        Dice dice = new Dice(seed);
        boolean fractals = seed % 4 == 0;
        Shape shape = fractals ? RandomShapes.tree(seed, 3) : RandomShapes.treeWithoutFractals(seed, 3);
        Scene scene = Scene.of(
                shape, RandomShapes.boundedTreeWithoutFractals(~seed, 1).translate(dice.point(1)));
        double cell = dice.between(0.08, 0.2);
        Mesh mesh = Mesh.of(scene, cell, new Vector3f(-2), new Vector3f(2));
        assertSound(mesh);
        Field field = Field.of(scene);
        double farthest = vectors(mesh.positions)
                .mapToDouble(p -> Math.max(field.distance(p), Math.abs(p.get(p.maxComponent())) - 2))
                .map(Math::abs)
                .max()
                .orElse(0);
        assertThat(farthest).isLessThan(cell);
        assertThat(mesh.volume()).isNotNegative();
    }

    @Test
    void volumesAreRightAt64CellsAcross() {
        assertThat(sound(sphere(1), 2.0 / 64).volume()).isCloseTo(4 * Math.PI / 3, withinPercentage(0.1));
        assertThat(sound(box(1, 0.7, 0.4), 2.0 / 64).volume()).isCloseTo(2.24, withinPercentage(0.01));
        assertThat(sound(torus(0.75, 0.25), 2.0 / 64).volume())
                .isCloseTo(2 * Math.PI * Math.PI * 0.75 / 16, withinPercentage(0.5));
    }

    @Test
    void aBoxWhoseFacesFallOnWholeCells() {
        assertThat(sound(box(1, 1, 1), 0.25).volume()).isCloseTo(8, withinPercentage(0.01));
    }

    @Test
    void sharedFacesLeaveNoFilmAndNoCrack() {
        Shape half = box(0.5, 1, 1).translate(0.5, 0, 0);
        assertThat(sound(box(1, 1, 1).subtract(half), 0.25).volume()).isCloseTo(4, withinPercentage(0.01));
        Mesh whole = sound(half.union(half.translate(-1, 0, 0)), 0.25);
        assertThat(whole.triangleCount()).isEqualTo(sound(box(1, 1, 1), 0.25).triangleCount());
    }

    @Test
    void aTurnedBoxKeepsItsEdgesAndCorners() {
        Dice dice = new Dice(1);
        for (int i = 0; i < 10; i++) {
            Scene scene = Scene.of();
            Matrix4d pose = new Matrix4d().rotation(dice.between(0, 3), dice.direction());
            scene.add(box(1, 1, 1)).pose(pose);
            Mesh mesh = Mesh.of(scene, 0.1);
            Field field = Field.of(scene);
            assertSound(mesh);
            assertThat(vectors(mesh.positions)
                            .mapToDouble(p -> Math.abs(field.distance(p)))
                            .max()
                            .orElseThrow())
                    .isLessThan(1e-3);
            // Bevelling each edge by a fifth of a cell would lose this much.
            assertThat(mesh.volume()).isCloseTo(8, within(24 * 0.02 * 0.02 / 2));
            double area = IntStream.range(0, mesh.triangleCount())
                    .mapToDouble(t -> mesh.areaNormal(t, new Vector3d()).length() / 2)
                    .sum();
            assertThat(area).as("no folds").isCloseTo(24, withinPercentage(0.1));
        }
    }

    @Test
    void noiseAsFineAsTheCellsStillGivesASoundMesh() {
        Dice dice = new Dice(2);
        Shape grit =
                union(Stream.generate(() -> sphere(dice.between(0.04, 0.08)).translate(dice.point(0.8)))
                        .limit(3000)
                        .toList());
        assertThat(sound(grit, 0.1).triangleCount()).isGreaterThan(5000);
    }

    @Test
    void aLongEditListIsMeshedWhereTheFieldHasIt() {
        Dice dice = new Dice(3);
        for (Material paint : List.of(
                Material.color(0xff0000),
                Material.color(Patterns.position().abs().min(1)))) {
            Shape blobs = union(
                    Stream.generate(() -> sphere(0.2).translate(dice.point(1)))
                            .limit(60)
                            .toList(),
                    Blend.smooth(0.1));
            Shape cut = blobs.union(sphere(0.5).material(paint), Blend.smooth(0.1))
                    .subtract(ellipsoid(0.2, 0.3, 2), Blend.smooth(0.1));
            for (Shape shape : List.of(blobs.material(paint), cut)) {
                Mesh mesh = sound(shape, 0.06);
                Field field = Field.of(Scene.of(shape));
                MaterialSample material = new MaterialSample();
                for (int i = 0; i < mesh.vertexCount(); i += 97) {
                    assertThat(field.distance(vector(mesh.positions, i))).isCloseTo(0, within(0.03));
                    field.material(vector(mesh.positions, i), material);
                    assertThat(vector(mesh.colors, i).distance(new Vector3d(material.color())))
                            .isLessThan(0.1);
                }
            }
        }
    }

    @Test
    void shapesWithNoTrueBoundStillClose() {
        Vector3d reach = new Vector3d(2);
        Vector3d back = new Vector3d(-2);
        Scene scene = Scene.of(Custom.distance(p -> p.length().sub(1).mul(2), back, reach));
        Scene implicit = Scene.of();
        implicit.add(Implicit.of(p -> p.dot(p).sub(1), back, reach, 0.05));
        for (Mesh mesh : List.of(Mesh.of(scene, 0.1), Mesh.of(implicit, 0.1))) {
            assertSound(mesh);
            assertThat(mesh.volume()).isCloseTo(4 * Math.PI / 3, withinPercentage(1));
        }
    }

    @Test
    void normalsPointOutAndColoursFollowTheMaterials() {
        Shape red = sphere(1).material(Material.color(0xff0000)).translate(-2, 0, 0);
        Mesh mesh = sound(red.union(sphere(1).material(Material.color(0x00bc00)).translate(2, 0, 0)), 0.1);
        for (int i = 0; i < mesh.vertexCount(); i++) {
            Vector3d p = vector(mesh.positions, i);
            Vector3d color = p.x < 0 ? new Vector3d(1, 0, 0) : new Vector3d(0, 0.502886, 0);
            assertThat(vector(mesh.colors, i).distance(color)).isLessThan(1e-5);
            assertThat(vector(mesh.normals, i).distance(p.sub(Math.copySign(2, p.x), 0, 0)))
                    .isLessThan(0.01);
        }
    }

    @Test
    void anImageIsFilteredToTheCell() {
        // Each pixel is black or white at random, and the right half has no red.
        Dice dice = new Dice(1);
        int[] argb = IntStream.range(0, 256 * 256)
                .map(i -> 0xff000000 | (dice.chance(0.5) ? 0 : i % 256 < 128 ? 0xffffff : 0x00ffff))
                .toArray();
        Material speckled = Material.color(Image.of(256, 256, argb, ColorSpace.SRGB)
                .planar(new Vector3d(), new Vector3d(11, 0, 0), new Vector3d(0, 11, 0), 5)
                .color());
        Mesh mesh = sound(box(10, 10, 2).material(speckled).scale(0.1).rotate(Math.PI / 2, Axis.Y), 0.1);
        for (int i = 0; i < mesh.vertexCount(); i++) {
            Vector3d p = vector(mesh.positions, i);
            if (vector(mesh.normals, i).x > 0.99 && Math.abs(p.z) > 0.2) {
                assertThat(vector(mesh.colors, i).distance(p.z > 0 ? 0.5 : 0, 0.5, 0.5))
                        .isLessThan(0.25);
            }
        }
    }

    @Test
    void aCreasedBoxHasOnlyItsFacesNormals() {
        Mesh welded = sound(box(1, 1, 1), 0.25);
        Mesh creased = welded.creased(0.5);
        assertThat(creased.volume()).isEqualTo(welded.volume());
        assertThat(vectors(creased.normals)).allMatch(n -> Math.abs(n.get(n.maxComponent())) > 0.999);
        assertThat(vectors(welded.normals)).anyMatch(n -> Math.abs(n.get(n.maxComponent())) < 0.8);
    }

    @Test
    void isTheSameOnEveryRun() {
        Scene scene = Scene.of(mandelbox(2, 4).scale(0.2), torus(1.5, 0.3));
        Mesh first = Mesh.of(scene, 0.06);
        assertThat(Mesh.of(scene, 0.06))
                .usingRecursiveComparison()
                .withEqualsForType(Arrays::equals, float[].class)
                .withEqualsForType(Arrays::equals, int[].class)
                .isEqualTo(first);
    }

    @Test
    void buffersAreDirectAndTheCallersOwn() {
        Mesh mesh = sound(sphere(1), 0.5);
        assertThat(List.of(mesh.positions(), mesh.normals(), mesh.colors()))
                .containsExactly(
                        FloatBuffer.wrap(mesh.positions), FloatBuffer.wrap(mesh.normals), FloatBuffer.wrap(mesh.colors))
                .allMatch(buffer -> buffer.isDirect() && buffer.order() == ByteOrder.nativeOrder());
        mesh.indices().put(-1);
        assertThat(mesh.indices())
                .isEqualTo(IntBuffer.wrap(mesh.indices))
                .matches(buffer -> buffer.isDirect() && buffer.get(0) >= 0);
    }

    @Test
    void skipsEmptySpace() {
        Mesh mesh = Mesh.of(
                Scene.of(sphere(1).translate(-2000, -2000, -2000), sphere(1).translate(2000, 2000, 2000)), 0.1);
        assertThat(mesh.volume()).isCloseTo(8 * Math.PI / 3, withinPercentage(1));
    }

    @Test
    void nothingGivesAnEmptyMesh() {
        assertThat(Mesh.of(Scene.of(), 1).triangleCount()).isZero();
        assertThat(sound(sphere(1).subtract(sphere(2)), 0.1).triangleCount()).isZero();
        assertThat(Mesh.of(Scene.of(sphere(1)), 0.1, new Vector3d(5), new Vector3d(6))
                        .triangleCount())
                .isZero();
    }

    @Test
    void anEndlessSceneNeedsABox() {
        Scene ground = Scene.of(plane(0, 1, 0, 0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mesh.of(ground, 0.1))
                .withMessageContaining("needs a box");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mesh.of(Scene.of(sphere(1).repeat(Axis.Z, 3)), 0.1))
                .withMessageContaining("no end along Z");
        assertThat(Mesh.of(ground, 0.1, new Vector3f(-1), new Vector3f(1)).volume())
                .isCloseTo(4, withinPercentage(0.01));
    }

    @Test
    void badSizesAreRefusedBeforeAnyWork() {
        Scene scene = Scene.of(sphere(1));
        Progress never = fraction -> fail("work began");
        for (double cell : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY, 1e-4, 1e-9}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Mesh.of(scene, cell, never))
                    .withMessageContaining("cellSize");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mesh.of(scene, 1e-4))
                .withMessageContaining("memory");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mesh.of(Scene.of(sphere(1).translate(1e7, 0, 0)), 0.1, never))
                .withMessageContaining("nearer the origin");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mesh.of(scene, 1, new Vector3f(1), new Vector3f(2, 0, 2)))
                .withMessageContaining("max y");
    }

    @Test
    void reportsProgressOnTheCallingThread() {
        List<Double> reports = new ArrayList<>();
        Thread caller = Thread.currentThread();
        Mesh.of(Scene.of(sphere(1)), 0.03, fraction -> reports.add(fraction) && caller.equals(Thread.currentThread()));
        assertThat(reports).isSorted().startsWith(0.0).endsWith(1.0).anyMatch(fraction -> fraction > 0 && fraction < 1);
    }

    @Test
    void canBeCancelledAndLeavesNoThreadBehind() {
        Scene scene = Scene.of(sphere(1));
        assertThatExceptionOfType(CancellationException.class)
                .isThrownBy(() -> Mesh.of(scene, 0.02, fraction -> fraction < 0.1));
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("isomarch-mesh"));
        Thread.currentThread().interrupt();
        assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> Mesh.of(scene, 0.02));
        assertThat(Thread.interrupted()).isTrue();
    }
}

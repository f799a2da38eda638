package io.isomarch.mesh;

import static io.isomarch.mesh.Soundness.assertSound;
import static io.isomarch.mesh.Soundness.vector;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.isomarch.scene.Scene;
import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomCsg;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A mesh is the solid: it has no phantoms, its rims are whole, and a fractal is not ground to dust. */
class MeshedSolidTest {
    @ParameterizedTest
    @MethodSource("seeds")
    void everyVertexAndTheVolumeAreTheOracles(int seed) {
        RandomCsg random = new RandomCsg(seed);
        Csg solid = random.solid();
        double cell = random.step() / 4.3;
        Mesh mesh = Mesh.of(Scene.of(solid.shape()), cell);
        assertSound(mesh);
        Dice dice = new Dice(seed);
        List<Vector3d> astray = Soundness.vectors(mesh.positions)
                .filter(p -> IntStream.range(0, 4000)
                        .noneMatch(i -> solid.contains(dice.point(cell / 4).add(p))
                                && !solid.contains(dice.point(cell / 4).add(p))))
                .toList();
        assertThat(astray).as("%s", solid).hasSizeLessThanOrEqualTo(mesh.vertexCount() / 100);

        double reach = 0.1
                + Soundness.vectors(mesh.positions)
                        .mapToDouble(Vector3d::length)
                        .max()
                        .orElse(1);
        double share = IntStream.range(0, 100_000)
                        .filter(i -> solid.contains(dice.point(reach)))
                        .count()
                / 1e5;
        double room = Math.pow(2 * reach, 3);
        assertThat(mesh.volume())
                .as("%s", solid)
                .isCloseTo(share * room, Assertions.within(room * (0.02 * share + 4 * Math.sqrt(share / 1e5)) + 1e-9));
    }

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    /** A bead's rims are as sharp as its bore is wide: 53°, 37° and 26°. */
    @ParameterizedTest
    @CsvSource({"0.6, 0.04", "0.8, 0.04", "0.8, 0.027", "0.9, 0.03"})
    void aSharpRimHasNoNotch(double bore, double cell) {
        Mesh mesh = Mesh.of(Scene.of(sphere(1).subtract(cylinder(bore, 2))), cell);
        assertSound(mesh);
        double height = Math.sqrt(1 - bore * bore);
        List<Vector3d[]> near = IntStream.range(0, mesh.triangleCount())
                .mapToObj(triangle -> IntStream.range(0, 3)
                        .mapToObj(corner -> vector(mesh.positions, mesh.indices[3 * triangle + corner]))
                        .toArray(Vector3d[]::new))
                .filter(corners -> Stream.of(corners).anyMatch(p -> Math.abs(p.y) > height - cell))
                .toList();
        for (int i = 0; i < 400; i++) {
            Vector3d rim = new Vector3d(bore, i % 2 == 0 ? height : -height, 0).rotateY(i * Math.PI / 200);
            assertThat(near.stream()
                            .mapToDouble(corners -> distance(rim, corners))
                            .min()
                            .orElseThrow())
                    .as("at %s", rim)
                    .isLessThan(cell / 4);
        }
    }

    private static double distance(Vector3d p, Vector3d[] corners) {
        Vector3d nearest = new Vector3d();
        Vector3d a = corners[0];
        Vector3d b = corners[1];
        Vector3d c = corners[2];
        Intersectiond.findClosestPointOnTriangle(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, p.x, p.y, p.z, nearest);
        return nearest.distance(p);
    }

    @Test
    void aFractalFinerThanTheCellsMeshesAsOneThatIsJustAsFine() {
        assertThat(Mesh.of(Scene.of(menger(12)), 0.05).volume())
                .isCloseTo(Mesh.of(Scene.of(menger(3)), 0.05).volume(), withinPercentage(35));
        assertThat(Mesh.of(Scene.of(sierpinski(12)), 0.05).volume())
                .isGreaterThan(Mesh.of(Scene.of(sierpinski(6)), 0.05).volume() / 2);
    }
}

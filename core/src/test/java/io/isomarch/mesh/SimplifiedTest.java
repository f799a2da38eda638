package io.isomarch.mesh;

import static io.isomarch.mesh.Soundness.assertSound;
import static io.isomarch.mesh.Soundness.vector;
import static io.isomarch.mesh.Soundness.vectors;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimplifiedTest {
    private static final Shape DRILLED = box(1, 1, 1).subtract(cylinder(0.5, 2));

    /** A place on a mesh, by the weights of a triangle's corners. */
    private record Place(Mesh mesh, int triangle, Vector3d weights) {
        static Place random(Mesh mesh, Dice dice) {
            Vector3d weights = dice.point(1).absolute();
            // Errors are greatest on edges as often as inside.
            weights.mul(dice.chance(0.3) ? 0 : 1, 1, 1);
            return new Place(
                    mesh, dice.count(0, mesh.triangleCount() - 1), weights.div(weights.x + weights.y + weights.z));
        }

        Vector3d of(float[] values) {
            Vector3d sum = new Vector3d();
            IntStream.range(0, 3).forEach(i -> sum.fma(weights.get(i), vector(values, mesh.indices[3 * triangle + i])));
            return sum;
        }
    }

    private static Place nearest(Mesh mesh, Vector3d p) {
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        Vector3d found = new Vector3d();
        Vector3d q = new Vector3d();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            Vector3d a = corner(mesh, triangle, 0);
            Vector3d b = corner(mesh, triangle, 1);
            Vector3d c = corner(mesh, triangle, 2);
            Intersectiond.findClosestPointOnTriangle(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, p.x, p.y, p.z, q);
            if (q.distanceSquared(p) < least) {
                least = q.distanceSquared(p);
                best = triangle;
                found.set(q);
            }
        }
        Vector3d weights = new Vector3d();
        for (int i = 0; i < 3; i++) {
            Vector3d one = corner(mesh, best, (i + 1) % 3).sub(found);
            weights.setComponent(
                    i, one.cross(corner(mesh, best, (i + 2) % 3).sub(found)).length() + 1e-30);
        }
        return new Place(mesh, best, weights.div(weights.x + weights.y + weights.z));
    }

    private static Vector3d corner(Mesh mesh, int triangle, int i) {
        return vector(mesh.positions, mesh.indices[3 * triangle + i]);
    }

    private static double distance(Mesh mesh, Vector3d p) {
        return nearest(mesh, p).of(mesh.positions).distance(p);
    }

    /** By samples on both. */
    static double hausdorff(Mesh a, Mesh b, int samples) {
        Dice dice = new Dice(1);
        return IntStream.range(0, samples)
                .mapToDouble(i -> Math.max(
                        distance(b, Place.random(a, dice).of(a.positions)),
                        distance(a, Place.random(b, dice).of(b.positions))))
                .max()
                .orElseThrow();
    }

    private static Mesh simplified(Mesh mesh, double tolerance) {
        Mesh simple = mesh.simplified(tolerance);
        assertSound(simple);
        assertThat(2 * simple.vertexCount() - simple.triangleCount())
                .as("twice the Euler characteristic")
                .isEqualTo(2 * mesh.vertexCount() - mesh.triangleCount());
        if (mesh.triangleCount() > 0) {
            assertThat(hausdorff(mesh, simple, 150)).isLessThanOrEqualTo(tolerance + 1e-9);
        }
        return simple;
    }

    @Test
    void aBoxIsTwelveTriangles() {
        Mesh mesh = Mesh.of(box(1, 0.5, 0.75), 0.07);
        assertThat(simplified(mesh, 1e-4).triangleCount()).isEqualTo(12);
        assertThat(simplified(mesh, 10).volume()).isCloseTo(3, within(1e-3));
        assertThat(simplified(mesh, 1e9).volume()).isCloseTo(3, within(1e-3));
        assertThat(simplified(mesh, 0).triangleCount()).isLessThan(mesh.triangleCount() / 4);
    }

    @Test
    void aDrilledBoxLosesNineTenthsHoweverItIsTurned() {
        for (Shape shape : List.of(DRILLED, DRILLED.rotate(0.5, 1, 2, 3))) {
            Mesh mesh = Mesh.of(shape, 0.05);
            assertThat(simplified(mesh, 0.005).triangleCount()).isLessThan(mesh.triangleCount() / 10);
        }
    }

    @Test
    void aWideToleranceBluntsNoEdgeOrCorner() {
        Mesh simple = simplified(Mesh.of(DRILLED, 0.08), 0.2);
        for (int i = 0; i <= 10; i++) {
            assertThat(distance(simple, new Vector3d(i / 5.0 - 1, 1, -1))).isLessThan(1e-3);
        }
        for (int triangle = 0; triangle < simple.triangleCount(); triangle++) {
            double rise = Math.abs(simple.areaNormal(triangle, new Vector3d()).normalize().y);
            assertThat(rise > 0.999 || rise < 0.2)
                    .as("level or upright: %s", rise)
                    .isTrue();
        }
    }

    @Test
    void aBallUsesItsTolerance() {
        Mesh mesh = Mesh.of(sphere(1), 0.05);
        Mesh simple = simplified(mesh, 0.02);
        assertThat(simple.triangleCount()).isLessThan(mesh.triangleCount() / 10);
        assertThat(hausdorff(mesh, simple, 150)).isGreaterThan(0.02 / 4);
    }

    @Test
    void aRoughSurfaceIsNotTakenForSharpEdges() {
        Mesh rock = Mesh.of(sphere(0.6).noise(0.2, 3, 4), 0.03);
        assertThat(simplified(rock, 0.1).triangleCount()).isLessThan(rock.triangleCount() / 15);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void randomShapesStaySoundAndNear(int seed) {
        Shape shape = RandomShapes.boundedTreeWithoutFractals(seed, 2).intersect(sphere(1.5));
        simplified(Mesh.of(shape, 0.09), 0.004 * (1 + seed));
    }

    @Test
    void finsOfWhatIsThinnerThanACellStayWithinTheTolerance() {
        Mesh mesh = Mesh.of(
                boxFrame(0.6, 0.5, 0.4, 0.03)
                        .rotate(0.5, 1, 2, 3)
                        .union(torus(0.9, 0.035).rotate(1, 3, 1, 2)),
                0.09);
        Mesh simple = simplified(mesh, 0.01);
        assertThat(vectors(mesh.positions)).allMatch(vertex -> distance(simple, vertex) <= 0.01 + 1e-9);
    }

    @Test
    void coloursStayWhereTheyAre() {
        Material spot = Material.color(
                Patterns.palette(Patterns.position().xz().length().mul(3), 0xff2000, 0x2040ff));
        Mesh mesh = Mesh.of(box(1, 0.2, 1).material(spot), 0.05);
        Mesh simple = simplified(mesh, 0.01);
        assertThat(simple.triangleCount()).isLessThan(mesh.triangleCount() / 4);
        Dice dice = new Dice(1);
        for (int i = 0; i < 1000; i++) {
            Place place = Place.random(mesh, dice);
            assertThat(nearest(simple, place.of(mesh.positions))
                            .of(simple.colors)
                            .distance(place.of(mesh.colors)))
                    .isLessThan(0.05);
        }
    }

    @Test
    void aChunkKeepsItsOpenSides() {
        Mesh chunk = ChunkMesher.of(0.1).mesh(plane(0.1, 1, 0.2, 0.9), new Chunk(0, 0, 0));
        Mesh simple = chunk.simplified(0.01);
        assertThat(simple.triangleCount()).isLessThan(chunk.triangleCount() / 3);
        assertThat(openEdges(simple)).isNotEmpty().isEqualTo(openEdges(chunk));
    }

    private static Set<List<Vector3d>> openEdges(Mesh mesh) {
        Set<List<Vector3d>> open = new HashSet<>();
        for (int i = 0; i < mesh.indices.length; i++) {
            Vector3d from = corner(mesh, i / 3, i % 3);
            Vector3d to = corner(mesh, i / 3, (i + 1) % 3);
            if (!open.remove(List.of(to, from))) {
                open.add(List.of(from, to));
            }
        }
        return open;
    }

    @Test
    void itLeavesItsSourceAloneAndRefusesWhatIsNoDistance() {
        Mesh mesh = Mesh.of(sphere(1), 0.2);
        int[] indices = mesh.indices.clone();
        assertThat(vectors(mesh.simplified(0.1).positions))
                .isSubsetOf(vectors(mesh.positions).toList());
        assertThat(mesh.indices).isEqualTo(indices);
        assertThat(Mesh.of(sphere(0), 1).simplified(1).triangleCount()).isZero();
        for (double bad : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> mesh.simplified(bad))
                    .withMessageContaining("tolerance");
        }
        Thread.currentThread().interrupt();
        assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> mesh.simplified(0.1));
        assertThat(Thread.interrupted()).isTrue();
    }
}

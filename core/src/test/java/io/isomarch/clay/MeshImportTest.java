package io.isomarch.clay;

import static io.isomarch.clay.TestMesh.ball;
import static io.isomarch.clay.TestMesh.box;
import static io.isomarch.clay.TestMesh.lathe;
import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.isomarch.jvm.FreeHeap;
import io.isomarch.mesh.Mesh;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeshImportTest {
    private static final double CELL = 0.1;
    private static final TestMesh BALL = ball(1, 40);
    private static final Quaterniond TILT = new Quaterniond().rotateXYZ(0.3, 0.5, 0.2);

    private final Random random = new Random(7);

    private Vector3d direction() {
        return new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).normalize();
    }

    /** How far a ray goes, in cells. */
    private static double cast(Field field, Vector3dc from, Vector3dc along) {
        Hit hit = new Hit();
        return field.raycast(from, along, 100, hit) ? hit.distance() / CELL : Double.POSITIVE_INFINITY;
    }

    private static double volume(Clay clay) {
        return Mesh.of(clay.shape(), CELL).volume();
    }

    static Stream<Arguments> spoiledBalls() {
        TestMesh slivers = TestMesh.of(9, 1, (u, v) -> new Vector3d(u - 0.5, 0, 0));
        return Stream.of(
                arguments("sound", BALL, 0.04),
                arguments("inside out", BALL.flipped(1), 0.04),
                arguments("half flipped", BALL.flipped(0.5), 0.04),
                arguments("doubled", BALL.and(BALL), 0.04),
                arguments("two-sided", BALL.and(BALL.flipped(1)), 0.04),
                arguments("partly doubled", BALL.flipped(0.3).and(BALL.punctured(0.5)), 0.04),
                arguments("with slivers", BALL.and(slivers), 0.04),
                arguments("with parts inside", BALL.and(ball(0.95, 30)).and(box(0.3, 0.3, 0.3, 1)), 0.04),
                arguments("cracked and flipped", BALL.jittered(0.003).flipped(0.5), 0.1),
                arguments("punctured and flipped", BALL.punctured(0.1).flipped(0.5), 0.25),
                arguments(
                        "punctured and two-sided",
                        BALL.punctured(0.1).and(BALL.punctured(0.1).flipped(1)),
                        0.25));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("spoiledBalls")
    void aSpoiledBallIsStillABall(String name, TestMesh mesh, double cells) {
        Field field = Field.of(mesh.clay(CELL).shape());
        for (int i = 0; i < 1000; i++) {
            Vector3d out = direction();
            assertThat(cast(field, new Vector3d(out).mul(2), new Vector3d(out).negate()))
                    .isCloseTo(10, within(cells));
            assertThat(field.distance(out.mul(0.9 * Math.cbrt(random.nextDouble()))))
                    .isLessThan(-0.4 * CELL);
        }
    }

    static Stream<Arguments> piecedBoxes() {
        TestMesh half = box(0.5, 1, 1, 1);
        TestMesh cubes = new TestMesh(List.of());
        for (int i = 0; i < 8; i++) {
            cubes = cubes.and(box(0.5, 0.5, 0.5, 1).at((i & 1) - 0.5, ((i >> 1) & 1) - 0.5, (i >> 2) - 0.5));
        }
        return Stream.of(
                arguments("abutting", half.at(-0.5, 0, 0).and(half.at(0.5, 0, 0))),
                arguments(
                        "abutting, unlike",
                        half.at(-0.5, 0, 0).and(box(0.5, 1, 1, 3).at(0.5, 0, 0))),
                arguments("a hair apart", half.at(-0.5003, 0, 0).and(half.at(0.5003, 0, 0))),
                arguments("eight cubes, flipped", cubes.flipped(0.5)),
                arguments(
                        "veneered",
                        box(0.97, 1, 1, 2)
                                .at(-0.03, 0, 0)
                                .and(box(0.03, 1, 1, 1).at(0.97, 0, 0))),
                arguments(
                        "overlapping, one inside out",
                        box(0.7, 1, 1, 1)
                                .at(-0.3, 0, 0)
                                .and(box(0.6, 1, 1, 2).at(0.4, 0, 0).flipped(1))),
                arguments("T-junctions, flipped", box(1, 1, 1, 1, 2, 3, 5, 7).flipped(0.5)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("piecedBoxes")
    void innerFacesLeaveNoMark(String name, TestMesh mesh) {
        Field whole = Field.of(box(1, 1, 1, 1).map(TILT::transform).clay(CELL).shape());
        Field pieced = Field.of(mesh.map(TILT::transform).clay(CELL).shape());
        for (int i = 0; i < 4000; i++) {
            Vector3d point = direction().mul(1.8 * Math.cbrt(random.nextDouble()));
            double expected = whole.distance(point) / CELL;
            assertThat(pieced.distance(point) / CELL)
                    .as("at %s", TILT.transformInverse(point))
                    .isCloseTo(expected, within(Math.abs(expected) < 3 ? 0.04 + 0.04 * Math.abs(expected) : 1.5));
        }
    }

    /** Its tunnels see little of the sky, and its sealed rooms none. */
    @ParameterizedTest
    @CsvSource({"0, false", "0, true", "1, true"})
    void aHeapOfCubesKeepsItsTunnelsAndRooms(double flipped, boolean diagonalsMatch) {
        List<Vector3d> full = new ArrayList<>();
        List<Vector3d> empty = new ArrayList<>();
        for (int i = 0; i < 216; i++) {
            Vector3d centre = new Vector3d(i % 6, Math.floorDiv(i, 6) % 6, Math.floorDiv(i, 36)).mul(0.5);
            (random.nextDouble() < 0.7 ? full : empty).add(centre);
        }
        TestMesh heap = full.stream()
                .map(centre -> cube(centre, diagonalsMatch))
                .reduce(TestMesh::and)
                .orElseThrow();
        Field field = Field.of(heap.flipped(flipped).clay(CELL).shape());
        full.forEach(centre -> assertThat(field.distance(centre) / CELL).isLessThan(-1));
        empty.forEach(centre -> assertThat(field.distance(centre) / CELL).isGreaterThan(1));
    }

    /** Mirrored against its neighbours, it shares whole triangles with them. */
    private static TestMesh cube(Vector3d at, boolean isMirrored) {
        Vector3d signs =
                isMirrored ? new Vector3d(at.x % 1, at.y % 1, at.z % 1).mul(-4).add(1, 1, 1) : new Vector3d(1);
        return box(0.25, 0.25, 0.25, 1)
                .map(point -> point.mul(signs).add(at))
                .flipped(signs.x * signs.y * signs.z < 0 ? 1 : 0);
    }

    @Test
    void aLargeHoleGetsAFlatCap() {
        Clay clay = box(1.5, 1.5, 1.5, 6)
                .without(face -> face.a().y + face.b().y + face.c().y > 4.49)
                .flipped(0.5)
                .map(TILT::transform)
                .clay(CELL);
        Field field = Field.of(clay.shape());
        for (int i = 0; i < 500; i++) {
            Vector3d above = new Vector3d(2.4 * random.nextDouble() - 1.2, 2.5, 2.4 * random.nextDouble() - 1.2);
            assertThat(cast(field, TILT.transform(above), TILT.transform(new Vector3d(0, -1, 0))))
                    .isCloseTo(10, within(0.1));
        }
        assertThat(volume(clay)).isCloseTo(27, withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1, 1})
    void anInnerShellThatFacesTheOtherWayIsACavity(double flipped) {
        Clay clay = BALL.and(ball(0.6, 30).flipped(1)).flipped(flipped).clay(CELL);
        assertThat(volume(clay)).isCloseTo(4 * Math.PI / 3 * (1 - 0.6 * 0.6 * 0.6), withinPercentage(1));
        assertThat(cast(Field.of(clay.shape()), new Vector3d(), direction())).isCloseTo(6, within(0.05));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.002, 0.05, 0.1, 0.17})
    void aThinPlateIsThickenedEvenlyAboutItsMiddle(double thickness) {
        TestMesh plate = thickness == 0
                ? TestMesh.of(1, 1, (u, v) -> new Vector3d(2 * u - 1, 0, 2 * v - 1))
                : box(1, thickness / 2, 1, 1);
        for (Quaterniond pose : List.of(new Quaterniond(), TILT)) {
            Field field = Field.of(plate.map(pose::transform).clay(CELL).shape());
            for (int i = 0; i < 300; i++) {
                int side = 2 * (i % 2) - 1;
                Vector3d from = new Vector3d(1.6 * random.nextDouble() - 0.8, side, 1.6 * random.nextDouble() - 0.8);
                assertThat(10 - cast(field, pose.transform(from), pose.transform(new Vector3d(0, -side, 0))))
                        .isCloseTo(0.95, within(0.08));
            }
        }
    }

    @Test
    void aThinCupStaysOpenAndHoldsWater() {
        Field field = Field.of(lathe(48, 0, -1, 1, -1, 1, 1, 0.98, 1, 0.98, -0.98, 0, -0.98)
                .clay(CELL)
                .shape());
        assertThat(cast(field, new Vector3d(), new Vector3d(0, 1, 0))).isInfinite();
        for (int i = 0; i < 1000; i++) {
            Vector3d along = direction();
            along.y = -Math.abs(along.y);
            assertThat(cast(field, new Vector3d(), along)).isBetween(8.7, 13.2);
        }
    }

    @Test
    void aCapeStaysASheetBesideItsWearer() {
        TestMesh cape = TestMesh.of(24, 4, (u, v) -> new Vector3d(1.6, 3 * v - 1.5, 0).rotateY(Math.PI * u));
        Field field = Field.of(BALL.and(cape).clay(CELL).shape());
        for (int i = 0; i < 200; i++) {
            double angle = Math.PI * random.nextDouble();
            double y = 2.8 * random.nextDouble() - 1.4;
            assertThat(field.distance(new Vector3d(1.6, y, 0).rotateY(angle))).isNegative();
            assertThat(field.distance(new Vector3d(1.25, y, 0).rotateY(angle))).isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.005, 0.04, 0.07, 0.09, 0.11})
    void aWireStaysInOnePiece(double radius) {
        for (int sides : new int[] {3, 4, 12}) {
            double outer = radius / Math.cos(Math.PI / sides);
            TestMesh wire = lathe(sides, 0, -2, outer, -2, outer, 2, 0, 2);
            Quaterniond pose = new Quaterniond().rotateXYZ(0.04 * sides, 0, 0.03);
            Field field = Field.of(wire.map(pose::transform).clay(CELL).shape());
            for (double y = -1.9; y < 1.9; y += 0.02) {
                assertThat(field.distance(pose.transform(new Vector3d(0, y, 0))))
                        .as("%d sides, at %s", sides, y)
                        .isNegative();
            }
        }
    }

    @Test
    void reliefAndSharpEdgesAreNotSwollen() {
        Field ribbed = Field.of(box(1, 0.5, 1, 1)
                .and(box(0.02, 0.02, 0.8, 1).at(0, 0.5, 0))
                .clay(CELL)
                .shape());
        assertThat(cast(ribbed, new Vector3d(0, 1, 0), new Vector3d(0, -1, 0))).isBetween(4.7, 5.05);
        Field tetrahedron = Field.of(lathe(3, 0, 0, 1, 0, 0, 1.4).clay(CELL).shape());
        assertThat(tetrahedron.distance(1.01, 0, 0)).isPositive();
        Field cone = Field.of(lathe(32, 0, 0, 1, 0, 0, 1.5).clay(CELL).shape());
        assertThat(cast(cone, new Vector3d(0, 2, 0), new Vector3d(0, -1, 0))).isGreaterThan(5);
        for (int i = 0; i < 200; i++) {
            assertThat(cone.distance(new Vector3d(1, 0, 0).rotateY(i))).isPositive();
        }
    }

    @Test
    void aSpeckOfOneCellIsKept() {
        assertThat(volume(lathe(3, 0, 0, 0.06, 0, 0, 0.08).clay(CELL))).isPositive();
    }

    @Test
    void aMeshFarFromTheOriginKeepsItsShape() {
        Field field = Field.of(BALL.at(2000, -3000, 500).clay(CELL).shape());
        Vector3d out = direction();
        assertThat(cast(field, new Vector3d(2000, -3000, 500).fma(2, out), out.negate()))
                .isCloseTo(10, within(0.04));
    }

    @Test
    void theBoundNeverPassesTheSurfaceOrTheCapOfAHole() {
        TestMesh open = box(3, 3, 3, 2).without(face -> face.a().y + face.b().y + face.c().y > 8.9);
        MeshArrays arrays = new MeshArrays(open.positions(), open.triangles(), null, CELL);
        ImplicitSolid solid = new MeshSolid(arrays, new Lattice(CELL), share -> {});
        Field exact = Field.of(Shapes.box(3, 3, 3));
        for (int i = 0; i < 3000; i++) {
            Vector3d point = direction().mul(7 * random.nextDouble());
            double distance = exact.distance(point);
            double bound = solid.bound(point.x, point.y, point.z);
            assertThat(bound == 0 ? 0 : bound * Math.signum(distance))
                    .isBetween(Math.max(0, Math.abs(distance) - 1.5), Math.abs(distance));
        }
    }

    private static Vector3fc color(Shape shape, double x, double y, double z) {
        MaterialSample sample = new MaterialSample();
        assertThat(Field.of(shape).material(new Vector3d(x, y, z), sample)).isTrue();
        return sample.color();
    }

    @Test
    void colorsAreLinearAndFadeToTheirMeanInside() {
        float[] colors = BALL.numbers(p -> new Vector3d(0.5 + 0.5 * p.x, 0.2, p.y > 0 ? 0.8 : 0));
        Clay clay = Clay.ofMesh(BALL.positions(), BALL.triangles(), colors, CELL);
        assertThat(color(clay.shape(), 0.6, 0.8, 0).distance(0.8f, 0.2f, 0.8f)).isLessThan(0.02f);
        assertThat(color(clay.shape(), -0.8, -0.6, 0).distance(0.1f, 0.2f, 0)).isLessThan(0.02f);
        Shape halved = clay.subtract(Shapes.box(2, 2, 1).translate(0, 0, 1)).shape();
        for (int i = 0; i < 20; i++) {
            Vector3d deep = direction().mul(0.45);
            assertThat(color(halved, deep.x, deep.y, 0).distance(0.5f, 0.2f, 0.4f))
                    .isLessThan(0.03f);
        }
    }

    @Test
    void aBuriedPartDoesNotShowItsColor() {
        TestMesh mesh = BALL.and(ball(0.96, 30));
        float[] colors = mesh.numbers(p -> p.length() > 0.98 ? new Vector3d(1, 0, 0) : new Vector3d(0, 1, 0));
        Shape shape =
                Clay.ofMesh(mesh.positions(), mesh.triangles(), colors, CELL).shape();
        assertThat(color(shape, 0.6, 0.8, 0).distance(1, 0, 0)).isLessThan(0.02f);
    }

    @Test
    void aMeshComesBackWithItsVolumeAndColor() {
        Shape hollow = Shapes.sphere(1).subtract(Shapes.sphere(0.5));
        Shape painted = hollow.material(Material.color(0x4080c0));
        Mesh mesh = Mesh.of(painted, 0.06);
        Clay clay = Clay.ofMesh(mesh, CELL);
        assertThat(volume(clay)).isCloseTo(mesh.volume(), withinPercentage(1));
        assertThat(color(clay.shape(), 1, 0, 0).distance(color(painted, 1, 0, 0)))
                .isLessThan(0.005f);
        Shape bare = Clay.ofMesh(Mesh.of(hollow, 0.1), CELL).shape();
        assertThat(color(bare.material(Material.color(0xff0000)), 1, 0, 0).distance(1, 0, 0))
                .isLessThan(0.005f);
    }

    @Test
    void progressRisesToOneAndCanCancelAtAnyStage() {
        float[] positions = BALL.positions();
        List<Double> heard = new ArrayList<>();
        Clay.ofMesh(positions, BALL.triangles(), CELL, heard::add);
        assertThat(heard).isSorted().startsWith(0.0).endsWith(1.0).anyMatch(share -> share > 0 && share < 0.1);
        assertThat(positions).isEqualTo(BALL.positions());
        for (double stop : new double[] {0.01, 0.3, 0.7}) {
            assertThatExceptionOfType(CancellationException.class)
                    .isThrownBy(() -> Clay.ofMesh(positions, BALL.triangles(), CELL, share -> share < stop));
        }
    }

    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(words);
    }

    @Test
    void badInputIsRefusedByName() {
        float[] p = {0, 0, 0, 1, 0, 0, 0, 1, 0};
        float[] nan = {0, 0, 0, 1, Float.NaN, 0, 0, 1, 0};
        float[] infinite = {0, 0, 0, 1, 0, 0, 0, 1, Float.POSITIVE_INFINITY};
        int[] t = {0, 1, 2};
        assertRefused(() -> Clay.ofMesh(nan, t, CELL), "positions[4]", "vertex 1", "NaN");
        assertRefused(() -> Clay.ofMesh(infinite, t, CELL), "positions[8]", "Infinity");
        assertRefused(() -> Clay.ofMesh(p, t, nan, CELL), "colors[4]", "NaN");
        assertRefused(() -> Clay.ofMesh(p, t, infinite, CELL), "colors[8]", "from 0 to 1");
        assertRefused(() -> Clay.ofMesh(p, t, new float[12], CELL), "colors", "3 vertices", "12");
        assertRefused(() -> Clay.ofMesh(p, new int[] {0, 1, 3}, CELL), "triangles[2] is 3", "out of range");
        assertRefused(() -> Clay.ofMesh(p, new int[] {0, -1, 2}, CELL), "triangles[1] is -1");
        assertRefused(() -> Clay.ofMesh(new float[10], t, CELL), "positions", "multiple of 3", "10");
        assertRefused(() -> Clay.ofMesh(p, new int[4], CELL), "triangles", "multiple of 3", "4");
        assertRefused(() -> Clay.ofMesh(p, new int[0], CELL), "empty");
        assertRefused(() -> Clay.ofMesh(p, new int[] {0, 1, 1}, CELL), "empty", "area");
        assertRefused(() -> Clay.ofMesh(new float[] {0, 0, 0, 1, 2, 3, 3, 6, 9}, t, CELL), "empty", "area");
        assertRefused(() -> Clay.ofMesh(p, t, 0), "cell");
        assertRefused(() -> Clay.ofMesh(p, t, Double.NaN), "cell");
        assertRefused(() -> Clay.ofMesh(p, t, 5), "less than one cell of 5.0");
        assertRefused(() -> Clay.ofMesh(p, t, 1e-9), "the mesh reaches", "limit");
        assertRefused(() -> Clay.ofMesh(p, new int[3 * MeshArrays.MAX_TRIANGLES + 3], CELL), "10000001 triangles");
        assertRefused(() -> FreeHeap.require(1L << 50, "the mesh", "shrink it"), "1073741824 MiB", "-Xmx");
    }

    @Test
    void aJobPastTheLimitIsRefusedBeforeAnySampling() {
        assertRefused(
                () -> Clay.ofMesh(BALL.positions(), BALL.triangles(), 1e-4, share -> share < 0.13),
                "the mesh would need about",
                "larger cell");
    }
}

package io.isomarch.clay;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.mesh.Mesh;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.lang.reflect.Proxy;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class FractureTest {
    private static final double CELL = 0.1;
    private static final Shape GROUND = plane(0, 1, 0, 0);
    private static final Shape POST = box(0.4, 1.5, 0.4).translate(0, 1, 0);
    /** From the post to x = 6. */
    private static final Shape BEAM = box(3, 0.3, 0.3).translate(3, 2, 0);

    private static final Shape SAW = box(0.2, 0.6, 0.6).translate(1, 2, 0);

    private static Fracture cut(Shape base, Shape brush) {
        Clay clay = Clay.of(base, CELL);
        return Fracture.of(clay, clay.subtract(brush));
    }

    private static double distance(Clay clay, double x, double y, double z) {
        return Field.of(clay.shape()).distance(x, y, z);
    }

    @Test
    void anOverhangOfUntouchedBaseComesLooseWholeAndLeavesNothing() {
        Fracture fracture = cut(GROUND.union(POST).union(BEAM), SAW);
        assertThat(fracture.pieces()).hasSize(1);
        Piece piece = fracture.pieces().get(0);
        assertThat(piece.volume()).isCloseTo(4.8 * 0.36, withinPercentage(3));
        assertThat(piece.centre().distance(3.6, 2, 0)).isLessThan(0.01);
        assertThat(distance(piece.clay(), 0.6, 2, 0)).as("the stump").isGreaterThan(0.3);
        assertThat(shells(piece.clay())).isEqualTo(1);

        Field rest = Field.of(fracture.rest().shape());
        assertThat(rest.overlapCapsule(new Vector3d(1.5, 2, 0), new Vector3d(6, 2, 0), 0.6, new Hit()))
                .isFalse();
        Hit hit = new Hit();
        assertThat(rest.raycast(new Vector3d(9, 2, 0), new Vector3d(-1, 0, 0), 20, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(8.2, within(0.005));
    }

    @Test
    void nothingComesLooseFromADigOrANickOrAnArch() {
        Clay clay = Clay.of(GROUND.union(POST).union(BEAM).union(POST.translate(6, 0, 0)), CELL);
        for (Shape brush : List.of(sphere(0.6).translate(3, 0, 0), sphere(0.3).translate(3, 2.3, 0), SAW)) {
            Clay after = clay.subtract(brush);
            Fracture fracture = Fracture.of(clay, after);
            assertThat(fracture.pieces()).isEmpty();
            assertThat(fracture.rest()).isSameAs(after);
        }
        Clay once = clay.subtract(SAW);
        assertThat(Fracture.of(once, once.subtract(SAW.translate(4, 0, 0))).pieces())
                .singleElement()
                .satisfies(piece -> assertThat(piece.centre().x()).isCloseTo(3, within(0.01)));
    }

    @Test
    void aPartThatSpansMoreThanTheSizeIsHeld() {
        Clay clay = Clay.of(GROUND.union(POST).union(BEAM), CELL);
        Clay after = clay.subtract(SAW);
        assertThat(Fracture.of(clay, after, 4.7).pieces()).isEmpty();
        assertThat(Fracture.of(clay, after, 4.9).pieces()).hasSize(1);
    }

    @Test
    void theLargestPartOfABoundedClayStaysHoweverLongTheOthersAre() {
        Shape club = sphere(2).union(capsule(0, 0, 0, 32, 0, 0, 0.3));
        for (Clay clay : List.of(Clay.of(club, CELL), Clay.bake(club, CELL))) {
            Fracture fracture = Fracture.of(clay, clay.subtract(sphere(0.5).translate(3, 0, 0)));
            assertThat(fracture.pieces()).hasSize(1);
            assertThat(fracture.pieces().get(0).centre().x()).isCloseTo(17.85, within(0.1));
            assertThat(distance(fracture.rest(), 0, 0, 0)).isNegative();
            assertThat(distance(fracture.rest(), 20, 0, 0)).isPositive();
        }
    }

    @Test
    void aRingHoldsTogetherFarFromTheCut() {
        assertThat(cut(torus(8, 0.3), sphere(0.6).translate(8, 0, 0)).pieces()).isEmpty();
    }

    @Test
    void whatFloatedBeforeOrIsBuiltInTheAirStays() {
        Clay clay = Clay.of(GROUND.union(sphere(0.5).translate(0, 0.8, 0)), CELL);
        assertThat(Fracture.of(clay, clay.subtract(sphere(0.4).translate(0.3, 0.15, 0)))
                        .pieces())
                .isEmpty();
        assertThat(Fracture.of(clay, clay.union(sphere(0.3).translate(2, 0.6, 0)))
                        .pieces())
                .isEmpty();
    }

    @Test
    void aBrushFarLargerThanTheGapBetweenBricksStillSplits() {
        Shape mast = GROUND.union(capsule(0, 0, 0, 0, 12, 0, 0.4));
        assertThat(cut(mast, box(3.5, 3.5, 3.5).translate(0, 5, 0)).pieces())
                .singleElement()
                .satisfies(piece -> assertThat(piece.centre().y()).isCloseTo(10.4, within(0.1)));
    }

    @Test
    void aThreadOfTheBaseHoldsUntilItIsCut() {
        Shape lamp = sphere(0.5).translate(0, 6, 0);
        Shape base = GROUND.union(lamp).union(capsule(0, 0, 0, 0, 6, 0, 0.03));
        assertThat(cut(base, sphere(0.2).translate(0.3, 6.4, 0)).pieces()).isEmpty();
        assertThat(cut(base, sphere(0.2).translate(0, 3, 0)).pieces())
                .singleElement()
                .satisfies(piece -> assertThat(piece.centre().y()).isCloseTo(6, within(0.02)));
    }

    @Test
    void aSlantedThreadHoldsAndASlantedCrackDoesNot() {
        Random random = new Random(5);
        for (int run = 0; run < 4; run++) {
            Vector3d top = new Vector3d(5, 4, 0).rotateY(random.nextDouble(7));
            Shape lamp = sphere(0.5).translate(top);
            Shape thread = capsule(0, 0, 0, top.x, top.y, top.z, 0.03);
            Shape stay = capsule(top.x, 0, top.z, top.x, top.y, top.z, 0.15);
            Shape snip = sphere(0.3).translate(top.x, 2, top.z);
            Shape hung = GROUND.union(lamp).union(stay).union(thread);
            assertThat(cut(hung, snip).pieces()).as("thread %d", run).isEmpty();

            Shape crack = box(1, 0.03, 1)
                    .rotate(random.nextDouble(0.7), 1, 0, random.nextDouble())
                    .translate(6, 1, 0);
            Shape arch =
                    GROUND.union(POST).union(BEAM).union(POST.translate(6, 0, 0).subtract(crack));
            assertThat(cut(arch, SAW).pieces()).as("crack %d", run).hasSize(1);
        }
    }

    @Test
    void aLargeBlockIsSolidThroughAndLeavesTheNeighbourUnmoved() {
        Clay clay = Clay.of(GROUND.union(box(2.5, 2.5, 2.5).translate(0, 2, 0)), CELL);
        Clay after = clay.subtract(box(3, 0.15, 3).translate(0, 0.35, 0));
        Fracture fracture = Fracture.of(clay, after);
        Piece piece = fracture.pieces().get(0);
        assertThat(piece.volume()).isCloseTo(100, withinPercentage(0.5));
        Field whole = Field.of(after.shape());
        Field rest = Field.of(fracture.rest().shape());
        Field loose = Field.of(piece.clay().shape());
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Vector3d gap = new Vector3d(random.nextDouble(-2.4, 2.4), 0.35, random.nextDouble(-2.4, 2.4));
            assertThat(range(rest, gap, -1)).isCloseTo(range(whole, gap, -1), within(0.01 * CELL));
            assertThat(range(loose, gap, 1)).isCloseTo(range(whole, gap, 1), within(0.01 * CELL));
            assertThat(range(rest, gap, 1)).isInfinite();
            assertThat(range(loose, gap, -1)).isInfinite();
            assertThat(loose.distance(gap.x, random.nextDouble(0.6, 4.4), gap.z))
                    .isNegative();
        }
    }

    private static double range(Field field, Vector3dc from, int up) {
        Hit hit = new Hit();
        return field.raycast(from, new Vector3d(0, up, 0), 20, hit) ? hit.distance() : Double.POSITIVE_INFINITY;
    }

    @Test
    void aPieceKeepsItsPaintAndTheBasesMaterials() {
        Material red = Material.color(0xcc2211).roughness(0.3);
        Material checks = Material.color(Patterns.palette(Patterns.checker(0.7), 0x113355, 0xeeddcc));
        Shape frame = GROUND.union(POST);
        for (Shape base :
                List.of(frame.union(BEAM).material(checks), frame.material(red).union(BEAM.material(checks)))) {
            Clay clay = Clay.of(base, CELL).paint(sphere(0.6).translate(4.5, 2.2, 0), red);
            Clay after = clay.subtract(SAW.material(Material.color(0x22aa44)));
            Field whole = Field.of(after.shape());
            Field piece =
                    Field.of(Fracture.of(clay, after).pieces().get(0).clay().shape());
            for (Vector3d point : List.of(
                    new Vector3d(1.19, 2.1, 0),
                    new Vector3d(2.1, 2.1, 0.31),
                    new Vector3d(2.8, 2.1, 0.31),
                    new Vector3d(4.5, 2.31, 0))) {
                MaterialSample expected = new MaterialSample();
                MaterialSample actual = new MaterialSample();
                assertThat(whole.material(point, expected) && piece.material(point, actual))
                        .isTrue();
                assertThat(actual.color().distance(expected.color())).isLessThan(0.02f);
                assertThat(actual.roughness()).isCloseTo(expected.roughness(), within(0.01));
            }
        }
    }

    /** The mesher, at a third of a cell, is the judge of what is drawn. */
    @Test
    void afterEveryCutTheRestAndEachPieceAreOneShellAndNoVolumeIsLost() {
        Random random = new Random(3);
        int count = 0;
        for (int run = 0; run < 4; run++) {
            Clay clay = Clay.of(box(1.2, 0.2, 0.6), CELL);
            for (int stroke = 0; stroke < 6; stroke++) {
                Shape brush = random.nextBoolean() ? sphere(0.4) : box(0.1, 1, 0.8);
                Clay after =
                        clay.subtract(brush.translate(0.2 * random.nextInt(-5, 6), 0, 0.2 * random.nextInt(-3, 4)));
                Fracture fracture = Fracture.of(clay, after);
                clay = fracture.rest();
                assertThat(shells(clay)).isEqualTo(1);
                assertThat(fracture.pieces()).allMatch(piece -> shells(piece.clay()) == 1);
                double loose =
                        fracture.pieces().stream().mapToDouble(Piece::volume).sum();
                assertThat(mesh(clay).volume() + loose).isCloseTo(mesh(after).volume(), within(0.03));
                count += fracture.pieces().size();
            }
        }
        assertThat(count).isGreaterThan(4);
    }

    @Test
    void aNeckHoldsJustWhileItIsDrawn() {
        Shape dumbbell = sphere(0.5).union(sphere(0.4).translate(1.4, 0, 0)).union(capsule(0, 0, 0, 1.4, 0, 0, 0.3));
        Clay clay = Clay.bake(dumbbell, CELL);
        int broken = 0;
        for (int i = 0; i < 10; i++) {
            // The neck runs between the samples, so none of them lies in it when it is thin.
            Shape collar = torus(0.3 + 0.01 * i + 0.025, 0.3).rotate(Math.PI / 2, Axis.Z);
            Clay after = clay.subtract(collar.translate(0.75, 0, 0));
            int pieces = Fracture.of(clay, after).pieces().size();
            assertThat(1 + pieces).as("neck %d", i).isEqualTo(shells(after));
            broken += pieces;
        }
        assertThat(broken).isBetween(1, 9);
    }

    private static Mesh mesh(Clay clay) {
        return Mesh.of(clay.shape(), CELL / 3);
    }

    private static long shells(Clay clay) {
        Mesh mesh = mesh(clay);
        int[] parent = IntStream.range(0, mesh.vertexCount()).toArray();
        IntBuffer indices = mesh.indices();
        for (int i = 0; i < indices.limit(); i++) {
            parent[root(parent, indices.get(i))] = root(parent, indices.get(i - i % 3));
        }
        return IntStream.range(0, parent.length).filter(i -> parent[i] == i).count();
    }

    private static int root(int[] parent, int vertex) {
        int at = vertex;
        for (; parent[at] != at; at = parent[at]) {
            parent[at] = parent[parent[at]];
        }
        return at;
    }

    @Test
    void theSearchReadsAsMuchOfTheBaseWhateverElseWasDug() {
        Clay fresh = Clay.of(GROUND.noise(0.5, 0.3, 2), CELL);
        Clay dug = fresh;
        for (int i = 0; i < 20; i++) {
            dug = dug.subtract(sphere(0.6).translate(5 + 3 * i, 0, i));
        }
        assertThat(reads(dug)).isEqualTo(reads(fresh)).isBetween(1, 60_000);
    }

    private static int reads(Clay before) {
        SparseVolume after = before.subtract(sphere(0.6)).volume();
        int[] reads = {0};
        before.pool().withBase(base -> {
            ImplicitSolid counted = (ImplicitSolid) Proxy.newProxyInstance(
                    ImplicitSolid.class.getClassLoader(),
                    new Class<?>[] {ImplicitSolid.class},
                    (proxy, method, arguments) -> {
                        reads[0]++;
                        return method.invoke(base, arguments);
                    });
            return IslandSearch.find(before.volume(), after, new Voxelizer(after.lattice(), counted), 256);
        });
        return reads[0];
    }

    @Test
    void massPropertiesFollowTheFormulas() {
        Vector3d far = new Vector3d(300.5, -20, 7);
        double ball = 4 * Math.PI / 3;
        assertBody(sphere(1).translate(far), ball, far, new Matrix3d().scaling(0.4 * ball));
        Matrix3d block = new Matrix3d().scaling(1 + 0.25, 4 + 0.25, 4 + 1).scale(8.0 / 3);
        assertBody(box(2, 1, 0.5).translate(far), 8, far, block);
        Matrix3d turn = new Matrix3d().rotationY(0.4).rotateZ(0.7);
        Matrix3d turned = new Matrix3d(turn).mul(block).mul(turn.transpose(new Matrix3d()));
        assertBody(box(2, 1, 0.5).rotate(0.7, Axis.Z).rotate(0.4, Axis.Y).translate(far), 8, far, turned);
        Piece none = Piece.of(Clay.bake(sphere(0.3), CELL).subtract(sphere(1)));
        assertThat(none.volume() + none.centre().length() + none.inertia().m00())
                .isZero();
    }

    private static void assertBody(Shape shape, double volume, Vector3dc centre, Matrix3d inertia) {
        Piece piece = Piece.of(Clay.of(shape, 0.05));
        assertThat(piece.volume()).isCloseTo(volume, withinPercentage(0.3));
        assertThat(piece.centre().distance(centre)).isLessThan(1e-3);
        assertThat(piece.inertia().equals(inertia, 0.005 * inertia.m11))
                .as("%s against %s", piece.inertia(), inertia)
                .isTrue();
    }

    @Test
    void badInputIsRefusedByName() {
        Clay clay = Clay.of(GROUND, CELL);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fracture.of(clay, Clay.of(GROUND, 0.2)))
                .withMessageContaining("cells");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fracture.of(clay, Clay.of(POST, CELL)))
                .withMessageContaining("bases");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fracture.of(clay, clay, Double.NaN))
                .withMessageContaining("heldSize");
        assertThatIllegalArgumentException().isThrownBy(() -> Piece.of(clay)).withMessageContaining("endless");
    }
}

package io.isomarch.clay;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.mesh.Chunk;
import io.isomarch.mesh.ChunkMesher;
import io.isomarch.mesh.Mesh;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Leaf;
import java.nio.Buffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClayDiffTest {
    private static final Shape HILLS = plane(0, 1, 0, 0).noise(0.5, 0.3, 2).material(Material.color(0x44aa33));
    /** Before its first stroke a clay is its base, whose parts are read one by one, each in its own pose. */
    private static final Shape VILLAGE = HILLS.translate(0.3, 0.1, 0.7)
            .union(box(1, 1, 0.7).rotate(0.4, 1, 2, 3).translate(4.1, 0.3, -3.7))
            .union(sphere(1.1).subtract(box(0.3, 2, 0.3)).translate(4.4, 1, -3.3))
            .union(plane(1, 0.2, 0, 0).translate(-5.3, 0, 0));

    private static final Material SOIL = Material.color(0x664422);

    private static List<Buffer> contents(Mesh mesh) {
        return List.of(mesh.positions(), mesh.normals(), mesh.colors(), mesh.indices());
    }

    @ParameterizedTest
    @CsvSource({"true, 0.15", "true, 0.4", "true, 1.2", "false, 0.2"})
    void replacingTheChangedChunksEqualsMeshingAllAnew(boolean endless, double cell) {
        Clay clay = endless ? Clay.of(VILLAGE, 0.1) : Clay.bake(box(3, 0.5, 3), 0.1);
        ChunkMesher mesher = ChunkMesher.of(cell);
        List<Chunk> all = mesher.chunksAround(new Vector3d(-6, -2, -6), new Vector3d(6, 2, 6));
        Map<Chunk, List<Buffer>> kept = new HashMap<>();
        for (Chunk chunk : all) {
            kept.put(chunk, contents(mesher.mesh(clay.shape(), chunk)));
        }
        Random random = new Random(1);
        for (int stroke = 0; stroke < 8; stroke++) {
            Shape brush = (stroke % 3 == 0 ? box(0.5, 0.5, 0.5) : sphere(0.7))
                    .translate(0.5 * random.nextInt(-7, 8), 0, 0.5 * random.nextInt(-7, 8));
            Clay next = switch (stroke % 4) {
                case 0 -> clay.subtract(brush.material(SOIL));
                case 1 -> clay.union(brush, Blend.smooth(0.2));
                case 2 -> clay.paint(brush, SOIL);
                default -> clay.subtract(brush);
            };
            for (Chunk chunk : ClayDiff.chunks(clay, next, mesher)) {
                kept.put(chunk, contents(mesher.mesh(next.shape(), chunk)));
            }
            clay = next;
            ChunkMesher anew = ChunkMesher.of(cell);
            for (Chunk chunk : all) {
                assertThat(kept.get(chunk))
                        .as("%s after stroke %d", chunk, stroke)
                        .isEqualTo(contents(anew.mesh(clay.shape(), chunk)));
            }
        }
    }

    @Test
    void theChunksFollowTheStrokeAndNotTheWorld() {
        ChunkMesher mesher = ChunkMesher.of(0.2);
        Clay fresh = Clay.of(HILLS, 0.1);
        Clay dug = fresh;
        for (int i = 0; i < 20; i++) {
            dug = dug.subtract(sphere(0.6).translate(8 + 30 * i, 0, -9 * i));
        }
        Clay next = dug.subtract(sphere(0.6));
        Set<Chunk> chunks = ClayDiff.chunks(dug, next, mesher);
        assertThat(chunks).hasSizeBetween(1, 8).isEqualTo(ClayDiff.chunks(next, dug, mesher));
        assertThat(chunks).isEqualTo(ClayDiff.chunks(fresh, fresh.subtract(sphere(0.6)), mesher));
        assertThat(ClayDiff.chunks(dug, dug, mesher)).isEmpty();
    }

    @Test
    void groundThatVanishesDeepInALargeBrushIsMeshedAgain() {
        ChunkMesher mesher = ChunkMesher.of(0.05);
        Clay before = Clay.of(plane(0, 1, 0, 0), 0.1);
        assertThat(ClayDiff.chunks(before, before.subtract(sphere(4.5)), mesher))
                .containsAll(mesher.chunksAround(new Vector3d(-3, 0, -3), new Vector3d(3, 0, 3)))
                .doesNotContain(new Chunk(0, 2, 0), new Chunk(0, -3, 0));
    }

    @Test
    void treesDifferJustWhereTheirLeavesDo() {
        Random random = new Random(2);
        for (int run = 0; run < 200; run++) {
            BrickTree[] trees = {BrickTree.of(Leaf.UNTOUCHED), BrickTree.of(Leaf.UNTOUCHED)};
            Set<Vector3i> expected = new HashSet<>();
            int spread = 1 << random.nextInt(1, 20);
            for (int i = random.nextInt(6); i > 0; i--) {
                Vector3i at = new Vector3i(random.nextInt(spread), random.nextInt(spread), -random.nextInt(spread))
                        .add(BrickTree.ORIGIN, BrickTree.ORIGIN, BrickTree.ORIGIN);
                int which = random.nextInt(2);
                trees[which] = trees[which].with(0, at.x, at.y, at.z, Leaf.SOLID);
                expected.add(at);
            }
            expected.removeIf(at -> trees[0].leaf(at.x, at.y, at.z).equals(trees[1].leaf(at.x, at.y, at.z)));
            Set<Vector3i> found = new HashSet<>();
            trees[0].forEachDifference(trees[1], (x, y, z, side, leaf) -> {
                assertThat(side).isOne();
                assertThat(leaf).isSameAs(trees[0].leaf(x, y, z));
                found.add(new Vector3i(x, y, z));
            });
            assertThat(found).as("run %d", run).isEqualTo(expected);
        }
    }

    @Test
    void aMesherThatIsTooCoarseIsRefused() {
        Clay clay = Clay.of(HILLS, 0.1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ClayDiff.chunks(clay, clay, ChunkMesher.of(1.3)))
                .withMessageContaining("limit of 12");
    }
}

package io.isomarch.mesh;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.clay.Clay;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class ChunkMesherTest {
    /** The chunks in a cube as one mesh, with the vertices that are in the very same place made one. */
    private static Mesh welded(Shape shape, double cell, Vector3d centre, double half) {
        ChunkMesher mesher = ChunkMesher.of(cell);
        Map<Vector3d, Integer> numbers = new HashMap<>();
        List<Integer> indices = new ArrayList<>();
        for (Chunk chunk : mesher.chunksAround(new Vector3d(-half).add(centre), new Vector3d(half).add(centre))) {
            Mesh mesh = mesher.mesh(shape, chunk);
            for (int vertex : mesh.indices) {
                indices.add(numbers.computeIfAbsent(Soundness.vector(mesh.positions, vertex), place -> numbers.size()));
            }
        }
        float[] positions = new float[3 * numbers.size()];
        float[] normals = new float[positions.length];
        numbers.forEach((place, vertex) -> {
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * vertex + axis] = (float) place.get(axis);
            }
            normals[3 * vertex] = 1;
        });
        return new Mesh(
                positions, normals, normals, indices.stream().mapToInt(i -> i).toArray());
    }

    @Test
    void chunksJoinIntoOneClosedMesh() {
        Shape die = box(1, 1, 1).rotate(0.3, Axis.Y).intersect(sphere(1.35)).subtract(cylinder(0.5, 2));
        double volume = Mesh.of(die, 0.05).volume();
        for (Vector3d centre : List.of(new Vector3d(), new Vector3d(-100, 30, 7))) {
            Shape moved = die.translate(centre);
            for (Shape shape : List.of(moved, Clay.bake(moved, 0.05).shape())) {
                Mesh mesh = welded(shape, 0.08, centre, 1.4);
                Soundness.assertSound(mesh);
                assertThat(mesh.volume()).isCloseTo(volume, withinPercentage(0.5));
            }
        }
    }

    @Test
    void aChunkOfEndlessGroundHasNoCaps() {
        ChunkMesher mesher = ChunkMesher.of(0.2);
        Shape ground = plane(0, 1, 0, 0).translate(0, 1, 0);
        Mesh mesh = mesher.mesh(ground, new Chunk(1000, 0, -3));
        assertThat(mesh.triangleCount()).isEqualTo(2 * 15 * 15);
        assertThat(Soundness.vectors(mesh.positions))
                .hasSize(16 * 16)
                .allMatch(p -> Math.abs(p.y - 1) < 1e-4 && Math.abs(p.x - 3001.5) < 1.7 && Math.abs(p.z + 7.5) < 1.7);
        assertThat(mesher.mesh(ground, new Chunk(0, -1, 0)).triangleCount()).isZero();
        assertThat(mesher.mesh(ground, new Chunk(0, 1, 0)).triangleCount()).isZero();
    }

    @Test
    void badInputIsRefusedByName() {
        ChunkMesher mesher = ChunkMesher.of(0.1);
        assertThatIllegalArgumentException().isThrownBy(() -> ChunkMesher.of(0)).withMessageContaining("cellSize");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mesher.mesh(sphere(1), new Chunk(0, 20_000, 0)))
                .withMessageContaining("chunk y");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mesher.chunksAround(new Vector3d(), new Vector3d(1, Double.NaN, 1)))
                .withMessageContaining("max y");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mesher.chunksAround(new Vector3d(), new Vector3d(1000)))
                .withMessageContaining("limit");
    }
}

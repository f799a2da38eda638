package io.isomarch.mesh;

import static org.assertj.core.api.Assertions.*;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** What every mesh must be. */
final class Soundness {
    private Soundness() {}

    static Vector3d vector(float[] values, int vertex) {
        return new Vector3d(values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]);
    }

    static Stream<Vector3d> vectors(float[] values) {
        return IntStream.range(0, values.length / 3).mapToObj(vertex -> vector(values, vertex));
    }

    /** Each edge is used once in each direction, each vertex's triangles form one fan, and no two vertices coincide. */
    static void assertSound(Mesh mesh) {
        List<Map<Integer, Integer>> fans = Stream.<Map<Integer, Integer>>generate(HashMap::new)
                .limit(mesh.vertexCount())
                .toList();
        int[] indices = mesh.indices;
        for (int corner = 0; corner < indices.length; corner++) {
            int first = corner - corner % 3;
            if (fans.get(indices[corner]).put(indices[first + (corner + 1) % 3], indices[first + (corner + 2) % 3])
                    != null) {
                fail("two triangles run the same way along an edge from vertex %d", indices[corner]);
            }
        }
        for (int vertex = 0; vertex < fans.size(); vertex++) {
            Map<Integer, Integer> fan = fans.get(vertex);
            Integer start = fan.keySet().iterator().next();
            Integer at = start;
            int size = fan.size();
            while (fan.containsKey(at)) {
                at = fan.remove(at);
            }
            if (size < 3 || !fan.isEmpty() || !at.equals(start)) {
                fail("the triangles at vertex %d are not one closed fan", vertex);
            }
        }
        assertThat(vectors(mesh.positions).filter(Vector3d::isFinite).distinct().count())
                .isEqualTo(mesh.vertexCount());
        assertThat(vectors(mesh.normals).allMatch(normal -> Math.abs(normal.length() - 1) < 1e-6))
                .isTrue();
    }
}

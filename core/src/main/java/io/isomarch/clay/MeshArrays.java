package io.isomarch.clay;

import io.isomarch.expr.graph.Checks;
import io.isomarch.jvm.FreeHeap;
import io.isomarch.mesh.Mesh;
import io.isomarch.shape.Aabb;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A user's mesh, once it has been checked. The arrays are the user's own, and are only read. */
final class MeshArrays {
    static final int MAX_TRIANGLES = 10_000_000;

    /** Peak memory, while the index is built. */
    private static final long BYTES_PER_TRIANGLE = 200;

    private static final long BYTES_PER_VERTEX = 36;

    final float[] positions;
    final int[] triangles;
    final float @Nullable [] colors;
    final Aabb bounds;

    MeshArrays(float[] positions, int[] triangles, float @Nullable [] colors, double cell) {
        this.positions = Checks.given("positions", positions);
        this.triangles = Checks.given("triangles", triangles);
        this.colors = colors;
        requireTriples("positions", positions.length);
        requireTriples("triangles", triangles.length);
        requireRoom(triangles.length / 3, positions.length / 3);
        requireEach("positions", positions, -Float.MAX_VALUE, Float.MAX_VALUE, "finite");
        if (colors != null) {
            if (colors.length != positions.length) {
                throw new IllegalArgumentException("colors must have three numbers for each of the "
                        + positions.length / 3 + " vertices, but has " + colors.length);
            }
            // A colour may pass 1 by a rounding error.
            requireEach("colors", colors, 0, 1.001f, "from 0 to 1");
        }
        bounds = boundsOfUsedVertices();
        double across = bounds.min().distance(bounds.max());
        if (across > 0 && across < cell) {
            throw new IllegalArgumentException("the mesh is " + (float) across
                    + " across, which is less than one cell of " + cell + "; use a smaller cell");
        }
    }

    static MeshArrays of(Mesh mesh, double cell) {
        requireRoom(Checks.given("mesh", mesh).triangleCount(), mesh.vertexCount());
        float[] positions = new float[3 * mesh.vertexCount()];
        float[] colors = new float[positions.length];
        int[] triangles = new int[3 * mesh.triangleCount()];
        mesh.positions().get(positions);
        mesh.colors().get(colors);
        mesh.indices().get(triangles);
        return new MeshArrays(positions, triangles, colors, cell);
    }

    private static void requireTriples(String name, int length) {
        if (length % 3 != 0) {
            throw new IllegalArgumentException("the length of " + name + " must be a multiple of 3, but is " + length);
        }
    }

    private static void requireRoom(int triangles, int vertices) {
        if (triangles == 0) {
            throw new IllegalArgumentException("the mesh is empty: it has no triangles");
        }
        if (triangles > MAX_TRIANGLES) {
            throw new IllegalArgumentException(
                    "the mesh has " + triangles + " triangles, past the limit of " + MAX_TRIANGLES + "; simplify it");
        }
        FreeHeap.require(
                triangles * BYTES_PER_TRIANGLE + vertices * BYTES_PER_VERTEX,
                "the mesh of " + triangles + " triangles",
                "simplify it");
    }

    private static void requireEach(String name, float[] values, float least, float greatest, String rule) {
        for (int i = 0; i < values.length; i++) {
            if (!(values[i] >= least && values[i] <= greatest)) {
                throw new IllegalArgumentException(
                        name + "[" + i + "], of vertex " + i / 3 + ", must be " + rule + ", but is " + values[i]);
            }
        }
    }

    private Aabb boundsOfUsedVertices() {
        Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
        Vector3d point = new Vector3d();
        for (int i = 0; i < triangles.length; i++) {
            int vertex = triangles[i];
            if (vertex < 0 || vertex >= positions.length / 3) {
                throw new IllegalArgumentException("triangles[" + i + "] is " + vertex + ", an index out of range for "
                        + positions.length / 3 + " vertices");
            }
            min.min(point.set(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]));
            max.max(point);
        }
        return new Aabb(min, max);
    }
}

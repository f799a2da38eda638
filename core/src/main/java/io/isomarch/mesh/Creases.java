package io.isomarch.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;

/** Gives a vertex one copy for each of the smooth patches that meet at it. */
final class Creases {
    private final Mesh mesh;
    private final double leastCosine;
    /** For each vertex its first corner of a triangle, and for each corner the vertex's next; −1 ends. */
    private final int[] firstCorner;

    private final int[] nextCorner;
    private final Vector3d face = new Vector3d();
    private final List<Vector3d> patches = new ArrayList<>();

    Creases(Mesh mesh, double radians) {
        this.mesh = mesh;
        leastCosine = Math.cos(radians);
        firstCorner = new int[mesh.vertexCount()];
        nextCorner = new int[mesh.indices.length];
        Arrays.fill(firstCorner, -1);
        for (int corner = 0; corner < nextCorner.length; corner++) {
            nextCorner[corner] = firstCorner[mesh.indices[corner]];
            firstCorner[mesh.indices[corner]] = corner;
        }
    }

    Mesh split() {
        int[] indices = new int[mesh.indices.length];
        int count = 0;
        for (int vertex = 0; vertex < firstCorner.length; vertex++) {
            group(vertex, count, indices);
            count += patches.size();
        }
        Mesh split = new Mesh(new float[3 * count], new float[3 * count], new float[3 * count], indices);
        int at = 0;
        for (int vertex = 0; vertex < firstCorner.length; vertex++) {
            group(vertex, at / 3, indices);
            for (Vector3d patch : patches) {
                boolean own = patches.size() > 1 && patch.normalize().isFinite();
                for (int axis = 0; axis < 3; axis++, at++) {
                    split.positions[at] = mesh.positions[3 * vertex + axis];
                    split.normals[at] = own ? (float) patch.get(axis) : mesh.normals[3 * vertex + axis];
                    split.colors[at] = mesh.colors[3 * vertex + axis];
                }
            }
        }
        return split;
    }

    /** Sorts a vertex's triangles into patches, each the sum of their normals by area, numbered from the base on. */
    private void group(int vertex, int base, int[] indices) {
        patches.clear();
        for (int corner = firstCorner[vertex]; corner >= 0; corner = nextCorner[corner]) {
            mesh.areaNormal(corner / 3, face);
            int patch = 0;
            while (patch < patches.size() && patches.get(patch).angleCos(face) < leastCosine) {
                patch++;
            }
            if (patch == patches.size()) {
                patches.add(new Vector3d());
            }
            patches.get(patch).add(face);
            indices[corner] = base + patch;
        }
    }
}

package io.isomarch.mesh;

import java.util.function.IntPredicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Which vertices lie on sharp edges and corners, and so where a simplifier may move them. */
final class SharpVertices {
    private static final byte CREASE = 1;
    private static final byte CORNER = 2;

    /** A little under 30°, so that the edges of a prism with 12 sides count. */
    private static final double SHARP = Math.toRadians(28);

    /** How far a chord of a curved crease may point from its tangent. */
    private static final double ASKEW = Math.toRadians(25);

    /** A vertex must bend this many times more than the smooth ones near it, or it is only part of a rough surface. */
    private static final double CONTRAST = 4;

    private final byte[] ranks;
    private final float[] tangents;

    /** The predicate fills the fan for a vertex, and is false if it has none. */
    SharpVertices(Mesh mesh, Fan fan, IntPredicate gather) {
        ranks = new byte[mesh.vertexCount()];
        tangents = new float[mesh.positions.length];
        float[] bends = new float[ranks.length];
        Vector3d tangent = new Vector3d();
        for (int vertex = 0; vertex < ranks.length; vertex++) {
            bends[vertex] = gather.test(vertex) ? (float) fan.oneSide.angle(fan.otherSide) : 0;
            if (bends[vertex] > SHARP) {
                fan.oneSide.cross(fan.otherSide, tangent).normalize();
                ranks[vertex] = CREASE;
                for (int i = 0; i < fan.size; i++) {
                    ranks[vertex] = Math.abs(fan.normals[i].dot(tangent)) < Math.sin(ASKEW) ? ranks[vertex] : CORNER;
                }
                for (int axis = 0; axis < 3; axis++) {
                    tangents[3 * vertex + axis] = (float) tangent.get(axis);
                }
            }
        }
        float[] smooth = new float[ranks.length];
        float[] smoothBends = new float[ranks.length];
        for (int vertex = 0; vertex < ranks.length; vertex++) {
            smooth[vertex] = ranks[vertex] == 0 ? 1 : 0;
            smoothBends[vertex] = smooth[vertex] * bends[vertex];
        }
        // Two steps, since all of a corner's neighbours may lie on its edges.
        smooth = sumAround(mesh, sumAround(mesh, smooth));
        smoothBends = sumAround(mesh, sumAround(mesh, smoothBends));
        for (int vertex = 0; vertex < ranks.length; vertex++) {
            ranks[vertex] = bends[vertex] * smooth[vertex] > CONTRAST * smoothBends[vertex] ? ranks[vertex] : 0;
        }
    }

    private static float[] sumAround(Mesh mesh, float[] values) {
        float[] sums = new float[values.length];
        for (int corner = 0; corner < mesh.indices.length; corner++) {
            sums[mesh.indices[corner]] += values[mesh.indices[Simplifier.next(corner)]];
        }
        return sums;
    }

    /** A corner stays, and a vertex of a crease goes only along it. */
    boolean allow(int from, int to, Vector3dc way) {
        return ranks[from] == 0
                || (ranks[from] == CREASE
                        && ranks[to] >= CREASE
                        && Math.abs(way.dot(tangents[3 * from], tangents[3 * from + 1], tangents[3 * from + 2]))
                                > Math.cos(ASKEW) * way.length());
    }

    /** For a vertex that is merged into one in nearly the same place. */
    void merge(int from, int to) {
        if (ranks[from] > ranks[to]) {
            ranks[to] = ranks[from];
            System.arraycopy(tangents, 3 * from, tangents, 3 * to, 3);
        }
    }
}

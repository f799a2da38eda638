package io.isomarch.mesh;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * Collapses vertices into their neighbours, for as long as the {@link Fan}'s bound on the error stays within a tolerance. The
 * vertices that remain are as they were, and so is the topology.
 *
 * <p>In place of a priority queue it sweeps under a rising limit. No two neighbours go in one sweep, which keeps the
 * triangles even and the errors from piling up.
 */
final class Simplifier {
    /** In the roots of linear colours: about 5 of sRGB's 255 steps. */
    private static final double COLOR_TOLERANCE = 0.02;

    /** The limits, as shares of the tolerance. */
    private static final double[] STAGES = {0.001, 0.004, 0.016, 0.04, 0.08, 0.15, 0.25, 0.4, 0.55, 0.7, 0.85, 1};

    /** A collapse that moves the surface by less than this share of the tolerance, and of a mean edge, blunts no edge. */
    private static final double NEGLIGIBLE = 0.01;

    private static final int GONE = -1;

    private final Mesh mesh;
    private final double tolerance;
    private final double negligible;
    private final int[] indices;
    /** For each vertex its first corner of a triangle, and for each corner the vertex's next; −1 ends. */
    private final int[] firstCorner;

    private final int[] nextCorner;
    private final float[] errors;
    /** The least error of any collapse of each vertex, or 0 if its fan has changed since that was found. */
    private final float[] costs;
    /** The last sweep that changed each vertex's fan. */
    private final int[] changedIn;

    private final Fan fan;
    private final SharpVertices sharp;
    private final int[] corners = new int[Fan.MAX_SIZE];
    private final long[] byLength = new long[Fan.MAX_SIZE];
    private int sweep;

    Simplifier(Mesh mesh, double tolerance) {
        this.mesh = mesh;
        indices = mesh.indices.clone();
        firstCorner = new int[mesh.vertexCount()];
        nextCorner = new int[indices.length];
        Arrays.fill(firstCorner, -1);
        float furthest = 0;
        double edges = 0;
        for (int corner = 0; corner < indices.length; corner++) {
            link(corner, indices[corner]);
            furthest = Math.max(furthest, Math.abs(mesh.positions[3 * indices[corner] + corner % 3]));
            edges += length(indices[corner], indices[next(corner)]);
        }
        // Even a flat face has the rounding of doubles for an error.
        this.tolerance = Math.max(tolerance, 1e-12 * furthest);
        negligible = NEGLIGIBLE * Math.min(this.tolerance, edges / Math.max(1, indices.length));
        errors = new float[2 * mesh.triangleCount()];
        costs = new float[firstCorner.length];
        changedIn = new int[firstCorner.length];
        fan = new Fan(mesh, errors);
        sharp = new SharpVertices(mesh, fan, this::gather);
    }

    private double length(int from, int to) {
        float[] xyz = mesh.positions;
        return Vector3d.distance(
                xyz[3 * from], xyz[3 * from + 1], xyz[3 * from + 2], xyz[3 * to], xyz[3 * to + 1], xyz[3 * to + 2]);
    }

    /** The next corner of the same triangle. */
    static int next(int corner) {
        return corner % 3 == 2 ? corner - 2 : corner + 1;
    }

    private void link(int corner, int vertex) {
        indices[corner] = vertex;
        nextCorner[corner] = firstCorner[vertex];
        firstCorner[vertex] = corner;
    }

    private void unlink(int corner) {
        int vertex = indices[corner];
        if (firstCorner[vertex] == corner) {
            firstCorner[vertex] = nextCorner[corner];
        }
        for (int other = firstCorner[vertex]; other >= 0; other = nextCorner[other]) {
            nextCorner[other] = nextCorner[other] == corner ? nextCorner[corner] : nextCorner[other];
        }
        indices[corner] = GONE;
    }

    Mesh simplified() {
        int[] left = IntStream.range(0, firstCorner.length).toArray();
        for (double share : STAGES) {
            for (int before = -1; before != left.length; ) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("simplifying was interrupted");
                }
                before = left.length;
                sweep++;
                left = Arrays.stream(left)
                        .filter(vertex -> !removes(vertex, share * tolerance))
                        .toArray();
            }
        }
        return Mesh.compact(
                new float[][] {mesh.positions, mesh.normals, mesh.colors},
                Arrays.stream(indices).filter(vertex -> vertex != GONE).toArray());
    }

    /** False for a vertex on an open side, which must stay for its neighbours' sake. */
    private boolean gather(int vertex) {
        int size = 0;
        for (int corner = firstCorner[vertex]; corner >= 0; corner = nextCorner[corner]) {
            if (size == Fan.MAX_SIZE) {
                return false;
            }
            corners[size++] = corner;
        }
        for (int i = 0; i < size; i++) {
            int corner = corners[i];
            fan.neighbours[i] = indices[next(corner)];
            fan.triangles[i] = corner / 3;
            int wanted = indices[next(next(corner))];
            int found = (i + 1) % size;
            while (found < size && indices[next(corners[found])] != wanted) {
                found = found == 0 ? size : found + 1;
            }
            if (found == size) {
                return false;
            }
            corner = corners[found];
            corners[found] = corners[(i + 1) % size];
            corners[(i + 1) % size] = corner;
        }
        fan.size = size;
        fan.measure(vertex);
        return size >= 3;
    }

    private boolean removes(int vertex, double limit) {
        if (changedIn[vertex] == sweep || costs[vertex] > limit) {
            return false;
        }
        costs[vertex] = Float.POSITIVE_INFINITY;
        int best = gather(vertex) ? bestTarget(vertex) : -1;
        if (best < 0 || costs[vertex] > limit) {
            return false;
        }
        collapse(vertex, best);
        return true;
    }

    /** The neighbour with the least error, which it leaves as the cost; or the nearest that adds next to none. */
    private int bestTarget(int vertex) {
        for (int i = 0; i < fan.size; i++) {
            byLength[i] = (long) Float.floatToIntBits((float) fan.spokes[i].lengthSquared()) << 32 | i;
        }
        Arrays.sort(byLength, 0, fan.size);
        int best = -1;
        for (int rank = 0; rank < fan.size; rank++) {
            int target = (int) byLength[rank];
            float cost = fan.collapse(target) ? cost(vertex, target) : Float.POSITIVE_INFINITY;
            if (cost < costs[vertex] && keepsTopology(target)) {
                costs[vertex] = cost;
                best = target;
                if (fan.deviation <= STAGES[0] * tolerance) {
                    break;
                }
            }
        }
        return best;
    }

    private float cost(int vertex, int target) {
        boolean allowed =
                fan.deviation <= negligible || sharp.allow(vertex, fan.neighbours[target], fan.spokes[target]);
        double worst = 0;
        for (int i = fan.after(target); i != fan.before(target); i = fan.after(i)) {
            worst = Math.max(worst, Math.max(fan.distanceErrors[i], fan.colorErrors[i] / COLOR_TOLERANCE * tolerance));
        }
        return allowed ? (float) worst : Float.POSITIVE_INFINITY;
    }

    /** The link condition: the two ends may share only the neighbours of their own two triangles. */
    private boolean keepsTopology(int target) {
        int valence = 0;
        for (int corner = firstCorner[fan.neighbours[target]]; corner >= 0; corner = nextCorner[corner]) {
            valence++;
            for (int i = fan.after(fan.after(target)); i != fan.before(target); i = fan.after(i)) {
                if (fan.neighbours[i] == indices[next(corner)] || fan.neighbours[i] == indices[next(next(corner))]) {
                    return false;
                }
            }
        }
        int merged = valence + fan.size - 4;
        return merged >= 3 && merged <= Fan.MAX_SIZE;
    }

    private void collapse(int vertex, int target) {
        fan.collapse(target);
        int kept = fan.neighbours[target];
        if (fan.spokes[target].length() < 10 * negligible) {
            sharp.merge(vertex, kept);
        }
        firstCorner[vertex] = -1;
        for (int i = 0; i < fan.size; i++) {
            int corner = corners[i];
            if (i == target || i == fan.before(target)) {
                unlink(next(corner));
                unlink(next(next(corner)));
                indices[corner] = GONE;
            } else {
                link(corner, kept);
                errors[2 * fan.triangles[i]] = (float) fan.distanceErrors[i];
                errors[2 * fan.triangles[i] + 1] = (float) fan.colorErrors[i];
            }
            costs[fan.neighbours[i]] = 0;
            changedIn[fan.neighbours[i]] = sweep;
        }
    }
}

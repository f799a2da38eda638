package io.isomarch.mesh;

import static io.isomarch.mesh.CellBlock.BITS;
import static io.isomarch.mesh.CellBlock.SIDE;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Joins the vertices round each crossed edge of a block into triangles. */
final class Stitcher {
    /** The four cells round an edge, anticlockwise, by how far they lie back along the next axis and the one after. */
    private static final int[] AROUND = {3, 2, 0, 1};

    private final Octant where;
    private final CellBlock block;
    private final @Nullable CellBlock[] near = new CellBlock[27];
    private final int[] polygon = new int[8];
    private final int[] place = new int[3];
    private final Vector3f[] corners = {new Vector3f(), new Vector3f(), new Vector3f(), new Vector3f()};
    private final Vector3f side = new Vector3f();
    private final Vector3f other = new Vector3f();
    private final Vector3f facing = new Vector3f();
    private int[] indices = new int[0];
    private int size;
    /** Of the cell that was last looked up. */
    private int mask;

    private int firstVertex;

    Stitcher(Map<Octant, CellBlock> blocks, Octant where) {
        this.where = where;
        block = Objects.requireNonNull(blocks.get(where));
        Arrays.setAll(near, i -> blocks.get(where.neighbour(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1)));
    }

    private void moveTo(int cell) {
        for (int axis = 0; axis < 3; axis++) {
            place[axis] = CellBlock.coordinate(cell, axis);
        }
    }

    /** Looks up the cell at {@link #place}, which may lie in a neighbour. A cell with no surface has mask 0. */
    private void lookUp() {
        int last = SIDE - 1;
        CellBlock owner = near[13 + (place[0] >> BITS) + 3 * (place[1] >> BITS) + 9 * (place[2] >> BITS)];
        int rank = owner == null
                ? -1
                : owner.rank((place[0] & last) + SIDE * ((place[1] & last) + SIDE * (place[2] & last)));
        mask = owner == null || rank < 0 ? 0 : owner.mask(rank);
        firstVertex = owner == null || rank < 0 ? 0 : owner.firstVertex(rank);
    }

    /** The blocks beyond each face where the surface leaves a cell and does not go on. */
    Set<Octant> gaps() {
        Set<Octant> gaps = new HashSet<>();
        for (int rank = 0; rank < block.cells.length; rank++) {
            for (int face = 0; face < 6; face++) {
                int axis = face / 2;
                int shift = (face & 1) << axis;
                int lower = Cube.lowerFace(axis);
                int own = block.mask(rank) >> shift & lower;
                if (own != 0 && own != lower) {
                    moveTo(block.cells[rank]);
                    place[axis] += shift == 0 ? -1 : 1;
                    lookUp();
                    if (((mask >> ((1 << axis) - shift)) & lower) != own) {
                        gaps.add(where.neighbour(place[0] >> BITS, place[1] >> BITS, place[2] >> BITS));
                    }
                }
            }
        }
        return gaps;
    }

    /**
     * So that each edge is visited once, a cell handles the three that start at its least corner.
     *
     * @param first cells before this one, along any axis, are left out
     */
    int[] triangles(int first, float[] positions, float[] normals) {
        for (int rank = 0; rank < block.cells.length; rank++) {
            moveTo(block.cells[rank]);
            boolean counts = Math.min(place[0], Math.min(place[1], place[2])) >= first;
            for (int axis = 0; counts && axis < 3; axis++) {
                if (Cube.isCrossed(block.mask(rank), 4 * axis)) {
                    int count = gather(block.cells[rank], axis);
                    triangulate(count, (block.mask(rank) & 1) == 1, positions, normals);
                }
            }
        }
        return Arrays.copyOf(indices, size);
    }

    /** Fills the polygon, and returns its length. Bridges are stored as their complements. */
    private int gather(int cell, int axis) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        int count = 0;
        for (int turn = 0; turn < 4; turn++) {
            moveTo(cell);
            place[u] -= AROUND[turn] & 1;
            place[v] -= AROUND[turn] >> 1;
            lookUp();
            Cube cube = Cube.of(mask);
            int edge = 4 * axis + AROUND[turn];
            // A face's bridge belongs to the cell below it: the first cell has two, and the third none.
            int before = turn == 0 ? cube.bridge(v, edge) : turn == 3 ? cube.bridge(u, edge) : -1;
            int after = turn == 0 ? cube.bridge(u, edge) : turn == 1 ? cube.bridge(v, edge) : -1;
            if (before >= 0) {
                polygon[count++] = ~(firstVertex + before);
            }
            polygon[count++] = firstVertex + cube.loop(edge);
            if (after >= 0) {
                polygon[count++] = ~(firstVertex + after);
            }
        }
        return count;
    }

    /** A fan from a bridge, or across a quad, repeats no edge of any other polygon. */
    private void triangulate(int count, boolean forwards, float[] positions, float[] normals) {
        int hub = count == 4 ? diagonal(positions, normals) : 0;
        for (int i = 0; i < count; i++) {
            hub = polygon[i] < 0 ? i : hub;
            polygon[i] = polygon[i] < 0 ? ~polygon[i] : polygon[i];
        }
        if (size + 3 * count > indices.length) {
            indices = Arrays.copyOf(indices, size + 3 * count + 6 * block.cells.length);
        }
        for (int i = 1; i < count - 1; i++) {
            indices[size++] = polygon[hub];
            indices[size++] = polygon[(hub + (forwards ? i : i + 1)) % count];
            indices[size++] = polygon[(hub + (forwards ? i + 1 : i)) % count];
        }
    }

    /** The diagonal along a sharp edge; or else the shorter one, unless that leaves a sliver or turns a triangle over. */
    private int diagonal(float[] positions, float[] normals) {
        float first = agreement(normals, polygon[0], polygon[2]);
        float second = agreement(normals, polygon[1], polygon[3]);
        if (Math.abs(first - second) > 0.5f) {
            return first > second ? 0 : 1;
        }
        for (int i = 0; i < 4; i++) {
            corners[i].set(positions[3 * polygon[i]], positions[3 * polygon[i] + 1], positions[3 * polygon[i] + 2]);
        }
        corners[2]
                .sub(corners[0], side)
                .cross(corners[3].sub(corners[1], other), facing)
                .normalize();
        int shorter = side.lengthSquared() <= other.lengthSquared() ? 0 : 1;
        float worstIfShorter = Math.min(area(shorter), area(shorter + 2));
        float worstIfLonger = Math.min(area(shorter + 1), area(shorter + 3));
        return worstIfShorter < Math.min(worstIfLonger, worstIfLonger / 4) ? 1 - shorter : shorter;
    }

    /** Of the quad's triangle that begins at a corner, as seen against the quad's facing. */
    private float area(int first) {
        Vector3f from = corners[first % 4];
        return corners[(first + 1) % 4]
                .sub(from, side)
                .cross(corners[(first + 2) % 4].sub(from, other))
                .dot(facing);
    }

    private static float agreement(float[] normals, int a, int b) {
        return normals[3 * a] * normals[3 * b]
                + normals[3 * a + 1] * normals[3 * b + 1]
                + normals[3 * a + 2] * normals[3 * b + 2];
    }
}

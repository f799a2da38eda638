package io.isomarch.mesh;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.operator.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Meshes a shape one {@link Chunk} at a time, on a fixed grid, so the shape may be endless. A chunk's mesh is open at its
 * sides, where it has the very same vertices as its neighbours' meshes.
 *
 * <p>It works on the calling thread, and keeps the code of the last shape. Give each thread a mesher of its own.
 */
public final class ChunkMesher {
    /** A chunk is a block, less the first layer of cells, which are its neighbours' and only lend it their vertices. */
    private static final int CELLS = CellBlock.SIDE - 1;

    /** A chunk reads the field up to so many cells outside itself. */
    private static final double CONTEXT = 2.1;

    /** Further from the origin, a cell would be less than 32 floats wide. */
    private static final int MAX_CHUNK = (1 << 18) / CELLS - 1;

    private static final int MAX_LISTED = 1 << 24;
    private static final Mesh EMPTY = new Mesh(new float[0], new float[0], new float[0], new int[0]);

    private final VoxelGrid grid;
    private final Scene scene = Scene.of();
    private final Plan plan = Plan.coarse(scene);
    private @Nullable Held held;

    /** The last shape, and what reads it. */
    private record Held(Node shape, SceneObject object, Volume volume, Contourer contourer) {}

    private ChunkMesher(double cellSize) {
        grid = VoxelGrid.fixed(cellSize);
    }

    /**
     * {@return a mesher whose chunks are 15 cells a side}
     *
     * @param cellSize about the length of a triangle's side
     */
    public static ChunkMesher of(double cellSize) {
        return new ChunkMesher(Checks.within("cellSize", cellSize, 1 / Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE));
    }

    /** {@return the side of a cell} */
    public double cellSize() {
        return grid.cell();
    }

    /** {@return the side of a chunk} */
    public double side() {
        return CELLS * grid.cell();
    }

    /**
     * {@return the chunks whose meshes depend on what is in a box} They hold all its triangles.
     *
     * @param min the box's least corner
     * @param max its greatest corner
     * @throws IllegalArgumentException if there would be more than 2<sup>24</sup>
     */
    public List<Chunk> chunksAround(Vector3dc min, Vector3dc max) {
        int[] from = new int[3];
        int[] to = new int[3];
        double count = 1;
        for (int axis = 0; axis < 3; axis++) {
            String name = "xyz".substring(axis, axis + 1);
            double limit = side() * (MAX_CHUNK - 1);
            double low = Checks.within("min " + name, Checks.given("min", min).get(axis), -limit, limit);
            double high = Checks.within("max " + name, Checks.given("max", max).get(axis), low, limit);
            from[axis] = (int) Math.floor((low / grid.cell() - CONTEXT) / CELLS);
            to[axis] = (int) Math.floor((high / grid.cell() + CONTEXT) / CELLS);
            count *= to[axis] - from[axis] + 1;
        }
        if (count > MAX_LISTED) {
            throw new IllegalArgumentException(
                    "the box holds " + (long) count + " chunks, past the limit of " + MAX_LISTED);
        }
        List<Chunk> chunks = new ArrayList<>((int) count);
        for (int z = from[2]; z <= to[2]; z++) {
            for (int y = from[1]; y <= to[1]; y++) {
                for (int x = from[0]; x <= to[0]; x++) {
                    chunks.add(new Chunk(x, y, z));
                }
            }
        }
        return chunks;
    }

    /**
     * {@return a shape's surface in a chunk, in the shape's own space} It has no triangles if none passes through.
     *
     * @param shape any shape; its parameters have their initial values
     * @param chunk within 262,000 cells of the origin
     */
    public Mesh mesh(Shape shape, Chunk chunk) {
        int i = firstCell("chunk x", Checks.given("chunk", chunk).x());
        int j = firstCell("chunk y", chunk.y());
        int k = firstCell("chunk z", chunk.z());
        Held reader = hold(Node.from("shape", shape));
        Octant where = new Octant(i, j, k, CellBlock.SIDE);
        CellBlock block = reader.volume.mayHoldSurface(where) ? reader.contourer.make(where, false) : null;
        if (block != null && new Stitcher(Map.of(where, block), where).gaps().contains(where)) {
            // A user's shape has overstated its distance.
            block = reader.contourer.make(where, true);
        }
        if (block == null) {
            return EMPTY;
        }
        float[][] all = block.attributes;
        return Mesh.compact(all, new Stitcher(Map.of(where, block), where).triangles(1, all[0], all[1]));
    }

    private static int firstCell(String name, int number) {
        return VoxelGrid.FIXED_ORIGIN + CELLS * Checks.count(name, number, -MAX_CHUNK, MAX_CHUNK) - 1;
    }

    private Held hold(Node shape) {
        if (held == null || !held.shape.isIdentical(shape)) {
            // A plan would split a bare union into posed parts, which round otherwise than the same base in a clay.
            Node whole =
                    shape.unpainted().operator().composes() ? Node.of(new Offset(false), shape, Terms.ZERO) : shape;
            SceneObject object = held == null ? scene.add(whole) : held.object;
            object.shape(whole);
            plan.update();
            Volume volume = new Volume(plan, grid);
            held = new Held(shape, object, volume, new Contourer(grid, volume));
        }
        return held;
    }
}

package io.isomarch.clay;

import io.isomarch.expr.graph.Checks;
import io.isomarch.mesh.Chunk;
import io.isomarch.mesh.ChunkMesher;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.sampled.BrickTree;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/** Compares two versions of a clay, in a time that follows their differences. */
public final class ClayDiff {
    /**
     * The mesher trusts a field's value up to a tenth of its own cell from the surface. Within 1.5 of the clay's cells that
     * value comes from one brick, and further out it follows strokes that are far away.
     */
    private static final int MAX_CELL_RATIO = 12;

    /** Boxes are halved down to this many cells a side. */
    private static final int FINEST = 3;

    private final Lattice lattice;
    private final ChunkMesher mesher;
    private final ScalarField clearance;
    private final Set<Chunk> chunks = new LinkedHashSet<>();

    private ClayDiff(Lattice lattice, ChunkMesher mesher, ImplicitSolid before, ImplicitSolid after) {
        this.lattice = lattice;
        this.mesher = mesher;
        ScalarField first = lattice.bound(before);
        ScalarField second = lattice.bound(after);
        clearance = (x, y, z) -> Math.min(Math.abs(first.at(x, y, z)), Math.abs(second.at(x, y, z)));
    }

    /**
     * {@return the chunks to mesh again} Every other chunk has the very same mesh in both versions. Those beside a change are
     * among them, and may turn out the same too.
     *
     * @param before a clay
     * @param after an earlier or later version of it
     * @param mesher its cell may be up to 12 of the clay's
     * @throws IllegalArgumentException if the clays' cells or bases differ, or the mesher's cell is too large
     */
    public static Set<Chunk> chunks(Clay before, Clay after, ChunkMesher mesher) {
        requireVersions(before, after);
        if (Checks.given("mesher", mesher).cellSize() > MAX_CELL_RATIO * after.cell() * (1 + 1e-9)) {
            throw new IllegalArgumentException("the mesher's cell is " + mesher.cellSize() + ", past the limit of "
                    + MAX_CELL_RATIO + " of the clay's cells of " + after.cell());
        }
        SolidPool pool = after.pool();
        return pool.with(
                Node.from("before", before.shape()),
                old -> pool.with(
                        Node.from("after", after.shape()),
                        now -> new ClayDiff(after.volume().lattice(), mesher, old, now)
                                .compare(before.volume(), after.volume())));
    }

    static void requireVersions(Clay before, Clay after) {
        if (Checks.given("before", before).cell()
                != Checks.given("after", after).cell()) {
            throw new IllegalArgumentException("before and after must be versions of one clay, but their cells are "
                    + before.cell() + " and " + after.cell());
        }
        if (!Objects.equals(before.pool().base(), after.pool().base())) {
            throw new IllegalArgumentException("before and after must be versions of one clay, but their bases differ");
        }
    }

    private Set<Chunk> compare(SparseVolume before, SparseVolume after) {
        BrickTree.Visitor visitor =
                (x, y, z, side, leaf) -> mark(SampleBox.ofBricks(x, y, z, side).grown(-1));
        after.solid().forEachDifference(before.solid(), visitor);
        after.paint().forEachDifference(before.paint(), visitor);
        return chunks;
    }

    /** Adds the chunks that read a cube of cells, where either version has a surface near. */
    private void mark(SampleBox box) {
        int side = box.side(0);
        if (box.read(clearance) > Math.sqrt(0.75) * side + mesher.cellSize() / lattice.cell() / 10) {
            return;
        }
        if (side <= FINEST) {
            Aabb bounds = lattice.bounds(box);
            chunks.addAll(mesher.chunksAround(bounds.min(), bounds.max()));
        } else {
            box.halves().forEach(this::mark);
        }
    }
}

package io.isomarch.clay;

import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts that a cut has set loose from a clay, and the rest without them.
 *
 * <pre>{@code
 * Fracture fracture = Fracture.of(ground, ground.subtract(brush));
 * ground = fracture.rest();
 * fracture.pieces().forEach(piece -> scene.add(piece.clay().shape()));
 * }</pre>
 *
 * <p>Where the change splits a body, each part that spans more than a given size along X, Y or Z is <i>held</i>, and stays.
 * If none of its parts is held, the largest stays. The others come loose. So what floated before, or was built in the air,
 * stays where it is. A part that fills more than about 380³ cells is always held.
 *
 * <p>Parts are joined where the drawn solid joins them, however far from the cut, to within a quarter of a cell. The time
 * follows the change and the pieces, and not the world.
 */
public final class Fracture {
    /** In cells. */
    private static final int ENDLESS_HELD_SIZE = 256;

    /** A part of fewer cells than this is too small for its samples to show its shape. */
    private static final int CRUMB = 8;

    private static final int MAX_ROUNDS = 8;

    private final Clay rest;
    private final List<Piece> pieces;

    private Fracture(Clay rest, List<Piece> pieces) {
        this.rest = rest;
        this.pieces = pieces;
    }

    /**
     * {@return what came loose between two versions of a clay} In an endless clay a part of over 256 cells is held. In a
     * bounded one the size has no limit, so the largest part stays.
     *
     * @param before a clay
     * @param after the same, after one stroke or several
     * @throws IllegalArgumentException if their cells or their bases differ
     */
    public static Fracture of(Clay before, Clay after) {
        boolean isBounded = Checks.given("after", after).shape().bounds().isFinite();
        return of(before, after, isBounded ? Double.POSITIVE_INFINITY : ENDLESS_HELD_SIZE * after.cell());
    }

    /**
     * {@return what came loose between two versions of a clay}
     *
     * @param before a clay
     * @param after the same, after one stroke or several
     * @param heldSize a part that spans more than this along an axis stays
     * @throws IllegalArgumentException if their cells or their bases differ, or the size is not positive
     */
    public static Fracture of(Clay before, Clay after, double heldSize) {
        ClayDiff.requireVersions(before, after);
        if (!(heldSize > 0)) {
            throw new IllegalArgumentException("heldSize must be positive, but is " + heldSize);
        }
        return after.pool().withBase(base -> split(before.volume(), after, base, heldSize / after.cell()));
    }

    private static Fracture split(SparseVolume before, Clay after, @Nullable ImplicitSolid base, double size) {
        Node undercoat = after.undercoat();
        boolean bakesMaterial = base != null && base.isPainted() && undercoat == null;
        List<Piece> pieces = new ArrayList<>();
        SparseVolume rest = after.volume();
        Voxelizer voxelizer = new Voxelizer(rest.lattice(), base);
        int round = 0;
        // Erasing a part samples the base around it, which can break a thread that held another.
        for (; round < MAX_ROUNDS; round++) {
            List<Island> islands = IslandSearch.find(before, rest, voxelizer, size);
            if (islands.isEmpty()) {
                break;
            }
            SparseVolume whole = rest;
            for (Island island : islands) {
                SparseVolume own = IslandCopier.copy(island, whole, base, bakesMaterial);
                Moments moments = new Moments(own);
                if (moments.cells() >= CRUMB) {
                    pieces.add(new Piece(new Clay(own, undercoat), moments));
                }
                rest = IslandEraser.erase(island, rest, base);
            }
        }
        pieces.sort(Comparator.comparingDouble(piece -> -piece.volume()));
        return new Fracture(round == 0 ? after : after.with(rest), List.copyOf(pieces));
    }

    /** {@return the clay without what came loose} If nothing did, it is the very clay that was given. */
    public Clay rest() {
        return rest;
    }

    /**
     * {@return the loose parts, the largest first} Each is sampled all over, and has the clay's paint and material. All the
     * pieces of one clay draw with the same shader. Crumbs of less than 8 cells are in neither these nor the rest.
     */
    public List<Piece> pieces() {
        return pieces;
    }
}

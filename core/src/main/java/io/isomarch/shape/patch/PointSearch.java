package io.isomarch.shape.patch;

import io.isomarch.shape.patch.FaceTree.Leaf;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds a point of a solid in a polytope, or proves that there is none. It splits the polytope by the solid's planes, and by
 * planes that bound its curved faces, until each piece is in or out. Two curved faces that coincide are told apart by logic.
 */
final class PointSearch {
    /** The pieces along a line where curved faces touch number as the root of this, so it is coarser than for planes. */
    private static final double CURVED_SNAPS = 20;

    private static final int MAX_DEPTH = 300;

    private final double snap;
    private long work;
    private long reserved;
    private boolean wasSpent;

    /** @param snap solid that is no deeper than this is none */
    PointSearch(double snap) {
        this.snap = snap;
    }

    /** Adds to how many faces it may look at, in all its searches. */
    void allow(long faces) {
        work += faces;
    }

    /** Holds back a part of that, until the next call. */
    void reserve(long faces) {
        reserved = faces;
    }

    /** While it is, it proves nothing, and gives any point. */
    boolean isSpent() {
        wasSpent |= work < reserved;
        return work < reserved;
    }

    boolean wasSpent() {
        return wasSpent;
    }

    /** A point where the field is below a level, or null if there is none. */
    @Nullable
    Vector3dc find(Polytope cell, FaceTree solid, double level) {
        return find(cell, solid, level, 0);
    }

    /** Without the faces whose fields stay above one level all over a polytope, or below another. */
    FaceTree within(Polytope cell, FaceTree solid, double above, double below) {
        return solid.map(leaf -> {
            work--;
            double middle = leaf.at(cell.centre);
            double floor = above - (leaf.face.isPlane() ? snap : CURVED_SNAPS * snap);
            if (middle >= floor && (middle - cell.radius >= floor || -cell.greatest(leaf.face, -1) >= floor)) {
                return FaceTree.NOWHERE;
            }
            boolean holds = middle <= below && (middle + cell.radius <= below || cell.greatest(leaf.face, 1) <= below);
            return holds ? FaceTree.EVERYWHERE : leaf;
        });
    }

    private @Nullable Vector3dc find(@Nullable Polytope cell, FaceTree whole, double level, int depth) {
        FaceTree solid = cell == null ? FaceTree.NOWHERE : within(cell, whole, level, level + snap);
        if (cell == null || solid.isNowhere()) {
            return null;
        }
        work -= 20;
        if (solid.at(cell.centre) < level - snap || isSpent() || depth == MAX_DEPTH) {
            return cell.centre;
        }
        Leaf leaf = next(solid, cell.centre);
        if (leaf.face.isPlane()) {
            return split(cell, leaf.face.grown(level), solid, solid, level, depth);
        }
        if (level == 0 && leaf.surface != 0 && solid.any(other -> other.surface == -leaf.surface)) {
            Vector3dc found = find(cell, given(solid, leaf), 0, depth + 1);
            return found != null ? found : find(cell, given(solid, leaf.not()), 0, depth + 1);
        }
        Face tangent = leaf.face.tangent(cell.centre);
        Vector3d corner = cell.furthestBelow(leaf.face, tangent);
        double sag = Math.max(0, tangent.at(corner) - leaf.face.at(corner));
        Face bound = tangent.grown(sag + level - CURVED_SNAPS * snap / 2);
        if (bound.at(cell.centre) > 0) {
            FaceTree outside = solid.map(other -> other.equals(leaf) ? FaceTree.NOWHERE : other);
            return split(cell, bound, solid, outside, level, depth);
        }
        // A hollow face lies nearer to its tangent over a narrower arc.
        Vector3d way = corner.sub(cell.centre);
        way.fma(-way.dot(leaf.face.axis()), leaf.face.axis());
        Vector3d spoke = leaf.face.spoke(cell.centre);
        way.fma(spoke.length() > way.length() ? -way.dot(spoke) / spoke.lengthSquared() : 0, spoke);
        return split(cell, Face.plane(way.normalize(), way.dot(cell.centre)), solid, solid, level, depth);
    }

    /** A plane that all of the solid lies behind halves the work for nothing. */
    private static Leaf next(FaceTree solid, Vector3dc p) {
        for (FaceTree factor : solid.factors()) {
            if (factor instanceof Leaf leaf && leaf.face.isPlane()) {
                return leaf;
            }
        }
        return solid.deciding(p);
    }

    private @Nullable Vector3dc split(
            Polytope cell, Face plane, FaceTree behind, FaceTree before, double level, int depth) {
        Vector3dc found = find(cell.behind(plane, snap / 4), behind, level, depth + 1);
        return found != null || before.isNowhere()
                ? found
                : find(cell.behind(plane.negate(), snap / 4), before, level, depth + 1);
    }

    /** The solid's part behind a curved face. */
    private static FaceTree given(FaceTree solid, Leaf leaf) {
        return leaf.and(solid.map(other -> other.surface == leaf.surface
                ? FaceTree.EVERYWHERE
                : other.surface == -leaf.surface ? FaceTree.NOWHERE : other));
    }
}

package io.isomarch.clay;

import static io.isomarch.clay.Lattice.HALF_DIAGONAL;
import static io.isomarch.clay.ScalarField.FINE;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Leaf;
import io.isomarch.shape.sampled.Sculpted;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds points on a clay's surfaces within one <i>tile</i>: a brick of a coarser lattice. They depend only on the base and on the
 * leaves in that tile. Lengths here are in the clay's own cells.
 */
final class Seeder {
    /**
     * The base's surface.
     *
     * @param kept what may still show
     * @param gone what lies in the region, and places that the base's field is low for no other reason
     */
    record OfBase(SeedSet kept, SeedSet gone) {}

    private static final int ROUNDS = 8;

    /** A search that ends on a greater value has found no surface. */
    private static final double FOUND = 0.1;

    private final BrickTree solid;
    /** The coarser lattice's cell. */
    private final int spacing;

    private final SampleBox leaves;
    /** The tile's first sample. */
    private final Vector3d origin = new Vector3d();

    private final Vector3d point = new Vector3d();
    private final Vector3d gradient = new Vector3d();
    private final Vector3d next = new Vector3d();

    Seeder(BrickTree solid, int spacing, BrickKey tile) {
        this.solid = solid;
        this.spacing = spacing;
        int x = firstLeaf(tile.x());
        int y = firstLeaf(tile.y());
        int z = firstLeaf(tile.z());
        leaves = new SampleBox(x, y, z, x + spacing, y + spacing, z + spacing);
        origin.set(x, y, z).mul(Brick.CELLS).add(new Vector3d(spacing / 2.0 - 0.5));
        origin.fma(spacing - 1, Sculpted.SHIFT);
    }

    private int firstLeaf(int tile) {
        return BrickTree.ORIGIN + spacing * (tile - BrickTree.ORIGIN);
    }

    /** The coordinate of the tile that holds a leaf. */
    static int tile(int leaf, int spacing) {
        return BrickTree.ORIGIN + Math.floorDiv(leaf - BrickTree.ORIGIN, spacing);
    }

    private Vector3dc inTile(Vector3dc p) {
        return p.sub(origin, new Vector3d()).div(spacing);
    }

    private void forEachLeaf(SampleBox box, BrickTree.Visitor visitor) {
        solid.forEachLeaf((x, y, z, side) -> box.meets(new SampleBox(x, y, z, x + side, y + side, z + side)), visitor);
    }

    SeedSet ofSamples() {
        List<Vector3dc> found = new ArrayList<>();
        forEachLeaf(leaves, (i, j, k, side, leaf) -> {
            DenseGrid grid = new DenseGrid(
                    SampleBox.ofBricks(i, j, k, 1), ((Leaf) leaf).solid().unpack());
            ScalarField spline = grid::spline;
            grid.box.grown(-1).forEach((x, y, z) -> {
                if (Math.abs(grid.get(x, y, z)) < HALF_DIAGONAL) {
                    // A sample lies up to a cell from its surface point. Where the samples fade to the base, a spline
                    // that only comes near 0 may still show a surface.
                    double region = region(point.set(x, y, z));
                    double tolerance = region > -Sculpted.FADE_WIDTH - HALF_DIAGONAL ? Sculpted.FADE : FOUND;
                    if (region < Sculpted.RIM + HALF_DIAGONAL && project(spline, 1) < tolerance) {
                        found.add(inTile(point));
                    }
                }
            });
        });
        return SeedSet.thinned(found);
    }

    /** The base's surface in this tile, for a band of this reach. */
    OfBase ofBase(Lattice lattice, ImplicitSolid base, double reach) {
        SampleBox cells = SampleBox.ofBricks(leaves.x0(), leaves.y0(), leaves.z0(), spacing);
        if (Math.abs(cells.read(lattice.bound(base))) > cells.radius() + reach) {
            return new OfBase(SeedSet.NONE, SeedSet.NONE);
        }
        BaseSearch search = new BaseSearch(lattice.field(base), lattice.bound(base), reach);
        Vector3d corner = new Vector3d(leaves.x0(), leaves.y0(), leaves.z0())
                .mul(Brick.CELLS)
                .sub(0.5, 0.5, 0.5);
        new SampleBox(0, 0, 0, 3, 3, 3)
                .forEach((x, y, z) -> search.visit(
                        new Vector3d(2 * x + 1, 2 * y + 1, 2 * z + 1)
                                .mul(spacing)
                                .add(corner),
                        2 * spacing));
        return new OfBase(
                SeedSet.thinned(search.kept), SeedSet.thinned(search.gone).with(search.low));
    }

    private final class BaseSearch {
        final List<Vector3dc> kept = new ArrayList<>();
        final List<Vector3dc> gone = new ArrayList<>();
        final List<Vector3dc> low = new ArrayList<>();
        private final ScalarField field;
        private final ScalarField bound;
        private final double reach;

        BaseSearch(ScalarField field, ScalarField bound, double reach) {
            this.field = field;
            this.bound = bound;
            this.reach = reach;
        }

        void visit(Vector3dc middle, double side) {
            boolean isLargest = side > spacing;
            // A seam in the base can keep its field low far from any surface.
            if (isLargest && region(middle) < 0 && Math.abs(field.at(middle)) < reach) {
                low.add(inTile(middle));
            }
            if (Math.abs(bound.at(middle)) > HALF_DIAGONAL * side) {
                return;
            }
            if (isLargest && lands(middle, side) && region(point) < 0) {
                addSlowRise();
            }
            // Where the region ends, a speck may be all that is left of the surface in a cube.
            if (isLargest || (side > 2 && holdsRegionsEdge(middle, side))) {
                for (int i = 0; i < 8; i++) {
                    Vector3d corner = new Vector3d((i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5);
                    visit(corner.mul(side / 2).add(middle), side / 2);
                }
            } else if (lands(middle, side)) {
                double region = region(point);
                if (region > -Sculpted.FADE_WIDTH) {
                    kept.add(inTile(point));
                }
                if (region < 0) {
                    gone.add(inTile(point));
                }
            }
        }

        private boolean lands(Vector3dc from, double side) {
            point.set(from);
            return project(field, side) < FOUND
                    && leaves.meets(BrickKey.at(point.x, point.y, point.z).around(0));
        }

        /**
         * Where the base's field rises more slowly than distance, it stays under the reach further out. This adds a
         * point that much further out, so the band covers it.
         */
        private void addSlowRise() {
            field.gradient(point, field.at(point), gradient);
            for (int side = -1; side <= 1 && gradient.isFinite(); side += 2) {
                double further = 0;
                for (int round = 0; round < 3; round++) {
                    point.fma(side * (1.1 * reach + further), gradient, next);
                    further = Math.min(reach, further + Math.max(0, reach - Math.abs(field.at(next))));
                }
                if (further > spacing / 2.0) {
                    low.add(inTile(point.fma(side * further, gradient, next)));
                }
            }
        }
    }

    private boolean holdsRegionsEdge(Vector3dc middle, double side) {
        double half = side / 2 - FINE;
        SampleBox box = BrickKey.at(middle.x() - half, middle.y() - half, middle.z() - half)
                .around(0)
                .hull(BrickKey.at(middle.x() + half, middle.y() + half, middle.z() + half)
                        .around(0));
        boolean[] holds = {false};
        forEachLeaf(box, (x, y, z, one, leaf) -> holds[0] |= !((Leaf) leaf).isInRegion());
        return holds[0];
    }

    private double region(Vector3dc p) {
        BrickKey brick = BrickKey.at(p.x(), p.y(), p.z());
        return ((Leaf) solid.leaf(brick.x(), brick.y(), brick.z()))
                .regionAt(
                        (p.x() - brick.corner(0)) / Brick.CELLS,
                        (p.y() - brick.corner(1)) / Brick.CELLS,
                        (p.z() - brick.corner(2)) / Brick.CELLS);
    }

    /** Moves the point to the surface in its cube by Newton's method, and returns the size of the field where it ends. */
    private double project(ScalarField field, double side) {
        double value = field.at(point);
        double longest = 2 * side;
        for (int round = 0; round < ROUNDS && Math.abs(value) > FINE; round++) {
            double step = Math.abs(value) / field.gradient(point, value, gradient);
            if (!gradient.isFinite() || (round == 0 && step > longest)) {
                break;
            }
            step = Math.min(step, longest);
            double found = field.at(point.fma(-Math.copySign(step, value), gradient, next));
            if (Math.abs(found) >= Math.abs(value)) {
                longest = step / 2;
            } else if (Double.isNaN(found) && step > side) {
                break;
            } else {
                // A spline is not known past its brick, so a short step there is trusted.
                point.set(next);
                value = Double.isNaN(found) ? 0 : found;
            }
        }
        return Math.abs(value);
    }
}

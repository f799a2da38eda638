package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the solid in a brick as it is drawn: by the spline's sign in the region, and by the base's outside it. */
final class Voxelizer {
    /** The base is read at the corners of a brick's cells, and a ring around them. */
    private static final int CORNERS = Brick.CELLS + 3;

    /** Where the base's second differences are less than this share of its slope, their spline is true to 0.04 cells. */
    private static final double GENTLE = 0.3;

    /** At a crease or a thread the spline is off by about half of those differences, at most. */
    private static final double ERROR_PER_BEND = 0.6;

    private final Lattice lattice;
    private final @Nullable ImplicitSolid base;
    /** A cache: all versions of a clay have the same base, and it is slow to evaluate. */
    private final Map<BrickKey, Voxels> ofBase = new HashMap<>();

    Voxelizer(Lattice lattice, @Nullable ImplicitSolid base) {
        this.lattice = lattice;
        this.base = base;
    }

    /** Whether all of a leaf lies outside the region. */
    boolean showsBase(Leaf leaf) {
        return base != null && region(leaf, -1) < 0;
    }

    Voxels of(SparseVolume volume, BrickKey brick) {
        Leaf leaf = volume.leaf(brick.x(), brick.y(), brick.z());
        ImplicitSolid solid = base;
        if (solid == null || region(leaf, 1) < 0) {
            return of(leaf.solid());
        }
        Voxels outside = ofBase.computeIfAbsent(brick, key -> readBase(key, solid));
        if (showsBase(leaf)) {
            return outside;
        }
        Voxels inside = of(leaf.solid());
        if (inside.equals(outside)) {
            return inside;
        }
        int[] rows = new int[Voxels.ROWS];
        double step = 1.0 / Voxels.LAST;
        for (int i = 0; i < rows.length; i++) {
            int y = i % Voxels.SIDE;
            int z = i / Voxels.SIDE;
            rows[i] = outside.row(y, z);
            for (int disputed = rows[i] ^ inside.row(y, z); disputed != 0; disputed &= disputed - 1) {
                int x = Integer.numberOfTrailingZeros(disputed);
                rows[i] ^= leaf.regionAt(step * x, step * y, step * z) < 0 ? 1 << x : 0;
            }
        }
        return Voxels.of(rows);
    }

    /** The greatest value in a leaf of the region's distance times a sign. */
    private static double region(Leaf leaf, int sign) {
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < Leaf.REGION_POINTS; i++) {
            int y = i / 3 % 3;
            int z = i / 9;
            greatest = Math.max(greatest, sign * leaf.regionAt(i % 3 / 2.0, y / 2.0, z / 2.0));
        }
        return greatest;
    }

    /** About how many cells deep a brick lies in the base, or 0. */
    double depth(BrickKey brick) {
        return base == null ? 0 : Math.max(0, -brick.samples().read(lattice.bound(base)));
    }

    private static Voxels of(Brick brick) {
        if (brick.isUniform()) {
            return brick.equals(Brick.HIGH) ? Voxels.EMPTY : Voxels.FULL;
        }
        return Voxels.of(signs(brick.unpack(), Brick.SIDE));
    }

    /** Reading the base at every point would take milliseconds. So it is interpolated, but for where it bends sharply. */
    private Voxels readBase(BrickKey brick, ImplicitSolid solid) {
        ScalarField bound = lattice.bound(solid);
        double half = Brick.CELLS / 2.0;
        int side = side(bound, brick.corner(0) + half, brick.corner(1) + half, brick.corner(2) + half, half);
        if (side != 0) {
            return side > 0 ? Voxels.EMPTY : Voxels.FULL;
        }
        ScalarField field = lattice.field(solid);
        ScalarField local = (x, y, z) -> field.at(brick.corner(0) + x, brick.corner(1) + y, brick.corner(2) + z);
        DenseGrid corners = new DenseGrid(new SampleBox(-1, -1, -1, CORNERS - 1, CORNERS - 1, CORNERS - 1), 0);
        corners.box.forEach((x, y, z) -> corners.set(x, y, z, local.at(x, y, z)));
        int[] rows = signs(corners.values, CORNERS);
        SampleBox points = new SampleBox(0, 0, 0, Voxels.SIDE, Voxels.SIDE, Voxels.SIDE);
        int n = Voxels.PER_CELL;
        double step = 1.0 / n;
        corners.box.grown(-1).forEach((i, j, k) -> {
            double error = error(corners, corners.index(i, j, k));
            if (error == 0) {
                return;
            }
            SampleBox cell = new SampleBox(n * i, n * j, n * k, n * i, n * j, n * k).grown(n / 2.0);
            cell.overlap(points).forEach((x, y, z) -> {
                if (Math.abs(corners.spline(step * x, step * y, step * z)) < error) {
                    int bit = local.at(step * x, step * y, step * z) < 0 ? 1 : 0;
                    rows[y + Voxels.SIDE * z] = (rows[y + Voxels.SIDE * z] & ~(1 << x)) | bit << x;
                }
            });
        });
        return Voxels.of(rows);
    }

    /** The sign all over a cube, if the bound proves it in a few steps, or else 0. */
    private static int side(ScalarField bound, double x, double y, double z, double half) {
        double distance = bound.at(x, y, z);
        int sign = distance < 0 ? -1 : 1;
        double margin = Math.abs(distance) - 0.1;
        if (margin > Math.sqrt(3) * half) {
            return sign;
        }
        double h = half / 2;
        for (int child = 0; child < 8; child++) {
            double dx = (child & 1) == 0 ? -h : h;
            double dy = (child & 2) == 0 ? -h : h;
            double dz = (child & 4) == 0 ? -h : h;
            if (half < 1 || margin < h || side(bound, x + dx, y + dy, z + dz, h) != sign) {
                return 0;
            }
        }
        return sign;
    }

    /** How far the spline may be from the field in a sample's cell, or 0 if that cannot matter. */
    private static double error(DenseGrid samples, int i) {
        float[] v = samples.values;
        double bend = 0;
        double squaredSlope = 0;
        for (int axis = 0; axis < 3; axis++) {
            double before = v[i - samples.stride(axis)] - v[i];
            double after = v[i + samples.stride(axis)] - v[i];
            bend += Math.abs(before + after);
            squaredSlope += Math.max(before * before, after * after);
        }
        // A crease that cuts just a corner of the cell shows only along a diagonal.
        for (int corner = 0; corner < 4; corner++) {
            int step = 1 + (corner % 2 * 2 - 1) * samples.row + (corner / 2 * 2 - 1) * samples.layer;
            bend = Math.max(bend, Math.abs(v[i - step] + v[i + step] - 2 * v[i]));
        }
        return v[i] * v[i] < squaredSlope && bend * bend > GENTLE * GENTLE * squaredSlope ? ERROR_PER_BEND * bend : 0;
    }

    /** The rows of a spline whose cube of coefficients is centred on the brick. It is blended one axis at a time. */
    private static int[] signs(float[] coefficients, int side) {
        int[] nearest = new int[Voxels.SIDE];
        double[] share = new double[Voxels.SIDE];
        for (int p = 0; p < Voxels.SIDE; p++) {
            double place = (side - Brick.CELLS) / 2.0 + (double) p / Voxels.PER_CELL;
            nearest[p] = Math.min((int) place, side - 2);
            share[p] = place - nearest[p];
        }
        int[] rows = new int[Voxels.ROWS];
        float[] plane = new float[side * side];
        float[] line = new float[side];
        for (int z = 0; z < Voxels.SIDE; z++) {
            blend(coefficients, nearest[z], share[z], plane);
            for (int y = 0; y < Voxels.SIDE; y++) {
                int negative = blend(plane, nearest[y], share[y], line);
                int row = negative == side ? Voxels.FULL_ROW : 0;
                for (int x = 0; negative % side != 0 && x < Voxels.SIDE; x++) {
                    int i = nearest[x];
                    row |= Brick.blend(line[i - 1], line[i], line[i + 1], share[x]) < 0 ? 1 << x : 0;
                }
                rows[y + Voxels.SIDE * z] = row;
            }
        }
        return rows;
    }

    /** Blends three slices of an array into one, and counts its negative values. */
    private static int blend(float[] slices, int middle, double t, float[] dest) {
        int size = dest.length;
        int negative = 0;
        for (int i = 0, at = middle * size; i < size; i++, at++) {
            dest[i] = (float) Brick.blend(slices[at - size], slices[at], slices[at + size], t);
            negative += dest[i] < 0 ? 1 : 0;
        }
        return negative;
    }
}

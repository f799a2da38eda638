package io.isomarch.plan.list;

import io.isomarch.shape.node.Bounds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An octree over an edit list, far finer than the list's own, for one thread that samples an unchanging list densely,
 * as a mesher does. Cells are pruned when first read, and all are dropped when there are too many.
 */
final class LazyOctree {
    static final int MIN_OPERANDS = 32;

    private static final int MAX_NODES = 1 << 15;
    private static final int MAX_DEPTH = 24;
    private static final int SHORT_LIST = 2;

    private static final class Cube {
        final Entries entries = new Entries();

        @Nullable
        Cube @Nullable [] children;

        boolean splits;
    }

    final EditList list;

    private final Pruner pruner;

    /** The one surface that all the operands have everywhere, or null. Meshing is a fifth slower without it. */
    final double @Nullable [] commonSurface;

    private final double side;
    private final double perSide;
    private final double[] corner = new double[3];
    private final int depth;
    /** The cubes round the last point, by how many halvings each lies above the finest. */
    private final Cube[] path;

    private int lowest;
    private int nodes;
    private int lastX;
    private int lastY;
    private int lastZ;

    LazyOctree(EditList list, ListStore store, double wantedSide) {
        this.list = list;

        // Pruning runs in the middle of an evaluation, so it needs an evaluator of its own.
        Evaluator spare = new Evaluator(store);
        pruner = new Pruner(spare, false);
        commonSurface = spare.commonSurface(list);

        double[] hull = list.hull;
        double length = 1.5 * Bounds.longestSide(hull);
        side = Math.max(wantedSide, Math.scalb(length, 1 - MAX_DEPTH));
        perSide = 1 / side;
        depth = Math.max(0, Math.getExponent(length / side) + 1);
        Arrays.setAll(corner, axis -> (hull[axis] + hull[3 + axis] - Math.scalb(side, depth)) / 2);
        path = new Cube[depth + 1];
        forget();
    }

    private void forget() {
        path[depth] = new Cube();
        lowest = depth;
        nodes = 0;
    }

    /** The operands that matter at a point, or null outside the tree.  */
    @Nullable
    Entries at(double x, double y, double z) {
        int i = (int) Math.floor((x - corner[0]) * perSide);
        int j = (int) Math.floor((y - corner[1]) * perSide);
        int k = (int) Math.floor((z - corner[2]) * perSide);
        if ((i | j | k) >>> depth != 0 || depth == 0) {
            return null;
        }
        int shared = Integer.SIZE - Integer.numberOfLeadingZeros((i ^ lastX) | (j ^ lastY) | (k ^ lastZ));
        if (shared > lowest || lowest == depth) {
            descend(Math.max(shared, lowest), i, j, k);
        }
        return path[lowest].entries;
    }

    private void descend(int from, int i, int j, int k) {
        lowest = from;
        if (nodes > MAX_NODES) {
            forget();
        }
        lastX = i;
        lastY = j;
        lastZ = k;
        while (lowest == depth || (lowest > 0 && path[lowest].splits)) {
            Cube parent = path[lowest];
            Entries candidates = lowest == depth ? list.all : parent.entries;
            lowest--;
            @Nullable Cube[] children = parent.children == null ? new Cube[8] : parent.children;
            int index = (i >> lowest & 1) + 2 * (j >> lowest & 1) + 4 * (k >> lowest & 1);
            Cube child = children[index];
            if (child == null) {
                child = prune(candidates, i >> lowest, j >> lowest, k >> lowest, Math.scalb(side, lowest));
                children[index] = child;
                parent.children = children;
            }
            path[lowest] = child;
        }
    }

    private Cube prune(Entries candidates, int i, int j, int k, double size) {
        pruner.aim(
                corner[0] + (i + 0.5) * size,
                corner[1] + (j + 0.5) * size,
                corner[2] + (k + 0.5) * size,
                CellTree.RADIUS_PER_SIDE * size);
        pruner.prune(list.operands, candidates);
        Cube cube = new Cube();
        cube.entries.set(pruner.kept, pruner.first, pruner.end);
        // Only cells on the surface split, since few samples fall elsewhere.
        cube.splits = cube.entries.size() > SHORT_LIST && pruner.low <= 0 && pruner.high >= 0;
        nodes++;
        return cube;
    }
}

package io.isomarch.plan;

import io.isomarch.expr.graph.Op;
import io.isomarch.jvm.Routine;
import io.isomarch.shape.node.Box;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An octree over an edit list with cells of a chosen size, far finer than the list's own. It is for one thread that
 * reads a list densely while it does not change, as a mesher does: cells are pruned when first read, and forgotten when
 * there are too many.
 */
final class CloseUp {
    static final int MIN_OPERANDS = 32;

    private static final int MAX_NODES = 1 << 15;
    private static final int MAX_DEPTH = 24;
    private static final int SHORT_LIST = 2;
    /** A little over half a cube's diagonal, for points that rounding puts in the wrong cell. */
    private static final double RADIUS_PER_SIDE = 0.867;

    private static final class Cube {
        final Entries entries = new Entries();

        @Nullable
        Cube @Nullable [] children;

        boolean splits;
    }

    final EditList list;

    private final Evaluator evaluator;
    private final Pruner pruner;
    /** What a fold reads of each operand, side by side. */
    private final Operand[] operands;

    private final Routine[] routines;
    private final int[] rows;
    /** The one surface that all the operands have everywhere, or null. */
    private final double @Nullable [] plain;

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

    CloseUp(EditList list, Store store, Evaluator evaluator, double wantedSide) {
        this.list = list;
        this.evaluator = evaluator;
        // Pruning happens in the middle of the evaluator's own question, and must not disturb it.
        Evaluator spare = new Evaluator(store);
        pruner = new Pruner(spare, false);
        operands = list.operands.toArray(Operand[]::new);
        routines = Arrays.stream(operands)
                .map(operand -> operand.instance.kind.routine(Channel.DISTANCE))
                .toArray(Routine[]::new);
        rows = Arrays.stream(operands)
                .mapToInt(operand -> operand.instance.offset)
                .toArray();
        plain = commonSurface(list.operands, spare);
        double[] hull = list.hull;
        double length = 1.5 * Math.max(hull[3] - hull[0], Math.max(hull[4] - hull[1], hull[5] - hull[2]));
        side = Math.max(wantedSide, Math.scalb(length, 1 - MAX_DEPTH));
        perSide = 1 / side;
        depth = Math.max(0, Math.getExponent(length / side) + 1);
        Arrays.setAll(corner, axis -> (hull[axis] + hull[3 + axis] - Math.scalb(side, depth)) / 2);
        path = new Cube[depth + 1];
        forget();
    }

    private static double @Nullable [] commonSurface(List<Operand> operands, Evaluator evaluator) {
        double[] common = null;
        int count = Evaluator.SURFACE_NUMBERS;
        for (Operand operand : operands) {
            if (operand.cuts) {
                continue;
            }
            if (!operand.instance.kind.code(Channel.SURFACE).stream()
                    .allMatch(term -> term.op() == Op.DATA || term.isLiteral())) {
                return null;
            }
            evaluator.surfaceAtOrigin(operand.instance);
            common = common == null ? Arrays.copyOfRange(evaluator.out, 1, 1 + count) : common;
            if (!Arrays.equals(common, 0, count, evaluator.out, 1, 1 + count)) {
                return null;
            }
        }
        return common;
    }

    /** Whether the list has one surface everywhere, which is then copied out. */
    boolean isPlain(double[] dest) {
        if (plain != null) {
            System.arraycopy(plain, 0, dest, 0, plain.length);
        }
        return plain != null;
    }

    /** The value of a list of unit slope. Its operands are of few kinds, which the JIT can inline here. */
    double distance(Entries entries, double[] data, double x, double y, double z) {
        double field = Box.ENDLESS;
        for (int i = 0; i < entries.size(); i++) {
            int at = entries.get(i);
            field = operands[at].join(
                    field, operands[at].sign * routines[at].run(data, rows[at], x, y, z, evaluator), evaluator);
        }
        return field;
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
                RADIUS_PER_SIDE * size);
        pruner.prune(list.operands, candidates);
        Cube cube = new Cube();
        cube.entries.set(pruner.kept, pruner.first, pruner.end);
        // Away from the surface there are few readers.
        cube.splits = cube.entries.size() > SHORT_LIST && pruner.low <= 0 && pruner.high >= 0;
        nodes++;
        return cube;
    }
}

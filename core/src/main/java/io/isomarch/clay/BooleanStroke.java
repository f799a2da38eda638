package io.isomarch.clay;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Seam;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import java.util.function.ToDoubleFunction;

/** Adds the brush, or cuts it away. By De Morgan's law a cut is a union with the air. */
record BooleanStroke(boolean cuts, Seam seam, double width) implements Stroke {
    private static final Scalar FIRST = (Scalar) Terms.input(new Argument("first", 0, true), 1);
    private static final Scalar SECOND = (Scalar) Terms.input(new Argument("second", 1, true), 1);

    /** Within this many cells of both surfaces, a hard union may be deeper than either operand. */
    private static final float CREASE = 2;

    /** The radius of the search for that depth, in cells. */
    private static final int SEARCH = 3;

    /** What that search can overstate, because it has only the lattice's directions. */
    private static final float SEARCH_ERROR = 0.08f;

    @Override
    public Leaf inside() {
        return cuts ? Leaf.AIR : Leaf.SOLID;
    }

    @Override
    public DenseGrid apply(DenseGrid old, DenseGrid brush) {
        float sign = cuts ? -1 : 1;
        Interpreter blend = new Interpreter(seam.union(FIRST, SECOND, Scalar.of(width)));
        double[] pair = new double[2];
        ToDoubleFunction<Term> leaves = leaf -> pair[leaf.equals(FIRST) ? 0 : 1];
        DenseGrid union = new DenseGrid(old.box, 0);
        for (int i = 0; i < union.values.length; i++) {
            float a = sign * old.values[i];
            float b = brush.values[i];
            float least = Float.isNaN(a) && b <= -Brick.BAND ? b : Math.min(a, b);
            pair[0] = a;
            pair[1] = b;
            boolean blends = Math.abs(a - b) < width && b < width + Brick.BAND;
            union.values[i] = blends ? (float) blend.evaluate(leaves) : least;
        }
        if (width == 0) {
            union.box.grown(-SEARCH).forEach((x, y, z) -> {
                int i = union.index(x, y, z);
                if (union.values[i] < 0 && Math.abs(old.values[i]) < CREASE && Math.abs(brush.values[i]) < CREASE) {
                    union.values[i] = Math.min(union.values[i], SEARCH_ERROR - depth(union, i));
                }
            });
        }
        for (int i = 0; i < union.values.length; i++) {
            union.values[i] *= sign;
        }
        return union;
    }

    /**
     * Outside a hard union its field is exact, so each sample there is the middle of an empty ball. The nearest ball gives
     * the depth of a sample inside, also beside a seam, where the spline would otherwise have a groove.
     */
    private static float depth(DenseGrid union, int sample) {
        float depth = SEARCH;
        for (int z = -SEARCH; z <= SEARCH; z++) {
            for (int y = -SEARCH; y <= SEARCH; y++) {
                for (int x = -SEARCH; x <= SEARCH; x++) {
                    float clear = union.values[sample + x + y * union.row + z * union.layer];
                    if (clear >= 0) {
                        depth = Math.min(depth, (float) Math.sqrt(x * x + y * y + z * z) - clear);
                    }
                }
            }
        }
        return depth;
    }

    @Override
    public double paintShare(double old, double brush) {
        double edge = paintEdge();
        double nearer = Painter.ramp((cuts ? -old : old) - brush, edge) * Painter.ramp(width + 2.4 - brush, PAINT_EDGE);
        // What is added has its material all through.
        return cuts ? nearer : Math.max(nearer, Painter.ramp(-brush - 2.4, PAINT_EDGE));
    }

    @Override
    public boolean adds() {
        return !cuts;
    }
}

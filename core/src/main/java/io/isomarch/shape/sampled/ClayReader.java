package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.BulkData;
import java.util.List;

/**
 * Reads a {@link BrickTree} at a point. The arguments are the root's handle and height, the leaf's coordinates from the
 * root's corner, and the point's place in that leaf, from 0 to 1. Each has a twin in GLSL.
 */
record ClayReader(String glslName, String chunk, String type, List<String> members, List<Integer> results)
        implements BulkData.Reader {
    /**
     * Gives the signed spline, the region's distance, the unsigned distance to the sampled surface at any range, and the
     * {@link Clearing}, all in cells. Only the lesser of the last two is used, so either may be a lower bound once it
     * exceeds the other or the limit.
     *
     * <p>Its further arguments are the distance's top level, that limit, the gap to the samples' box, the clearing's top level,
     * the largest cell of the clearing to read, the size of the base's field, and the factor by which the distance must
     * exceed the others before its search stops.
     */
    static final ClayReader SOLID =
            new ClayReader("claySolid", "clay-solid", "vec4", List.of(".xyz", ".w"), List.of(3, 1));

    /** Gives a leaf's spline alone. */
    static final ClayReader SPLINE = new ClayReader("claySpline", "clay-spline", "float", List.of(""), List.of(1));

    /** Gives the numbers of a {@link PaintLeaf}, three at a time. */
    static final ClayReader PAINT = new ClayReader(
            "clayPaint", "clay-paint", "mat4x3", List.of("[0]", "[1]", "[2]", "[3]"), List.of(3, 3, 3, 3));

    /** A level is used alone up to this many of its cells, and the next coarser one has taken over at twice that. */
    static final double NEAR = 1.5;

    /** The band, plus twice {@link Sculpted#FADE}. */
    private static final double MARGIN = 4.7;

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void read(BulkData data, double[] numbers) {
        if (this == SOLID) {
            solid(data, numbers);
        } else if (this == SPLINE) {
            numbers[0] = ((Leaf) leaf(data, numbers, Leaf.UNTOUCHED)).solid().at(numbers[5], numbers[6], numbers[7]);
        } else {
            ((PaintLeaf) leaf(data, numbers, PaintLeaf.BARE)).read(numbers[5], numbers[6], numbers[7], numbers);
        }
    }

    private static void solid(BulkData data, double[] numbers) {
        int x = (int) numbers[2];
        int y = (int) numbers[3];
        int z = (int) numbers[4];
        double u = numbers[5];
        double v = numbers[6];
        double w = numbers[7];
        int height = (int) numbers[1];
        int top = (int) numbers[8];
        double limit = numbers[9];
        double gap = numbers[10];
        int clearingTop = (int) numbers[11];
        double span = numbers[12];
        double lead = numbers[14];

        boolean isHeld = (x | y | z) >>> (2 * height) == 0;
        Block block = isHeld ? (Block) data : Leaf.UNTOUCHED;
        int deepest = height + 1;
        while (block instanceof Branch branch) {
            block = branch.get(Branch.slot(--deepest, 0, x, y, z));
        }
        Leaf leaf = (Leaf) block;
        double near = leaf.solid().at(u, v, w);
        double region = leaf.regionAt(u, v, w);
        // The levels inside the branch that is missing have no bricks here.
        int level = Math.min(2 * deepest - 2, top);
        double far = Math.max(Math.abs(near), region) * (1 << level);
        double weight = coarserShare(far);
        double known = Math.max(numbers[13], -region);
        double clear = 0;
        // One below the first level whose band exceeds the known distance.
        int clearingLevel = Math.max(2 * deepest - 2, Math.getExponent(known / Brick.BAND));
        while (isHeld) {
            if (weight > 0 && level < top && far < Math.min(limit, lead * known + MARGIN)) {
                double coarse =
                        ((Brick) BrickTree.find((Branch) data, height, ++level, x, y, z)).at(level, x, y, z, u, v, w);
                far += weight * Math.max(0, coarse * (1 << level) - far);
                weight *= coarserShare(coarse);
            } else if (clearingLevel < clearingTop
                    && 2 << clearingLevel < span
                    && known < Math.min(limit, Math.max(far + 1, gap))) {
                double stored = ((Brick) BrickTree.find((Branch) data, height, - ++clearingLevel, x, y, z))
                        .at(clearingLevel, x, y, z, u, v, w);
                clear = Math.max(clear, (1 << clearingLevel) * Clearing.bound(stored));
                known = Math.max(known, clear);
            } else {
                break;
            }
        }
        numbers[0] = near;
        numbers[1] = region;
        numbers[2] = far;
        numbers[3] = clear;
    }

    private static Block leaf(BulkData root, double[] numbers, Block background) {
        int height = (int) numbers[1];
        int x = (int) numbers[2];
        int y = (int) numbers[3];
        int z = (int) numbers[4];
        return (x | y | z) >>> (2 * height) == 0 ? BrickTree.find((Branch) root, height, 0, x, y, z) : background;
    }

    private static double coarserShare(double cells) {
        return Math.max(0, Math.min(1, cells / NEAR - 1));
    }
}

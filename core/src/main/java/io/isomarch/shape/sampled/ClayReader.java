package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.BulkData;
import java.util.Collections;
import java.util.List;

/**
 * Reads a {@link BrickTree} at a point. The arguments are the root's handle and height, the leaf's coordinates from the
 * root's corner, and the point's place in that leaf, from 0 to 1. Each has a twin in GLSL.
 */
enum ClayReader implements BulkData.Reader {
    /**
     * Also takes the top level and a limit. Gives, in cells, the signed spline, the region's distance, and the distance to
     * the sampled surface with no sign and no band, or past the limit a lower bound on that.
     */
    SOLID("claySolid", "clay-solid", "vec3", List.of("")) {
        @Override
        public void read(BulkData data, double[] numbers) {
            int x = (int) numbers[2];
            int y = (int) numbers[3];
            int z = (int) numbers[4];
            double u = numbers[5];
            double v = numbers[6];
            double w = numbers[7];
            int height = (int) numbers[1];
            int top = (int) numbers[8];
            double limit = numbers[9];

            Block block = (x | y | z) >>> (2 * height) == 0 ? (Block) data : Leaf.UNTOUCHED;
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
            while (weight > 0 && far < limit && level < top) {
                int mask = (1 << ++level) - 1;
                double scale = 1.0 / (1 << level);
                double coarse = ((Brick) BrickTree.find((Branch) data, height, level, x, y, z))
                        .at(((x & mask) + u) * scale, ((y & mask) + v) * scale, ((z & mask) + w) * scale);
                far += weight * Math.max(0, coarse * (1 << level) - far);
                weight *= coarserShare(coarse);
            }
            numbers[0] = near;
            numbers[1] = region;
            numbers[2] = far;
        }
    },

    /** Gives the numbers of a {@link PaintLeaf}, three at a time. */
    PAINT("clayPaint", "clay-paint", "mat4x3", List.of("[0]", "[1]", "[2]", "[3]")) {
        @Override
        public void read(BulkData data, double[] numbers) {
            int x = (int) numbers[2];
            int y = (int) numbers[3];
            int z = (int) numbers[4];
            int height = (int) numbers[1];
            Block leaf = (x | y | z) >>> (2 * height) == 0
                    ? BrickTree.find((Branch) data, height, 0, x, y, z)
                    : PaintLeaf.BARE;
            ((PaintLeaf) leaf).read(numbers[5], numbers[6], numbers[7], numbers);
        }
    };

    /** A level answers alone up to so many of its cells, and the next has taken over at twice that. */
    static final double NEAR = 1.5;

    private final String glslName;
    private final String chunk;
    private final String type;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> members;

    ClayReader(String glslName, String chunk, String type, List<String> members) {
        this.glslName = glslName;
        this.chunk = chunk;
        this.type = type;
        this.members = members;
    }

    private static double coarserShare(double cells) {
        return Math.max(0, Math.min(1, cells / NEAR - 1));
    }

    @Override
    public List<Integer> results() {
        return Collections.nCopies(members.size(), 3);
    }

    @Override
    public String glslName() {
        return glslName;
    }

    @Override
    public String chunk() {
        return chunk;
    }

    @Override
    public String type() {
        return type;
    }

    @Override
    public List<String> members() {
        return members;
    }
}

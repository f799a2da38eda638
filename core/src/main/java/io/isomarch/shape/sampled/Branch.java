package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.BulkData;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * A node of a {@link BrickTree}. At height h it spans 4<sup>h</sup> bricks a side. It has 4×4×4 children, and the coarse
 * bricks that are as large as an eighth of it and as all of it, of levels 2h − 1 and 2h. It has those twice: of the
 * distance to the samples, and of the clearing.
 */
public final class Branch extends Block {
    public static final int CHILDREN = 64;

    /** The slot of the brick that spans it. The eight half bricks come before. */
    static final int OWN = CHILDREN + 8;

    /** The clearing's bricks lie so many slots after the distance's. */
    private static final int CLEARING = 9;

    public static final int SLOTS = OWN + CLEARING + 1;

    private static final int OWN_BYTES = 48 + 16 + 4 * SLOTS;
    private static final int TEXELS = 21;

    /** In a slot's word: an address of 24 bits, this flag, and a clearance. */
    private static final int IS_BRANCH = 1 << 24;

    private final Block[] slots;
    private final long bytes;
    private final long totalTexels;
    private final double slope;
    private final long transparentBricks;

    private Branch(Block[] slots, long bytes, long totalTexels, double slope, long transparentBricks) {
        this.transparentBricks = transparentBricks;
        this.slots = slots;
        this.bytes = bytes;
        this.totalTexels = totalTexels;
        this.slope = slope;
    }

    /** One whose children are all the same uniform block. */
    static Branch filled(Block tile) {
        Block[] slots = new Block[SLOTS];
        Arrays.fill(slots, 0, CHILDREN, tile);
        Arrays.fill(slots, CHILDREN, SLOTS, Brick.HIGH);
        return new Branch(
                slots,
                OWN_BYTES + CHILDREN * tile.bytes(),
                TEXELS + CHILDREN * tile.totalTexels(),
                0,
                CHILDREN * tile.transparentBricks());
    }

    /** The branch with these {@link #parts}. */
    public static Branch of(List<Block> slots) {
        return new Branch(
                slots.toArray(Block[]::new),
                OWN_BYTES + slots.stream().mapToLong(Block::bytes).sum(),
                TEXELS + slots.stream().mapToLong(Block::totalTexels).sum(),
                slots.stream().mapToDouble(Block::slope).max().orElseThrow(),
                slots.stream().mapToLong(Block::transparentBricks).sum());
    }

    /** The slot for a child, or for a brick of a level, given the coordinates of any leaf in it. */
    static int slot(int height, int level, int x, int y, int z) {
        int shift = 2 * height - 2;
        int size = Math.abs(level);
        if (size <= shift) {
            return (x >> shift & 3) + 4 * (y >> shift & 3) + 16 * (z >> shift & 3);
        }
        int slot = size == 2 * height ? OWN : CHILDREN + (x >> size & 1) + 2 * (y >> size & 1) + 4 * (z >> size & 1);
        return level < 0 ? slot + CLEARING : slot;
    }

    Block get(int slot) {
        return slots[slot];
    }

    Branch with(int slot, Block block) {
        Block old = slots[slot];
        if (old.equals(block)) {
            return this;
        }
        Block[] next = slots.clone();
        next[slot] = block;
        double steepest = Math.max(slope, block.slope());
        if (old.slope() == slope && block.slope() < slope) {
            steepest = Arrays.stream(next).mapToDouble(Block::slope).max().orElseThrow();
        }
        return new Branch(
                next,
                bytes + block.bytes() - old.bytes(),
                totalTexels + block.totalTexels() - old.totalTexels(),
                steepest,
                transparentBricks + block.transparentBricks() - old.transparentBricks());
    }

    /** This, or the one uniform block that it holds all over. */
    Block collapsed() {
        for (int i = 0; i < SLOTS; i++) {
            if (!(i < CHILDREN ? slots[0].isSameTile(slots[i]) : slots[i].isUniform())) {
                return this;
            }
        }
        return slots[0];
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public long transparentBricks() {
        return transparentBricks;
    }

    @Override
    public double slope() {
        return slope;
    }

    @Override
    public boolean isUniform() {
        return false;
    }

    @Override
    public int texels() {
        return TEXELS;
    }

    @Override
    public long totalTexels() {
        return totalTexels;
    }

    @Override
    public List<Block> parts() {
        return Arrays.asList(slots);
    }

    /** A coarse brick that is missing has the address 0. */
    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        float[] numbers = new float[4 * TEXELS];
        for (int i = 0; i < SLOTS; i++) {
            Block block = slots[i];
            int address = i >= CHILDREN && block.isUniform() ? 0 : addressOfPart.applyAsInt(block);
            boolean isClear = i < CHILDREN
                    && (block.isUniform()
                            || (block instanceof Leaf leaf && leaf.solid().isUniform()));
            numbers[i] =
                    toFloat(address | (block instanceof Branch ? IS_BRANCH : 0) | (isClear ? clearance(i) << 25 : 0));
        }
        return numbers;
    }

    /**
     * For a child with no surface near it: a lower bound on the far field there, in halves of that child's cells. Rays step
     * by it without reading any spline.
     */
    private int clearance(int child) {
        int x = child & 3;
        int y = child >> 2 & 3;
        int z = child >> 4;
        Brick half = (Brick) slots[CHILDREN + x / 2 + y / 2 * 2 + z / 2 * 4];
        double cells = half.isUniform()
                ? Math.max(2 * Brick.BAND, 4 * ((Brick) slots[OWN]).least(x * 3 / 2, y * 3 / 2, z * 3 / 2, 2))
                : Math.max(Brick.BAND, 2 * half.least(x % 2 * 3, y % 2 * 3, z % 2 * 3, 3));
        return (int) (2 * cells + 1e-3);
    }
}

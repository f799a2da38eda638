package io.isomarch.shape.sampled;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A persistent sparse grid of leaves, and of coarse bricks over them. A brick of level k spans 2<sup>k</sup> leaves a side.
 * A change copies one path, and shares the rest. Coordinates are those of leaves, from 0 up to {@link #SPAN}.
 *
 * <p>Levels from 1 up hold the distance to the samples' surface. Levels from −1 down are as large, and hold the {@link Clearing}.
 */
public final class BrickTree {
    private static final int MAX_HEIGHT = 12;

    public static final int SPAN = 1 << (2 * MAX_HEIGHT);

    /** The leaf at the origin. It lies near the middle of its branch at every height, so the root stays small. */
    public static final int ORIGIN = 0x666666;

    /** Visits a leaf, or a cube of equal leaves, by its least corner and its side. */
    public interface Visitor {
        void visit(int x, int y, int z, int side, Block leaf);
    }

    /** Picks the cubes to look into, by their least corner and their side. */
    public interface Filter {
        boolean admits(int x, int y, int z, int side);
    }

    private final Block background;
    private final Branch root;
    private final int height;
    /** The root's least corner. */
    private final int x0;

    private final int y0;
    private final int z0;

    private BrickTree(Block background, Branch root, int height, int x, int y, int z) {
        this.background = background;
        this.root = root;
        this.height = height;
        x0 = x & -span(height);
        y0 = y & -span(height);
        z0 = z & -span(height);
    }

    /** A tree with the same uniform leaf everywhere. */
    public static BrickTree of(Block background) {
        return new BrickTree(background, Branch.filled(background), 1, ORIGIN, ORIGIN, ORIGIN);
    }

    /** The tree that gave these {@link #numbers}. */
    public static BrickTree of(Block background, List<Scalar> numbers) {
        int[] n = numbers.stream()
                .skip(1)
                .mapToInt(number -> (int) ((Term) number).value())
                .toArray();
        int height = Checks.count("a tree's height", n[3], 1, MAX_HEIGHT);
        IntUnaryOperator corner = axis -> Checks.count("a tree's corner", ORIGIN - n[axis], 0, SPAN - 1);
        return new BrickTree(
                background,
                (Branch) ((Term) numbers.get(0)).payload(),
                height,
                corner.applyAsInt(0),
                corner.applyAsInt(1),
                corner.applyAsInt(2));
    }

    private static int span(int height) {
        return 1 << (2 * height);
    }

    public Block root() {
        return root;
    }

    /** The root's least corner and its height, as a formula passes them to a reader. */
    public List<Scalar> numbers() {
        return List.of(
                root.handle(),
                Scalar.of(ORIGIN - x0),
                Scalar.of(ORIGIN - y0),
                Scalar.of(ORIGIN - z0),
                Scalar.of(height));
    }

    public boolean isEmpty() {
        return root.collapsed().equals(background);
    }

    public long bytes() {
        return isEmpty() ? 0 : root.bytes();
    }

    /** Whether the other has this very root, in the same place. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BrickTree that
                && root.equals(that.root)
                && height == that.height
                && holds(that.x0, that.y0, that.z0);
    }

    @Override
    public int hashCode() {
        return root.hashCode();
    }

    private boolean holds(int x, int y, int z) {
        return (((x ^ x0) | (y ^ y0) | (z ^ z0)) >>> (2 * height)) == 0;
    }

    public Block leaf(int x, int y, int z) {
        return holds(x, y, z) ? find(root, height, 0, x, y, z) : background;
    }

    /** The brick of a level other than 0 that holds a leaf. One that is not stored is {@link Brick#HIGH}. */
    public Brick brick(int level, int x, int y, int z) {
        return holds(x, y, z) && find(root, height, level, x, y, z) instanceof Brick brick ? brick : Brick.HIGH;
    }

    /** The brick of a level, or the leaf or tile at which the way down to it ends. */
    static Block find(Branch root, int height, int level, int x, int y, int z) {
        Block block = Math.abs(level) > 2 * height ? Brick.HIGH : root;
        for (int h = height; block instanceof Branch branch; h--) {
            block = branch.get(Branch.slot(h, level, x, y, z));
        }
        return block;
    }

    /** With another leaf, at level 0, or another coarse brick. */
    public BrickTree with(int level, int x, int y, int z, Block block) {
        return replaced(level, Math.max(1, (Math.abs(level) + 1) / 2), x, y, z, old -> block);
    }

    /**
     * With a uniform leaf all over a cube that is 4<sup>height</sup> leaves a side. Coarse bricks stay. The visitor hears of
     * the leaves that are lost.
     */
    public BrickTree filled(int cubeHeight, int x, int y, int z, Block tile, Visitor lost) {
        return replaced(0, cubeHeight + 1, x, y, z, old -> fill(old, cubeHeight, x, y, z, tile, lost));
    }

    private static Block fill(Block old, int height, int x, int y, int z, Block tile, Visitor lost) {
        if (!(old instanceof Branch branch)) {
            lost.visit(x, y, z, span(height), old);
            return old.isSameTile(tile) ? old : tile;
        }
        int side = span(height - 1);
        for (int i = 0; i < Branch.CHILDREN; i++) {
            branch = branch.with(
                    i,
                    fill(
                            branch.get(i),
                            height - 1,
                            x + (i & 3) * side,
                            y + (i >> 2 & 3) * side,
                            z + (i >> 4) * side,
                            tile,
                            lost));
        }
        return branch.collapsed();
    }

    /** A tree of the same leaves whose root holds this one, and is at least so high. */
    private BrickTree holding(int leastHeight, int x, int y, int z) {
        if (!holds(x, y, z) && isEmpty()) {
            return new BrickTree(background, root, Math.max(height, leastHeight), x, y, z);
        }
        BrickTree tree = this;
        while (tree.height < leastHeight || !tree.holds(x, y, z)) {
            Branch above =
                    Branch.filled(background).with(Branch.slot(tree.height + 1, 0, x0, y0, z0), tree.root.collapsed());
            tree = new BrickTree(background, above, tree.height + 1, x0, y0, z0);
        }
        return tree;
    }

    private BrickTree replaced(int level, int slotHeight, int x, int y, int z, UnaryOperator<Block> change) {
        BrickTree tree = holding(slotHeight, x, y, z);
        return new BrickTree(
                background, replace(tree.root, tree.height, level, slotHeight, x, y, z, change), tree.height, x, y, z);
    }

    /** Changes a slot of the branch at {@code slotHeight}: that of a child if the level is 0. */
    private static Branch replace(
            Branch branch, int height, int level, int slotHeight, int x, int y, int z, UnaryOperator<Block> change) {
        int slot = Branch.slot(height, level, x, y, z);
        Block old = branch.get(slot);
        if (height == slotHeight) {
            return branch.with(slot, change.apply(old));
        }
        Branch child = old instanceof Branch inner ? inner : Branch.filled(old);
        return branch.with(
                slot,
                replace(child, height - 1, level, slotHeight, x, y, z, change).collapsed());
    }

    /** Visits the leaves that are not uniform, in the cubes that a filter admits. */
    public void forEachLeaf(Filter filter, Visitor visitor) {
        visitLeaves(root, height, x0, y0, z0, filter, visitor);
    }

    private static void visitLeaves(Block block, int height, int x, int y, int z, Filter filter, Visitor visitor) {
        if (block.isUniform() || !filter.admits(x, y, z, span(height))) {
            return;
        }
        if (!(block instanceof Branch branch)) {
            visitor.visit(x, y, z, 1, block);
            return;
        }
        int side = span(height - 1);
        for (int i = 0; i < Branch.CHILDREN; i++) {
            visitLeaves(
                    branch.get(i),
                    height - 1,
                    x + (i & 3) * side,
                    y + (i >> 2 & 3) * side,
                    z + (i >> 4) * side,
                    filter,
                    visitor);
        }
    }

    /** Visits the stored bricks of a level other than 0. */
    public void forEachBrick(int level, Visitor visitor) {
        visitBricks(root, height, level, x0, y0, z0, visitor);
    }

    private static void visitBricks(Block block, int height, int level, int x, int y, int z, Visitor visitor) {
        if (!(block instanceof Branch branch) || Math.abs(level) > 2 * height) {
            return;
        }
        int side = Math.max(span(height - 1), 1 << Math.abs(level));
        int across = span(height) / side;
        for (int i = 0; i < across * across * across; i++) {
            int u = x + i % across * side;
            int v = y + i / across % across * side;
            int w = z + i / (across * across) * side;
            Block child = branch.get(Branch.slot(height, level, u, v, w));
            if (across == 4) {
                visitBricks(child, height - 1, level, u, v, w, visitor);
            } else if (!child.isUniform()) {
                visitor.visit(u, v, w, side, child);
            }
        }
    }

    /**
     * Visits the leaves that are not those of another tree with the same background. It skips all that the two share, so it
     * takes time for their differences alone.
     */
    public void forEachDifference(BrickTree other, Visitor visitor) {
        BrickTree own = holding(other.height, other.x0, other.y0, other.z0);
        BrickTree theirs = other.holding(own.height, own.x0, own.y0, own.z0);
        own = own.holding(theirs.height, theirs.x0, theirs.y0, theirs.z0);
        compare(own.root, theirs.root, own.height, own.x0, own.y0, own.z0, visitor);
    }

    private static void compare(Block own, Block other, int height, int x, int y, int z, Visitor visitor) {
        if (own.equals(other) || own.isSameTile(other)) {
            return;
        }
        if (!(own instanceof Branch || other instanceof Branch)) {
            visitor.visit(x, y, z, span(height), own);
            return;
        }
        int side = span(height - 1);
        for (int i = 0; i < Branch.CHILDREN; i++) {
            compare(
                    child(own, i),
                    child(other, i),
                    height - 1,
                    x + (i & 3) * side,
                    y + (i >> 2 & 3) * side,
                    z + (i >> 4) * side,
                    visitor);
        }
    }

    private static Block child(Block block, int slot) {
        return block instanceof Branch branch ? branch.get(slot) : block;
    }
}

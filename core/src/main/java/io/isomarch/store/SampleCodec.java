package io.isomarch.store;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.TexelArray;
import io.isomarch.scene.state.DataSize;
import io.isomarch.scene.state.EnvironmentMap;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.sampled.Block;
import io.isomarch.shape.sampled.Branch;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Clearing;
import io.isomarch.shape.sampled.ImageData;
import io.isomarch.shape.sampled.Leaf;
import io.isomarch.shape.sampled.PaintLeaf;
import io.isomarch.shape.sampled.Samples;
import io.isomarch.shape.sampled.Sculpted;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Stores the samples of height maps, images and clay. A clay's blocks are values of their own, so that versions share them. */
final class SampleCodec {
    static final Map<String, Function<Arguments, Object>> BLOCKS = Map.of(
            "brick",
            in -> Brick.of(BrickPacking.unpack(in.next(byte[].class, "bytes"), Brick.SIDE)),
            "leaf",
            SampleCodec::leaf,
            "paintLeaf",
            in -> PaintLeaf.of(floats(in), in.rest(each -> block(each, Brick.class))),
            "branch",
            SampleCodec::branch);

    /** The blocks that every clay shares, which are stored as their index here. */
    private static final List<Block> COMMON =
            List.of(Brick.HIGH, Brick.LOW, Leaf.UNTOUCHED, Leaf.AIR, Leaf.SOLID, PaintLeaf.BARE);

    private static final int MAX_LEVEL = 24;

    /** A little past the reach of a stroke, in cells. */
    private static final double MAX_REACH = 7e6;

    /**
     * A branch that has been read, with what is needed to check the one above it.
     *
     * @param height the least that it can have
     * @param holdsLeaves whether it reaches down to leaves that are not uniform, so that it can have no other height
     */
    private record Subtree(Branch branch, boolean isPaint, int height, boolean holdsLeaves) {}

    private SampleCodec() {}

    static boolean isBlock(String name) {
        return BLOCKS.containsKey(name);
    }

    static Statement heightMap(Node node) {
        TexelArray samples = (TexelArray) ((Term) node.number(0)).payload();
        float[] heights = new float[samples.texels()];
        IntStream.range(0, heights.length).forEach(i -> heights[i] = samples.get(i, 0));
        return Statement.of("heightMap", bytes(heights), (int) node.least(1) + 1, node.number(3));
    }

    static Shape heightMap(Arguments in) {
        return Shapes.heightMap(floats(in), in.integer(), in.number());
    }

    static Statement image(ImageData image) {
        return Statement.of("image", bytes(image.argb()), image.width, image.height, image.space);
    }

    static ImageData image(Arguments in) {
        int[] argb = integers(in);
        return new ImageData(in.integer(), in.integer(), argb, in.choice(ColorSpace.class));
    }

    static Statement panorama(EnvironmentMap map) {
        return Statement.of("panorama", bytes(map.words()), map.width(), map.height());
    }

    static EnvironmentMap panorama(Arguments in) {
        int[] words = integers(in);
        return new EnvironmentMap(in.integer(), in.integer(), words);
    }

    private static byte[] bytes(int[] integers) {
        byte[] bytes = new byte[Integer.BYTES * integers.length];
        ByteBuffer.wrap(bytes).asIntBuffer().put(integers);
        return bytes;
    }

    private static int[] integers(Arguments in) {
        IntBuffer buffer = ByteBuffer.wrap(in.next(byte[].class, "bytes")).asIntBuffer();
        int[] integers = new int[buffer.remaining()];
        buffer.get(integers);
        return integers;
    }

    private static byte[] bytes(float[] floats) {
        byte[] bytes = new byte[Float.BYTES * floats.length];
        ByteBuffer.wrap(bytes).asFloatBuffer().put(floats);
        return bytes;
    }

    private static float[] floats(Arguments in) {
        FloatBuffer buffer = ByteBuffer.wrap(in.next(byte[].class, "bytes")).asFloatBuffer();
        float[] floats = new float[buffer.remaining()];
        buffer.get(floats);
        return floats;
    }

    static Statement clay(Node node) {
        Samples samples = Sculpted.samples(node);
        List<Object> arguments = new ArrayList<>(List.of(samples.cell()));
        for (BrickTree tree : List.of(samples.solid(), samples.paint())) {
            arguments.add(tree.root());
            tree.numbers().stream().skip(1).forEach(number -> arguments.add((int) ((Term) number).value()));
        }
        arguments.addAll(List.of(
                samples.top(), samples.clearing().top(), samples.clearing().splineSlope()));
        for (Vector3dc corner :
                List.of(samples.surface().min(), samples.surface().max())) {
            arguments.addAll(List.of(corner.x(), corner.y(), corner.z()));
        }
        arguments.addAll(node.children());
        return Statement.of("clay", arguments.toArray());
    }

    static Node clay(Arguments in) {
        double cell = in.number();
        BrickTree solid = tree(in, Leaf.UNTOUCHED);
        BrickTree paint = tree(in, PaintLeaf.BARE);
        int top = Checks.count("the top level", in.integer(), 0, MAX_LEVEL);
        Clearing clearing = new Clearing(
                Checks.count("the clearing's levels", in.integer(), 0, MAX_LEVEL),
                Checks.within("the clearing's slope", in.number(), 1, 16));
        Aabb surface = new Aabb(
                new Vector3d(in.number(), in.number(), in.number()),
                new Vector3d(in.number(), in.number(), in.number()));
        for (int axis = 0; axis < 3 && !surface.equals(Aabb.EMPTY); axis++) {
            Checks.within(
                    "the surface's bounds",
                    surface.min().get(axis),
                    -MAX_REACH * cell,
                    Math.nextDown(surface.max().get(axis)));
            Checks.within("the surface's bounds", surface.max().get(axis), -MAX_REACH * cell, MAX_REACH * cell);
        }
        Node base = in.remaining() > 0 ? in.shape() : null;
        // This runs the checks of the cell and of the base. It also loads Clay, without which no offset could follow.
        Clay.of(base == null ? Shapes.sphere(1) : base, cell);
        return Sculpted.of(base, cell, solid, top, surface, clearing, paint);
    }

    private static BrickTree tree(Arguments in, Block background) {
        Subtree root = in.next(Subtree.class, "a branch");
        List<Scalar> numbers = List.of(
                root.branch.handle(),
                Scalar.of(in.integer()),
                Scalar.of(in.integer()),
                Scalar.of(in.integer()),
                Scalar.of(in.integer()));
        double height = ((Term) numbers.get(4)).value();
        require(root.isPaint == background instanceof PaintLeaf
                && (root.holdsLeaves ? height == root.height : height >= root.height));
        return BrickTree.of(background, numbers);
    }

    static Statement block(BulkData block) {
        if (block instanceof Brick brick) {
            return Statement.of("brick", (Object) BrickPacking.pack(brick.unpack(), Brick.SIDE));
        } else if (block instanceof Leaf leaf) {
            return leaf.isInRegion()
                    ? Statement.of("leaf", slot(leaf.solid()))
                    : Statement.of("leaf", slot(leaf.solid()), BrickPacking.pack(leaf.region(), Leaf.REGION_SIDE));
        }
        Stream<Object> parts = block.parts().stream().map(SampleCodec::slot);
        return block instanceof PaintLeaf paint
                ? Statement.of(
                        "paintLeaf",
                        Stream.concat(Stream.of(bytes(paint.materials())), parts)
                                .toArray())
                : Statement.of("branch", parts.toArray());
    }

    private static Object slot(BulkData block) {
        int index = COMMON.indexOf(block);
        return index < 0 ? block : index;
    }

    private static <T extends Block> T block(Arguments in, Class<T> type) {
        Block block = in.nextIs(Long.class)
                ? COMMON.get(Checks.count("a common block", in.integer(), 0, COMMON.size() - 1))
                : in.next(Block.class, "a block of samples");
        require(type.isInstance(block));
        return type.cast(block);
    }

    private static Leaf leaf(Arguments in) {
        Brick solid = block(in, Brick.class);
        return (in.remaining() == 0
                        ? Leaf.AIR
                        : Leaf.UNTOUCHED.including(
                                BrickPacking.unpack(in.next(byte[].class, "bytes"), Leaf.REGION_SIDE)))
                .with(solid);
    }

    private static Subtree branch(Arguments in) {
        List<Block> slots = new ArrayList<>();
        Set<Boolean> arePaint = new HashSet<>();
        Set<Integer> fixedHeights = new HashSet<>();
        int height = 1;
        while (slots.size() < Branch.CHILDREN) {
            if (in.nextIs(Subtree.class)) {
                Subtree child = in.next(Subtree.class, "a branch");
                slots.add(child.branch);
                arePaint.add(child.isPaint);
                height = Math.max(height, child.height + 1);
                if (child.holdsLeaves) {
                    fixedHeights.add(child.height + 1);
                }
            } else {
                Block leaf = block(in, Block.class);
                require(!(leaf instanceof Brick));
                slots.add(leaf);
                arePaint.add(leaf instanceof PaintLeaf);
                if (!leaf.isUniform()) {
                    fixedHeights.add(1);
                }
            }
        }
        slots.addAll(in.rest(each -> block(each, Brick.class)));
        require(slots.size() == Branch.SLOTS
                && arePaint.size() == 1
                && Set.of(height).containsAll(fixedHeights));
        Branch branch = Branch.of(slots);
        if (branch.totalTexels() > DataSize.MAX_TEXELS) {
            throw new Quota.LimitException("a clay's samples expand to over 256 MiB");
        }
        return new Subtree(branch, arePaint.contains(true), height, !fixedHeights.isEmpty());
    }

    private static void require(boolean isTree) {
        if (!isTree) {
            throw new IllegalArgumentException("its blocks do not form a tree of samples");
        }
    }
}

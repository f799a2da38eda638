package io.isomarch.shape.node;

import io.isomarch.expr.Vec3;
import io.isomarch.shape.Aabb;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds boxes that bridge upright boxes whose faces meet only in part, so that neither can be lengthened into the other.
 * A bridge lies within the two, and its field is deep where theirs are 0.
 */
final class Bridges {
    /**
     * An upright box, as it was written and as it has been lengthened.
     *
     * @param material a {@link Painted} node
     */
    record Block(Aabb written, Aabb grown, @Nullable Node material) {}

    /** Two blocks of one material that lie near each other. */
    record Pair(Block below, Block above) {}

    private Bridges() {}

    /**
     * The bridges, as shapes.
     *
     * @param cuboid the operator of a box
     * @param margin how far a bridge reaches into each side
     */
    static List<Node> among(Collection<Block> blocks, List<Pair> pairs, Operator cuboid, double margin) {
        List<Aabb> covered = blocks.stream().map(Block::grown).collect(Collectors.toCollection(ArrayList::new));
        List<Node> bridges = new ArrayList<>();
        for (Pair pair : pairs) {
            Block below = pair.below;
            for (int axis = 0; axis < 3; axis++) {
                Aabb bridge = between(below, pair.above, axis, margin);
                if (bridge != null && covered.stream().noneMatch(box -> holds(box, bridge))) {
                    covered.add(bridge);
                    Node box = Placement.translate(
                            Node.of(cuboid, half(bridge.max().sub(bridge.min(), new Vector3d()))),
                            half(bridge.max().add(bridge.min(), new Vector3d())));
                    bridges.add(below.material == null ? box : Painted.like(below.material, box));
                }
            }
        }
        return bridges;
    }

    /** Null unless the one's upper face meets the other's lower face, and they overlap by less than they could. */
    private static @Nullable Aabb between(Block below, Block above, int axis, double margin) {
        double top = below.grown.max().get(axis);
        double bottom = above.grown.min().get(axis);
        double from = Math.max(below.grown.min().get(axis), bottom - margin);
        double to = Math.min(above.grown.max().get(axis), top + margin);
        double least = Math.min(margin, Math.min(top - from, to - bottom));
        if (!(top - bottom > -Regulariser.SNAP * least && top - bottom < 0.99 * least)) {
            return null;
        }
        for (int across = 0; across < 3; across++) {
            double shared = Math.min(
                            below.written.max().get(across), above.written.max().get(across))
                    - Math.max(
                            below.written.min().get(across), above.written.min().get(across));
            if (across != axis && shared <= Regulariser.SNAP * least) {
                return null;
            }
        }
        return new Aabb(
                below.grown.min().max(above.grown.min(), new Vector3d()).setComponent(axis, from),
                below.grown.max().min(above.grown.max(), new Vector3d()).setComponent(axis, to));
    }

    private static boolean holds(Aabb outer, Aabb inner) {
        Aabb both = outer.union(inner);
        double slack = Regulariser.SNAP * inner.min().distance(inner.max());
        return both.min().distance(outer.min()) + both.max().distance(outer.max()) <= slack;
    }

    private static Vec3 half(Vector3dc v) {
        return Vec3.of(v.x() / 2, v.y() / 2, v.z() / 2);
    }
}

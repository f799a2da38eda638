package io.isomarch.plan.bvh;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.layout.BvhChild;
import io.isomarch.plan.layout.Heap;
import io.isomarch.shape.node.Bounds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The top index: a binary tree of boxes, whose leaves are small numbers. A few changes are made in place; many are refitted together,
 * and the tree is built anew once that has made it much worse.
 *
 * <p>A node in the heap is a {@link BvhChild} for each child. Corners are relative to {@link #anchor()}, so that
 * they keep their precision as floats far from the origin.
 */
public final class Bvh {
    /** A traversal's stack never holds more than this. */
    static final int MAX_HEIGHT = 32;

    private static final int NODE_TEXELS = 2 * BvhChild.TEXELS;

    private static final double DECAY_BEFORE_REBUILD = 1.3;
    /** Covers the rounding of a corner, and of a ray's origin beside it, to floats. */
    private static final double FLOAT_ROOM = 0x1p-21;

    private static final Vector3dc NO_ORIGIN = new Vector3d();

    /** A leaf or an inner node. */
    static final class Branch {
        double[] box;

        /** A leaf's number, or −1. */
        final int number;

        /** For a leaf: what stands in for the centre of its box along an endless axis. */
        Vector3dc origin = NO_ORIGIN;

        @Nullable
        Branch parent;

        Branch left = this;
        Branch right = this;
        int height;

        /** Of an inner node, or of the record that a leaf links to. */
        int address;

        boolean inTree;

        /** Whether any leaf in it does. */
        boolean castsShadows;

        Branch(int number, double[] box) {
            this.number = number;
            this.box = box;
        }

        boolean isLeaf() {
            return number >= 0;
        }

        double area() {
            return BvhBuilder.area(box, box);
        }

        void fit() {
            Bounds.hull(left.box, right.box, box);
            height = 1 + Math.max(left.height, right.height);
            castsShadows = left.castsShadows || right.castsShadows;
        }
    }

    final Heap heap;
    private final int soleAddress;
    private final Vector3d anchor = new Vector3d();
    private final List<Branch> byNumber = new ArrayList<>();
    private final List<Branch> placed = new ArrayList<>();
    private final Deque<Branch> spare = new ArrayDeque<>();
    private final BvhBuilder builder = new BvhBuilder(this);
    private final double[] corners = new double[6];
    private @Nullable Branch root;
    private int leaves;
    private double builtCost;

    public Bvh(Heap heap) {
        this.heap = heap;
        soleAddress = heap.allocate(NODE_TEXELS);
        commit();
    }

    /** The address of the node where a traversal begins. */
    public int rootAddress() {
        return root == null || root.isLeaf() ? soleAddress : root.address;
    }

    public int leafCount() {
        return leaves;
    }

    public Vector3dc anchor() {
        return anchor;
    }

    /** The world bounds of all its leaves, the least corner and then the greatest, or null if it has none. Read only. */
    public double @Nullable [] box() {
        return root == null ? null : root.box;
    }

    /**
     * Notes a leaf that is new or has changed, for the next commit. The box and the origin are kept, not copied.
     *
     * @param address of the leaf's record in the heap
     * @param origin stands in for the centre of the box along an endless axis
     */
    public void place(int number, int address, double[] box, Vector3dc origin, boolean castsShadows) {
        while (byNumber.size() <= number) {
            byNumber.add(new Branch(byNumber.size(), box));
        }
        Branch leaf = byNumber.get(number);
        leaf.address = address;
        leaf.box = box;
        leaf.origin = origin;
        leaf.castsShadows = castsShadows;
        placed.add(leaf);
    }

    /** Takes back a {@link #place} made since the last commit. */
    public void withdraw(int number) {
        if (number < byNumber.size()) {
            placed.remove(byNumber.get(number));
        }
    }

    /** Does nothing if the leaf is not in the tree. */
    public void remove(int number) {
        if (number < byNumber.size() && byNumber.get(number).inTree) {
            remove(byNumber.get(number));
        }
    }

    private void remove(Branch leaf) {
        leaf.inTree = false;
        leaves--;
        Branch parent = leaf.parent;
        if (parent == null) {
            root = null;
            return;
        }
        Branch above = parent.parent;
        replace(parent, parent.left.equals(leaf) ? parent.right : parent.left);
        recycle(parent);
        fitUpwards(above);
    }

    public void commit() {
        int added = 0;
        for (int i = 0; i < placed.size(); i++) {
            added += placed.get(i).inTree ? 0 : 1;
        }
        boolean rebuild = added > leaves / 2;
        if (!rebuild && root != null && placed.size() - added > leaves / 4) {
            rebuild = refit(root) > DECAY_BEFORE_REBUILD * builtCost;
            settle(rebuild ? 0 : placed.size(), false);
        } else if (!rebuild) {
            settle(placed.size(), true);
        }
        if (rebuild || (root != null && (root.height > MAX_HEIGHT || isAdrift(root.box)))) {
            rebuild();
        }
        placed.clear();
        writeChild(soleAddress, root != null && root.isLeaf() ? root : null);
        writeChild(soleAddress + BvhChild.TEXELS, null);
    }

    private void settle(int count, boolean movesToo) {
        for (int i = 0; i < count; i++) {
            Branch leaf = placed.get(i);
            Branch parent = leaf.parent;
            if (leaf.inTree && movesToo && parent != null && !holds(parent.box, leaf.box)) {
                remove(leaf);
            }
            if (!leaf.inTree) {
                insert(leaf);
            } else if (movesToo) {
                fitUpwards(parent);
            }
        }
    }

    private static boolean holds(double[] outer, double[] inner) {
        boolean holds = true;
        for (int axis = 0; axis < 3; axis++) {
            holds &= outer[axis] <= inner[axis] && outer[3 + axis] >= inner[3 + axis];
        }
        return holds;
    }

    private boolean isAdrift(double[] box) {
        double size = box[3] - box[0] + box[4] - box[1] + box[5] - box[2];
        return Bounds.gap(box, anchor.x, anchor.y, anchor.z) > 100 * size;
    }

    private void insert(Branch leaf) {
        leaf.inTree = true;
        leaves++;
        Branch sibling = root;
        if (sibling == null) {
            leaf.parent = null;
            root = leaf;
            return;
        }
        while (!sibling.isLeaf()) {
            double viaLeft = descentCost(sibling.left, leaf);
            double viaRight = descentCost(sibling.right, leaf);
            if (sibling.area() <= Math.min(viaLeft, viaRight)) {
                break;
            }
            sibling = viaLeft < viaRight || (viaLeft == viaRight && sibling.left.height < sibling.right.height)
                    ? sibling.left
                    : sibling.right;
        }
        Branch node = newNode();
        replace(sibling, node);
        join(node, sibling, leaf);
        fitUpwards(node);
    }

    private static double descentCost(Branch child, Branch leaf) {
        return BvhBuilder.area(child.box, leaf.box) - child.area() + leaf.area();
    }

    private void replace(Branch old, Branch next) {
        Branch parent = old.parent;
        next.parent = parent;
        if (parent == null) {
            root = next;
        } else if (parent.left.equals(old)) {
            parent.left = next;
        } else {
            parent.right = next;
        }
    }

    private void fitUpwards(@Nullable Branch from) {
        for (Branch node = from; node != null; node = node.parent) {
            rotate(node);
            node.fit();
            write(node);
        }
    }

    /**
     * A tree rotation: swaps a child with a grandchild if that shrinks a box or rebalances after sorted inserts.
     */
    private void rotate(Branch node) {
        Branch tall = node.left.height > node.right.height ? node.left : node.right;
        Branch low = tall.equals(node.left) ? node.right : node.left;
        if (tall.isLeaf()) {
            return;
        }
        double keepLeft = BvhBuilder.area(tall.left.box, low.box);
        double keepRight = BvhBuilder.area(tall.right.box, low.box);
        boolean gains = Math.min(keepLeft, keepRight) < tall.area();
        boolean lopsided = tall.height > low.height + MAX_HEIGHT / 4 && low.area() < tall.area();
        if (gains || lopsided) {
            boolean leftStays = gains ? keepLeft < keepRight : tall.left.height < tall.right.height;
            Branch raised = leftStays ? tall.right : tall.left;
            join(tall, leftStays ? tall.left : tall.right, low);
            join(node, tall, raised);
            write(tall);
        }
    }

    /** Refits and writes every node below, and returns the sum of their surface areas: the SAH cost. */
    private double refit(Branch node) {
        if (node.isLeaf()) {
            return 0;
        }
        double cost = refit(node.left) + refit(node.right);
        node.fit();
        write(node);
        return cost + (Bounds.isEndless(node.box) ? 0 : node.area());
    }

    private void rebuild() {
        if (root != null) {
            dismantle(root);
        }
        for (int i = 0; i < placed.size(); i++) {
            if (!placed.get(i).inTree) {
                placed.get(i).inTree = true;
                builder.add(placed.get(i));
                leaves++;
            }
        }
        Branch top = builder.build(anchor);
        top.parent = null;
        root = top;
        builtCost = refit(top);
    }

    private void dismantle(Branch node) {
        if (node.isLeaf()) {
            builder.add(node);
        } else {
            dismantle(node.left);
            dismantle(node.right);
            recycle(node);
        }
    }

    Branch newNode() {
        if (!spare.isEmpty()) {
            return spare.pop();
        }
        Branch node = new Branch(-1, new double[6]);
        node.address = heap.allocate(NODE_TEXELS);
        return node;
    }

    private void recycle(Branch node) {
        node.left = node;
        node.right = node;
        node.parent = null;
        spare.push(node);
    }

    static Branch join(Branch node, Branch left, Branch right) {
        node.left = left;
        node.right = right;
        left.parent = node;
        right.parent = node;
        node.fit();
        return node;
    }

    /** Writes a leaf's {@link BvhChild} at an address outside the tree. It holds until the anchor moves. */
    public void writeLeaf(int address, int number) {
        writeChild(address, byNumber.get(number));
    }

    private void write(Branch node) {
        writeChild(node.address, node.left);
        writeChild(node.address + BvhChild.TEXELS, node.right);
    }

    private void writeChild(int address, @Nullable Branch child) {
        if (child == null) {
            Arrays.fill(corners, Far.ENDLESS);
            BvhChild.write(heap, address, corners, 0, 0, true);
            return;
        }
        for (int axis = 0; axis < 3; axis++) {
            corners[axis] = below(child.box[axis] - anchor.get(axis));
            corners[3 + axis] = -below(anchor.get(axis) - child.box[3 + axis]);
        }
        BvhChild.write(
                heap,
                address,
                corners,
                child.isLeaf() ? -child.address : child.address,
                Math.max(0, child.number),
                child.castsShadows);
    }

    private static double below(double value) {
        return value - Math.abs(value) * FLOAT_ROOM;
    }
}

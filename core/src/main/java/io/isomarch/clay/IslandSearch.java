package io.isomarch.clay;

import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parts that a change has cut loose. The solid is a graph, whose nodes are the connected components of each brick.
 * Every part in the changed bricks is flooded, each a step in turn, until it joins another, ends, or proves to be held. The
 * last one need not be flooded at all, so the work follows the change and the loose parts.
 */
final class IslandSearch {
    /** A part of so many bricks is held whatever its length, which bounds the search's memory. */
    static final int MAX_BRICKS = 1 << 18;

    private final SparseVolume before;
    private final SparseVolume after;
    private final Voxelizer voxelizer;
    private final double size;
    private final Graph graph;
    private final Set<BrickKey> changed = new LinkedHashSet<>();

    private IslandSearch(SparseVolume before, SparseVolume after, Voxelizer voxelizer, double size) {
        this.before = before;
        this.after = after;
        this.voxelizer = voxelizer;
        this.size = size;
        graph = new Graph(after);
    }

    /**
     * The loose parts.
     *
     * @param size a part that spans more cells than this is held
     */
    static List<Island> find(SparseVolume before, SparseVolume after, Voxelizer voxelizer, double size) {
        return new IslandSearch(before, after, voxelizer, size).run();
    }

    private List<Island> run() {
        // Uniform cubes are skipped: single leaves surround them, and reach every part that they hold.
        after.solid().forEachDifference(before.solid(), (x, y, z, side, leaf) -> {
            if (side == 1 && !(voxelizer.showsBase((Leaf) leaf) && voxelizer.showsBase(before.leaf(x, y, z)))) {
                changed.add(new BrickKey(x, y, z));
            }
        });
        List<Part> parts = seed();
        flood(parts);
        parts = parts.stream().filter(Part::isRoot).toList();
        if (parts.size() < 2 || parts.stream().noneMatch(Part::isSmall)) {
            return List.of();
        }
        findBodies();
        Map<DisjointSet, Part> staying = new HashMap<>();
        parts.forEach(part -> staying.merge(part.body.root(), part, (a, b) -> a.rank() >= b.rank() ? a : b));
        return parts.stream()
                .filter(part -> part.isSmall() && !part.equals(staying.get(part.body.root())))
                .map(this::island)
                .toList();
    }

    /** The parts in the changed bricks, joined as far as they are within those. */
    private List<Part> seed() {
        List<Part> parts = new ArrayList<>();
        for (BrickKey brick : changed) {
            for (Node node : graph.nodes(brick)) {
                if (node.part == null) {
                    Part part = new Part(brick);
                    parts.add(part);
                    part.add(node);
                    for (int i = 0; i < part.nodes.size(); i++) {
                        spread(part, part.nodes.get(i), true);
                    }
                }
            }
        }
        return parts;
    }

    private void flood(List<Part> parts) {
        Deque<Part> open = new ArrayDeque<>(parts);
        long greatestRank = 0;
        while (!open.isEmpty()) {
            Part part = open.remove();
            if (!part.isRoot()) {
                continue;
            }
            if (open.isEmpty() && part.points > greatestRank) {
                // It is the largest already, and no other is held.
                return;
            }
            Node next = part.isHeld() ? null : part.next();
            if (next == null) {
                greatestRank = Math.max(greatestRank, part.rank());
            } else {
                spread(part, next, false);
                open.add(part);
            }
        }
    }

    /** Takes in what a node touches. */
    private void spread(Part part, Node node, boolean withinChange) {
        for (int face = 0; face < 6; face++) {
            BrickKey brick = node.brick.across(face);
            if ((withinChange && !changed.contains(brick)) || !node.voxels.meets(Voxels.FULL, face)) {
                continue;
            }
            for (Node other : graph.nodes(brick)) {
                if (!part.equals(other.part) && node.voxels.meets(other.voxels, face)) {
                    if (other.part == null) {
                        part.add(other);
                    } else {
                        part.absorb(other.part);
                    }
                }
            }
        }
    }

    /** Joins the parts that were one body. What joined them is gone, so it lay in the changed bricks. */
    private void findBodies() {
        Graph old = new Graph(before);
        DisjointSet deepInTheCut = new DisjointSet();
        for (BrickKey brick : changed) {
            for (Node node : old.nodes(brick)) {
                for (Node now : graph.nodes(brick)) {
                    if (now.part != null && now.voxels.overlaps(node.voxels)) {
                        node.body.join(now.part.body);
                    }
                }
                for (int face = 0; face < 6; face++) {
                    BrickKey next = brick.across(face);
                    if (changed.contains(next)) {
                        for (Node other : old.nodes(next)) {
                            if (node.voxels.meets(other.voxels, face)) {
                                node.body.join(other.body);
                            }
                        }
                    } else if (node.voxels.meets(Voxels.FULL, face)
                            && graph.nodes(next).isEmpty()) {
                        node.body.join(deepInTheCut);
                    }
                }
            }
        }
    }

    private Island island(Part part) {
        Island island = new Island();
        for (Node node : part.nodes) {
            for (Node other : graph.nodes(node.brick)) {
                island.add(other.brick, other.voxels, part.equals(other.part));
            }
        }
        return island;
    }

    /** A volume's nodes, which are found when they are first asked for. */
    private final class Graph {
        private final SparseVolume volume;
        private final Map<BrickKey, List<Node>> nodes = new HashMap<>();

        Graph(SparseVolume volume) {
            this.volume = volume;
        }

        List<Node> nodes(BrickKey brick) {
            return nodes.computeIfAbsent(
                    brick,
                    key -> voxelizer.of(volume, key).components().stream()
                            .map(voxels -> new Node(key, voxels))
                            .toList());
        }
    }

    /** A member of a union-find forest. */
    private static final class DisjointSet {
        private DisjointSet parent = this;

        DisjointSet root() {
            DisjointSet at = this;
            for (; !at.parent.equals(at); at = at.parent) {
                at.parent = at.parent.parent;
            }
            return at;
        }

        void join(DisjointSet other) {
            root().parent = other.root();
        }
    }

    private static final class Node {
        final BrickKey brick;
        final Voxels voxels;
        final DisjointSet body = new DisjointSet();

        @Nullable
        Part part;

        boolean hasSpread;
        double priority;

        Node(BrickKey brick, Voxels voxels) {
            this.brick = brick;
            this.voxels = voxels;
        }
    }

    /** The nodes that are known to be connected. */
    private final class Part {
        final List<Node> nodes = new ArrayList<>();
        final DisjointSet body = new DisjointSet();
        long points;

        private final BrickKey start;
        private final double[] bounds = {1e9, 1e9, 1e9, -1e9, -1e9, -1e9};
        private final Queue<Node> furthest = new PriorityQueue<>(Comparator.comparingDouble(node -> -node.priority));
        /** How many nodes the breadth-first order has passed, and how many have entered the depth-first queue. */
        private int passed;

        private int queued;
        private int steps;

        Part(BrickKey start) {
            this.start = start;
        }

        void add(Node node) {
            node.part = this;
            nodes.add(node);
            points += node.voxels.count();
            Bounds.hull(bounds, node.voxels.bounds(node.brick), bounds);
        }

        void absorb(Part other) {
            other.nodes.forEach(this::add);
            other.nodes.clear();
        }

        boolean isRoot() {
            return !nodes.isEmpty();
        }

        boolean isHeld() {
            return Bounds.longestSide(bounds) > size || nodes.size() > MAX_BRICKS;
        }

        /** Whether it has been flooded to its end, and is not held. */
        boolean isSmall() {
            return passed == nodes.size() && !isHeld();
        }

        /** Of a body's parts, that of the greatest rank stays. */
        long rank() {
            return isSmall() ? points : Long.MAX_VALUE;
        }

        /**
         * The node to spread from, or null at the part's end. Breadth first soon finds a join nearby, and depth first soon
         * proves a part held, so they take turns. Deep in the base a brick costs one read.
         */
        @Nullable
        Node next() {
            Node node = null;
            if (steps++ % 4 != 0 && steps > 8 && Double.isFinite(size)) {
                for (; queued < nodes.size(); queued++) {
                    Node fresh = nodes.get(queued);
                    BrickKey at = fresh.brick;
                    fresh.priority = Math.max(
                                    Math.abs(at.x() - start.x()),
                                    Math.max(Math.abs(at.y() - start.y()), Math.abs(at.z() - start.z())))
                            + 4 * voxelizer.depth(at) / Brick.CELLS;
                    furthest.add(fresh);
                }
                do {
                    node = furthest.poll();
                } while (node != null && node.hasSpread);
            }
            for (; node == null && passed < nodes.size(); passed++) {
                node = nodes.get(passed).hasSpread ? null : nodes.get(passed);
            }
            if (node != null) {
                node.hasSpread = true;
            }
            return node;
        }
    }
}

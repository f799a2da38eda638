package io.isomarch.shape.regular;

import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.Sphere;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The operands of a chain, indexed by place. Each link keeps its own, and shares all the rest with the link before it.
 * Every 32nd holds a tree of the last 32 operands, and every 1,024th one of the last 1,024.
 */
final class Operands implements Node.Index {
    private static final int RADIX = 32;
    private static final double[] EVERYWHERE = {
        -Far.ENDLESS, -Far.ENDLESS, -Far.ENDLESS, Far.ENDLESS, Far.ENDLESS, Far.ENDLESS
    };

    /** A leaf has an operand and the link that joins it, and a branch two trees. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Tree(double[] bounds, List<Tree> halves, Node link, Supplier<Sides> known) {
        Sides sides() {
            return known.get();
        }

        static Tree over(List<Tree> leaves, int depth) {
            if (leaves.size() == 1) {
                return leaves.get(0);
            }
            leaves.sort(Comparator.comparingDouble(leaf -> leaf.bounds[depth % 3] + leaf.bounds[depth % 3 + 3]));
            Tree a = over(leaves.subList(0, leaves.size() / 2), depth + 1);
            Tree b = over(leaves.subList(leaves.size() / 2, leaves.size()), depth + 1);
            return new Tree(Bounds.hull(a.bounds, b.bounds), List.of(a, b), a.link, () -> Sides.UNKNOWN);
        }

        Combine.Mode mode() {
            return link.operator() instanceof Combine how ? how.mode() : Combine.Mode.UNION;
        }

        void collect(double[] box, List<Tree> found) {
            if (Bounds.meet(bounds, box)) {
                if (halves.isEmpty()) {
                    found.add(this);
                }
                halves.forEach(half -> half.collect(box, found));
            }
        }
    }

    /** Most cuts of a long chain are never near a blend. Threads that race only repeat the work. */
    private static final class Lazy implements Supplier<Sides> {
        private final Node link;
        private @Nullable Sides sides;

        Lazy(Node link) {
            this.link = link;
        }

        @Override
        public Sides get() {
            Sides done = sides == null ? Sides.ofOperand(link, null) : sides;
            sides = done;
            return done;
        }
    }

    private final @Nullable Operands previous;
    private final Tree own;
    private final Tree recent;

    /** The last operand that is not among the recent ones. */
    private final @Nullable Operands earlier;

    private final Finish finish;
    private final boolean edged;
    private final boolean settled;

    private Operands(@Nullable Operands previous, Node link, Supplier<Sides> sides, Finish finish) {
        int position = link.links() + 1;
        this.previous = previous;
        this.finish = finish;
        edged = previous != null && (previous.edged || Chain.edit(link, null).isEdged());
        settled = Regulariser.isBlendedUnion(link)
                || ((previous == null || previous.settled) && Regulariser.blendKeeps(link, edged));
        own = new Tree(zone(link, sides), List.of(), link, sides);
        int span = position % (RADIX * RADIX) == 0 ? RADIX * RADIX : position % RADIX == 0 ? RADIX : 1;
        List<Tree> leaves = new ArrayList<>(List.of(own));
        Operands next = previous;
        for (; next != null && leaves.size() < span; next = next.previous) {
            leaves.add(next.own);
        }
        earlier = next;
        recent = Tree.over(leaves, 0);
    }

    private Operands(Operands same, Finish finish) {
        previous = same.previous;
        own = same.own;
        recent = same.recent;
        earlier = same.earlier;
        edged = same.edged;
        settled = same.settled;
        this.finish = finish;
    }

    private static Supplier<Sides> constant(Sides sides) {
        return () -> sides;
    }

    private static boolean isPlainCut(Node link) {
        return Combine.isHardCut(link)
                && link.children().get(1).operator() instanceof Placement how
                && !how.scaled()
                && !link.children().get(1).isLive()
                && !link.children().get(1).isEndless();
    }

    private static boolean isUsualBrush(Node leaf) {
        Operator operator = leaf.operator();
        return operator instanceof Sphere
                || operator instanceof Cuboid
                || operator instanceof RoundedBox
                || operator instanceof Cylinder;
    }

    /** Holds a placed shape, however it is turned. */
    private static double[] reach(Node placed) {
        Vector3d centre = new Vector3d();
        Vector3d half = new Vector3d();
        Node leaf = placed.child();
        // The usual brushes are spared the formula of their bounds, which is slow to fold.
        Vec3 reach = isUsualBrush(leaf) ? null : leaf.box().reach();
        for (int i = 0; i < 3; i++) {
            centre.setComponent(i, Node.highest(placed.number(i)));
            half.setComponent(
                    i,
                    Node.highest(reach == null ? leaf.number(i % leaf.numbers().size()) : Axes.get(reach, Axes.at(i))));
        }
        half = ((Placement) placed.operator()).rotated() ? half.set(half.length()) : half;
        double[] box = new double[6];
        for (int i = 0; i < 6; i++) {
            box[i] = centre.get(i % 3) + (i < 3 ? -1 : 1) * half.get(i % 3);
        }
        return box;
    }

    /** Where a link matters. A blend hides the space about it, so its zone takes in the cutters that may need that. */
    private static double[] zone(Node link, Supplier<Sides> sides) {
        if (link.operator() instanceof Combine how && how.mode() == Combine.Mode.INTERSECT) {
            return EVERYWHERE;
        }
        if (Combine.isBlend(link)) {
            return zone(link);
        }
        return isPlainCut(link) ? reach(link.children().get(1)) : sides.get().bounds();
    }

    static double[] zone(Node blend) {
        double width = Math.min(Far.ENDLESS, Node.highest(blend.number(0)));
        return Bounds.grown(Sides.pastBlend(blend, null).bounds(), 2 * width);
    }

    static Operands of(Node end) {
        Deque<Node> spine = new ArrayDeque<>();
        Node node = end;
        for (; node.index() == null && node.links() > 0; node = node.child()) {
            spine.push(node);
        }
        Operands done = (Operands) node.index();
        if (done == null) {
            done = new Operands(null, node, constant(Sides.of(node)), Finish.of(node));
            node.keep(done);
        }
        for (Node link : spine) {
            Finish finish = done.finish.after(link);
            done = link.operator() instanceof Combine
                    ? new Operands(done, link, new Lazy(link), finish)
                    : new Operands(done, finish);
            link.keep(done);
        }
        return done;
    }

    /** A link at the end of another chain. It shares what is known of its operand. */
    static Node moved(Node link, Node chain) {
        Node done = link.over(
                link.children().size() == 1
                        ? List.of(chain)
                        : List.of(chain, link.children().get(1)));
        Operands known = (Operands) link.index();
        if (known != null && done.index() == null && link.operator() instanceof Combine) {
            Operands before = of(chain);
            done.keep(new Operands(before, done, known.own.known, before.finish.after(done)));
        }
        return done;
    }

    Finish finish() {
        return finish;
    }

    /** Whether any link {@linkplain Chain.Edit#isEdged is}. */
    boolean isEdged() {
        return edged;
    }

    /** Whether the chain is known to be one that a blend leaves as it is. That spares the blend a walk along it. */
    static boolean isSettled(Node end) {
        Operands known = (Operands) end.index();
        return known != null && known.settled;
    }

    /** Does now what the first search near the last operand would. */
    void takeLastApart() {
        own.sides();
    }

    double[] lastZone() {
        return own.bounds;
    }

    /** The links past so many whose operands reach a box, in order. */
    List<Node> links(double[] box, int skipped) {
        return leaves(box, skipped, Integer.MAX_VALUE).stream()
                .map(Tree::link)
                .filter(link -> link.links() > skipped)
                .toList();
    }

    /** The longest sides of the operands that reach a box, in rising order. Of very many, it gives only some. */
    double[] sizes(double[] box) {
        return leaves(box, -1, Sides.MAX_BODIES).stream()
                .mapToDouble(leaf -> Bounds.longestSide(leaf.bounds))
                .sorted()
                .toArray();
    }

    /** Of the last few cuts in a box that patches cannot follow, those whose flat ends can move. */
    List<Node> unpatchable(double[] box, int most) {
        List<Tree> found = leaves(box, 0, Sides.MAX_BODIES).stream()
                .filter(leaf -> Combine.isHardCut(leaf.link) && !Regulariser.isAdded(leaf.link))
                .filter(leaf -> !(isPlainCut(leaf.link)
                        && isUsualBrush(leaf.link.children().get(1).child())))
                .filter(leaf -> leaf.sides().inside().literals().stream()
                        .anyMatch(one -> !one.body().hasFaces()))
                .toList();
        return found.stream()
                .skip(Math.max(0, found.size() - most))
                .filter(leaf -> leaf.sides().inside().literals().stream()
                        .anyMatch(one -> one.body().hasEnds()))
                .map(Tree::link)
                .toList();
    }

    /** The chain within a box. Where very many operands reach it, only the last of them are known. */
    Sides within(double[] box) {
        List<Tree> found = leaves(box, -1, Sides.MAX_BODIES);
        int first = Math.max(0, found.size() - Sides.MAX_BODIES);
        Sides sum = first == 0 ? Sides.EMPTY : Sides.UNKNOWN;
        for (Tree operand : found.subList(first, found.size())) {
            sum = sum.joined(operand.mode(), operand.sides().within(box));
        }
        return sum;
    }

    private List<Tree> leaves(double[] box, int skipped, int enough) {
        List<Tree> found = new ArrayList<>();
        for (Operands next = this;
                next != null && next.own.link.links() > skipped && found.size() <= enough;
                next = next.earlier) {
            next.recent.collect(box, found);
        }
        found.sort(Comparator.comparingInt(leaf -> leaf.link.links()));
        return found;
    }
}

package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A shape: an operator, its numbers and its children. */
public final class Node implements Shape, Code.Source {
    /** How deep operators may nest. A chain of booleans counts once, as does a run of moves, turns and scalings. */
    public static final int MAX_NESTING = 64;

    /** How many operators a shape may have, counting a shared part each time that it is used. */
    public static final int MAX_SIZE = 2_000_000;

    /** How much code one function may hold, in {@link Operator#weight()}s. */
    public static final int MAX_WEIGHT = 1_000;

    /**
     * A number with a wider range than this is taken to depend on the time, so its range says nothing of its usual
     * size.
     */
    private static final double TRAVEL = 1e5;

    /** The operands of a chain by place, which its last link keeps for whoever has worked them out. */
    public interface Index {}

    private final Operator operator;
    private final List<Scalar> numbers;
    private final List<Node> children;
    private final @Nullable Code written;
    private final Grade grade;
    private final int links;
    private final Totals totals;
    private final int hash;
    private final boolean searches;
    private final boolean composes;
    private final boolean fractal;
    private final boolean endless;
    private final boolean travels;
    private final boolean moves;
    private final boolean readsScene;
    private final boolean understated;
    private final boolean followsReach;
    private final boolean tight;
    private final boolean flushCuts;
    private final double featureSize;
    private final double extent;
    /** Among the links of the chain that ends here. */
    private final double widestBlend;

    private final int blends;

    /** Null unless this is a rewrite. */
    private final @Nullable Node origin;

    // What has been worked out from it. All are immutable, so threads that race only repeat the work.
    private @Nullable Index index;

    List<Rewrites.Memo> memos = List.of();

    @Nullable
    Node unpainted;

    private Node(
            Operator operator,
            List<Scalar> numbers,
            List<Node> children,
            @Nullable Code written,
            @Nullable Node origin) {
        this.origin = origin;
        this.operator = operator;
        this.written = written;
        this.numbers = numbers;
        this.children = children;
        this.grade = operator.grade(children);
        boolean link = operator.isLink();
        this.links = link ? children.get(0).links + children.size() - 1 : 0;
        this.searches = operator.searches() || children.stream().anyMatch(child -> child.searches);
        this.composes = operator.composes() && children.stream().allMatch(child -> child.composes);
        if (!composes && !children.isEmpty() && !(operator instanceof Painted)) {
            throw new IllegalArgumentException(
                    "an implicit surface has no known slope, so it cannot be composed; place it by its object's pose");
        }
        this.totals = Totals.of(operator, numbers, children, links);
        this.hash = Equality.hash(operator, numbers, children);
        this.fractal = operator.isFractal() || children.stream().anyMatch(child -> child.fractal);
        this.endless = operator.isEndless(this);
        this.travels = children.stream().anyMatch(child -> child.travels)
                || (operator instanceof Placement
                        && numbers.subList(0, 3).stream().anyMatch(Node::travels));
        this.readsScene = children.stream().anyMatch(child -> child.readsScene)
                || numbers.stream().anyMatch(number -> ((Term) number).readsScene());
        this.moves = isLive()
                && (children.stream().anyMatch(child -> child.moves)
                        || (operator instanceof Placement
                                && numbers.stream().anyMatch(number -> ((Term) number).isLive())));
        this.featureSize = operator.featureSize(this);
        this.followsReach = operator.followsReach() || children.stream().anyMatch(child -> child.followsReach);
        this.understated = operator.understates(this)
                || followsReach
                || (children.stream().anyMatch(child -> child.understated) && (link || readsOnlySigns()));
        this.tight = operator.isTight(this);
        this.extent = operator.extent(this);
        this.flushCuts = link && (child().flushCuts || Combine.mayCutFlush(this));
        boolean blended = Combine.isBlend(this);
        this.blends = (link ? child().blends : 0) + (blended ? 1 : 0);
        this.widestBlend = Math.max(link ? child().widestBlend : 0, blended ? highest(number(0)) : 0);
    }

    /** Whether its solid follows from its children's solids alone, so that their fields may be exchanged for others. */
    private boolean readsOnlySigns() {
        return !operator.isFractal() && ((Term) operator.childLevel(this, Terms.ZERO)).is(0);
    }

    /** The greatest value that a number can take. */
    public static double highest(Scalar number) {
        return ((Term) number).hasRange() ? Ranges.of(number).high() : Double.POSITIVE_INFINITY;
    }

    /** Each part is a child, a number, or a vector or list of numbers. Children and numbers each keep their order. */
    public static Node of(Operator operator, Object... parts) {
        List<Scalar> numbers = new ArrayList<>();
        List<Node> children = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Node child) {
                children.add(child);
            } else if (part instanceof List<?> list) {
                list.forEach(number -> numbers.add((Scalar) number));
            } else {
                for (int i = 0; i < ((Term) part).width(); i++) {
                    numbers.add((Scalar) Terms.component((Term) part, i));
                }
            }
        }
        return of(operator, numbers, children);
    }

    public static Node of(Operator operator, List<Scalar> numbers, List<Node> children) {
        return new Node(operator, List.copyOf(numbers), List.copyOf(children), null, null);
    }

    /** The same, remembering the call that made it. A factory that rewrites its arguments must, since a file stores the call. */
    public Node writtenAs(@Nullable Node receiver, String name, Object... arguments) {
        return new Node(operator, numbers, children, Code.call(receiver, name, arguments), null);
    }

    /** The call that makes this very node again. */
    public Code written() {
        return written != null ? written : code();
    }

    /** The same operator over other children, and this very node if they are its own. */
    public Node with(List<Node> others) {
        boolean same =
                IntStream.range(0, others.size()).allMatch(i -> others.get(i).isIdentical(children.get(i)));
        return same ? this : of(operator, numbers, others);
    }

    /** The same for children that are rewrites of its own, so that it still stands for what was written. */
    public Node over(List<Node> others) {
        boolean same = others.size() == children.size()
                && IntStream.range(0, others.size()).allMatch(i -> others.get(i).isIdentical(children.get(i)));
        return same ? this : new Node(operator, numbers, others, null, origin());
    }

    /** This, as a rewrite of another node with the same solid. */
    public Node standingFor(Node original) {
        return origin().isIdentical(original.origin())
                ? this
                : new Node(operator, numbers, children, null, original.origin());
    }

    /**
     * The node that this is a rewrite of, or itself. An offset, a blend or a relief holds rewrites of its children, with
     * the same solid and a truer field.
     */
    public Node origin() {
        return origin == null ? this : origin;
    }

    /** The node of a shape that a user has passed. The name is for the message if it is null. */
    public static Node from(String name, Shape shape) {
        return (Node) Checks.given(name, shape);
    }

    /** This, or an exception if its field has no proven Lipschitz constant. */
    public Node withSlope(String operation) {
        if (grade == Grade.ESTIMATED) {
            throw new IllegalArgumentException(
                    operation
                            + " cannot take a fractal: it needs a field whose slope is known, and a fractal's is only an estimate");
        }
        return this;
    }

    /** Whether a part of it is true only as far out as it has been asked to be, as clay is. */
    public boolean followsReach() {
        return followsReach;
    }

    /** The same solid, for an offset or a blend of this size: the stretches in it give true distances that far. */
    public Node trueWithin(Scalar reach) {
        return Rewrites.trueWithin(this, reach);
    }

    /** Whether {@link #trueWithin} has anything to mend. */
    boolean isUnderstated() {
        return understated;
    }

    /** The chain that ends here, with a function applied to its first shape and to each later operand. */
    public Node mapOperands(UnaryOperator<Node> function) {
        return Rewrites.mapOperands(this, function);
    }

    /** The same solid with no materials. Each node keeps its result, so painting an edited chain anew costs only the edit. */
    public Node unpainted() {
        return Rewrites.unpainted(this);
    }

    public @Nullable Index index() {
        return index;
    }

    public void keep(Index known) {
        index = known;
    }

    /** Whether a repeat in it looks at several copies. */
    public boolean searches() {
        return searches;
    }

    public Operator operator() {
        return operator;
    }

    public List<Scalar> numbers() {
        return numbers;
    }

    public Scalar number(int index) {
        return numbers.get(index);
    }

    /** Three numbers, from this index on. */
    public Vec3 vector(int index) {
        return Vec3.of(number(index), number(index + 1), number(index + 2));
    }

    public List<Node> children() {
        return children;
    }

    public Node child() {
        return children.get(0);
    }

    public Grade grade() {
        return grade;
    }

    /** How many booleans the chain that ends here has. */
    public int links() {
        return links;
    }

    /** The most by which the blends of the chain that ends here raise their operands' level. */
    double blendReach() {
        return widestBlend * Math.min(blends, Combine.CASCADE);
    }

    /** About how many pieces its outermost hard unions cut it into. */
    public int pieces() {
        return totals.pieces();
    }

    /** How many links, in all its chains, lie past the length that is written as code. */
    public int listedLinks() {
        return totals.listedLinks();
    }

    /** How many numbers it has, with shared parts written out, apart from those of materials and blends. */
    public long sizeNumbers() {
        return totals.sizeNumbers();
    }

    /** All that it holds, at any depth. */
    public Set<BulkData> bulkData() {
        return totals.bulkData().all();
    }

    Totals totals() {
        return totals;
    }

    public boolean hasSamples() {
        return totals.bulkData().all().stream().anyMatch(BulkData::isSampled);
    }

    /** How many operators it has, counting a shared part at each use. */
    public int size() {
        return totals.size();
    }

    /** How deep long chains are nested in it, not counting one that ends here. */
    public int listsWithin() {
        return totals.listsWithin();
    }

    /** Whether any link of the chain that ends here is a subtraction that {@linkplain Chain.Edit#mayCutFlush may be flush}. */
    public boolean hasFlushCuts() {
        return flushCuts;
    }

    public double widestBlend() {
        return widestBlend;
    }

    public int nesting() {
        return totals.nesting();
    }

    public int weight() {
        return totals.weight();
    }

    /** Whether it is, or holds, a fractal. */
    public boolean isFractal() {
        return fractal;
    }

    /** See {@link Operator#isEndless}. */
    public boolean isEndless() {
        return endless;
    }

    /** Whether something in it is moved by a clock, and so may come to lie very far from where it began. */
    public boolean travels() {
        return travels;
    }

    /** Whether a parameter or the time moves, turns or scales something in it. */
    public boolean moves() {
        return moves;
    }

    /** Whether any number in it follows a parameter, the time, or the cell of a repeat that it is yet to be put in. */
    public boolean isLive() {
        return readsScene || !cellLeaves().isEmpty();
    }

    /** The leaves of cells that it reads, but for those of the repeats within it. */
    public Set<Term> cellLeaves() {
        return totals.cellLeaves();
    }

    /** How deep {@link Varied} repeats nest in it. */
    public int cellScopes() {
        return totals.cellScopes();
    }

    /** This, or an exception if it reads a cell outside that cell's repeat. */
    public Node whole() {
        if (!cellLeaves().isEmpty()) {
            throw new IllegalArgumentException("the shape reads a Cell outside the repeat that gave it; use a cell's"
                    + " index and random numbers only in the shape that its function returns");
        }
        return this;
    }

    private static boolean travels(Scalar number) {
        if (!((Term) number).isLive() || !((Term) number).hasRange()) {
            return false;
        }
        return !(Ranges.of(number).width() < TRAVEL);
    }

    /** See {@link Operator#isTight}. */
    public boolean isTight() {
        return tight;
    }

    /** See {@link Operator#featureSize}. */
    public double featureSize() {
        return featureSize;
    }

    /** See {@link Operator#extent}. */
    public double extent() {
        return extent;
    }

    /** The least value that a size takes, or 0 if that is negative or not known. */
    public double least(int index) {
        Term term = (Term) number(index);
        double low = term.hasRange() ? Ranges.of(number(index)).low() : 0;
        return low > 0 ? low : 0;
    }

    /** The greatest magnitude among a stretch of the numbers, leaving out those that travel with the time. */
    public double greatest(int from, int to) {
        double greatest = 0;
        for (int i = from; i < to; i++) {
            if (((Term) number(i)).hasRange() && !travels(number(i))) {
                greatest = Math.max(greatest, Ranges.of(number(i)).magnitude());
            }
        }
        return greatest;
    }

    public Sample sample(Probe at) {
        return operator.sample(this, at);
    }

    public Box box() {
        return operator.bounds(this);
    }

    public Symmetry symmetry(Axis axis) {
        return operator.symmetry(this, axis);
    }

    public Box hullOfChildren() {
        return children.stream().map(Node::box).reduce(Box::hull).orElseThrow();
    }

    public Symmetry symmetryOfChildren(Axis axis) {
        return children.stream().map(child -> child.symmetry(axis)).reduce(Symmetry.CENTRED, Symmetry::and);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Node that && Equality.holds(this, that);
    }

    /** Whether this is that very object. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isIdentical(@Nullable Node other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public Code code() {
        return origin().operator.code(origin());
    }

    @Override
    public String toString() {
        return Code.text(this);
    }
}

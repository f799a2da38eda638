package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Enclosure;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.shape.custom.Displace;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Footprint;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.operator.Relief;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.primitive.Sphere;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The code that all shapes of one structure share. Whatever does not depend on the point is cut out of it, worked out
 * once per instance, and read from the instance's row.
 *
 * <p>An instance's arguments are the level, its numbers, the numbers of each site, and any anchor. From them come the row,
 * the bounds, the slope, the level of each site and, if there is an anchor, each site's view of it, in that order.
 */
public final class Kind {
    public static final int TOLERANCE = 3;
    public static final int HORIZON = 4;
    public static final int NORMAL = 5;
    public static final int OUTWARDS = 8;

    /** The weight of the code that finds a list's cell and folds its operands. */
    private static final int LIST_WEIGHT = 25;

    int instances;
    /** Whether {@link Preparation} made it, so that it stays while it has no instances. */
    boolean isKept;

    int since;

    private final Anchoring anchoring;
    private final boolean readsLevel;
    private final boolean isPlane;

    private final int id;
    private final int numberCount;
    private final Node template;
    private final List<ListSite.Wired> sites = new ArrayList<>();
    private final Map<Channel, List<Term>> code = new EnumMap<>(Channel.class);
    private final @Nullable Routine[] routines = new Routine[Channel.values().length];
    private final @Nullable Repeat tiling;
    private final int rowTexels;
    final List<Term> derived;
    /** The arguments that {@link #derived} reads. */
    final List<Term> inputs;

    private final Routine derive;
    private int nextNumber = 1;

    /** The depth is the number of lists that it stands in. */
    Kind(Blueprint blueprint, Catalog catalog, int depth) {
        id = catalog.nextId();
        numberCount = blueprint.numbers().size();
        Node marked = build(blueprint.structure().iterator(), catalog, depth);
        template = marked.operator() instanceof Anchoring ? marked.child() : marked;
        anchoring = marked.operator() instanceof Anchoring how ? how : catalog.target.defaultAnchoring(depth, isList());
        isPlane = outermost().isPlane() && !(catalog.target.draws() && isTransparent());
        sites.forEach(site -> site.isAnchored = anchoring.perturbs());
        int first = anchorArguments();
        Vec3 anchor = anchoring == Anchoring.NONE
                ? Vec3.all(Terms.ZERO)
                : Vec3.of(argument(first), argument(first + 1), argument(first + 2));
        tiling = outermost() instanceof Repeat repeat
                        && (template.operator().equals(repeat) || Painted.isPlain(template))
                ? repeat
                : null;
        Vec3 point = Terms.varying("p", 0, 3);
        Probe probe = new Probe(
                point,
                depth == 0 ? Terms.ZERO : argument(0),
                Terms.varying("tolerance", TOLERANCE, 1),
                Terms.varying("horizon", HORIZON, 1),
                Footprint.ofHost(point, Terms.varying("normal", NORMAL, 3), Terms.varying("outwards", OUTWARDS, 3)));
        Sample sample = anchoring.sample(template, probe, anchor);
        List<Term> results = new ArrayList<>(Terms.list(sample.field(), sample.stride(), sample.distance()));
        Node bare = Painted.bare(template);
        Sample shortcut = depth == 0 ? bare.operator().shortcut(bare, probe.at(point.add(anchor))) : null;
        results.addAll(shortcut == null ? List.of() : Terms.list(shortcut.field(), shortcut.stride()));
        int surface = results.size();
        // Only a list mixes surfaces by their coverage, so a part's row does without it.
        results.addAll(
                (depth == 0 ? sample.surface().with(SurfaceProperty.COVERAGE, Terms.ONE) : sample.surface()).values());
        RowLayout layout = new RowLayout(Graph.share(anchoring.rewrite(results, anchor)), 2, surface, results.size());
        List<Term> read = layout.results();
        code.put(Channel.SIGHT, read.subList(0, 2));
        code.put(Channel.FIELD, read.subList(0, 1));
        code.put(Channel.BOUND, List.of(read.get(0), read.get(2)));
        code.put(Channel.DISTANCE, read.subList(2, 3));
        code.put(Channel.SHORTCUT, read.subList(3, surface));
        code.put(Channel.SURFACE, read.subList(surface, read.size()));
        rowTexels = layout.row().size() / 4;

        Box bounds = template.box();
        // A routine returns its first result and does not store it, so the first is a dummy.
        derived = new ArrayList<>(Terms.list(Terms.ZERO));
        derived.addAll(layout.row());
        derived.addAll(Terms.list(bounds.min(), bounds.max(), bounds.spread(), sample.slope()));
        sites.forEach(site ->
                derived.add((Term) Enclosure.greatest(site.level, term -> term.payload() instanceof CellScope.Leaf)));
        if (anchoring.perturbs()) {
            sites.forEach(site -> derived.addAll(site.viewOfAnchor(probe)));
        }
        inputs = Graph.postOrder(derived, Term::args).stream()
                .filter(term -> term.op() == Op.INPUT)
                .toList();
        readsLevel = inputs.stream().anyMatch(term -> term.payload() instanceof Argument input && input.slot() == 0);
        derive = Bytecode.compile(derived);
    }

    private static Scalar argument(int slot) {
        return (Scalar) Terms.input(new Argument("argument", slot, false), 1);
    }

    private Node build(Iterator<Blueprint.Piece> pieces, Catalog catalog, int depth) {
        Blueprint.Piece piece = pieces.next();
        Operator operator = piece.operator();
        int first = nextNumber;
        if (operator instanceof ListSite site) {
            first = siteArguments(sites.size());
            sites.add(new ListSite.Wired(site, catalog, depth + 1));
            operator = sites.get(sites.size() - 1);
        } else {
            nextNumber += piece.numbers();
        }
        List<Node> children = new ArrayList<>();
        while (children.size() < piece.children()) {
            children.add(build(pieces, catalog, depth));
        }
        List<Scalar> numbers = IntStream.range(first, first + piece.numbers())
                .mapToObj(Kind::argument)
                .toList();
        Blueprint.PerCell perCell = piece.perCell();
        return Node.of(operator, perCell == null ? numbers : perCell.apply(numbers), children);
    }

    public int id() {
        return id;
    }

    /** The {@link Catalog} version that added it. */
    public int since() {
        return since;
    }

    /** The {@link Catalog} version that last changed its code, with that of its lists. */
    public int lastChange() {
        return sites.stream().mapToInt(site -> site.operands.lastChange()).reduce(since, Math::max);
    }

    public boolean hasInstances() {
        return instances > 0;
    }

    public Anchoring anchoring() {
        return anchoring;
    }

    /** Whether anything that an instance derives depends on the level. */
    public boolean readsLevel() {
        return readsLevel;
    }

    /** Counts instances as they come and go, since a kind that has none may be dropped. */
    public void countInstances(int change) {
        instances += change;
    }

    public Grade grade() {
        return template.grade();
    }

    /** How much code it is, with the operands of its lists. */
    public int weight() {
        return template.weight()
                + sites.stream()
                        .mapToInt(site -> LIST_WEIGHT + site.operands.weight())
                        .sum();
    }

    public int stepBudget() {
        return outermost().stepBudget();
    }

    /** As {@link Operator#isPorous}. A list always is, and so is terrain. */
    public boolean isPorous() {
        return !sites.isEmpty() || outermost().isPorous() || hasTerrain(template);
    }

    private static boolean hasTerrain(Node node) {
        return ((node.operator() instanceof Relief || node.operator() instanceof Displace) && node.isEndless())
                || node.children().stream().anyMatch(Kind::hasTerrain);
    }

    /** Whether it is one list and nothing else. */
    boolean isList() {
        return template.operator() instanceof ListSite.Wired;
    }

    /** Whether it is met by formula. A plane that can be seen through is marched like any other shape. */
    public boolean isPlane() {
        return isPlane;
    }

    /** Whether a surface of it, or of an operand in its lists, may have one of the {@link SurfaceProperty#OPTIONAL} properties. */
    public boolean gives(SurfaceProperty property) {
        return gives(template, property)
                || sites.stream()
                        .flatMap(site -> site.operands.kinds().stream())
                        .anyMatch(kind -> kind.gives(property));
    }

    private static boolean gives(Node node, SurfaceProperty property) {
        return node.operator().gives(property) || node.children().stream().anyMatch(child -> gives(child, property));
    }

    /** Whether it may have an opacity under 1. */
    public boolean isPartlyOpaque() {
        return gives(SurfaceProperty.TRANSPARENCY);
    }

    public boolean isTransparent() {
        return isPartlyOpaque() || gives(SurfaceProperty.GLASS);
    }

    /** Whether its field is that of one sphere, which fills its bounds. */
    public boolean isSphere() {
        Node node = template;
        while (node.operator() instanceof Painted || (node.operator() instanceof Placement how && !how.rotated())) {
            node = node.child();
        }
        return node.operator() instanceof Sphere;
    }

    /** Its outermost operator, if that is a repeat and the material repeats with it. */
    public @Nullable Repeat tiling() {
        return tiling;
    }

    private Operator outermost() {
        return Painted.bare(template).operator();
    }

    /** Its operators, as words for a comment. */
    public String description() {
        return describe(template);
    }

    private static String describe(Node node) {
        Operator operator = node.operator();
        if (operator instanceof Painted) {
            return describe(node.child());
        }
        String name = operator instanceof Combine combine
                ? combine.mode().name()
                : operator instanceof ListSite.Wired
                        ? "list"
                        : operator.getClass().getSimpleName();
        return name.toLowerCase(Locale.ROOT)
                + (node.children().isEmpty()
                        ? ""
                        : node.children().stream().map(Kind::describe).collect(Collectors.joining(", ", "(", ")")));
    }

    /** The results, in the inputs p, tolerance, horizon and normal and in the row's data. */
    public List<Term> code(Channel channel) {
        return Objects.requireNonNull(code.get(channel));
    }

    /** The operands' kinds at each site. */
    public List<KindSet> sites() {
        return sites.stream().map(site -> site.operands).toList();
    }

    public int siteCount() {
        return sites.size();
    }

    /** Where the anchor's three arguments begin, if it has one. */
    public int anchorArguments() {
        return siteArguments(sites.size());
    }

    /** For an operand, which is a placement with at most a plain material on it: where its translation begins. */
    public int translationArguments() {
        return 1 + (template.operator() instanceof Painted ? template.numbers().size() : 0);
    }

    public int argumentCount() {
        return anchorArguments() + (anchoring == Anchoring.NONE ? 0 : 3);
    }

    /** Where the arguments of a site begin. */
    public int siteArguments(int site) {
        return 1 + numberCount + site * ListSite.NUMBERS;
    }

    public int rowTexels() {
        return rowTexels;
    }

    public Routine derive() {
        return derive;
    }

    /** Threads that race here each compile an equal routine, which holds no state. */
    @SuppressWarnings("EnumOrdinal")
    public Routine routine(Channel channel) {
        Routine routine = routines[channel.ordinal()];
        if (routine == null) {
            List<Term> results = new ArrayList<>(code(channel));
            if (channel == Channel.SURFACE) {
                results.add(0, (Term) Terms.ZERO);
            }
            routine = Bytecode.compile(results);
            routines[channel.ordinal()] = routine;
        }
        return routine;
    }
}

package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.Symmetry;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.DoubleStream;

/**
 * An outline whose edges are data, so that all outlines share their code. Exact. A stretch and a lathe's axis are numbers, which
 * the reader applies as it goes, so neither copies the data.
 */
public record PathOutline(boolean isStretched, boolean isHalf) implements Polygonal {
    /** To raise an edge makes the data anew, which for more would slow every edit near it. */
    public static final int MAX_RAISED = 8192;

    private static final int ROOT = 1;
    private static final int INSIDE_BITS = 2;
    private static final int WIDTH = 3;
    private static final int CENTRE = 4;
    private static final int MIN = 6;
    private static final int MAX = 8;
    private static final int FACTORS = 10;
    private static final int NORMAL = 12;
    private static final int OFFSET = 14;

    /** Equal paths share their data, so that their shapes are equal, and cancel in a boolean. */
    private static final Map<PlanePath, WeakReference<OutlineData>> KNOWN =
            Collections.synchronizedMap(new WeakHashMap<>());

    public static Node of(PlanePath path) {
        return of(path, PlanePath.MAX_EDGES);
    }

    /** It stops with a refusal once it has made so many edges. */
    public static Node of(PlanePath path, int maxEdges) {
        WeakReference<OutlineData> known = KNOWN.get(path);
        OutlineData data = known == null ? null : known.get();
        if (data == null) {
            data = new OutlineData(path, maxEdges);
            // The entry must have the data's own path for its key, to last as long as they do.
            KNOWN.remove(path);
            KNOWN.put(path, new WeakReference<>(data));
        }
        return data.node;
    }

    static Node plain(OutlineData data) {
        EdgeTree tree = data.tree;
        return Node.of(
                new PathOutline(false, false),
                data.handle(),
                DoubleStream.of(tree.root(), data.insideBits, data.width, tree.centreX, tree.centreY)
                        .mapToObj(Scalar::of)
                        .toList(),
                Vec2.of(-data.reach(-1, 0), -data.reach(0, -1)),
                Vec2.of(data.reach(1, 0), data.reach(0, 1)),
                Vec2.of(1, 1),
                Vec3.of(0, 0, 0));
    }

    /** Not for a kind's template, whose numbers are placeholders. */
    public static OutlineData data(Node node) {
        return (OutlineData) ((Term) node.number(0)).payload();
    }

    private static Vec2 pair(Node node, int index) {
        return Vec2.of(node.number(index), node.number(index + 1));
    }

    private Vec2 factors(Node node) {
        return isStretched ? pair(node, FACTORS) : Vec2.of(1, 1);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar column = at.point().z().abs().sub(bounds(node).max().z());
        return Sample.unit(
                field(node, at.point().xy(), at.level().add(at.horizon())).max(column), Surface.BARE);
    }

    @Override
    public Scalar field(Node node, Vec2 p) {
        return field(node, p, Scalar.of(EdgeTree.NONE));
    }

    private Scalar field(Node node, Vec2 point, Scalar horizon) {
        Vec2 centre = pair(node, CENTRE).mul(factors(node));
        Vec2 p = point.sub(centre);
        Scalar limit = horizon.min(EdgeTree.NONE);
        Vec3 axis = Vec3.of(0, 0, 0);
        Scalar snap = Terms.ZERO;
        if (isHalf) {
            Scalar size = outlineBounds(node).finiteSize().maxComponent();
            Vec2 normal = pair(node, NORMAL);
            axis = Axes.join(normal, Axis.Z, node.number(OFFSET).sub(centre.dot(normal)));
            snap = size.mul(HalfPolygon.SNAP).max(Term.TINY);
            // The point stays clear of the edges on the axis, which would turn its sign.
            p = p.add(normal.mul(axis.z().add(snap.mul(1.5)).sub(p.dot(normal)).max(0)));
            // Their boxes would be the lower bound for a ray down the axis, and slow it to a crawl.
            limit = limit.max(size.div(16));
        }
        return (Scalar) Terms.call(
                        OutlineData.READER,
                        node.number(0),
                        p,
                        limit,
                        node.number(ROOT),
                        node.number(INSIDE_BITS),
                        factors(node),
                        axis,
                        snap)
                .get(0);
    }

    @Override
    public Box outlineBounds(Node node) {
        return Box.between(
                Axes.join(pair(node, MIN).mul(factors(node)), Axis.Z, Terms.ZERO),
                Axes.join(pair(node, MAX).mul(factors(node)), Axis.Z, Terms.ZERO));
    }

    @Override
    public Support support(Node node) {
        return direction -> {
            Term way = (Term) direction.xy().mul(factors(node));
            return way.isLiteral()
                    ? Scalar.of(data(node).reach(way.arg(0).value(), way.arg(1).value()))
                    : Support.of(outlineBounds(node)).along(direction);
        };
    }

    @Override
    public Node stretched(Node node, Vec2 factors) {
        Node whole = Node.of(
                new PathOutline(true, false),
                node.numbers().subList(0, FACTORS),
                factors(node).mul(factors),
                Vec3.of(0, 0, 0));
        Vec2 normal = pair(node, NORMAL).div(factors);
        return isHalf
                ? ((Polygonal) whole.operator())
                        .halved(whole, normal.normalize(), node.number(OFFSET).div(normal.length()))
                : whole;
    }

    @Override
    public Node halved(Node node, Vec2 normal, Scalar offset) {
        return Node.of(new PathOutline(isStretched, true), node.numbers().subList(0, NORMAL), normal, offset);
    }

    /** Another outline, on the same lathe as the node if that is on one. */
    private Node onLathe(Node node, Node whole) {
        return isHalf ? ((Polygonal) whole.operator()).halved(whole, pair(node, NORMAL), node.number(OFFSET)) : whole;
    }

    @Override
    public Node asCode(Node node) {
        PlanePath path = data(node).path;
        List<Vec2> corners = path.rule == PlanePath.Rule.POLYGON ? path.corners(Polygon.MAX_CORNERS + 1) : List.of();
        return corners.isEmpty() || corners.size() > Polygon.MAX_CORNERS
                ? node
                : onLathe(
                        node,
                        Node.of(
                                new Polygon(corners.size()),
                                corners.stream().map(factors(node)::mul).toArray()));
    }

    @Override
    public Node raised(Node node, Lift lift) {
        OutlineData data = data(node);
        Vec2 factors = factors(node);
        if (!Terms.list(lift.up(), lift.height(), lift.by(), factors).stream().allMatch(Term::isLiteral)) {
            Node code = asCode(node);
            Node longer = code.isIdentical(node) ? code : ((Polygonal) code.operator()).raised(code, lift);
            return longer.isIdentical(code) ? node : longer;
        }
        if (data.edges() > MAX_RAISED || data.width == 0) {
            return node;
        }
        List<double[]> subpaths = new ArrayList<>();
        boolean moves = false;
        for (Contour contour : data.contours) {
            double[] xy = new double[contour.xy.length];
            Arrays.setAll(xy, i -> contour.xy[i] * ((Term) factors).arg(i % 2).value());
            subpaths.add(lift.corners(xy));
            moves |= !Arrays.equals(xy, subpaths.get(subpaths.size() - 1));
        }
        return moves ? onLathe(node, of(PlanePath.through(subpaths, data.path.rule))) : node;
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.NONE;
    }

    @Override
    public int weight() {
        return 10;
    }

    @Override
    public double featureSize(Node node) {
        return node.least(WIDTH) * Math.min(node.least(FACTORS), node.least(FACTORS + 1));
    }

    @Override
    public double extent(Node node) {
        return node.greatest(MIN, FACTORS) * node.greatest(FACTORS, NORMAL);
    }

    /** Some of a polygon's edges may lie on each other. */
    @Override
    public boolean isTight(Node node) {
        return ((Term) node.number(0)).payload() instanceof OutlineData data
                && data.path.rule != PlanePath.Rule.POLYGON;
    }

    @Override
    public Code code(Node node) {
        Vec2 factors = factors(node);
        return isStretched
                ? Code.call(data(node).node, "scale", factors.x(), factors.y(), factors.maxComponent())
                : data(node).path.code();
    }
}

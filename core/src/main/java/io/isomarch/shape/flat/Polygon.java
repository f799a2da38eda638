package io.isomarch.shape.flat;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Distances;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Exact: the nearest edge, and inside where a ray towards +x crosses an odd number of edges. */
public record Polygon(int corners) implements Outline, Support.Faceted {
    public static final int MAX_CORNERS = 256;

    public static Node of(List<Vec2> corners) {
        Polygon polygon = new Polygon(Checks.count("the number of corners", corners.size(), 3, MAX_CORNERS));
        return Node.of(
                polygon,
                IntStream.range(0, corners.size())
                        .mapToObj(i -> Points.inPlane("corners[" + i + "]", corners.get(i))
                                .xy())
                        .toArray());
    }

    /** From the first of the node's numbers. */
    public List<Vec2> corners(Node node) {
        return IntStream.range(0, corners).mapToObj(i -> corner(node, i)).toList();
    }

    private Vec2 corner(Node node, int index) {
        return Vec2.of(node.number(2 * (index % corners)), node.number(2 * (index % corners) + 1));
    }

    @Override
    public Scalar field(Node node, Vec2 p) {
        return signed(corners(node), p, (from, to) -> Distances.toSegment(p.sub(from), to.sub(from)));
    }

    /** The least of the distances to the edges, negated inside. */
    static Scalar signed(List<Vec2> corners, Vec2 p, BiFunction<Vec2, Vec2, Scalar> toEdge) {
        Scalar nearest = Scalar.of(Far.ENDLESS);
        Scalar crossings = Terms.ZERO;
        for (int i = 0; i < corners.size(); i++) {
            Vec2 from = corners.get(i);
            Vec2 to = corners.get((i + 1) % corners.size());
            nearest = nearest.min(toEdge.apply(from, to));
            Scalar rises = below(p, to).sub(below(p, from));
            crossings = crossings.add(
                    to.sub(from).cross(p.sub(from)).mul(rises).greaterThan(0).select(Terms.ONE, Terms.ZERO));
        }
        return nearest.mul(Terms.ONE.sub(crossings.mod(2).mul(2)));
    }

    private static Scalar below(Vec2 p, Vec2 corner) {
        return p.y().lessThan(corner.y()).select(Terms.ONE, Terms.ZERO);
    }

    @Override
    public Box outlineBounds(Node node) {
        return Box.around(IntStream.range(0, corners)
                .mapToObj(i -> Axes.join(corner(node, i), Axis.Z, Terms.ZERO))
                .toList());
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.NONE;
    }

    @Override
    public int weight() {
        return corners;
    }

    /** Twice the area over the perimeter, which is the width of a strip. */
    @Override
    public double featureSize(Node node) {
        double area = 0;
        double perimeter = 0;
        boolean fixed = node.numbers().stream().allMatch(number -> ((Term) number).isLiteral());
        for (int i = 0; fixed && i < corners; i++) {
            area += ((Term) corner(node, i).cross(corner(node, i + 1))).value();
            perimeter += ((Term) corner(node, i + 1).sub(corner(node, i)).length()).value();
        }
        return perimeter > 0 ? Math.abs(area) / perimeter : 0;
    }

    /** Some of its edges may lie on each other. */
    @Override
    public boolean isTight(Node node) {
        return false;
    }

    @Override
    public Code code(Node node) {
        return Code.function("polygon", corners(node));
    }

    @Override
    public Support support(Node node) {
        return direction -> corners(node).stream()
                .map(direction.xy()::dot)
                .reduce(Scalar::max)
                .orElseThrow();
    }

    /**
     * Raises the edges that lie level at a height or just above it, along the edges beside them. It is the very node if there are none. Any
     * numbers after the corners are kept, for a {@link HalfPolygon}.
     */
    public Node raised(Node node, Vec2 up, Scalar height, Scalar by, double snap) {
        List<Vec2> corners = corners(node);
        List<Scalar> above =
                corners.stream().map(corner -> up.dot(corner).sub(height)).toList();
        int count = corners.size();
        List<Object> numbers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int next = (i + 1) % count;
            int last = (i + count - 1) % count;
            Vec2 corner = corners.get(i);
            Condition toNext = above.get(next).sub(above.get(i)).abs().lessThan(snap);
            Condition toLast = above.get(last).sub(above.get(i)).abs().lessThan(snap);
            Vec2 edge = corner.sub(toNext.select(corners.get(last), corners.get(next)));
            // An edge that is all but level would run too far for floats.
            Scalar rise = edge.dot(up).abs().max(edge.length().mul(1e-3)).max(Term.TINY);
            Vec2 way =
                    toNext.and(toLast).select(up, edge.mul(edge.dot(up).sign().div(rise)));
            numbers.add(above.get(i)
                    .greaterThan(-snap)
                    .and(above.get(i).lessThan(by))
                    .and(toNext.or(toLast))
                    .select(corner.add(way.clamp(-1e3, 1e3).mul(by)), corner));
        }
        numbers.addAll(node.numbers().subList(2 * count, node.numbers().size()));
        Node longer = Node.of(node.operator(), numbers.toArray());
        return longer.equals(node) ? node : longer;
    }
}

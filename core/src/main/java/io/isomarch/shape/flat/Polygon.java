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
import io.isomarch.shape.node.Capped;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Distances;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Exact: the nearest edge, and inside where a ray towards +x crosses an odd number of edges. */
public record Polygon(int corners) implements Outline, Capped, Support.Faceted {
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

    @Override
    public boolean hasCap(Axis axis) {
        return axis != Axis.Z;
    }

    /** Any numbers after the corners are kept, for a {@link HalfPolygon}. */
    @Override
    public Node lengthened(Node node, Axis axis, Scalar above, Scalar below) {
        Vec2 up = Axes.unit(axis).xy();
        List<Vec2> moved = raised(raised(corners(node), up, above), up.negate(), below);
        List<Scalar> rest = node.numbers().subList(2 * corners, node.numbers().size());
        return Node.of(
                node.operator(), Stream.concat(moved.stream(), rest.stream()).toArray());
    }

    /** Raises the edges that lie along the top, by continuing the edges that lead up to them. */
    private static List<Vec2> raised(List<Vec2> corners, Vec2 up, Scalar by) {
        if (((Term) by).is(0)) {
            return corners;
        }
        List<Scalar> heights = corners.stream().map(up::dot).toList();
        Scalar top = heights.stream().reduce(Scalar::max).orElseThrow();
        Scalar snap =
                top.sub(heights.stream().reduce(Scalar::min).orElseThrow()).mul(HalfPolygon.SNAP);
        IntFunction<Condition> onTop = i -> top.sub(heights.get(i)).lessThan(snap);
        int count = corners.size();
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    int next = (i + 1) % count;
                    int last = (i + count - 1) % count;
                    Vec2 corner = corners.get(i);
                    Vec2 edge = corner.sub(onTop.apply(next).select(corners.get(last), corners.get(next)));
                    // An edge that is all but level would run too far for floats.
                    Vec2 step =
                            edge.div(edge.dot(up).max(edge.length().mul(1e-3)).max(Term.TINY));
                    Vec2 way = onTop.apply(next).and(onTop.apply(last)).select(up, step);
                    return onTop.apply(i)
                            .and(onTop.apply(next).or(onTop.apply(last)))
                            .select(corner.add(way.clamp(-1e3, 1e3).mul(by)), corner);
                })
                .toList();
    }
}

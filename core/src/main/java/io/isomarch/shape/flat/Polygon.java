package io.isomarch.shape.flat;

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
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * A polygon as code, whose corners may follow parameters. Exact: the nearest edge, and inside where a ray towards +x crosses an
 * odd number of edges.
 */
public record Polygon(int corners) implements Polygonal {
    /** As code. */
    public static final int MAX_CORNERS = 256;

    public static final int MAX_FIXED_CORNERS = 100_000;

    /** Past this size floats lose detail, and only code can be read relative to a point near the eye. */
    private static final double VAST = 8192;

    /** With fixed corners it is data, so that all such polygons are one kind. */
    public static Node of(List<Vec2> given) {
        int count = Checks.count("the number of corners", given.size(), 3, MAX_FIXED_CORNERS);
        List<Vec2> corners = IntStream.range(0, count)
                .mapToObj(
                        i -> Points.inPlane("corners[" + i + "]", given.get(i)).xy())
                .toList();
        if (corners.stream().allMatch(corner -> ((Term) corner).isLiteral())) {
            double[] xy = new double[2 * count];
            Arrays.setAll(xy, i -> ((Term) corners.get(i / 2)).arg(i % 2).value());
            if (count > MAX_CORNERS || Contour.size(Contour.bounds(xy)) <= VAST) {
                return PathOutline.of(PlanePath.through(List.of(xy), PlanePath.Rule.POLYGON));
            }
        }
        Checks.count("the number of corners, where any follows a parameter,", count, 3, MAX_CORNERS);
        return Node.of(new Polygon(count), corners.toArray());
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
    public Node stretched(Node node, Vec2 factors) {
        return Node.of(this, corners(node).stream().map(factors::mul).toArray());
    }

    @Override
    public Node halved(Node node, Vec2 normal, Scalar offset) {
        return Node.of(new HalfPolygon(this), node.numbers(), normal, offset);
    }

    /** Any numbers after the corners are kept, for a {@link HalfPolygon}. */
    @Override
    public Node raised(Node node, Lift lift) {
        Object[] numbers = new Object[corners + 1];
        Arrays.setAll(
                numbers,
                i -> i < corners
                        ? lift.corner(corner(node, i + corners - 1), corner(node, i), corner(node, i + 1))
                        : node.numbers().subList(2 * corners, node.numbers().size()));
        Node longer = Node.of(node.operator(), numbers);
        return longer.equals(node) ? node : longer;
    }
}

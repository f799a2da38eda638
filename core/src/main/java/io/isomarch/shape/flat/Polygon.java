package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Distances;
import java.util.List;
import java.util.stream.IntStream;

/** Exact: the nearest edge, and inside where a ray towards +x crosses an odd number of edges. */
public record Polygon(int corners) implements Outline {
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

    private Vec2 corner(Node node, int index) {
        return Vec2.of(node.number(2 * (index % corners)), node.number(2 * (index % corners) + 1));
    }

    @Override
    public Scalar field(Node node, Vec2 p) {
        Scalar nearest = Scalar.of(Box.ENDLESS);
        Scalar crossings = Terms.ZERO;
        for (int i = 0; i < corners; i++) {
            Vec2 from = corner(node, i);
            Vec2 to = corner(node, i + 1);
            nearest = nearest.min(Distances.toSegment(p.sub(from), to.sub(from)));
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

    /** Its corners may lie in a line. */
    @Override
    public double girth(Node node) {
        return 0;
    }
}

package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Distances;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A polygon in the profile of a lathe. What lies on the axis or behind it sweeps no surface, so no distance is measured
 * to it. The numbers are the corners, and then the axis, as the unit normal that points into the profile and an offset.
 */
public record HalfPolygon(Polygon whole) implements Polygonal {
    /** A corner that lies within this share of the polygon's size of the axis was meant to be on it. */
    static final double SNAP = 1e-6;

    @Override
    public Scalar field(Node node, Vec2 point) {
        int first = 2 * whole.corners();
        Vec2 normal = Vec2.of(node.number(first), node.number(first + 1));
        UnaryOperator<Vec2> fromAxis = v -> Vec2.of(v.dot(normal).sub(node.number(first + 2)), normal.cross(v));
        Scalar size = outlineBounds(node).finiteSize().maxComponent();
        List<Vec2> corners = whole.corners(node).stream()
                .map(fromAxis)
                .map(v -> Vec2.of(v.x().abs().lessThan(size.mul(SNAP)).select(Terms.ZERO, v.x()), v.y()))
                .toList();
        Vec2 turned = fromAxis.apply(point);
        Vec2 p = Vec2.of(turned.x().max(0), turned.y());
        return Polygon.signed(corners, p, (from, to) -> {
            Vec2 start = clipped(from, to);
            Scalar ignored = from.x().max(to.x()).greaterThan(0).select(Terms.ZERO, Scalar.of(Checks.MAX_MAGNITUDE));
            return Distances.toSegment(p.sub(start), clipped(to, from).sub(start))
                    .max(ignored);
        });
    }

    /** An edge's end, moved along it until it is not behind the axis. */
    private static Vec2 clipped(Vec2 end, Vec2 other) {
        Scalar behind = end.x().negate().max(0);
        return end.mix(other, behind.div(behind.add(other.x().max(0)).max(Term.TINY)));
    }

    @Override
    public Node stretched(Node node, Vec2 factors) {
        int first = 2 * whole.corners();
        Vec2 normal = Vec2.of(node.number(first), node.number(first + 1)).div(factors);
        return halved(
                whole.stretched(node, factors),
                normal.normalize(),
                node.number(first + 2).div(normal.length()));
    }

    @Override
    public Node halved(Node node, Vec2 normal, Scalar offset) {
        return Node.of(this, node.numbers().subList(0, 2 * whole.corners()), normal, offset);
    }

    @Override
    public boolean isHalf() {
        return true;
    }

    @Override
    public Node raised(Node node, Lift lift) {
        return whole.raised(node, lift);
    }

    @Override
    public Support support(Node node) {
        return whole.support(node);
    }

    @Override
    public Box outlineBounds(Node node) {
        return whole.outlineBounds(node);
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.NONE;
    }

    @Override
    public double featureSize(Node node) {
        return whole.featureSize(node);
    }

    @Override
    public boolean isTight(Node node) {
        return false;
    }

    @Override
    public int weight() {
        return whole.weight();
    }

    @Override
    public Code code(Node node) {
        return whole.code(node);
    }
}

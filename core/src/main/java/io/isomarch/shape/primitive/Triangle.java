package io.isomarch.shape.primitive;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import java.util.List;

/** Exact. With its corners in a line it is a capsule. */
public record Triangle() implements Primitive {
    public static Node of(Vec3 a, Vec3 b, Vec3 c, Scalar radius) {
        return Node.of(
                new Triangle(),
                Checks.numbers("a", a),
                Checks.numbers("b", b),
                Checks.numbers("c", c),
                Checks.nonNegative("radius", radius));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Vec3 a = node.vector(0);
        Vec3 ab = node.vector(3).sub(a).normalize();
        Vec3 normal = ab.cross(node.vector(6).sub(a).normalize());
        // A sliver has no normal to speak of, and nothing but edges.
        Condition overFace = normal.length().greaterThan(1e-7);
        Scalar toEdges = Scalar.of(Far.ENDLESS);
        for (int i = 0; i < 3; i++) {
            Vec3 start = node.vector(3 * i);
            Vec3 edge = node.vector(3 * ((i + 1) % 3)).sub(start);
            overFace = overFace.and(
                    p.sub(start).dot(normal.normalize().cross(edge)).greaterThan(0));
            toEdges = toEdges.min(Distances.toSegment(p.sub(start), edge));
        }
        return overFace.select(p.sub(a).dot(normal.normalize()).abs(), toEdges).sub(node.number(9));
    }

    @Override
    public Box bounds(Node node) {
        return Box.around(List.of(node.vector(0), node.vector(3), node.vector(6)))
                .at(node.number(9));
    }

    @Override
    public int weight() {
        return 4;
    }

    @Override
    public double featureSize(Node node) {
        return 2 * node.least(9);
    }

    @Override
    public Code code(Node node) {
        return Code.function("triangle", node.vector(0), node.vector(3), node.vector(6), node.number(9));
    }
}

package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Mirrors;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import org.joml.Vector3d;

/**
 * Keeps the side of a plane that its normal points to, and reflects it. The numbers are the unit normal and
 * the offset.
 */
public record PlaneMirror() implements Copying {
    public static Node of(Node child, Vec3 normal, Scalar offset) {
        return Node.of(
                new PlaneMirror(),
                child,
                Checks.direction("normal", normal).normalize(),
                Checks.number("offset", offset));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return node.child().sample(at.at(Mirrors.fold(at.point(), node.vector(0), node.number(3))));
    }

    @Override
    public Node mended(Node node, Seams seams) {
        if (!((Term) node.vector(0)).isLiteral()) {
            return seams.over(node, node.child());
        }
        Vector3d back = Points.constant(node.vector(0)).negate();
        return seams.reflected(
                node, seams.throughMirror(node.child(), back, node.number(3).negate()));
    }

    @Override
    public Box bounds(Node node) {
        Box box = node.child().box();
        Vec3 twice = node.vector(0).mul(2);
        return box.hull(box.transformed(axis -> Axes.unit(axis).sub(twice.mul(Axes.get(node.vector(0), axis))))
                .moved(twice.mul(node.number(3))));
    }

    @Override
    public Code code(Node node) {
        return Code.call(node.child(), "mirror", node.vector(0), node.number(3));
    }
}

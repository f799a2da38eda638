package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import org.joml.Vector3d;

/** Keeps the positive side of a coordinate plane, and reflects it. */
public record Mirror(Axis across) implements Copying {
    public static Node of(Node child, Axis axis) {
        return Node.of(new Mirror(Checks.given("axis", axis)), child);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return node.child()
                .sample(at.at(Axes.with(
                        at.point(), across, Axes.get(at.point(), across).abs())));
    }

    @Override
    public Node mended(Node node, Seams seams) {
        Vector3d back = Points.constant(Axes.unit(across)).negate();
        Node longer = seams.throughMirror(node.child(), back, Terms.ZERO);
        return seams.mitres(node.child(), longer, across) && seams.canPatch(node)
                ? seams.patched(seams.over(node, node.child()))
                : seams.reflected(node, longer);
    }

    @Override
    public Box bounds(Node node) {
        Box box = node.child().box();
        Scalar far = Axes.get(box.max(), across).max(0);
        return new Box(Axes.with(box.min(), across, far.negate()), Axes.with(box.max(), across, far), box.spread());
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        Symmetry own = node.child().symmetry(axis);
        return axis == across && own == Symmetry.NONE ? Symmetry.MIRRORED : own;
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return axis == across;
    }

    @Override
    public Code code(Node node) {
        return Code.call(node.child(), "mirror", across);
    }
}

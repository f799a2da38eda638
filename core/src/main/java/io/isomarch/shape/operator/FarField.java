package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;

/**
 * Holds a field up to the distance to its bounds. Past the level that it is read at, a warp's field falls far behind the
 * distance, and an endless morph reads it that far. The number is a level within which the field is left as it is.
 */
public record FarField() implements Operator {
    /** The same solid, with this over each piece whose field is true only within a level. */
    static Node throughout(Node node, Scalar level) {
        Operator operator = node.operator();
        boolean limited = operator instanceof Steep
                || operator instanceof Linear
                || operator.isDeclared()
                || operator.searches()
                || operator.isFractal();
        Node done = node;
        if (!(operator instanceof FarField) && !node.children().isEmpty() && (!limited || node.isEndless())) {
            Scalar inner = operator.childLevel(node, level);
            done = node.links() > 0 && !(operator instanceof Painted)
                    ? node.mapOperands(operand -> throughout(operand, inner))
                    : Node.of(
                            operator,
                            node.numbers(),
                            node.children().stream()
                                    .map(child -> throughout(child, inner))
                                    .toList());
        }
        return limited ? Node.of(new FarField(), done, level) : done;
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return node.child().sample(at).heldOff(bounds(node).gaps(at.point()).length(), Terms.ZERO);
    }

    @Override
    public Box bounds(Node node) {
        Box box = node.child().box().at(node.number(0));
        return new Box(box.min(), box.max(), box.spread().max(1));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis);
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public Code code(Node node) {
        return node.child().code();
    }
}
